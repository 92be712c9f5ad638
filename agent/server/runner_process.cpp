#include "server/runner_process.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>
#include <utility>
#include <vector>

#include "support/diagnostic.h"

namespace kp::agent {
namespace {

/// Each holds some hundreds of megabytes of the GPU. The page may compile while it runs.
constexpr size_t kMostIdleRunners = 2;

/// Killed, but not yet gone. This process may have other children, left by the shell that started
/// it.
std::atomic<int> dying_runners = 0;

Error start_error(int code) {
  return error("RuntimeError", "the agent cannot start a process to run kernels: {}",
               std::strerror(code));
}

/// A runner that held a client's socket would keep it from closing.
void close_all_but_standard_streams(posix_spawn_file_actions_t& actions) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    const int descriptor = std::stoi(entry.path().filename());
    if (descriptor > STDERR_FILENO) posix_spawn_file_actions_addclose(&actions, descriptor);
  }
}

/// Starts this program again, with `socket` as its standard input. Gives an `errno`.
int spawn(pid_t& id, int socket, const GpuChoice& choice) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  // The agent's standard output holds its URL alone.
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  close_all_but_standard_streams(actions);

  std::string words[] = {
      "kernelpad-agent", "--driver", choice.driver, "--device", std::to_string(choice.device),
      kRunnerCommand};
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const int code = posix_spawn(&id, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return code;
}

/// Leaves the process to be reaped later, so that its id is not reused while it may be killed.
siginfo_t peek_at_end(pid_t id, int options) {
  siginfo_t end{};
  while (waitid(P_PID, id, &end, WEXITED | WNOWAIT | options) != 0 && errno == EINTR) continue;
  return end;
}

}  // namespace

RunnerProcess::RunnerProcess(const GpuChoice& choice) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) throw start_error(errno);
  const int code = spawn(id_, ends[1], choice);
  close(ends[1]);
  if (code != 0) {
    close(ends[0]);
    throw start_error(code);
  }
  socket_ = ends[0];
}

RunnerProcess::~RunnerProcess() {
  close(socket_);
  kill(id_, SIGKILL);
  // The driver may take seconds to let it go.
  ++dying_runners;
  std::thread([id = id_] {
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
    --dying_runners;
    dying_runners.notify_all();
  }).detach();
}

bool RunnerProcess::has_ended() const { return peek_at_end(id_, WNOHANG).si_pid != 0; }

std::string RunnerProcess::cause_of_end() const {
  kill(id_, SIGKILL);
  const siginfo_t end = peek_at_end(id_, 0);
  if (end.si_code == CLD_EXITED) return kp::format("exit status {}", end.si_status);
  return strsignal(end.si_status);
}

std::unique_ptr<RunnerProcess> RunnerPool::take() {
  std::erase_if(idle_, [](const auto& runner) { return runner->has_ended(); });
  if (idle_.empty()) return std::make_unique<RunnerProcess>(choice_);
  std::unique_ptr<RunnerProcess> runner = std::move(idle_.back());
  idle_.pop_back();
  return runner;
}

void RunnerPool::give_back(std::unique_ptr<RunnerProcess> runner) {
  const ssize_t sent = send(runner->socket(), &kEndOfConnection, sizeof kEndOfConnection,
                            MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent != sizeof kEndOfConnection) return prepare_spare();
  idle_.push_back(std::move(runner));
  if (idle_.size() > kMostIdleRunners) idle_.erase(idle_.begin());
}

void RunnerPool::prepare_spare() {
  try {
    idle_.push_back(take());
  } catch (const Error&) {
    // The next `take` tries again, and has a client to tell.
  }
}

void wait_for_killed_runners() {
  while (const int count = dying_runners) dying_runners.wait(count);
}

}  // namespace kp::agent
