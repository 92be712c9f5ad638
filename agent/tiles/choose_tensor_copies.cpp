#include <mlir/IR/Dominance.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/Transforms/CSE.h>

#include <map>

#include "dialect/pointer_origins.h"
#include "tiles/analysis/progression_analysis.h"
#include "tiles/passes.h"
#include "tiles/tensor_copies/block_pointers.h"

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

/// What must hold of a launch's arguments for TMA to serve an access.
class Requirements {
 public:
  explicit Requirements(const ProgressionAnalysis& progressions) : progressions_(&progressions) {}

  /// False if that is neither known nor up to the launch. A pointer counts in bytes.
  bool make_multiple(Value value, uint64_t divisor) {
    if (divisor <= 1 || is_known_multiple(value, divisor)) return true;
    if (++steps_ > kMostSteps) return false;
    const auto of_operand = [&](Value operand) { return make_multiple(operand, divisor); };
    if (const auto argument = llvm::dyn_cast<mlir::BlockArgument>(value)) {
      if (scf::ForOp loop = scf::getForInductionVarOwner(value)) {
        return of_operand(loop.getLowerBound()) && of_operand(loop.getStep());
      }
      if (!llvm::isa<tt::FuncOp>(argument.getOwner()->getParentOp())) return false;
      uint64_t& required = divisors_[argument.getArgNumber()];
      required = std::max(required, divisor);
      return true;
    }
    Operation* op = value.getDefiningOp();
    if (auto move = llvm::dyn_cast<tt::AddPtrOp>(op)) {
      const int bytes = tt::byte_size(tt::pointee_like(move.getType()));
      return of_operand(move.getPtr()) && make_multiple(move.getOffset(), divisor / bytes);
    }
    if (llvm::isa<arith::MulIOp>(op)) return make_product_multiple(op, divisor);
    return llvm::isa<arith::AddIOp, arith::ExtSIOp, arith::ExtUIOp>(op) &&
           llvm::all_of(op->getOperands(), of_operand);
  }

  void record(tt::FuncOp kernel) const {
    for (const auto& [parameter, divisor] : divisors_) {
      const auto known =
          kernel.getArgAttrOfType<mlir::IntegerAttr>(parameter, tma::kRequiredDivisorAttribute);
      const auto most = std::max<int64_t>(divisor, known ? known.getInt() : 1);
      kernel.setArgAttr(parameter, tma::kRequiredDivisorAttribute,
                        mlir::Builder(kernel).getI32IntegerAttr(most));
    }
  }

 private:
  /// By the number of the parameter.
  using Divisors = std::map<unsigned, uint64_t>;
  static constexpr int kMostSteps = 256;

  bool is_known_multiple(Value value, uint64_t divisor) const {
    return progressions_->of(value).divisor() % divisor == 0;
  }

  /// Asks it of a factor that needs nothing new, or else of the last that can do, as in
  /// `row * stride`.
  bool make_product_multiple(Operation* product, uint64_t divisor) {
    const Divisors before = divisors_;
    std::optional<Divisors> best;
    for (const unsigned side : {1U, 0U}) {
      const uint64_t given = progressions_->of(product->getOperand(1 - side)).divisor();
      const bool can = make_multiple(product->getOperand(side), divisor / std::min(given, divisor));
      if (can && (!best || divisors_ == before)) best = divisors_;
      divisors_ = before;
    }
    divisors_ = best.value_or(before);
    return best.has_value();
  }

  const ProgressionAnalysis* progressions_;
  Divisors divisors_;
  int steps_ = 0;
};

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
    if (!suits_boxes(descriptor)) return false;
    // The runner looks at all of a host's descriptor when it makes the map.
    const bool has_map =
        tt::is_from_host(descriptor)
            ? options_.takes_maps
            : options_.makes_maps && !is_made_on_each_turn(descriptor) &&
                  llvm::all_of(descriptor.getStrides().drop_back(), is_whole_lines) &&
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
