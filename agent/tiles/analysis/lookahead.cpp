#include "tiles/analysis/lookahead.h"

#include "dialect/simt.h"

namespace kp::agent::tiles {
namespace {

namespace scf = mlir::scf;
using mlir::Operation;
using mlir::Value;

constexpr int kLeastCopyBytes = 4;

/// Whether what follows `op` may count on it: for another's writes, or for its pointers to be good.
bool holds_loads_back(Operation* op) {
  auto load = llvm::dyn_cast<tt::LoadOp>(op);
  return llvm::isa<simt::BarrierOp, tt::AssertOp>(op) || acquires(op) || (load && may_change(load));
}

/// Whether the load's vectors are wide enough, and are neighbours in a view too.
bool suits_copies(tt::LoadOp load) {
  if (!is_tile(load) || element_count(load) == 1) return false;
  const BitList vector = vector_bits_of(load);
  const BitList along = bits_of(axis_bits(shape_of(load), fast_axis_of(load)));
  return element_bytes(load) << vector.size() >= kLeastCopyBytes &&
         llvm::ArrayRef(along).take_front(vector.size()) == llvm::ArrayRef(vector);
}

class Finder {
 public:
  Finder(scf::ForOp loop, const tt::PointerOrigins& origins) : loop_(loop), origins_(origins) {}

  Lookahead find() && {
    if (!survey()) return {};
    Lookahead found;
    for (tt::LoadOp load : loop_.getBody()->getOps<tt::LoadOp>()) {
      if (!is_wanted(load) || !suits_copies(load) || !can_run_early(load)) continue;
      // The pointers, and the mask if there is one.
      if (add_sources(load->getOperands().take_front(2), found)) found.loads.push_back(load);
    }
    // Nothing in the kernel writes what these read.
    for (tt::DescriptorLoadOp load : loop_.getBody()->getOps<tt::DescriptorLoadOp>()) {
      if (is_wanted(load) && add_sources(load.getOffsets(), found)) found.blocks.push_back(load);
    }
    return found;
  }

 private:
  bool is_wanted(Value tile) const {
    return loop_->hasAttr(tt::kLoopStagesAttribute) || feeds_dot(tile);
  }

  /// Notes what the loop writes. False unless it is an innermost one whose loads may move.
  bool survey() {
    const mlir::WalkResult walk = loop_.getBody()->walk([&](Operation* op) {
      if (is_access(op) && !llvm::isa<tt::LoadOp>(op)) written_ |= origins_.of(op->getOperand(0));
      const bool stops = llvm::isa<scf::ForOp, scf::WhileOp>(op) || holds_loads_back(op);
      return stops ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
    });
    return !walk.wasInterrupted();
  }

  bool can_run_early(Operation* op) const {
    if (auto load = llvm::dyn_cast<tt::LoadOp>(op)) {
      return !written_.anyCommon(origins_.of(load.getPtr()));
    }
    const auto is_costly = [](Operation* inner) {
      return llvm::isa<tt::DotOp, tt::ReduceOp, tt::ScanOp>(inner) ? mlir::WalkResult::interrupt()
                                                                   : mlir::WalkResult::advance();
    };
    return mlir::isMemoryEffectFree(op) && !op->walk(is_costly).wasInterrupted();
  }

  /// False, with nothing added, if one of them cannot run early.
  bool add_sources(mlir::ValueRange values, Lookahead& so_far) {
    Lookahead found = so_far;
    llvm::SmallVector<Value> pending(values);
    while (!pending.empty()) {
      Value value = pending.pop_back_val();
      if (value.getParentBlock() != loop_.getBody() || value == loop_.getInductionVar()) continue;
      if (const auto argument = llvm::dyn_cast<mlir::BlockArgument>(value)) {
        if (found.carried.insert(argument)) {
          pending.push_back(loop_.getTiedLoopYieldedValue(argument)->get());
        }
      } else if (Operation* op = value.getDefiningOp(); found.ops.insert(op)) {
        if (!can_run_early(op)) return false;
        op->walk([&](Operation* inner) { llvm::append_range(pending, inner->getOperands()); });
      }
    }
    so_far = std::move(found);
    return true;
  }

  scf::ForOp loop_;
  const tt::PointerOrigins& origins_;
  llvm::BitVector written_;
};

}  // namespace

Lookahead find_lookahead(scf::ForOp loop, const tt::PointerOrigins& origins) {
  return Finder(loop, origins).find();
}

bool feeds_dot(Value tile) {
  llvm::SetVector<Value> reached;
  reached.insert(tile);
  for (size_t next = 0; next < reached.size(); ++next) {
    for (mlir::OpOperand& use : reached[next].getUses()) {
      Operation* user = use.getOwner();
      auto dot = llvm::dyn_cast<tt::DotOp>(user);
      if (dot && &use != &dot.getCMutable()) return true;
      if (mlir::isMemoryEffectFree(user)) reached.insert_range(user->getResults());
    }
  }
  return false;
}

}  // namespace kp::agent::tiles
