#pragma once

#include <optional>

#include "checks/checker.h"
#include "remote/comparison.h"
#include "remote/options.h"
#include "remote/remote_gpu.h"

namespace kp::remote {

/// Runs kernels on an agent's GPU. Tensors live here: each launch sends what the agent lacks and
/// fetches what the kernel may have written, so a failure on the GPU loses nothing.
class AgentDevice final : public runtime::Device {
 public:
  /// Connects, and throws unless the agent has a GPU. Prints go to the console of `settings`, the
  /// rest of which is for the interpreter's side of a comparison.
  AgentDevice(Options options, const vm::Launch& settings);

  const DeviceProfile& profile() const override { return *welcome_.device; }
  std::unique_ptr<runtime::LoadedKernel> load(std::shared_ptr<const ir::Kernel> kernel) override;
  runtime::Clock clock() const override;
  std::unique_ptr<runtime::Stopwatch> start_stopwatch(const runtime::TimingPlan& plan) override;
  void set_rehearsing(bool is_rehearsing) override { is_rehearsing_ = is_rehearsing; }
  bool is_in_trial() const override { return is_rehearsing_ || trials_; }
  std::optional<checks::Trials>* trials() override { return &trials_; }
  void finish() override;

 private:
  class Kernel;
  class Stopwatch;

  protocol::TritonFound find_triton();
  void warn(std::string message, std::vector<CallSite> path = {});

  Options options_;
  Console& console_;
  decltype(vm::Launch::host_path) host_path_;
  AgentLink link_;
  protocol::Welcome welcome_;
  RemoteGpu gpu_{link_};
  /// The release of the Triton that runs beside us; empty if none does.
  std::string triton_beside_;
  std::optional<Comparison> comparison_;
  bool is_rehearsing_ = false;
  std::optional<checks::Trials> trials_;
};

}  // namespace kp::remote
