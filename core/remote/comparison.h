#pragma once

#include <span>
#include <string>
#include <vector>

#include "remote/buffer_use.h"
#include "remote/options.h"
#include "runtime/interpreter_device.h"

namespace kp::remote {

/// Runs launches on the interpreter as well, from the same inputs, and keeps how results differ.
class Comparison final : private Console {
 public:
  /// What the interpreter left in each buffer that may be written.
  using Expected = std::vector<std::vector<std::byte>>;

  Comparison(const DeviceProfile& profile, const vm::Launch& settings);

  std::unique_ptr<runtime::LoadedKernel> load(std::shared_ptr<const ir::Kernel> kernel) {
    return interpreter_.load(std::move(kernel));
  }
  /// Leaves the buffers as they were, and prints only if the launch fails.
  Expected predict(runtime::LoadedKernel& kernel, const protocol::Launch& launch,
                   std::span<const BufferUse> written);
  /// Call this once the GPU's results are in the buffers.
  void check(const ir::Kernel& kernel, std::span<const BufferUse> written,
             const Expected& expected);

  const std::vector<Difference>& differences() const { return differences_; }

 private:
  void write(Stream /*stream*/, std::string_view text) override { printed_ += text; }
  void report(const Diagnostic& diagnostic) override { console_.report(diagnostic); }
  vm::Launch silenced(vm::Launch settings);
  Difference& entry_for(const ir::Kernel& kernel, const BufferUse& use);

  Console& console_;
  std::string printed_;
  runtime::InterpreterDevice interpreter_;
  std::vector<Difference> differences_;
};

}  // namespace kp::remote
