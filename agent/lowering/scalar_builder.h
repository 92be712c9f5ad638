#pragma once

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

#include "dialect/simt.h"

namespace kp::agent::lowering {

/// Short forms for the arithmetic that passes write.
class ScalarBuilder : public mlir::ImplicitLocOpBuilder {
 public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  /// Builds just before `op`, at its place in the script.
  explicit ScalarBuilder(mlir::Operation* op) : ImplicitLocOpBuilder(op->getLoc(), op) {}

  mlir::Value integer(mlir::Type type, int64_t value);
  mlir::Value real(mlir::Type type, double value);

  template <typename Op>
  mlir::Value apply(mlir::Value a, mlir::Value b) {
    return create<Op>(a, b);
  }
  template <typename Op>
  mlir::Value apply(mlir::Value a, int64_t b) {
    return create<Op>(a, integer(a.getType(), b));
  }

  mlir::Value compare(mlir::arith::CmpIPredicate relation, mlir::Value a, mlir::Value b);
  mlir::Value compare(mlir::arith::CmpIPredicate relation, mlir::Value a, int64_t b);
  mlir::Value select(mlir::Value condition, mlir::Value a, mlir::Value b);
  mlir::Value select(mlir::Value condition, int64_t a, mlir::Value b);

  mlir::Value bitcast(mlir::Value number, mlir::Type type);
  /// A number as an integer of its width.
  mlir::Value bits(mlir::Value number);
  /// Keeps the low bits, or adds zeros above.
  mlir::Value resize_unsigned(mlir::Value integer, mlir::Type type);

  /// Calls a function of libdevice, or an intrinsic of LLVM.
  mlir::Value call(llvm::StringRef symbol, mlir::Type result, mlir::ValueRange arguments);
  /// One PTX instruction on a value of 16, 32 or 64 bits, which it takes `copies` times.
  mlir::Value instruction(const llvm::Twine& opcode, mlir::Type result, mlir::Value operand,
                          int copies = 1);
};

/// Visits each op, and where `expand` gives a value, puts that in the place of its one result.
void expand_ops(mlir::Operation* root,
                llvm::function_ref<mlir::Value(ScalarBuilder&, mlir::Operation*)> expand);

}  // namespace kp::agent::lowering
