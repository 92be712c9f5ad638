#pragma once

#include <mlir/Conversion/LLVMCommon/TypeConverter.h>
#include <mlir/Transforms/DialectConversion.h>

#include "dialect/simt.h"
#include "lowering/ptx_builder.h"

/// The parts of the pass `convert-to-nvvm`.
namespace kp::agent::lowering {

/// The symbol for the start of dynamic shared memory. No kernel's name has a `$`.
inline constexpr llvm::StringLiteral kSharedMemorySymbol = "shared$memory";

using Values = llvm::SmallVector<mlir::Value>;

/// Writes the replacement for one op, whose results have the converted types `results`.
class NvvmBuilder : public RegisterBuilder {
 public:
  NvvmBuilder(mlir::Operation* op, mlir::OpBuilder& rewriter, mlir::TypeRange results)
      : RegisterBuilder(op->getLoc(), rewriter), results(results) {}

  const mlir::TypeRange results;
};

/// Makes a conversion pattern of a function that gives the values for an op's results.
template <typename Op>
class FunctionPattern : public mlir::OpConversionPattern<Op> {
 public:
  using Adaptor = typename Op::Adaptor;
  using Function = Values (*)(NvvmBuilder&, Op, Adaptor);

  FunctionPattern(const mlir::LLVMTypeConverter& types, Function function)
      : mlir::OpConversionPattern<Op>(types, &types.getContext()), function_(function) {}

  mlir::LogicalResult matchAndRewrite(Op op, Adaptor operands,
                                      mlir::ConversionPatternRewriter& rewriter) const override {
    llvm::SmallVector<mlir::Type> results;
    if (mlir::failed(this->typeConverter->convertTypes(op->getResultTypes(), results))) {
      return mlir::failure();
    }
    NvvmBuilder builder(op, rewriter, results);
    rewriter.replaceOp(op, function_(builder, op, operands));
    return mlir::success();
  }

 private:
  Function function_;
};

template <typename... Ops>
void add_patterns(mlir::RewritePatternSet& patterns, const mlir::LLVMTypeConverter& types,
                  Values (*... functions)(NvvmBuilder&, Ops, typename Ops::Adaptor)) {
  (patterns.add<FunctionPattern<Ops>>(types, functions), ...);
}

/// Loads, copies, stores and atomics, in global and shared memory.
void add_memory_patterns(mlir::RewritePatternSet& patterns, const mlir::LLVMTypeConverter& types);
/// `mma.sync` and `wgmma`.
void add_tensor_core_patterns(mlir::RewritePatternSet& patterns,
                              const mlir::LLVMTypeConverter& types);
/// Tensor maps, their copies and mbarriers.
void add_tma_patterns(mlir::RewritePatternSet& patterns, const mlir::LLVMTypeConverter& types);
/// Threads, warps and inline assembly.
void add_thread_patterns(mlir::RewritePatternSet& patterns, const mlir::LLVMTypeConverter& types);

}  // namespace kp::agent::lowering
