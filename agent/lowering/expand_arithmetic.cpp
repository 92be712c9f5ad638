#include <mlir/IR/Matchers.h>

#include <numbers>

#include "lowering/passes.h"
#include "lowering/scalar_builder.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_EXPANDARITHMETIC
#include "lowering/passes.h.inc"

using namespace mlir;
using enum arith::CmpIPredicate;

namespace {

/// The op again, with another second operand.
Value repeat_with(ScalarBuilder& builder, Operation* op, Value second) {
  Operation* copy = builder.clone(*op);
  copy->setOperand(1, second);
  return copy->getResult(0);
}

/// x / 0 is all ones, x % 0 is x, and the most negative value divided by -1 is itself.
Value expand_division(ScalarBuilder& builder, Operation* op) {
  const Value dividend = op->getOperand(0);
  const Value divisor = op->getOperand(1);
  APInt known;
  if (matchPattern(divisor, m_ConstantInt(&known)) && !known.isZero() && !known.isAllOnes()) {
    return {};
  }
  // The tests look at the divisor alone, which the elements of a tile often share.
  const Value by_zero = builder.compare(eq, divisor, 0);
  Value safe_divisor = builder.select(by_zero, 1, divisor);
  Value by_minus_one;
  if (isa<arith::DivSIOp, arith::RemSIOp>(op)) {
    by_minus_one = builder.compare(eq, divisor, -1);
    safe_divisor = builder.select(by_minus_one, 1, safe_divisor);
  }
  Value result = repeat_with(builder, op, safe_divisor);
  if (isa<arith::RemSIOp, arith::RemUIOp>(op)) return builder.select(by_zero, dividend, result);
  if (by_minus_one) {
    const Value zero = builder.integer(dividend.getType(), 0);
    result = builder.select(by_minus_one, builder.apply<arith::SubIOp>(zero, dividend), result);
  }
  return builder.select(by_zero, -1, result);
}

/// A count is unsigned, and from the type's width on shifts every bit out.
Value expand_shift(ScalarBuilder& builder, Operation* op) {
  const Value count = op->getOperand(1);
  const int last_bit = static_cast<int>(count.getType().getIntOrFloatBitWidth()) - 1;
  APInt known;
  if (matchPattern(count, m_ConstantInt(&known)) && known.ule(last_bit)) return {};
  if (isa<arith::ShRSIOp>(op)) {
    return repeat_with(builder, op, builder.apply<arith::MinUIOp>(count, last_bit));
  }
  const Value shifted = repeat_with(builder, op, count);
  return builder.select(builder.compare(ugt, count, last_bit), 0, shifted);
}

/// Saturates, and turns NaN into 0.
Value expand_float_to_integer(ScalarBuilder& builder, Value x, Type to, bool is_signed) {
  const unsigned from_width = x.getType().getIntOrFloatBitWidth();
  const unsigned width = to.getIntOrFloatBitWidth();
  const unsigned wide = std::max(width, 32U);
  Value result = builder.instruction(
      Twine("cvt.rzi.") + (is_signed ? "s" : "u") + Twine(wide) + ".f" + Twine(from_width),
      builder.getIntegerType(wide), x);
  if (from_width == 64 || width == 64) {
    // These forms of the instruction give the sign bit for a NaN.
    result =
        builder.select(builder.create<arith::CmpFOp>(arith::CmpFPredicate::UNO, x, x), 0, result);
  }
  if (width == wide) return result;
  if (is_signed) {
    result = builder.apply<arith::MinSIOp>(result, llvm::maxIntN(width));
    result = builder.apply<arith::MaxSIOp>(result, llvm::minIntN(width));
  } else {
    result = builder.apply<arith::MinUIOp>(result, static_cast<int64_t>(llvm::maxUIntN(width)));
  }
  return builder.resize_unsigned(result, to);
}

/// The one instruction that Triton has for the op on fp32, if there is one.
StringRef fp32_intrinsic(Operation* op) {
  if (isa<arith::DivFOp>(op)) return "llvm.nvvm.div.full";
  if (isa<tt::PreciseDivFOp>(op)) return "llvm.nvvm.div.rn.f";
  if (isa<tt::PreciseSqrtOp>(op)) return "llvm.nvvm.sqrt.rn.f";
  if (isa<math::Exp2Op>(op)) return "llvm.nvvm.ex2.approx.ftz.f";
  if (isa<math::SqrtOp>(op)) return "llvm.nvvm.sqrt.approx.ftz.f";
  if (isa<math::RsqrtOp>(op)) return "llvm.nvvm.rsqrt.approx.ftz.f";
  return {};
}

Value expand_float_function(ScalarBuilder& builder, Operation* op) {
  const Type type = op->getResult(0).getType();
  if (type.isF32()) {
    if (const StringRef name = fp32_intrinsic(op); !name.empty()) {
      return builder.call(name, type, op->getOperands());
    }
    if (isa<math::ExpOp>(op)) {
      const Value power =
          builder.apply<arith::MulFOp>(op->getOperand(0), builder.real(type, std::numbers::log2e));
      return builder.call("llvm.nvvm.ex2.approx.f", type, power);
    }
  }
  if (!isa<arith::RemFOp, math::CosOp, math::ErfOp, math::ExpOp, math::Exp2Op, math::LogOp,
           math::Log2Op, math::RsqrtOp, math::SinOp>(op)) {
    return {};
  }
  const StringRef name = isa<arith::RemFOp>(op) ? "fmod" : op->getName().stripDialect();
  return builder.call(("__nv_" + name + (type.isF32() ? "f" : "")).str(), type, op->getOperands());
}

Value expand(ScalarBuilder& builder, Operation* op) {
  const Type type = op->getResult(0).getType();
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op)) {
    return expand_division(builder, op);
  }
  if (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(op)) return expand_shift(builder, op);
  if (isa<arith::FPToSIOp, arith::FPToUIOp>(op)) {
    return expand_float_to_integer(builder, op->getOperand(0), type, isa<arith::FPToSIOp>(op));
  }
  if (isa<tt::MulhiUIOp>(op)) {
    return builder.call(type.isInteger(32) ? "llvm.nvvm.mulhi.ui" : "llvm.nvvm.mulhi.ull", type,
                        op->getOperands());
  }
  return isa<FloatType>(type) ? expand_float_function(builder, op) : Value();
}

struct ExpandArithmetic : impl::ExpandArithmeticBase<ExpandArithmetic> {
  void runOnOperation() override { expand_ops(getOperation(), expand); }
};

}  // namespace
}  // namespace kp::agent::lowering
