#include "lowering/passes.h"

#include <mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/Passes.h>

namespace kp::agent::lowering {
namespace {

#define GEN_PASS_REGISTRATION
#include "lowering/passes.h.inc"

}  // namespace

void add_entry_passes(mlir::OpPassManager& passes) {
  passes.addPass(createCheckKernel());
  passes.addPass(createOpenDescriptors());
  passes.addPass(createNumberLogSites());
  passes.addPass(createKeepSynchronization());
  passes.addPass(createSpareLookups());
  passes.addPass(mlir::createCSEPass());
}

void add_thread_passes(mlir::OpPassManager& passes, int architecture) {
  // Before any expansion, as those count on each of their ops rounding.
  passes.addPass(createAllowFusion());
  passes.addPass(createExpandInlineAsm({architecture}));
  passes.addPass(createExpandNarrowFloats({architecture}));
  passes.addPass(createExpandArithmetic());
  passes.addPass(mlir::createCSEPass());
  passes.addPass(createExpandLaunchContext());
  passes.addPass(mlir::createSCFToControlFlowPass());
  passes.addPass(createConvertToNvvm());
  passes.addPass(createAddLineInfo());
}

void register_passes() {
  registerLoweringPasses();
  mlir::registerPass([] { return mlir::createSCFToControlFlowPass(); });
}

}  // namespace kp::agent::lowering
