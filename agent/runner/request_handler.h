#pragma once

#include <map>
#include <optional>

#include "protocol/messages.h"
#include "runner/device_context.h"
#include "runner/kernel.h"
#include "runner/runner.h"
#include "runner/timer.h"

namespace kp::agent {

/// Carries out the requests of one connection after another.
class RequestHandler {
 public:
  /// Opens the GPU if it can, so that a runner that is started early has that behind it.
  explicit RequestHandler(const RunnerOptions& options);

  /// A failure with `runner_lost` asks for this process to be ended.
  std::optional<protocol::Reply> handle(const protocol::Request& request);
  /// Drops all that belongs to the connection. The GPU stays open, and compiled kernels stay.
  void end_connection();

 private:
  /// What one connection has on the GPU.
  struct Device {
    explicit Device(const Gpu& gpu) : gpu(gpu) {}

    const Gpu& gpu;
    Buffers buffers{gpu};
    DeviceContext context{gpu};
    Timer timer{gpu};
    std::map<std::string, const Kernel*> kernels_by_hash;
  };

  /// Throws what is missing. It tries again each time, for another process may have held the GPU.
  Device& device();
  const Kernel& our_kernel(const std::string& ttir);
  const Kernel& tritons_kernel(const std::string& ttir);
  /// One of the agent's own kernels, without pipelining and TMA.
  const Kernel& plain(const Kernel& kernel);
  const Kernel& kernel_of(const protocol::Launch& launch);
  enum class Purpose : uint8_t { Results, Timing };
  struct Prepared {
    PreparedLaunch launch;
    /// Whether its arguments allow what TMA its kernel has.
    bool suits_tma = true;
  };
  Prepared prepare(const protocol::Launch& launch, Purpose purpose);
  std::optional<protocol::Reply> dispatch(const protocol::Request& request);

  protocol::Welcome serve(const protocol::Hello& request);
  protocol::Compiled serve(const protocol::Compile& request);
  protocol::Loaded serve(const protocol::Load& request);
  void serve(const protocol::Allocate& request);
  void serve(const protocol::Free& request);
  void serve(const protocol::Write& request);
  protocol::Data serve(const protocol::Read& request);
  protocol::Launched serve(const protocol::Launch& request);
  protocol::Timed serve(const protocol::Time& request);
  protocol::TritonFound serve(const protocol::FindTriton& /*request*/) { return triton_.find(); }
  /// The agent acts on this itself.
  void serve(const protocol::Stop& /*request*/) {}

  GpuChoice choice_;
  TritonCompiler triton_;
  std::optional<Gpu> gpu_;
  /// The TTIR holds the launch options too.
  std::map<std::string, Kernel> kernels_by_ttir_;
  std::map<std::string, Kernel> plain_by_ttir_;
  std::map<std::string, Kernel> tritons_by_ttir_;
  std::optional<Device> device_;
  /// Of a request that has no reply; the next one that has gets it.
  std::optional<protocol::Failure> deferred_;
};

}  // namespace kp::agent
