#include <llvm/ADT/MapVector.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

#include "tiles/analysis/data_flow.h"
#include "tiles/analysis/dots.h"
#include "tiles/layouts/shared_layout.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_SHAREOPERANDS
#include "tiles/passes.h.inc"

namespace {

using mlir::Operation;
using mlir::OpOperand;
using mlir::Value;

/// As when a block of one head, with three axes, becomes a matrix.
bool reshapes_read(Operation* op) {
  return llvm::isa_and_present<tt::ReshapeOp>(op) &&
         op->getOperand(0).getDefiningOp<ReadSharedOp>();
}

/// An operand of a dot, traced back through transposes, which cost a view nothing.
struct Source {
  explicit Source(Value operand) : tile(operand), index_of(BitMap::identity(element_count(tile))) {
    Operation* op = tile.getDefiningOp();
    for (; llvm::isa_and_present<tt::TransOp>(op) || reshapes_read(op); op = tile.getDefiningOp()) {
      index_of = source_index_map(op)->after(index_of);
      tile = op->getOperand(0);
    }
  }

  Value tile;
  /// From an index in the operand to one in `tile`.
  BitMap index_of;
};

/// A guess at the axis along which each thread will hold neighbours of a matrix.
int held_axis(Value tile) {
  Operation* op = tile.getDefiningOp();
  if (!op) return 1;
  if (llvm::isa<tt::LoadOp>(op)) return fast_axis_of(op);
  if (auto read = llvm::dyn_cast<ReadSharedOp>(op)) return fast_axis_of_view(read.getView());
  if (auto transpose = llvm::dyn_cast<tt::TransOp>(op)) {
    return transpose.getOrder()[held_axis(transpose.getSrc())];
  }
  const bool follows = op->hasTrait<mlir::OpTrait::Elementwise>() && op->getNumOperands() > 0;
  return follows && is_tile(op->getOperand(0)) ? held_axis(op->getOperand(0)) : 1;
}

/// The ways in which a warpgroup can read an operand, the one that is easier to write first.
llvm::SmallVector<BitMap, 2> warpgroup_offsets(OpOperand& use) {
  const Value tile = use.get();
  const auto along = [&](int axis) {
    return swizzled_rows(shape_of(tile), axis, element_bytes(tile), Swizzle::ForWarpgroups);
  };
  const int k_axis = use.getOperandNumber() == 0 ? 1 : 0;
  if (element_bytes(tile) != 2) return {along(k_axis)};
  const int axis = held_axis(tile);
  return {along(axis), along(1 - axis)};
}

/// The outermost loop around `user` on each of whose turns `tile` is the same, or else `user`.
Operation* outside_loops(Operation* user, Value tile) {
  while (llvm::isa<mlir::scf::ForOp, mlir::scf::WhileOp>(user->getParentOp()) &&
         !user->getParentOp()->isAncestor(tile.getParentRegion()->getParentOp())) {
    user = user->getParentOp();
  }
  return user;
}

/// Puts off the return of the memory that `view` is in, until `reader` has run. The slots of a ring
/// need none of this.
void keep_until(ViewSharedOp view, Operation* reader) {
  for (Operation* user : view.getAddress().getUsers()) {
    if (!llvm::isa<ReturnSharedOp>(user)) continue;
    Operation* last = user->getBlock()->findAncestorOpInBlock(*reader);
    if (user->isBeforeInBlock(last)) user->moveAfter(last);
  }
}

class OperandSharer {
 public:
  void share(tt::DotOp dot) {
    for (OpOperand* use : {&dot.getAMutable(), &dot.getBMutable()}) {
      if (!use_earlier_view(dot, *use) && needs_view(dot, *use)) write_view(dot, *use);
    }
  }

  /// Puts what was written behind barriers, and returns the memory after its last reader.
  void finish() {
    for (Operation* reader : first_readers_) {
      mlir::ImplicitLocOpBuilder builder(reader->getLoc(), reader);
      builder.create<simt::ProxyFenceOp>();
      builder.create<simt::BarrierOp>();
    }
    for (const auto& [address, reader] : last_readers_) {
      mlir::OpBuilder(reader->getNextNode()).create<ReturnSharedOp>(reader->getLoc(), address);
    }
  }

 private:
  /// A left side that is computed where the warpgroup wants it stays in registers.
  static bool needs_view(tt::DotOp dot, OpOperand& use) {
    if (!uses_warpgroups(dot)) return false;
    return &use == &dot.getBMutable() || outside_loops(dot, use.get()) != dot ||
           !is_computed_from(use.get(), llvm::IsaPred<tt::DotOp, ReadSharedOp>);
  }

  bool use_earlier_view(tt::DotOp dot, OpOperand& use) {
    const Source source(use.get());
    auto read = source.tile.getDefiningOp<ReadSharedOp>();
    Operation* reader = outside_loops(dot, source.tile);
    auto view = read ? read.getView().getDefiningOp<ViewSharedOp>()
                     : written_.lookup({source.tile, reader->getBlock()});
    if (!view) return false;
    const BitMap offset_of = offsets_of(view).after(source.index_of);
    if (uses_warpgroups(dot) && !llvm::is_contained(warpgroup_offsets(use), offset_of))
      return false;
    if (read) {
      keep_until(view, dot);
    } else {
      last_readers_[view.getAddress()] = reader;
    }
    use.set(mlir::OpBuilder(dot).create<ViewSharedOp>(
        dot.getLoc(), view_type(use.get().getType(), offset_of), view.getAddress()));
    return true;
  }

  void write_view(tt::DotOp dot, OpOperand& use) {
    const Source source(use.get());
    Operation* reader = outside_loops(dot, source.tile);
    mlir::ImplicitLocOpBuilder builder(dot.getLoc(), reader);
    const Value address = builder.create<BorrowSharedOp>(tile_bytes(source.tile));
    const BitMap offset_of = warpgroup_offsets(use).front();
    auto view = builder.create<ViewSharedOp>(
        view_type(source.tile.getType(), offset_of.after(source.index_of.inverse())), address);
    builder.create<WriteSharedOp>(source.tile, view)
        ->setAttr(kFastAxisAttribute, builder.getI32IntegerAttr(held_axis(source.tile)));
    use.set(builder.create<ViewSharedOp>(view_type(use.get().getType(), offset_of), address));
    written_[{source.tile, reader->getBlock()}] = view;
    first_readers_.insert(reader);
    last_readers_[address] = reader;
  }

  llvm::DenseMap<std::pair<Value, mlir::Block*>, ViewSharedOp> written_;
  /// Each is a dot, or a loop around one.
  llvm::SetVector<Operation*> first_readers_;
  llvm::MapVector<Value, Operation*> last_readers_;
};

struct ShareOperands : impl::ShareOperandsBase<ShareOperands> {
  void runOnOperation() override {
    OperandSharer sharer;
    getOperation().walk([&](tt::DotOp dot) { sharer.share(dot); });
    sharer.finish();
  }
};

}  // namespace
}  // namespace kp::agent::tiles
