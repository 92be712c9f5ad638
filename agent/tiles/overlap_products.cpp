#include <mlir/IR/ImplicitLocOpBuilder.h>

#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_OVERLAPPRODUCTS
#include "tiles/passes.h.inc"

namespace {

namespace scf = mlir::scf;
using mlir::Operation;
using mlir::Value;
using Values = llvm::SmallVector<Value>;

/// `distribute` puts one straight after each product.
simt::AwaitMmaOp wait_for(simt::WarpgroupMmaOp product) {
  return llvm::cast<simt::AwaitMmaOp>(*product->user_begin());
}

/// Up to its first user, but not past the end of its operands' memory or into control flow.
void delay(simt::AwaitMmaOp wait) {
  const auto needs_it = [&](Operation* op) {
    return op->getNumRegions() > 0 || op->hasTrait<mlir::OpTrait::IsTerminator>() ||
           llvm::isa<ReturnSharedOp>(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
             return operand.getDefiningOp() == wait;
           });
  };
  Operation* next = wait->getNextNode();
  for (; !needs_it(next); next = next->getNextNode()) {
    if (llvm::isa<simt::WarpgroupMmaOp>(next)) wait.setPending(wait.getPending() + 1);
  }
  wait->moveBefore(next);
}

void await_in_place(mlir::ImplicitLocOpBuilder& builder, const Values& sums) {
  auto wait = builder.create<simt::AwaitMmaOp>(mlir::ValueRange(sums).getTypes(), 0, sums);
  for (const auto [sum, finished] : llvm::zip(sums, wait.getFinished())) {
    Value(sum).replaceAllUsesExcept(finished, wait);
  }
}

/// Lets a loop's products run on into its next turn, if all of them only accumulate. The slot that
/// they read may then be overwritten only after that turn has waited for them and met at a barrier.
class TurnOverlapper {
 public:
  explicit TurnOverlapper(scf::ForOp loop)
      : loop_(loop),
        body_(*loop.getBody()),
        products_(body_.getOps<simt::WarpgroupMmaOp>()),
        builder_(loop.getLoc(), loop) {}

  void run() {
    if (products_.empty() || !body_.getOps<ReturnSharedOp>().empty()) return;
    if (!llvm::all_of(products_, [&](auto product) { return only_accumulates(product); })) return;
    builder_.setInsertionPointAfter(products_.front());
    builder_.create<simt::AwaitMmaOp>(mlir::TypeRange(), 1, mlir::ValueRange());
    hold_copies_back();
    for (const simt::WarpgroupMmaOp product : products_) await_after_loop(product);
  }

 private:
  /// The arguments by which the next turn gets a product's sums. None if this turn uses any, as it
  /// does to take apart those of 16 bits.
  Values carriers_of(simt::WarpgroupMmaOp product) {
    if (product.getType(0).isF16()) return {};
    Values carriers;
    for (const Value sum : wait_for(product).getFinished()) {
      if (!sum.hasOneUse() || *sum.user_begin() != body_.getTerminator()) return {};
      carriers.push_back(loop_.getRegionIterArg(sum.use_begin()->getOperandNumber()));
    }
    return carriers;
  }

  /// Whether its sums go nowhere but into itself, and it takes no other registers. Nothing could
  /// keep LLVM from writing those of a left side early in the next turn.
  bool only_accumulates(simt::WarpgroupMmaOp product) {
    const Values carriers = carriers_of(product);
    return product.hasSharedA() && !carriers.empty() && llvm::equal(product.getC(), carriers) &&
           llvm::all_of(carriers, [](Value carrier) { return carrier.hasOneUse(); });
  }

  /// Makes a barrier, and moves behind it the copies that came before.
  void hold_copies_back() {
    Operation* barrier = builder_.create<simt::BarrierOp>();
    Operation* next = barrier->getNextNode();
    for (Operation& op :
         llvm::make_early_inc_range(llvm::make_range(body_.begin(), barrier->getIterator()))) {
      if (llvm::isa<simt::CopyOp, simt::CommitCopiesOp, tma::ExpectOp, tma::LoadOp>(op)) {
        op.moveBefore(next);
      }
    }
  }

  void await_after_loop(simt::WarpgroupMmaOp product) {
    builder_.setInsertionPointAfter(loop_);
    await_in_place(builder_, llvm::map_to_vector(carriers_of(product), [&](Value carrier) -> Value {
                     return loop_.getTiedLoopResult(llvm::cast<mlir::BlockArgument>(carrier));
                   }));
    simt::AwaitMmaOp wait = wait_for(product);
    wait->replaceAllUsesWith(product);
    wait.erase();
  }

  scf::ForOp loop_;
  mlir::Block& body_;
  llvm::SmallVector<simt::WarpgroupMmaOp> products_;
  mlir::ImplicitLocOpBuilder builder_;
};

struct OverlapProducts : impl::OverlapProductsBase<OverlapProducts> {
  void runOnOperation() override {
    llvm::SmallVector<simt::AwaitMmaOp> waits;
    getOperation().walk([&](simt::AwaitMmaOp wait) { waits.push_back(wait); });
    llvm::for_each(waits, delay);
    getOperation().walk([](scf::ForOp loop) { TurnOverlapper(loop).run(); });
  }
};

}  // namespace
}  // namespace kp::agent::tiles
