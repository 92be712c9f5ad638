#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_REGISTRATION
#include "tiles/passes.h.inc"

void register_dialect(mlir::DialectRegistry& registry) {
  registry.insert<TileDialect, tma::TmaDialect>();
}

void register_passes() { registerTilePasses(); }

void add_passes(mlir::OpPassManager& passes, const Settings& settings) {
  mlir::OpPassManager& kernel = passes.nest<tt::FuncOp>();
  kernel.addPass(createPrepareDots({settings.architecture}));
  kernel.addPass(createChooseTensorCopies(settings.tensor_copies));
  kernel.addPass(createFindVectors());
  kernel.addPass(createPipelineLoops({settings.stage_budget}));
  kernel.addPass(createExpandTensorCopies());
  kernel.addPass(createShareOperands());
  kernel.addPass(createDropDeadValues());
  kernel.addPass(createAssignLayouts());
  kernel.addPass(createOrderAccesses());
  kernel.addPass(createDistribute());
  // A vector access uses only its first pointer and mask, so most are dead.
  kernel.addPass(createDropDeadValues());
  kernel.addPass(createOverlapProducts());
  passes.addPass(createAllocateShared());
}

}  // namespace kp::agent::tiles
