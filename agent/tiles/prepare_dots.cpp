#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

#include "dialect/architectures.h"
#include "tiles/analysis/dots.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_PREPAREDOTS
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
using mlir::Type;
using mlir::Value;

/// The sign, the exponent and ten bits of the mantissa.
constexpr uint32_t kTf32Bits = 0xFFFFE000;

class DotRewriter {
 public:
  explicit DotRewriter(tt::DotOp dot) : dot_(dot), builder_(dot.getLoc(), dot) {}

  void prepare(int architecture) {
    const bool takes_fp8 = architecture >= kFirstWithFp8 && uses_tensor_cores(dot_);
    if (tt::is_fp8(input_type()) && !takes_fp8) convert_inputs(builder_.getF16Type());
    if (!uses_tensor_cores(dot_)) widen_accumulator();
    if (!uses_tensor_cores(dot_)) {
      dot_.setInputPrecision(tt::InputPrecision::IEEE);
      convert_inputs(accumulator_type());
    } else if (input_type().isF32() && dot_.getInputPrecision() == tt::InputPrecision::TF32x3) {
      add_lost_bits();
    }
  }

 private:
  Type input_type() { return dot_.getA().getType().getElementType(); }
  Type accumulator_type() { return dot_.getC().getType().getElementType(); }

  Value convert(Value tile, Type element) {
    const Type from = mlir::getElementTypeOrSelf(tile);
    if (from == element) return tile;
    const Type to = tt::with_element(tile.getType(), element);
    const bool widens = element.getIntOrFloatBitWidth() > from.getIntOrFloatBitWidth();
    if (element.isInteger()) {
      if (widens) return builder_.create<arith::ExtSIOp>(to, tile);
      return builder_.create<arith::TruncIOp>(to, tile);
    }
    if (tt::is_fp8(from) || tt::is_fp8(element)) {
      const auto rounding = tt::RoundingAttr::get(to.getContext(), tt::Rounding::NearestEven);
      return builder_.create<tt::FpToFpOp>(to, tile, widens ? nullptr : rounding);
    }
    if (widens) return builder_.create<arith::ExtFOp>(to, tile);
    return builder_.create<arith::TruncFOp>(to, tile);
  }

  void convert_inputs(Type element) {
    dot_.getAMutable().set(convert(dot_.getA(), element));
    dot_.getBMutable().set(convert(dot_.getB(), element));
  }

  /// Sums in at least 32 bits, and in as many as the inputs have.
  void widen_accumulator() {
    const Type narrow = accumulator_type();
    const bool is_long = element_bytes(dot_.getA()) == 8 || element_bytes(dot_.getC()) == 8;
    const Type wide = narrow.isInteger() ? Type(builder_.getIntegerType(is_long ? 64 : 32))
                      : is_long          ? Type(builder_.getF64Type())
                                         : Type(builder_.getF32Type());
    if (wide == narrow) return;
    dot_.getCMutable().set(convert(dot_.getC(), wide));
    const mlir::OpBuilder::InsertionGuard guard(builder_);
    builder_.setInsertionPointAfter(dot_);
    Value sum = dot_.getResult();
    sum.setType(dot_.getC().getType());
    const Value result = convert(sum, narrow);
    sum.replaceAllUsesExcept(result, result.getDefiningOp());
  }

  /// What tensor cores ignore of an fp32 tile.
  Value lost_bits(Value tile) {
    const auto words =
        llvm::cast<mlir::ShapedType>(tt::with_element(tile.getType(), builder_.getI32Type()));
    const Value mask =
        builder_.create<arith::ConstantOp>(mlir::DenseElementsAttr::get(words, kTf32Bits));
    const Value kept =
        builder_.create<arith::AndIOp>(builder_.create<tt::BitcastOp>(words, tile), mask);
    return builder_.create<arith::SubFOp>(tile,
                                          builder_.create<tt::BitcastOp>(tile.getType(), kept));
  }

  /// "tf32x3": two more products, of what each side loses with the other side.
  void add_lost_bits() {
    dot_.setInputPrecision(tt::InputPrecision::TF32);
    const Type type = dot_.getType();
    const auto product = [&](Value a, Value b, Value c) -> Value {
      return builder_.create<tt::DotOp>(type, a, b, c, tt::InputPrecision::TF32);
    };
    const Value zero = builder_.create<arith::ConstantOp>(builder_.getZeroAttr(type));
    Value lost = product(lost_bits(dot_.getA()), dot_.getB(), zero);
    lost = product(dot_.getA(), lost_bits(dot_.getB()), lost);
    // An infinity loses NaN, which must not spoil a result that is infinite.
    const Value is_nan = builder_.create<arith::CmpFOp>(arith::CmpFPredicate::UNO, lost, lost);
    lost = builder_.create<arith::SelectOp>(is_nan, zero, lost);
    dot_.getCMutable().set(builder_.create<arith::AddFOp>(dot_.getC(), lost));
  }

  tt::DotOp dot_;
  mlir::ImplicitLocOpBuilder builder_;
};

struct PrepareDots : impl::PrepareDotsBase<PrepareDots> {
  using PrepareDotsBase::PrepareDotsBase;

  void runOnOperation() override {
    getOperation().walk([&](tt::DotOp dot) { DotRewriter(dot).prepare(architecture); });
    if (architecture != kOnlyWithWarpgroups) return;
    getOperation().walk([&](tt::DotOp dot) {
      if (most_warpgroup_columns(dot) == 0) return;
      dot->setAttr(kWarpgroupsAttribute, mlir::UnitAttr::get(&getContext()));
    });
  }
};

}  // namespace
}  // namespace kp::agent::tiles
