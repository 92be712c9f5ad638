#include <mlir/IR/Dominance.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/Transforms/CSE.h>

#include "dialect/pointer_origins.h"
#include "tiles/analysis/progression_analysis.h"
#include "tiles/passes.h"
#include "tiles/tensor_copies/block_pointers.h"
#include "tiles/tensor_copies/requirements.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_CHOOSETENSORCOPIES
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
namespace scf = mlir::scf;
using mlir::Operation;
using mlir::Value;

/// A smaller block is one access for a warp, which costs less than the barriers around a copy.
constexpr int64_t kFewestBytes = 512;
/// More than any block of threads has in shared memory.
constexpr int64_t kTooManyBytes = 256 << 10;

bool is_loop(Operation* op) { return llvm::isa<scf::ForOp, scf::WhileOp>(op); }

/// Making a map takes longer than a turn of an innermost loop should.
bool is_made_on_each_turn(tt::MakeDescriptorOp descriptor) {
  Operation* loop = descriptor->getParentOfType<mlir::LoopLikeOpInterface>();
  if (!loop) return false;
  const auto stop_at_inner = [&](Operation* op) {
    return op != loop && is_loop(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  };
  return !loop->walk(stop_at_inner).wasInterrupted();
}

bool suits_boxes(tt::MakeDescriptorOp descriptor) {
  const mlir::RankedTensorType tile = descriptor.getType().getTile();
  const int64_t bytes = tt::byte_size(tile.getElementType());
  const int64_t total = tile.getNumElements() * bytes;
  return total >= kFewestBytes && total < kTooManyBytes &&
         tile.getShape().back() * bytes >= tma::kLineBytes &&
         (bytes > 1 || descriptor.getPadding() == tt::kPadsWithZero) &&
         mlir::matchPattern(descriptor.getStrides().back(), mlir::m_One());
}

bool has_instruction(Operation* access) {
  auto reduce = llvm::dyn_cast<tt::DescriptorReduceOp>(access);
  if (!reduce) return true;
  using enum tt::AtomicKind;
  const mlir::Type element = reduce.getDescriptor().getType().getBlock().getElementType();
  const int bytes = tt::byte_size(element);
  if (!element.isInteger()) return reduce.getKind() == Add && (bytes == 2 || bytes == 4);
  if (reduce.getKind() == Add) return bytes == 4 || element.isUnsignedInteger(64);
  return bytes >= 4 && llvm::is_contained({Min, Max, And, Or, Xor}, reduce.getKind());
}

class Chooser {
 public:
  Chooser(tt::FuncOp kernel, ChooseTensorCopiesOptions options)
      : kernel_(kernel), options_(options), origins_(kernel), progressions_(kernel) {
    kernel.walk([&](Operation* op) {
      signals_others_ |= releases(op) || llvm::isa<simt::BarrierOp>(op);
      if (is_access(op) || tt::is_descriptor_access(op)) accesses_.push_back(op);
      if (!tt::is_descriptor_access(op) || !has_instruction(op)) return;
      if (Requirements needed(progressions_); can_serve(op, needed))
        servable_.try_emplace(op, needed);
    });
    // A store that falls back takes the others to its tensor with it.
    for (bool has_dropped = true; std::exchange(has_dropped, false);) {
      for (Operation* access : accesses_) {
        if (servable_.contains(access) && !needs_no_order(access))
          has_dropped = servable_.erase(access);
      }
    }
  }

  /// Also notes what it requires of a launch.
  bool chooses(Operation* access) {
    const auto found = servable_.find(access);
    if (found == servable_.end()) return false;
    found->second.record(kernel_);
    return true;
  }

 private:
  bool can_serve(Operation* access, Requirements& needed) const {
    tt::MakeDescriptorOp descriptor = tt::descriptor_of(access);
    const int line = tma::kLineBytes / tt::byte_size(descriptor.getBase().getType().getPointee());
    const auto is_whole_lines = [&](Value count) { return needed.make_multiple(count, line); };
    const auto suits_a_map = [&](Value stride) {
      return is_whole_lines(stride) && needed.make_not_negative(stride);
    };
    if (!suits_boxes(descriptor)) return false;
    // The runner looks at all of a host's descriptor when it makes the map.
    const bool has_map = tt::is_from_host(descriptor)
                             ? options_.takes_maps
                             : options_.makes_maps && !is_made_on_each_turn(descriptor) &&
                                   llvm::all_of(descriptor.getStrides().drop_back(), suits_a_map) &&
                                   needed.make_multiple(descriptor.getBase(), tma::kLineBytes);
    return has_map && is_whole_lines(access->getOperands().back());
  }

  /// Barriers and atomics do not order TMA's accesses with those of threads.
  bool needs_no_order(Operation* access) const {
    const bool loads = llvm::isa<tt::DescriptorLoadOp>(access);
    if (!loads && signals_others_) return false;
    return llvm::all_of(accesses_, [&](Operation* other) {
      if (!origins_.of(access->getOperand(0)).anyCommon(origins_.of(other->getOperand(0)))) {
        return true;
      }
      if (loads) return llvm::isa<tt::LoadOp, tt::DescriptorLoadOp>(other);
      return !llvm::isa<tt::DescriptorLoadOp>(other) && servable_.contains(other);
    });
  }

  tt::FuncOp kernel_;
  ChooseTensorCopiesOptions options_;
  tt::PointerOrigins origins_;
  ProgressionAnalysis progressions_;
  llvm::SmallVector<Operation*> accesses_;
  llvm::DenseMap<Operation*, Requirements> servable_;
  bool signals_others_ = false;
};

/// A tensor map has no size below 1. So along an empty axis, a block is moved past that element.
void avoid_empty_axes(Operation* access) {
  tt::MakeDescriptorOp descriptor = tt::descriptor_of(access);
  if (tt::is_from_host(descriptor)) return;
  mlir::ImplicitLocOpBuilder builder(access->getLoc(), access);
  for (auto [offset, size] : llvm::zip(tt::offsets_of_access(access), descriptor.getSizes())) {
    llvm::APInt known;
    if (mlir::matchPattern(size, mlir::m_ConstantInt(&known)) && known.isStrictlyPositive())
      continue;
    const Value zero = builder.create<arith::ConstantIntOp>(0, 32);
    const Value outside = builder.create<arith::ConstantIntOp>(tma::kLineBytes, 32);
    const Value is_empty = builder.create<arith::CmpIOp>(arith::CmpIPredicate::sle, size, zero);
    offset.set(builder.create<arith::SelectOp>(is_empty, outside, offset.get()));
  }
}

struct ChooseTensorCopies : impl::ChooseTensorCopiesBase<ChooseTensorCopies> {
  using ChooseTensorCopiesBase::ChooseTensorCopiesBase;

  void runOnOperation() override {
    tt::FuncOp kernel = getOperation();
    llvm::SmallVector<Operation*> accesses;
    kernel.walk([&](Operation* op) {
      if (tt::is_descriptor_access(op)) accesses.push_back(op);
    });
    if (accesses.empty()) return;

    Chooser chooser(kernel, {takes_maps, makes_maps});
    const auto chosen =
        llvm::map_to_vector(accesses, [&](Operation* access) { return chooser.chooses(access); });
    for (const auto [access, is_chosen] : llvm::zip(accesses, chosen)) {
      (is_chosen ? avoid_empty_axes : use_pointers)(access);
    }
    // A load and a store of one block then have the same pointers, and need no barrier.
    mlir::IRRewriter rewriter(&getContext());
    mlir::DominanceInfo dominance(kernel);
    mlir::eliminateCommonSubExpressions(rewriter, dominance, kernel);
  }
};

}  // namespace
}  // namespace kp::agent::tiles
