#include "lowering/scalar_builder.h"

#include "lowering/ptx_builder.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

unsigned width_of(Type type) { return type.getIntOrFloatBitWidth(); }

}  // namespace

Value ScalarBuilder::integer(Type type, int64_t value) {
  const APInt number = APInt(64, value, /*isSigned=*/true).sextOrTrunc(width_of(type));
  return create<arith::ConstantOp>(getIntegerAttr(type, number));
}

Value ScalarBuilder::real(Type type, double value) {
  return create<arith::ConstantOp>(getFloatAttr(type, value));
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

Value ScalarBuilder::resize_unsigned(Value integer, Type type) {
  if (integer.getType() == type) return integer;
  if (width_of(type) > width_of(integer.getType())) return create<arith::ExtUIOp>(type, integer);
  return create<arith::TruncIOp>(type, integer);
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
