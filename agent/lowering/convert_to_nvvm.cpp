#include <llvm/ADT/StringExtras.h>
#include <mlir/Conversion/ArithToLLVM/ArithToLLVM.h>
#include <mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h>
#include <mlir/Conversion/MathToLLVM/MathToLLVM.h>
#include <mlir/Dialect/LLVMIR/NVVMDialect.h>

#include "dialect/tma.h"
#include "lowering/nvvm_patterns.h"
#include "lowering/passes.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_CONVERTTONVVM
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

/// The kernel's own name, unless PTX cannot spell it, or PTX or libdevice may have taken it.
std::string entry_name(StringRef name) {
  std::string entry = name.str();
  std::ranges::replace_if(entry, std::not_fn(llvm::isAlnum), '_');
  const StringRef plain = entry;
  const bool is_usable =
      !plain.empty() && !llvm::isDigit(plain[0]) && !plain.starts_with("__") &&
      !llvm::is_contained({"_", "WARP_SZ", "function_name", "inlined_at"}, plain);
  return is_usable ? entry : "kernel_" + entry;
}

void describe_launch(LLVM::LLVMFuncOp entry) {
  using NVVM::NVVMDialect;
  Builder builder(entry);
  entry->setAttr(NVVMDialect::getKernelFuncAttrName(), builder.getUnitAttr());
  entry->setAttr(NVVMDialect::getReqntidAttrName(),
                 builder.getDenseI32ArrayAttr(tt::num_warps(entry) * tt::kWarpSize));
  if (const int64_t registers = tt::module_setting(entry, tt::kMaxRegistersAttribute, 0)) {
    entry->setAttr(NVVMDialect::getMaxnregAttrName(),
                   builder.getI32IntegerAttr(std::min(registers, tt::kMaxRegisters)));
  }
}

/// The map itself is the argument, and TMA reads it where the launch has put it.
void pass_map_by_value(LLVM::LLVMFuncOp entry, unsigned number) {
  constexpr int kMapAlignment = 64;
  Builder builder(entry);
  const Type bytes = LLVM::LLVMArrayType::get(builder.getI8Type(), tma::kMapBytes);
  entry.setArgAttr(number, LLVM::LLVMDialect::getByValAttrName(), TypeAttr::get(bytes));
  entry.setArgAttr(number, LLVM::LLVMDialect::getAlignAttrName(),
                   builder.getI32IntegerAttr(kMapAlignment));
  entry.setArgAttr(number, NVVM::NVVMDialect::getGridConstantAttrName(), builder.getUnitAttr());
}

struct KernelPattern : OpConversionPattern<tt::FuncOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(tt::FuncOp kernel, OpAdaptor,
                                ConversionPatternRewriter& rewriter) const override {
    SmallVector<Type> parameters;
    if (failed(typeConverter->convertTypes(kernel.getArgumentTypes(), parameters)))
      return failure();
    const auto type =
        LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(getContext()), parameters);
    auto entry =
        rewriter.create<LLVM::LLVMFuncOp>(kernel.getLoc(), entry_name(kernel.getSymName()), type);
    describe_launch(entry);
    for (const auto [number, parameter] : llvm::enumerate(kernel.getArgumentTypes())) {
      if (isa<tt::DescriptorType>(parameter)) pass_map_by_value(entry, number);
    }
    rewriter.inlineRegionBefore(kernel.getBody(), entry.getBody(), entry.end());
    rewriter.eraseOp(kernel);
    return rewriter.convertRegionTypes(&entry.getBody(), *typeConverter);
  }
};

Values convert_return(NvvmBuilder& builder, tt::ReturnOp, tt::ReturnOp::Adaptor) {
  builder.create<LLVM::ReturnOp>(ValueRange());
  return {};
}

Values convert_add_pointer(NvvmBuilder& builder, tt::AddPtrOp op, tt::AddPtrOp::Adaptor in) {
  const Type element = builder.getIntegerType(8 * tt::byte_size(tt::pointee_like(op.getType())));
  return {builder.create<LLVM::GEPOp>(builder.results[0], element, in.getPtr(), in.getOffset())};
}

Values convert_bitcast(NvvmBuilder& builder, tt::BitcastOp, tt::BitcastOp::Adaptor in) {
  if (in.getSrc().getType() == builder.results[0]) return {in.getSrc()};
  return {builder.create<LLVM::BitcastOp>(builder.results[0], in.getSrc())};
}

Values convert_reinterpret(NvvmBuilder& builder, simt::ReinterpretOp,
                           simt::ReinterpretOp::Adaptor in) {
  return {builder.from_register(builder.to_register(in.getValue(), 64), builder.results[0])};
}

Values convert_call(NvvmBuilder& builder, tt::ExternElementwiseOp op,
                    tt::ExternElementwiseOp::Adaptor in) {
  return {builder.create<LLVM::CallOp>(builder.results, op.getSymbol(), in.getSrcs()).getResult()};
}

void declare_externals(ModuleOp module) {
  auto builder = ImplicitLocOpBuilder::atBlockBegin(module.getLoc(), module.getBody());
  builder.create<LLVM::GlobalOp>(LLVM::LLVMArrayType::get(builder.getI8Type(), 0),
                                 /*isConstant=*/false, LLVM::Linkage::External, kSharedMemorySymbol,
                                 Attribute(), simt::kSharedAlignment, kSharedAddressSpace);
  DenseSet<StringAttr> declared;
  module.walk([&](tt::ExternElementwiseOp call) {
    if (!declared.insert(call.getSymbolAttr()).second) return;
    builder.create<LLVM::LLVMFuncOp>(
        call.getSymbol(),
        LLVM::LLVMFunctionType::get(call.getType(), llvm::to_vector(call.getOperandTypes())));
  });
}

struct ConvertToNvvm : impl::ConvertToNvvmBase<ConvertToNvvm> {
  void getDependentDialects(DialectRegistry& registry) const override {
    registry.insert<LLVM::LLVMDialect, NVVM::NVVMDialect>();
  }

  void runOnOperation() override {
    MLIRContext* context = &getContext();
    LLVMTypeConverter types(context);
    types.addConversion(
        [&](tt::PointerType) { return LLVM::LLVMPointerType::get(context, kGlobalAddressSpace); });
    types.addConversion([&](tt::DescriptorType) { return LLVM::LLVMPointerType::get(context); });

    RewritePatternSet patterns(context);
    arith::populateArithToLLVMConversionPatterns(types, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(types, patterns);
    populateMathToLLVMConversionPatterns(types, patterns);
    patterns.add<KernelPattern>(types, context);
    add_patterns(patterns, types, convert_return, convert_add_pointer, convert_bitcast,
                 convert_reinterpret, convert_call);
    add_memory_patterns(patterns, types);
    add_tensor_core_patterns(patterns, types);
    add_tma_patterns(patterns, types);
    add_thread_patterns(patterns, types);

    ConversionTarget target(*context);
    target.addLegalDialect<LLVM::LLVMDialect, NVVM::NVVMDialect>();
    target.addLegalOp<ModuleOp>();
    declare_externals(getOperation());
    if (failed(applyFullConversion(getOperation(), target, std::move(patterns)))) {
      signalPassFailure();
    }
  }
};

}  // namespace
}  // namespace kp::agent::lowering
