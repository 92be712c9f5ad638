// With S stages, a loop has a ring of S slots in shared memory. Each turn waits for the copies into
// its own slot, meets the block at a barrier, and starts those of S - 1 turns later, into the slot
// that the last turn has read. Turns that will never come copy nothing, so no copy outlasts the
// loop. What TMA copies into a slot ends a phase of that slot's mbarrier.

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>
#include <mlir/IR/PatternMatch.h>

#include "tiles/analysis/data_flow.h"
#include "tiles/analysis/dots.h"
#include "tiles/analysis/lookahead.h"
#include "tiles/layouts/shared_layout.h"
#include "tiles/passes.h"
#include "tiles/tensor_copies/copy_builder.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_PIPELINELOOPS
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
namespace scf = mlir::scf;
using mlir::Operation;
using mlir::Value;
using Values = llvm::SmallVector<Value>;

/// The code before the loop grows with each.
constexpr int64_t kMostStages = 16;

int64_t asked_stages(scf::ForOp loop) {
  const auto own = loop->getAttrOfType<mlir::IntegerAttr>(tt::kLoopStagesAttribute);
  return own ? own.getInt() : tt::module_setting(loop, tt::kNumStagesAttribute, 1);
}

uint32_t bytes_in_slot(Value tile) {
  return llvm::alignTo(tile_bytes(tile), simt::kSharedAlignment);
}

/// Whether threads leave all reading of a tile in shared memory to `wgmma`.
bool goes_only_to_warpgroups(Value tile) {
  return llvm::all_of(tile.getUses(), [](mlir::OpOperand& use) {
    Operation* user = use.getOwner();
    if (llvm::isa<tt::TransOp>(user)) return goes_only_to_warpgroups(user->getResult(0));
    auto dot = llvm::dyn_cast<tt::DotOp>(user);
    return dot && uses_warpgroups(dot) && &use != &dot.getCMutable();
  });
}

struct Slot {
  Value address;
  /// Null in a loop without TMA.
  Value barrier;
};

/// Where a turn is in the ring.
struct Position {
  Slot read;
  Slot free;
  /// Of the phase that fills `read`; null in a loop without TMA.
  Value parity;

  static Position from_values(mlir::ValueRange values) {
    if (values.size() == 2) return {{values[0]}, {values[1]}};
    return {{values[0], values[2]}, {values[1], values[3]}, values[4]};
  }
  Values values() const {
    if (!parity) return {read.address, free.address};
    return {read.address, free.address, read.barrier, free.barrier, parity};
  }
};

/// One turn of the part of a loop that runs ahead.
struct Turn {
  Value counter;
  /// Whether the loop gets that far.
  Value comes;
  Values carried;

  static Turn from_values(mlir::ValueRange values) {
    return {values[0], values[1], values.drop_front(2)};
  }
  Values values() const {
    Values all{counter, comes};
    all.append(carried);
    return all;
  }
};

class Pipeliner {
 public:
  Pipeliner(scf::ForOp loop, Lookahead ahead)
      : loop_(loop), ahead_(std::move(ahead)), builder_(loop) {
    for (tt::LoadOp load : ahead_.loads) slot_bytes_ += bytes_in_slot(load);
    first_block_ = slot_bytes_;
    for (tt::DescriptorLoadOp load : ahead_.blocks) slot_bytes_ += bytes_in_slot(load);
    loop.walk([&](tt::DotOp dot) { has_warpgroups_ |= uses_warpgroups(dot); });
  }

  void run(int64_t budget) {
    stages_ = std::min({asked_stages(loop_), kMostStages, budget / slot_bytes_});
    if (stages_ < 2) return;
    ring_ = builder_.create<BorrowSharedOp>(stages_ * slot_bytes_);
    if (!ahead_.blocks.empty()) barriers_ = builder_.open_barriers(stages_);
    Turn turn = first_turn();
    for (int64_t slot = 0; slot < stages_ - 1; ++slot) turn = start_copies(turn, slot_at(slot));

    const Value parity = barriers_ ? builder_.i32(0) : Value();
    Values initial = Position{slot_at(0), slot_at(stages_ - 1), parity}.values();
    const size_t count = initial.size();
    initial.append(turn.values());
    mlir::IRRewriter rewriter(builder_.getContext());
    const mlir::LoopLikeOpInterface pipelined = *loop_.replaceWithAdditionalYields(
        rewriter, initial, /*replaceInitOperandUsesInLoop=*/false,
        [&](mlir::OpBuilder&, mlir::Location, llvm::ArrayRef<mlir::BlockArgument> added) {
          return rewrite_body(Position::from_values(added.take_front(count)),
                              Turn::from_values(added.drop_front(count)));
        });
    builder_.setInsertionPointAfter(pipelined);
    builder_.create<ReturnSharedOp>(ring_);
    if (barriers_) builder_.close_barriers(barriers_, stages_);
  }

