#include "runtime/interpreter_device.h"

namespace kp::runtime {
namespace {

class InterpretedKernel final : public LoadedKernel {
 public:
  InterpretedKernel(std::shared_ptr<const ir::Kernel> kernel, const vm::Launch& settings)
      : executable_(std::move(kernel)), settings_(settings) {}

  void launch(const Grid& grid, std::span<const Bits> arguments) override {
    vm::Launch launch = settings_;
    launch.grid = grid;
    launch.arguments = arguments;
    executable_.run(launch);
  }

 private:
  vm::Executable executable_;
  const vm::Launch& settings_;
};

}  // namespace

std::unique_ptr<LoadedKernel> InterpreterDevice::load(std::shared_ptr<const ir::Kernel> kernel) {
  return std::make_unique<InterpretedKernel>(std::move(kernel), settings_);
}

}  // namespace kp::runtime
