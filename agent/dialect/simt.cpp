#include "dialect/simt.h"

#include <mlir/IR/Builders.h>

#include "dialect/simt_dialect.cpp.inc"
#include "dialect/simt_enums.cpp.inc"
#define GET_OP_CLASSES
#include "dialect/simt_ops.cpp.inc"

namespace kp::agent::simt {

using namespace mlir;

namespace {

/// The size of values of one type; zero if there are none or their types differ.
size_t total_bytes(TypeRange types) {
  return types.empty() || !llvm::all_equal(types) ? 0 : types.size() * tt::byte_size(types[0]);
}

LogicalResult verify_vector(Operation* op, TypeRange types) {
  const size_t bytes = total_bytes(types);
  if (llvm::isPowerOf2_64(bytes) && bytes <= 16) return success();
  return op->emitOpError("needs values of one type that take 1, 2, 4, 8 or 16 bytes");
}

LogicalResult verify_global_access(Operation* op, tt::PointerType pointer, TypeRange types) {
  if (failed(verify_vector(op, types))) return failure();
  if (types[0] != pointer.getPointee()) return op->emitOpError("needs the type that is pointed to");
  return tt::verify_access(op, pointer);
}

LogicalResult verify_matrices(Operation* op, TypeRange types) {
  if (failed(verify_vector(op, types))) return failure();
  const unsigned width = types[0].getIntOrFloatBitWidth();
  if (total_bytes(types) >= 4 && width >= 8 && width <= 32) return success();
  return op->emitOpError("must fill whole registers with elements of 8, 16 or 32 bits");
}

bool has_mma(Type a, Type b, Type c) {
  if (tt::is_fp8(a)) return tt::is_fp8(b) && c.isF32();
  if (a != b) return false;
  if (a.isInteger(8)) return c.isInteger(32);
  return a.isF16() ? c.isF16() || c.isF32() : (a.isBF16() || a.isF32()) && c.isF32();
}

}  // namespace

void SimtDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "dialect/simt_ops.cpp.inc"  // NOLINT(readability-duplicate-include)
      >();
}

void LoadOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance>& effects) {
  tt::add_load_effects(getIsVolatile(), effects);
}

LogicalResult LoadOp::verify() {
  if (!getOthers().empty() && !llvm::equal(getOthers().getTypes(), getResultTypes())) {
    return emitOpError("needs one other value for each result, or none");
  }
  return verify_global_access(*this, getPtr().getType(), getResultTypes());
}

LogicalResult StoreOp::verify() {
  return verify_global_access(*this, getPtr().getType(), getValues().getTypes());
}

LogicalResult AtomicRMWOp::verify() {
  if (failed(verify_global_access(*this, getPtr().getType(), getType()))) return failure();
  return tt::verify_update(*this, getKind(), getType());
}

LogicalResult AtomicCASOp::verify() {
  if (failed(verify_global_access(*this, getPtr().getType(), getType()))) return failure();
  return tt::verify_compare_swap(*this, getType());
}

LogicalResult SharedLoadOp::verify() { return verify_vector(*this, getResultTypes()); }
LogicalResult SharedStoreOp::verify() { return verify_vector(*this, getValues().getTypes()); }

LogicalResult LdMatrixOp::verify() { return verify_matrices(*this, getResultTypes()); }
LogicalResult StMatrixOp::verify() { return verify_matrices(*this, getValues().getTypes()); }

LogicalResult MmaOp::verify() {
  if (total_bytes(getA().getTypes()) != 16 || total_bytes(getB().getTypes()) != 8 ||
      getC().size() != 4 || total_bytes(getC().getTypes()) == 0 ||
      !llvm::equal(getC().getTypes(), getResultTypes())) {
    return emitOpError("needs 16 bytes of a, 8 bytes of b, and four elements of c and of d");
  }
  if (has_mma(getA()[0].getType(), getB()[0].getType(), getType(0))) return success();
  return emitOpError("has types that no tensor core takes");
}

LogicalResult WarpgroupMmaOp::verify() {
  if (getBlockCount() == 0 || getNumResults() % (getColumns() / 2) != 0 ||
      (!getC().empty() && !llvm::equal(getC().getTypes(), getResultTypes()))) {
    return emitOpError("needs whole blocks of d, and as much of c or none");
  }
  if (getA().empty() || getB().size() % getBlockCount() != 0 ||
      total_bytes(getA().getTypes()) != getB().size() * (hasSharedA() ? 8 : 16)) {
    return emitOpError("needs a part of a and of b for each step and block");
  }
  if (has_mma(getAElement(), getBElement(), getType(0))) return success();
  return emitOpError("has types that no tensor core takes");
}

LogicalResult InlineAsmOp::verify() {
  const auto is_packed = [pack = getPack()](TypeRange types) {
    for (; types.size() >= pack; types = types.drop_front(pack)) {
      if (!llvm::all_equal(types.take_front(pack))) return false;
    }
    return types.empty();
  };
  if (is_packed(getOperandTypes()) && is_packed(getResultTypes())) return success();
  return emitOpError("needs operands and results in runs of `pack` values of one type");
}

}  // namespace kp::agent::simt
