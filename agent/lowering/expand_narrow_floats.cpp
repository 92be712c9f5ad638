#include <map>

#include "ir/fp8_arithmetic.h"
#include "lowering/core_types.h"
#include "lowering/passes.h"
#include "lowering/scalar_builder.h"
#include "lowering/snippet.h"
#include "lowering/target.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_EXPANDNARROWFLOATS
#include "lowering/passes.h.inc"

using namespace mlir;
using enum arith::CmpIPredicate;

namespace {

constexpr int kFp8PtxVersion = 81;

bool is_narrow(Type type) { return isa<FloatType>(type) && type.getIntOrFloatBitWidth() < 32; }
StringRef fp8_pair_name(Type type) { return isa<Float8E5M2Type>(type) ? "e5m2x2" : "e4m3x2"; }

/// Converts between any two float types, rounding once.
class Converter {
 public:
  explicit Converter(int architecture) : has_fp8_(architecture >= kFirstWithFp8) {}

  Value convert(ScalarBuilder& builder, Value x, Type to,
                Rounding rounding = Rounding::NearestEven) {
    if (x.getType() == to) return x;
    if (tt::is_fp8(x.getType())) return convert(builder, decode(builder, x), to, rounding);
    if (tt::is_fp8(to)) return encode(builder, to_fp32(builder, x, rounding), to, rounding);
    const unsigned width = x.getType().getIntOrFloatBitWidth();
    if (width < to.getIntOrFloatBitWidth()) return builder.create<arith::ExtFOp>(to, x);
    if (rounding == Rounding::NearestEven) {
      return builder.create<arith::TruncFOp>(to, width == 16 ? to_fp32(builder, x, rounding) : x);
    }
    x = to_fp32(builder, x, rounding);
    if (to.isF32()) return x;
    return builder.instruction(to.isF16() ? "cvt.rz.f16.f32" : "cvt.rz.bf16.f32", to, x);
  }

 private:
  /// To an fp32 that rounds on to a narrower type as `x` itself would.
  Value to_fp32(ScalarBuilder& builder, Value x, Rounding rounding) {
    const Type fp32 = builder.getF32Type();
    if (!x.getType().isF64()) return convert(builder, x, fp32);
    const Value cut = builder.instruction("cvt.rz.f32.f64", fp32, x);
    if (rounding == Rounding::TowardZero) return cut;
    const Value is_inexact = builder.create<arith::CmpFOp>(arith::CmpFPredicate::ONE, x,
                                                           convert(builder, cut, x.getType()));
    const Value sticky_bit = builder.resize_unsigned(is_inexact, builder.getI32Type());
    return builder.bitcast(builder.apply<arith::OrIOp>(builder.bits(cut), sticky_bit), fp32);
  }

  /// To fp16, which holds every fp8 value.
  Value decode(ScalarBuilder& builder, Value x) const {
    const Type fp16 = builder.getF16Type();
    const Value code = builder.resize_unsigned(builder.bits(x), builder.getI16Type());
    if (isa<Float8E5M2Type>(x.getType())) {
      return builder.bitcast(builder.apply<arith::ShLIOp>(code, 8), fp16);
    }
    if (has_fp8_) {
      require_ptx_version(code.getDefiningOp(), kFp8PtxVersion);
      const Value pair = builder.instruction("cvt.rn.f16x2.e4m3x2", builder.getI32Type(), code);
      return builder.bitcast(builder.resize_unsigned(pair, builder.getI16Type()), fp16);
    }
    // With the same fields, an fp16 differs only by its bias, subnormals too.
    const Value magnitude = builder.apply<arith::AndIOp>(code, 0x7F);
    const Value fields = builder.select(builder.compare(eq, magnitude, 0x7F), 0x7FFF,
                                        builder.apply<arith::ShLIOp>(magnitude, 7));
    const Value sign = builder.apply<arith::ShLIOp>(builder.apply<arith::AndIOp>(code, 0x80), 8);
    const Value scaled = builder.bitcast(builder.apply<arith::OrIOp>(sign, fields), fp16);
    return builder.apply<arith::MulFOp>(scaled, builder.real(fp16, 256));
  }

