// The passes that turn a function of tiles into what one thread does, in the order that they run.

#ifndef KERNELPAD_TILE_PASSES
#define KERNELPAD_TILE_PASSES

include "mlir/Pass/PassBase.td"

class Tile_Pass<string name> : Pass<name, "::kp::agent::tt::FuncOp"> {
  let dependentDialects = ["::kp::agent::tiles::TileDialect", "::kp::agent::simt::SimtDialect",
                           "::kp::agent::tma::TmaDialect", "::mlir::arith::ArithDialect",
                           "::mlir::math::MathDialect", "::mlir::scf::SCFDialect"];
}

def PrepareDots : Tile_Pass<"prepare-dots"> {
  let summary = "Leaves each dot with types that tensor cores take, or with one wide type";
  let description = "It also marks those that warpgroups can do.";
  let options = [Option<"architecture", "architecture", "int", "90", "Such as 80 for sm_80">];
}

def ChooseTensorCopies : Tile_Pass<"choose-tensor-copies"> {
  let summary = "Turns the accesses of descriptors that TMA will not serve into pointers and masks";
  let options = [
    Option<"takes_maps", "takes-maps", "bool", "true", "Whether a launch can pass tensor maps">,
    Option<"makes_maps", "makes-maps", "bool", "true", "Whether the kernel can make its own">];
}

def FindVectors : Tile_Pass<"find-vectors"> {
  let summary = "Marks each access with the axis along which memory runs, and its vector width";
}

def PipelineLoops : Tile_Pass<"pipeline-loops"> {
  let summary = "Turns a loop's loads into copies to shared memory that start some turns ahead";
  let options = [Option<"budget", "budget", "int", "65536",
                        "The most bytes of shared memory for one loop's stages">];
}

def ExpandTensorCopies : Tile_Pass<"expand-tensor-copies"> {
  let summary = "Turns the other accesses of descriptors into TMA, and descriptors into tensor maps";
}

def ShareOperands : Tile_Pass<"share-operands"> {
  let summary = "Lets dots read views, and writes to shared memory what warpgroups need there";
}

def AssignLayouts : Tile_Pass<"assign-layouts"> {
  let summary = "Gives each tile a layout; recomputes or converts those that need several";
}

def OrderAccesses : Tile_Pass<"order-accesses"> {
  let summary = "Puts barriers where different threads of a program may touch one element";
}

def Distribute : Tile_Pass<"distribute"> {
  let summary = "Replaces each tile by the scalars that one thread holds of it";
}

def DropDeadValues : Tile_Pass<"drop-dead-values"> {
  let summary = "Erases what no effect depends on, even if a loop carries it from turn to turn";
}

def OverlapProducts : Tile_Pass<"overlap-products"> {
  let summary = "Waits for each product of a warpgroup as late as can be";
}

def AllocateShared : Pass<"allocate-shared", "::mlir::ModuleOp"> {
  let summary = "Places borrowed shared memory, with barriers where it is used again";
  let dependentDialects = ["::kp::agent::simt::SimtDialect", "::mlir::arith::ArithDialect"];
}

#endif
