// kernelpad-opt runs the agent's passes on text, for tests and debugging.

#include <mlir/Tools/mlir-opt/MlirOptMain.h>
#include <mlir/Transforms/Passes.h>

#include "dialect/registry.h"
#include "lowering/passes.h"
#include "tiles/passes.h"

int main(int argc, char** argv) {
  mlir::DialectRegistry registry;
  kp::agent::register_kernel_dialects(registry);
  kp::agent::tiles::register_dialect(registry);
  kp::agent::tiles::register_passes();
  kp::agent::lowering::register_passes();
  mlir::registerCSEPass();
  mlir::registerLoopInvariantCodeMotionPass();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "Kernelpad's passes\n", registry));
}