  Value encode(ScalarBuilder& builder, Value fp32, Type to, Rounding rounding) {
    if (has_fp8_ && rounding == Rounding::NearestEven) {
      const Value pair = builder.instruction("cvt.rn.satfinite." + fp8_pair_name(to) + ".f32",
                                             builder.getI16Type(), fp32, /*copies=*/2);
      require_ptx_version(pair.getDefiningOp(), kFp8PtxVersion);
      return builder.bitcast(builder.resize_unsigned(pair, builder.getI8Type()), to);
    }
    const ScalarType format = core_type(to).scalar;
    const auto body = [&](ir::Builder& core, const ir::Values& arguments) {
      return ir::Values{ir::encode_fp8(core, arguments[0], format, rounding)};
    };
    const auto encoder =
        encoders_.try_emplace({format, rounding}, to.getContext(), fp32.getType(), body).first;
    return encoder->second.apply(builder, fp32)[0];
  }

  bool has_fp8_;
  std::map<std::pair<ScalarType, Rounding>, Snippet> encoders_;
};

/// Whether the op computes with a float type that has no instruction for it.
bool needs_fp32(Operation* op) {
  if (!isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp>(op)) {
    return false;
  }
  const Type operand = op->getOperand(0).getType();
  if (tt::is_fp8(operand) || tt::is_fp8(op->getResult(0).getType())) return true;
  if (!is_narrow(operand) || isa<math::AbsFOp, math::FmaOp>(op)) return false;
  return isa<math::MathDialect>(op->getDialect()) ||
         isa<arith::DivFOp, arith::RemFOp, arith::FPToSIOp, arith::FPToUIOp>(op);
}

Value compute_in_fp32(ScalarBuilder& builder, Converter& converter, Operation* op) {
  const Type fp32 = builder.getF32Type();
  const auto operands = llvm::map_to_vector(op->getOperands(), [&](Value x) {
    return is_narrow(x.getType()) ? converter.convert(builder, x, fp32) : x;
  });
  Operation* wide = builder.clone(*op);
  wide->setOperands(operands);
  Value result = wide->getResult(0);
  const Type type = result.getType();
  if (!is_narrow(type)) return result;
  result.setType(fp32);
  return converter.convert(builder, result, type);
}

/// Adds by comparing and swapping until no other thread has come in between.
Value add_by_swapping(ScalarBuilder& builder, simt::AtomicRMWOp op) {
  const Type type = op.getType();
  const auto attempt = [&](OpBuilder& inner, Location location, ValueRange carried) {
    ScalarBuilder body(location, inner);
    const Value guess = carried[0];
    const Value sum = body.apply<arith::AddFOp>(guess, op.getValue());
    const Value old = body.create<simt::AtomicCASOp>(type, op.getPtr(), op.getPredicate(), guess,
                                                     sum, op.getSem(), op.getScope());
    body.create<scf::ConditionOp>(body.compare(ne, body.bits(old), body.bits(guess)), old);
  };
  const auto retry = [](OpBuilder& inner, Location location, ValueRange old) {
    inner.create<scf::YieldOp>(location, old);
  };
  // A thread whose predicate is off gets zero, and so stops at once.
  return builder.create<scf::WhileOp>(type, builder.real(type, 0), attempt, retry).getResult(0);
}

struct ExpandNarrowFloats : impl::ExpandNarrowFloatsBase<ExpandNarrowFloats> {
  using Base::Base;

  void runOnOperation() override {
    Converter converter(architecture);
    expand_ops(getOperation(), [&](ScalarBuilder& builder, Operation* op) -> Value {
      const Type type = op->getResult(0).getType();
      if (auto conversion = dyn_cast<tt::FpToFpOp>(op)) {
        const bool cuts = conversion.getRounding() == tt::Rounding::TowardZero;
        return converter.convert(builder, conversion.getSrc(), type,
                                 cuts ? Rounding::TowardZero : Rounding::NearestEven);
      }
      if (isa<arith::ExtFOp, arith::TruncFOp>(op)) {
        return converter.convert(builder, op->getOperand(0), type);
      }
      if (auto update = dyn_cast<simt::AtomicRMWOp>(op)) {
        const bool is_lacking = type.isBF16() && architecture < kFirstWithBf16Atomics;
        return is_lacking ? add_by_swapping(builder, update) : Value();
      }
      return needs_fp32(op) ? compute_in_fp32(builder, converter, op) : Value();
    });
  }
};

}  // namespace
}  // namespace kp::agent::lowering
