#include <mlir/IR/Verifier.h>

#include "dialect/descriptors.h"
#include "lowering/passes.h"
#include "lowering/scalar_builder.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_OPENDESCRIPTORS
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

LogicalResult open_parameter(tt::FuncOp kernel, BlockArgument parameter, tt::DescriptorType type) {
  const unsigned number = parameter.getArgNumber();
  const size_t rank = type.getBlock().getRank();
  ScalarBuilder builder(&kernel.getBody().front().front());
  SmallVector<Type> expected(rank, builder.getI32Type());
  expected.append(rank, builder.getI64Type());
  const ValueRange parts = kernel.getArguments().drop_front(number + 1).take_front(2 * rank);
  if (!llvm::equal(parts.getTypes(), expected)) {
    return kernel.emitOpError(
        "needs a size of i32 for each axis after a descriptor, and then a "
        "stride of i64");
  }

  SmallVector<Value> strides(parts.drop_front(rank));
  strides.back() = builder.integer(builder.getI64Type(), 1);
  const auto padding = kernel.getArgAttrOfType<IntegerAttr>(number, tt::kPaddingAttribute);
  parameter.setType(tt::PointerType::get(type.getTile().getElementType()));
  auto descriptor = builder.create<tt::MakeDescriptorOp>(
      type, parameter, parts.take_front(rank), strides,
      static_cast<uint32_t>(padding ? padding.getInt() : tt::kPadsWithZero));
  parameter.replaceAllUsesExcept(descriptor, descriptor);
  kernel.setType(builder.getFunctionType(kernel.getBody().getArgumentTypes(), {}));
  kernel.setArgAttr(number, tt::kDescribedAttribute, TypeAttr::get(type));
  // As `TensorDescriptor` checks.
  kernel.setArgAttr(number, "tt.divisibility", builder.getI32IntegerAttr(16));
  return verify(descriptor);
}

struct OpenDescriptors : impl::OpenDescriptorsBase<OpenDescriptors> {
  void runOnOperation() override {
    for (tt::FuncOp kernel : getOperation().getOps<tt::FuncOp>()) {
      for (const BlockArgument parameter : kernel.getArguments()) {
        const auto type = dyn_cast<tt::DescriptorType>(parameter.getType());
        if (type && failed(open_parameter(kernel, parameter, type))) return signalPassFailure();
      }
    }
  }
};

}  // namespace
}  // namespace kp::agent::lowering
