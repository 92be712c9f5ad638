#include "tiles/tensor_copies/requirements.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/Matchers.h>

#include "dialect/marks.h"
#include "dialect/tma.h"
#include "tiles/analysis/sources.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Operation;
using mlir::Value;
using mlir::WalkResult;

constexpr int kMostSteps = 256;

std::optional<unsigned> parameter_number(Value value) {
  const auto argument = llvm::dyn_cast<mlir::BlockArgument>(value);
  if (!argument || !llvm::isa<tt::FuncOp>(argument.getOwner()->getParentOp())) return {};
  return argument.getArgNumber();
}

/// Whether the op's result is negative only if an operand is, or it overflows.
bool keeps_sign(Operation* op) {
  return llvm::isa<tt::GetProgramIdOp, tt::GetNumProgramsOp, arith::AddIOp, arith::MulIOp,
                   arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp, arith::MinSIOp,
                   arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp, arith::ShLIOp, arith::ShRSIOp,
                   arith::ShRUIOp, arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp,
                   arith::SelectOp>(op);
}

}  // namespace

bool Requirements::make_multiple(Value value, uint64_t divisor) {
  if (divisor <= 1 || progressions_->of(value).divisor() % divisor == 0) return true;
  if (++steps_ > kMostSteps) return false;
  const auto of_operand = [&](Value operand) { return make_multiple(operand, divisor); };
  if (const std::optional<unsigned> parameter = parameter_number(value)) {
    uint64_t& required = divisors_[*parameter];
    required = std::max(required, divisor);
    return true;
  }
  Operation* op = computing_op(value);
  if (!op) return make_sources_multiple(value, divisor);
  if (auto move = llvm::dyn_cast<tt::AddPtrOp>(op)) {
    const int bytes = tt::byte_size(tt::pointee_like(move.getType()));
    return of_operand(move.getPtr()) && make_multiple(move.getOffset(), divisor / bytes);
  }
  if (llvm::isa<arith::MulIOp>(op)) return make_product_multiple(op, divisor);
  return llvm::isa<arith::AddIOp, arith::ExtSIOp, arith::ExtUIOp>(op) &&
         llvm::all_of(op->getOperands(), of_operand);
}

/// By induction: what a loop makes of a value may count on the value's being a multiple already.
bool Requirements::make_sources_multiple(Value value, uint64_t divisor) {
  if (llvm::is_contained(assumed_, std::pair(value, divisor))) return true;
  assumed_.emplace_back(value, divisor);
  const llvm::SmallVector<Value> sources = sources_of(value);
  const bool can = !sources.empty() && llvm::all_of(sources, [&](Value source) {
    return make_multiple(source, divisor);
  });
  assumed_.pop_back();
  return can;
}

/// Asks it of a factor that needs nothing new, or else of the last that can do, as in
/// `row * stride`.
bool Requirements::make_product_multiple(Operation* product, uint64_t divisor) {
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

bool Requirements::make_not_negative(Value value) {
  const auto require = [&](Value source) {
    if (source.getType().isInteger(1)) return WalkResult::skip();
    if (llvm::APInt known; mlir::matchPattern(source, mlir::m_ConstantInt(&known))) {
      return known.isNegative() ? WalkResult::interrupt() : WalkResult::skip();
    }
    if (const std::optional<unsigned> parameter = parameter_number(source)) {
      not_negative_.insert(*parameter);
    }
    Operation* op = computing_op(source);
    return !op || keeps_sign(op) ? WalkResult::advance() : WalkResult::interrupt();
  };
  return !walk_sources(value, require).wasInterrupted();
}

void Requirements::record(tt::FuncOp kernel) const {
  mlir::Builder builder(kernel);
  for (const auto& [parameter, divisor] : divisors_) {
    const auto known =
        kernel.getArgAttrOfType<mlir::IntegerAttr>(parameter, tma::kRequiredDivisorAttribute);
    const auto most = std::max<int64_t>(divisor, known ? known.getInt() : 1);
    kernel.setArgAttr(parameter, tma::kRequiredDivisorAttribute, builder.getI32IntegerAttr(most));
  }
  for (const unsigned parameter : not_negative_) {
    kernel.setArgAttr(parameter, kNotNegativeMark, builder.getUnitAttr());
  }
}

}  // namespace kp::agent::tiles
