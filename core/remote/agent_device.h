#pragma once

#include <optional>
#include <set>

#include "remote/comparison.h"
#include "remote/options.h"
#include "remote/recorder.h"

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
  void finish() override;

 private:
  class Kernel;
  class Stopwatch;

  protocol::Loaded load_on_agent(const protocol::Load& request);
  protocol::Launched run(const protocol::Launch& launch, std::span<const BufferUse> written);
  /// If `exchange` fails, the next one starts from nothing.
  void recovering(FunctionRef<void()> exchange);

  Options options_;
  Console& console_;
  AgentLink link_;
  protocol::Welcome welcome_;
  BufferMirror mirror_{link_};
  Recorder recorder_{link_, mirror_};
  std::set<std::string> loaded_hashes_;
  std::optional<Comparison> comparison_;
  bool is_rehearsing_ = false;
};

}  // namespace kp::remote
