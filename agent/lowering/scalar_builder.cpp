#include "lowering/scalar_builder.h"

#include "lowering/ptx_builder.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

Value filled(ImplicitLocOpBuilder& builder, Type type, TypedAttr element) {
  const auto tile = dyn_cast<ShapedType>(type);
  return builder.create<arith::ConstantOp>(
      tile ? cast<TypedAttr>(SplatElementsAttr::get(tile, Attribute(element))) : element);
}

unsigned width_of(Type type) { return getElementTypeOrSelf(type).getIntOrFloatBitWidth(); }

template <typename Extend>
Value resize(ImplicitLocOpBuilder& builder, Value integer, Type type) {
  if (integer.getType() == type) return integer;
  if (width_of(type) > width_of(integer.getType())) return builder.create<Extend>(type, integer);
  return builder.create<arith::TruncIOp>(type, integer);
}

}  // namespace

Value ScalarBuilder::integer(Type type, int64_t value) {
  const APInt number = APInt(64, value, /*isSigned=*/true).sextOrTrunc(width_of(type));
  return filled(*this, type, getIntegerAttr(getElementTypeOrSelf(type), number));
}

Value ScalarBuilder::real(Type type, double value) {
  return filled(*this, type, getFloatAttr(getElementTypeOrSelf(type), value));
}

Value ScalarBuilder::compare(arith::CmpIPredicate relation, Value a, Value b) {
  return create<arith::CmpIOp>(relation, a, b);
}

Value ScalarBuilder::compare(arith::CmpIPredicate relation, Value a, int64_t b) {
  return compare(relation, a, integer(a.getType(), b));
}

Value ScalarBuilder::select(Value condition, Value a, Value b) {
  return create<arith::SelectOp>(condition, a, b);
}

Value ScalarBuilder::select(Value condition, int64_t a, Value b) {
  return select(condition, integer(b.getType(), a), b);
}

Value ScalarBuilder::bitcast(Value number, Type type) {
  return number.getType() == type ? number : create<arith::BitcastOp>(type, number);
}

Value ScalarBuilder::bits(Value number) {
  return bitcast(number, getIntegerType(width_of(number.getType())));
}

Value ScalarBuilder::resize_signed(Value integer, Type type) {
  return resize<arith::ExtSIOp>(*this, integer, type);
}

Value ScalarBuilder::resize_unsigned(Value integer, Type type) {
  return resize<arith::ExtUIOp>(*this, integer, type);
}

Value ScalarBuilder::call(StringRef symbol, Type result, ValueRange arguments) {
  return create<tt::ExternElementwiseOp>(result, arguments, "", "", symbol, /*pure=*/true);
}

Value ScalarBuilder::instruction(const Twine& opcode, Type result, Value operand, int copies) {
  std::string text = (opcode + " $0").str();
  for (int i = 0; i < copies; ++i) text += ", $1";
  const std::string constraints = {'=', constraint_for(width_of(result)), ',',
                                   constraint_for(width_of(operand.getType()))};
  return create<simt::InlineAsmOp>(result, text + ";", constraints, 1, operand).getResult(0);
}

void expand_ops(Operation* root, function_ref<Value(ScalarBuilder&, Operation*)> expand) {
  root->walk([&](Operation* op) {
    if (op->getNumResults() != 1) return;
    ScalarBuilder builder(op);
    const Value replacement = expand(builder, op);
    if (!replacement) return;
    op->getResult(0).replaceAllUsesWith(replacement);
    op->erase();
  });
}

}  // namespace kp::agent::lowering