 private:
  Slot moved(const Slot& slot, int64_t count) {
    return {builder_.add(slot.address, count * slot_bytes_),
            slot.barrier ? builder_.add(slot.barrier, count * tma::kBarrierBytes) : Value()};
  }
  Slot slot_at(int64_t number) { return moved({ring_, barriers_}, number); }

  Position after(const Position& now) {
    const Slot following = moved(now.read, 1);
    const Value wraps = builder_.compare(arith::CmpIPredicate::eq, following.address,
                                         builder_.add(ring_, stages_ * slot_bytes_));
    Position next{{builder_.create<arith::SelectOp>(wraps, ring_, following.address)}, now.read};
    if (!barriers_) return next;
    next.read.barrier = builder_.create<arith::SelectOp>(wraps, barriers_, following.barrier);
    next.parity = builder_.create<arith::XOrIOp>(
        now.parity, builder_.create<arith::ExtUIOp>(now.parity.getType(), wraps));
    return next;
  }

  /// For each load of a descriptor, its place in a slot.
  llvm::SmallVector<CopyBuilder::Block> blocks_of(Value slot, const mlir::IRMapping& values) {
    llvm::SmallVector<CopyBuilder::Block> blocks;
    int64_t offset = first_block_;
    for (tt::DescriptorLoadOp load : ahead_.blocks) {
      const auto mapped = [&](Value value) { return values.lookupOrDefault(value); };
      blocks.push_back({load.getDescriptor(), llvm::map_to_vector(load.getOffsets(), mapped),
                        builder_.add(slot, offset)});
      offset += bytes_in_slot(load);
    }
    return blocks;
  }

  /// For each load, its place in a slot.
  Values views_of(Value slot) {
    const Swizzle swizzle = has_warpgroups_ ? Swizzle::ForWarpgroups : Swizzle::ForWarps;
    Values views;
    int64_t offset = 0;
    for (tt::LoadOp load : ahead_.loads) {
      const BitMap offset_of =
          swizzled_rows(shape_of(load), fast_axis_of(load), element_bytes(load), swizzle);
      views.push_back(builder_.create<ViewSharedOp>(view_type(load.getType(), offset_of),
                                                    builder_.add(slot, offset)));
      offset += bytes_in_slot(load);
    }
    return views;
  }

  Turn first_turn() {
    const Value first = loop_.getLowerBound();
    Turn turn{first, builder_.compare(arith::CmpIPredicate::slt, first, loop_.getUpperBound())};
    for (const auto value : ahead_.carried) {
      turn.carried.push_back(loop_.getTiedLoopInit(value)->get());
    }
    return turn;
  }

  /// Gives the turn after.
  Turn start_copies(const Turn& turn, const Slot& slot) {
    const mlir::IRMapping early = repeat_sources(turn);
    for (auto [load, view] : llvm::zip(ahead_.loads, views_of(slot.address))) {
      auto copy = builder_.OpBuilder::create<CopyOp>(
          load.getLoc(), early.lookupOrDefault(load.getPtr()),
          load.getMask() ? early.lookupOrDefault(load.getMask()) : Value(), view, turn.comes);
      copy->setDiscardableAttrs(load->getDiscardableAttrDictionary());
    }
    if (!ahead_.loads.empty()) builder_.create<simt::CommitCopiesOp>();
    if (barriers_) builder_.start_loads(blocks_of(slot.address, early), slot.barrier, turn.comes);

    // The counter itself may overflow once it is past the end.
    const Value left = builder_.create<arith::SubIOp>(loop_.getUpperBound(), turn.counter);
    const Value has_room = builder_.compare(arith::CmpIPredicate::ugt, left, loop_.getStep());
    Turn next{builder_.create<arith::AddIOp>(turn.counter, loop_.getStep()),
              builder_.create<arith::AndIOp>(turn.comes, has_room)};
    for (const auto value : ahead_.carried) {
      next.carried.push_back(early.lookupOrDefault(loop_.getTiedLoopYieldedValue(value)->get()));
    }
    return next;
  }

