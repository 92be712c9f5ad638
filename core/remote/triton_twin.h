#pragma once

#include "remote/remote_gpu.h"
#include "runtime/gpu_figures.h"

namespace kp::remote {

/// A kernel as the agent's Triton compiles it. Nothing that goes wrong with it stops the script.
class TritonTwin {
 public:
  /// One launch's figures, and what it left in each buffer that may be written.
  struct Outcome {
    runtime::TritonFigures figures;
    std::vector<std::vector<std::byte>> results;
    /// What those buffers held before.
    std::vector<std::vector<std::byte>> inputs;

    /// Fills in the agreement, once our own results are in `written`.
    void compare(const ir::Kernel& kernel, std::span<const BufferUse> written);
  };

  /// Has it compiled and loaded.
  TritonTwin(RemoteGpu& gpu, const protocol::Load& ours, std::string release);

  /// Also for a kernel that cannot be run. Throws if Triton does not compile it.
  std::string ptx(int architecture);
  /// Times and runs a launch from the script's present tensors, which it leaves alone.
  Outcome run(protocol::Launch launch, std::span<const BufferUse> uses,
              const runtime::TimingPlan& plan);

 private:
  RemoteGpu& gpu_;
  protocol::Load request_;
  std::string release_;
  runtime::MachineCode code_;
  /// Once it is set, the agent is not asked to run this again.
  std::optional<protocol::Failure> failure_;
};

}  // namespace kp::remote
