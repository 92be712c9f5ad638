#include "native/operating_system.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "native/descriptors.h"
#include "session/session.h"
#include "support/interrupt.h"
#include "websocket/client.h"

namespace kp::native {
namespace {

void hear_ctrl_c(int /*signal*/) {
  cli::Phase running = cli::Phase::Running;
  if (!cli::phase.compare_exchange_strong(running, cli::Phase::Interrupted)) {
    _exit(cli::kExitInterrupted);
  }
  interrupt_flag = true;
}

}  // namespace

OperatingSystem::OperatingSystem() {
  std::signal(SIGINT, hear_ctrl_c);
  std::signal(SIGPIPE, SIG_IGN);
}

/// Nothing is held back, so the two streams stay in order and a pipe sees output as it comes.
void OperatingSystem::write(Console::Stream stream, std::string_view text) {
  const int failure = write_all(descriptor_of(stream), text);
  // A stream that was closed from the start is one that nobody wants.
  if (failure == 0 || failure == EBADF) return;
  if (failure == EPIPE) _exit(cli::kExitBrokenPipe);
  write_all(STDERR_FILENO,
            kp::format("kernelpad: cannot write the output: {}\n", std::strerror(failure)));
  _exit(session::kExitFailure);
}

bool OperatingSystem::is_terminal() { return isatty(STDERR_FILENO) != 0; }

session::Surroundings OperatingSystem::surroundings() {
  std::error_code leaves_it_empty;
  session::Surroundings found{.working_folder = std::filesystem::current_path(leaves_it_empty)};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const size_t sign = text.find('='); sign != std::string_view::npos) {
      found.variables.emplace(text.substr(0, sign), text.substr(sign + 1));
    }
  }
  return found;
}

std::optional<std::string> OperatingSystem::read_file(const std::string& path, size_t most_bytes) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  std::optional<std::string> bytes = read_up_to(descriptor, most_bytes);
  close(descriptor);
  return bytes;
}

std::optional<std::string> OperatingSystem::read_input(size_t most_bytes) {
  return read_up_to(STDIN_FILENO, most_bytes);
}

bool OperatingSystem::write_file(const std::string& path, std::string_view text) {
  std::error_code seen_when_opening;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), seen_when_opening);
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return !file.fail();
}

std::unique_ptr<protocol::Connection> OperatingSystem::connect(const protocol::AgentUrl& url) {
  return websocket::connect(url);
}

void OperatingSystem::serve(uint16_t /*port*/, bool /*is_required*/) {
  throw Error("NotImplementedError", "the native command does not serve the page")
      .help("kernelpad-agent does, with or without a GPU");
}

}  // namespace kp::native
