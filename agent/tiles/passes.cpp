#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_REGISTRATION
#include "tiles/passes.h.inc"

void register_dialect(mlir::DialectRegistry& registry) { registry.insert<TileDialect>(); }

void register_passes() { registerTilePasses(); }

void add_passes(mlir::OpPassManager& passes, int architecture) {
  mlir::OpPassManager& kernel = passes.nest<tt::FuncOp>();
  kernel.addPass(createPrepareDots({architecture}));
  kernel.addPass(createFindVectors());
  kernel.addPass(createAssignLayouts());
  kernel.addPass(createOrderAccesses());
  kernel.addPass(createDistribute());
  passes.addPass(createAllocateShared());
}

}  // namespace kp::agent::tiles
