#include "runner/triton_compiler.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "runner/frames.h"
#include "support/embedded_file.h"

namespace kp {
std::span<const EmbeddedFile> triton_helper_files();
}

namespace kp::agent {
namespace {

using nlohmann::json;

constexpr std::string_view kKnownRelease = "3.6";
constexpr char kStarting[] = "starting";
constexpr char kCompiling[] = "compiling the kernel";

/// `-c` puts the working directory on the path, where a user's own triton.py may lie.
constexpr char kBootstrap[] =
    "import os, sys; sys.path[:] = filter(None, sys.path); "
    "exec(os.environ.pop('KERNELPAD_HELPER'))";

void set_timeout(int socket, int seconds) {
  const timeval limit{.tv_sec = seconds};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    setsockopt(socket, SOL_SOCKET, direction, &limit, sizeof limit);
  }
}

TritonKernel kernel_from(const json& reply) {
  std::vector<MapFormat> maps;
  for (const json& map : reply.at("maps")) {
    maps.push_back({map.at("elem_type"), map.at("swizzle"),
                    map.at("block_size").get<std::vector<uint32_t>>()});
  }
  return {.name = reply.at("name"),
          .ptx = reply.at("ptx"),
          .threads = reply.at("threads"),
          .shared_bytes = reply.at("shared_bytes"),
          .parameter_count = reply.at("parameter_count"),
          .maps = std::move(maps),
          .scratch_bytes = reply.at("scratch_bytes"),
          .profile_bytes = reply.at("profile_bytes"),
          .cluster_size = reply.at("cluster_size"),
          .milliseconds = reply.at("milliseconds")};
}

}  // namespace

protocol::TritonFound TritonCompiler::find() try {
  if (choice_.python.empty()) return {};
  start_if_needed();
  return {release_, release_warning()};
} catch (const Error& problem) {
  return {.warning = kp::format("{}; {}", problem.what(), problem.diagnostic().help)};
}

TritonKernel TritonCompiler::compile(const std::string& ttir, int architecture, Output output) try {
  start_if_needed();
  const json target = {{"architecture", architecture}, {"cubin", output == Output::PtxAndCubin}};
  send(target.dump(), kCompiling);
  send(ttir, kCompiling);
  const json reply = json::parse(receive(kCompiling));
  if (reply.contains("problem")) {
    throw error("CompilationError", "Triton {} refuses the kernel: {}", release_,
                reply["problem"].get<std::string>())
        .help(release_warning());
  }
  TritonKernel kernel = kernel_from(reply);
  kernel.cubin = receive(kCompiling);
  return kernel;
} catch (const json::exception& problem) {
  helper_.reset();
  throw error("RuntimeError", "Triton's process gave a malformed reply: {}", problem.what());
}

void TritonCompiler::start_if_needed() {
  if (choice_.python.empty()) {
    throw Error("RuntimeError", "the agent has no Triton")
        .help("start kernelpad-agent with --triton PYTHON");
  }
  if (hung_at_start_) throw *hung_at_start_;
  if (helper_ && !helper_->has_ended()) return;
  helper_ = std::make_unique<ChildProcess>(
      std::vector<std::string>{"--triton", choice_.python, kTritonHelperCommand});
  set_timeout(helper_->socket(), choice_.timeout_seconds);
  release_ = receive(kStarting);
  if (!release_.empty()) return;
  const std::string problem = receive(kStarting);
  helper_.reset();
  throw error("RuntimeError", "{} {}", choice_.python, problem)
      .help(kp::format("give --triton a Python that has Triton {}", kKnownRelease));
}

void TritonCompiler::send(const std::string& message, const char* task) {
  errno = 0;
  if (!send_frame(helper_->socket(), message)) throw give_up(task);
}

std::string TritonCompiler::receive(const char* task) {
  std::string message;
  errno = 0;
  if (!receive_frame(helper_->socket(), message)) throw give_up(task);
  return message;
}

Error TritonCompiler::give_up(const char* task) {
  const bool has_timed_out = errno == EAGAIN;
  const std::unique_ptr<ChildProcess> helper = std::move(helper_);
  if (!has_timed_out) {
    return error("RuntimeError", "Triton's process ended while {}: {}", task,
                 helper->cause_of_end())
        .help(task == kStarting
                  ? kp::format("see what `{} -c 'import triton'` says", choice_.python)
                  : "the next kernel gets a new one");
  }
  Error problem = error("RuntimeError", "Triton's process was still {} after {} s, and was ended",
                        task, choice_.timeout_seconds)
                      .help("if it is only slow, start the agent with a longer --triton-timeout");
  if (task == kStarting) hung_at_start_ = problem;
  return problem;
}

std::string TritonCompiler::release_warning() const {
  if (release_.starts_with(kp::format("{}.", kKnownRelease))) return {};
  return kp::format("Kernelpad writes the TTIR of Triton {}, which Triton {} may refuse",
                    kKnownRelease, release_);
}

void become_triton_helper(const std::string& python) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setenv("KERNELPAD_HELPER", triton_helper_files().front().text, 1);
  execlp(python.c_str(), python.c_str(), "-c", kBootstrap, nullptr);
  const std::string problem = kp::format("cannot be run: {}", std::strerror(errno));
  if (send_frame(STDIN_FILENO, "")) send_frame(STDIN_FILENO, problem);
}

}  // namespace kp::agent