  /// Computes the pointers, masks and offsets of a turn.
  mlir::IRMapping repeat_sources(const Turn& turn) {
    mlir::IRMapping early;
    early.map(loop_.getInductionVar(), turn.counter);
    early.map(ahead_.carried, turn.carried);
    for (Operation& op : *loop_.getBody()) {
      if (!ahead_.ops.contains(&op)) continue;
      if (auto load = llvm::dyn_cast<tt::LoadOp>(builder_.clone(op, early))) {
        load_only_if(load, turn.comes);
      }
    }
    return early;
  }

  static void load_only_if(tt::LoadOp load, Value condition) {
    mlir::ImplicitLocOpBuilder builder(load.getLoc(), load);
    if (is_tile(load)) {
      condition = builder.create<tt::SplatOp>(tt::mask_like(load.getType()), condition);
    }
    if (load.getMask()) condition = builder.create<arith::AndIOp>(load.getMask(), condition);
    load.getMaskMutable().assign(condition);
  }

  /// Gives what the next turn has for the arguments.
  Values rewrite_body(const Position& position, const Turn& turn) {
    builder_.setInsertionPointToStart(loop_.getBody());
    if (!ahead_.loads.empty()) builder_.create<simt::AwaitCopiesOp>(stages_ - 2);
    if (needs_proxy_fence()) builder_.create<simt::ProxyFenceOp>();
    builder_.create<simt::BarrierOp>();
    if (barriers_) builder_.create<tma::AwaitPhaseOp>(position.read.barrier, position.parity);
    const Values views = views_of(position.read.address);
    Values block_views;
    for (const CopyBuilder::Block& block : blocks_of(position.read.address, {})) {
      block_views.push_back(builder_.view_of(block));
    }

    // Threads are idle while their warpgroup multiplies.
    const auto dots = loop_.getBody()->getOps<tt::DotOp>();
    if (const auto first = llvm::find_if(dots, uses_warpgroups); first != dots.end()) {
      builder_.setInsertionPointAfter(*first);
    }
    const Turn next = start_copies(turn, position.free);
    Values yielded = after(position).values();
    yielded.append(next.values());
    for (const auto [load, view] : llvm::zip(ahead_.loads, views)) read_instead(load, view);
    for (auto [load, view] : llvm::zip(ahead_.blocks, block_views)) {
      mlir::IRRewriter(load).replaceOpWithNewOp<ReadSharedOp>(load, load.getType(), view);
    }
    return yielded;
  }

  /// Between a thread's copy and `wgmma`, or between a thread's read and TMA's next write.
  bool needs_proxy_fence() {
    const auto is_read_by_threads = [](tt::DescriptorLoadOp load) {
      return !goes_only_to_warpgroups(load);
    };
    return (has_warpgroups_ && !ahead_.loads.empty()) ||
           llvm::any_of(ahead_.blocks, is_read_by_threads);
  }

  static void read_instead(tt::LoadOp load, Value view) {
    mlir::ImplicitLocOpBuilder builder(load.getLoc(), load);
    auto read = builder.create<ReadSharedOp>(load.getType(), view);
    if (!feeds_dot(load)) read->setDiscardableAttrs(load->getDiscardableAttrDictionary());
    Value tile = read;
    if (load.getMask() && load.getOther() && !is_zero(load.getOther())) {
      tile = builder.create<arith::SelectOp>(load.getMask(), tile, load.getOther());
    }
    load.replaceAllUsesWith(tile);
    load.erase();
  }

  scf::ForOp loop_;
  Lookahead ahead_;
  CopyBuilder builder_;
  bool has_warpgroups_ = false;
  int64_t slot_bytes_ = 0;
  int64_t stages_ = 1;
  /// The offset in a slot of what TMA copies.
  int64_t first_block_ = 0;
  Value ring_;
  Value barriers_;
};

struct PipelineLoops : impl::PipelineLoopsBase<PipelineLoops> {
  using PipelineLoopsBase::PipelineLoopsBase;

  void runOnOperation() override {
    llvm::SmallVector<scf::ForOp> loops;
    getOperation().walk([&](scf::ForOp loop) { loops.push_back(loop); });
    for (const scf::ForOp loop : loops) {
      // Anew for each, because a loop that has been rewritten has new results.
      Lookahead ahead = find_lookahead(loop, tt::PointerOrigins(getOperation()));
      if (ahead.loads.empty() && ahead.blocks.empty()) continue;
      Pipeliner(loop, std::move(ahead)).run(budget);
    }
  }
};

}  // namespace
}  // namespace kp::agent::tiles
