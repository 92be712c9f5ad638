#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "runner/runner.h"

namespace kp::agent {

/// A runner, as the agent sees it. Destroying this kills it, which is the only way to end a kernel.
class RunnerProcess {
 public:
  explicit RunnerProcess(const GpuChoice& choice);
  ~RunnerProcess();
  RunnerProcess(const RunnerProcess&) = delete;
  RunnerProcess& operator=(const RunnerProcess&) = delete;

  int socket() const { return socket_; }
  bool has_ended() const;
  /// For one that has closed its socket: how it ended, such as "Segmentation fault".
  std::string cause_of_end() const;

 private:
  pid_t id_ = 0;
  int socket_ = -1;
};

/// Keeps runners ready, because opening a GPU can take a second.
class RunnerPool {
 public:
  explicit RunnerPool(GpuChoice choice) : choice_(std::move(choice)) {}

  std::unique_ptr<RunnerProcess> take();
  /// For a runner that has answered all that it was asked. Its compiled kernels serve later runs.
  void give_back(std::unique_ptr<RunnerProcess> runner);
  /// Called when one is killed. A spare that started as one was taken would disturb its timings.
  void prepare_spare();

 private:
  GpuChoice choice_;
  /// The last is taken first.
  std::vector<std::unique_ptr<RunnerProcess>> idle_;
};

/// Returns when every runner that has been killed has let go of the GPU.
void wait_for_killed_runners();

}  // namespace kp::agent
