// The dialect, its types and its generated code. The ops' verifiers are in tt_verifiers.cpp.

#include "dialect/tt.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/DialectImplementation.h>
#include <mlir/Interfaces/FunctionImplementation.h>

#include "dialect/descriptors.h"
#include "dialect/tt_dialect.cpp.inc"
#include "dialect/tt_enums.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialect/tt_types.cpp.inc"
#define GET_OP_CLASSES
#include "dialect/tt_ops.cpp.inc"

namespace kp::agent::tt {

using namespace mlir;

void TTDialect::initialize() {
  addTypes<PointerType, DescriptorType>();
  addOperations<MakeDescriptorOp, DescriptorLoadOp, DescriptorStoreOp, DescriptorReduceOp>();
  addOperations<
#define GET_OP_LIST
#include "dialect/tt_ops.cpp.inc"  // NOLINT(readability-duplicate-include)
      >();
}

LogicalResult PointerType::verify(function_ref<InFlightDiagnostic()> emit_error, Type pointee) {
  return is_number(pointee) ? success() : emit_error() << "cannot point to " << pointee;
}

int64_t module_setting(Operation* op, StringRef name, int64_t fallback) {
  Operation* module = isa<ModuleOp>(op) ? op : op->getParentOfType<ModuleOp>();
  const auto setting = module->getAttrOfType<IntegerAttr>(name);
  return setting ? setting.getInt() : fallback;
}

bool is_fp8(Type type) { return isa<Float8E5M2Type, Float8E4M3FNType>(type); }

bool is_number(Type type) {
  if (type.isSignlessInteger()) {
    return llvm::is_contained({1U, 8U, 16U, 32U, 64U}, type.getIntOrFloatBitWidth());
  }
  return is_fp8(type) || isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(type);
}

bool is_scalar(Type type) { return isa<PointerType>(type) || is_number(type); }

bool is_tile(Type type) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || tensor.getRank() == 0 || !is_scalar(tensor.getElementType())) return false;
  int64_t room = kMaxTileElements;
  for (const int64_t size : tensor.getShape()) {
    if (size <= 0 || size > room || !llvm::isPowerOf2_64(size)) return false;
    room /= size;
  }
  return true;
}

bool is_same_tile(Type a, Type b) {
  return shape_of(a) == shape_of(b) && getElementTypeOrSelf(a) == getElementTypeOrSelf(b);
}

bool has_one_shape(Operation* op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  return llvm::all_equal(llvm::map_range(types, shape_of));
}

ArrayRef<int64_t> shape_of(Type type) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getShape() : ArrayRef<int64_t>();
}

int byte_size(Type scalar) {
  return isa<PointerType>(scalar) ? 8 : llvm::divideCeil(scalar.getIntOrFloatBitWidth(), 8);
}

Type with_element(Type type, Type element) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? RankedTensorType::get(tensor.getShape(), element, tensor.getEncoding()) : element;
}

Type mask_like(Type type) { return with_element(type, IntegerType::get(type.getContext(), 1)); }

Type pointee_like(Type pointers) {
  // The parser asks before anything has been verified.
  const auto pointer = dyn_cast<PointerType>(getElementTypeOrSelf(pointers));
  return pointer ? with_element(pointers, pointer.getPointee()) : pointers;
}

void add_load_effects(bool is_volatile, SmallVectorImpl<MemoryEffects::EffectInstance>& effects) {
  effects.emplace_back(MemoryEffects::Read::get());
  // So that it is neither merged with another load nor dropped.
  if (is_volatile) effects.emplace_back(MemoryEffects::Write::get());
}

void LoadOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance>& effects) {
  add_load_effects(getIsVolatile(), effects);
}

ParseResult FuncOp::parse(OpAsmParser& parser, OperationState& state) {
  const auto make_type = [](Builder& builder, ArrayRef<Type> inputs, ArrayRef<Type> results,
                            function_interface_impl::VariadicFlag,
                            std::string&) { return builder.getFunctionType(inputs, results); };
  return function_interface_impl::parseFunctionOp(
      parser, state, /*allowVariadic=*/false, getFunctionTypeAttrName(state.name), make_type,
      getArgAttrsAttrName(state.name), getResAttrsAttrName(state.name));
}

void FuncOp::print(OpAsmPrinter& printer) {
  function_interface_impl::printFunctionOp(printer, *this, /*isVariadic=*/false,
                                           getFunctionTypeAttrName(), getArgAttrsAttrName(),
                                           getResAttrsAttrName());
}

}  // namespace kp::agent::tt
