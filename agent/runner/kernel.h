#pragma once

#include <variant>

#include "compiler/compiler.h"
#include "driver/function.h"
#include "protocol/messages.h"
#include "runner/buffers.h"
#include "runner/triton_compiler.h"

namespace kp::agent {

/// One program needs more of something than the GPU gives it. Autotuning skips such a config.
class OutOfResources : public Error {
 public:
  OutOfResources(protocol::Shortage shortage, std::string advice);
  const protocol::Shortage& shortage() const { return shortage_; }

 private:
  protocol::Shortage shortage_;
};

/// Of a kernel's entry. A narrow one lies in the low bytes of its number.
using EntryArgument = std::variant<uint64_t, CUtensorMap>;

/// A compiled kernel that is known to fit its GPU, and is loaded there.
class Kernel {
 public:
  Kernel(const Gpu& gpu, CompiledKernel compiled);
  /// Triton's code for the kernel that `ours` is. Throws if the agent cannot launch such code.
  Kernel(const Gpu& gpu, const CompiledKernel& ours, const TritonKernel& theirs);

  const CompiledKernel& compiled() const { return compiled_; }
  const Function& function() const { return function_; }
  protocol::Loaded description() const;
  bool is_tritons() const { return tritons_parameters_.has_value(); }

  /// Whether TMA, if it is used, can serve these. Both take the script's, with the GPU's addresses.
  bool suits(std::span<const uint64_t> arguments) const;
  /// The agent's own code takes the address of a `LaunchContext` last, which is left zero here.
  std::vector<EntryArgument> entry_arguments(std::span<const uint64_t> arguments,
                                             uint64_t scratch) const;

 private:
  std::vector<EntryArgument> tritons_arguments(std::span<const uint64_t> arguments) const;
  CUtensorMap map_for(const HostDescriptor& descriptor, std::span<const uint64_t> arguments) const;
  void make_ready(const DeviceProfile& device);
  int shared_bytes() const;

  const Gpu& gpu_;
  CompiledKernel compiled_;
  Function function_;
  /// How many its entry has; nothing for the agent's own code.
  std::optional<size_t> tritons_parameters_;
};

/// Throws if the kernel needs what only the agent's own code has.
void require_portable_to_triton(const CompiledKernel& ours);

/// With the GPU's addresses. Throws unless there is one for each parameter.
std::vector<uint64_t> device_arguments(const CompiledKernel& kernel, const protocol::Launch& launch,
                                       const Buffers& buffers);

/// A launch that has been checked, with its pointers translated. It must not outlive its kernel or
/// its buffers.
class PreparedLaunch {
 public:
  PreparedLaunch(const Kernel& kernel, const protocol::Launch& launch, const Gpu& gpu,
                 Buffers& buffers);

  const CompiledKernel& compiled() const { return kernel_.compiled(); }
  /// The buffers that it may read and write. One may be listed several times.
  const std::vector<DeviceMemory*>& reads() const { return reads_; }
  const std::vector<DeviceMemory*>& writes() const { return writes_; }
  /// Queues it, with the address of its `LaunchContext`.
  void start(uint64_t context);

 private:
  const Kernel& kernel_;
  Grid grid_;
  std::optional<DeviceMemory> scratch_;
  std::vector<EntryArgument> arguments_;
  std::vector<DeviceMemory*> reads_;
  std::vector<DeviceMemory*> writes_;
};

}  // namespace kp::agent
