// What ODS cannot say about the ops of `tt`. IR arrives over a socket, so later passes may assume
// only what is checked here.

#include "dialect/tt.h"

namespace kp::agent::tt {

using namespace mlir;

namespace {

using Shape = SmallVector<int64_t>;

LogicalResult require(Operation* op, bool holds, const Twine& complaint) {
  return holds ? success() : op->emitOpError(complaint);
}

LogicalResult require_axis(Operation* op, uint32_t axis, size_t rank) {
  return require(op, axis < rank, "has an axis out of range");
}

Shape without_axis(Type type, size_t axis) {
  Shape shape(shape_of(type));
  shape.erase(shape.begin() + axis);
  return shape;
}

LogicalResult verify_pairing(Operation* op, Type half, Type whole) {
  Shape expected(shape_of(half));
  expected.push_back(2);
  return require(op, shape_of(whole) == ArrayRef(expected),
                 "must relate two halves and a whole whose last axis has size 2");
}

/// Each value's element type, `copies` times in a row.
SmallVector<Type> elements_of(ValueRange values, size_t copies = 1) {
  SmallVector<Type> types;
  for (const Value value : values) types.append(copies, getElementTypeOrSelf(value));
  return types;
}

template <typename Return>
LogicalResult verify_function(Operation* op, TypeRange arguments, TypeRange results) {
  Block& block = op->getRegion(0).front();
  if (!llvm::equal(block.getArgumentTypes(), arguments)) {
    return op->emitOpError("needs a function that takes ") << arguments;
  }
  if (!isa<Return>(block.back()) || !llvm::equal(block.back().getOperandTypes(), results)) {
    return op->emitOpError("needs a function that returns ") << results;
  }
  return success();
}

template <typename Return>
LogicalResult verify_combiner(Operation* op, uint32_t axis) {
  const SmallVector<Type> elements = elements_of(op->getOperands());
  if (elements.empty()) return op->emitOpError("needs an operand");
  if (!llvm::all_equal(llvm::map_range(op->getOperandTypes(), shape_of))) {
    return op->emitOpError("mixes shapes");
  }
  if (elements != elements_of(op->getResults())) {
    return op->emitOpError("must give one result of each operand's element type");
  }
  if (failed(require_axis(op, axis, shape_of(op->getOperand(0).getType()).size()))) {
    return failure();
  }
  SmallVector<Type> both_sides = elements;
  both_sides.append(elements);
  return verify_function<Return>(op, both_sides, elements);
}

}  // namespace

LogicalResult verify_access(Operation* op, Type pointers) {
  return require(op, !getElementTypeOrSelf(pointee_like(pointers)).isInteger(1),
                 "cannot reach i1 memory, which is held as i8");
}

LogicalResult verify_update(Operation* op, AtomicKind kind, Type element) {
  const bool is_float = isa<FloatType>(element);
  if (kind != AtomicKind::Exchange && is_float != (kind == AtomicKind::FloatAdd)) {
    return op->emitOpError(stringifyEnum(kind)) << " needs " << (is_float ? "integers" : "floats");
  }
  return require(op, byte_size(element) >= (kind == AtomicKind::FloatAdd ? 2 : 4),
                 "needs elements of 32 or 64 bits, or of 16 to add floats");
}

LogicalResult verify_compare_swap(Operation* op, Type element) {
  return require(op, byte_size(element) >= 2, "needs elements of 16, 32 or 64 bits");
}

LogicalResult FuncOp::verify() {
  const auto is_passed = [](Type type) { return is_scalar(type) || isa<DescriptorType>(type); };
  return require(*this, getResultTypes().empty() && llvm::all_of(getArgumentTypes(), is_passed),
                 "must take only numbers, pointers and descriptors, and return nothing");
}

LogicalResult BitcastOp::verify() {
  const Type from = getElementTypeOrSelf(getSrc());
  const Type to = getElementTypeOrSelf(getType());
  if (is_number(from) != is_number(to)) return emitOpError("mixes numbers and pointers");
  return require(*this,
                 !is_number(from) || from.getIntOrFloatBitWidth() == to.getIntOrFloatBitWidth(),
                 "changes the width");
}

LogicalResult FpToFpOp::verify() {
  const bool narrows =
      byte_size(getElementTypeOrSelf(getType())) < byte_size(getElementTypeOrSelf(getSrc()));
  return require(*this, !narrows || getRounding(), "needs a rounding mode to narrow");
}

LogicalResult MakeRangeOp::verify() {
  // The end of the last possible range wraps around.
  const int64_t start = getStartAttr().getInt();
  const int64_t size = getEnd() - getStart();
  return require(*this, getType().getShape() == ArrayRef(size) && start + size - 1 <= INT32_MAX,
                 "must give a row of end - start elements");
}

LogicalResult BroadcastOp::verify() {
  const ArrayRef<int64_t> from = getSrc().getType().getShape();
  const ArrayRef<int64_t> to = getType().getShape();
  if (from.size() != to.size()) return emitOpError("changes the rank");
  for (const auto [old_size, new_size] : llvm::zip(from, to)) {
    if (old_size != 1 && old_size != new_size) return emitOpError("stretches a long axis");
  }
  return success();
}

LogicalResult ExpandDimsOp::verify() {
  Shape expected(getSrc().getType().getShape());
  if (failed(require_axis(*this, getAxis(), expected.size() + 1))) return failure();
  expected.insert(expected.begin() + getAxis(), 1);
  return require(*this, getType().getShape() == ArrayRef(expected), "must add one axis of size 1");
}

LogicalResult ReshapeOp::verify() {
  return require(*this, getSrc().getType().getNumElements() == getType().getNumElements(),
                 "changes the number of elements");
}

LogicalResult TransOp::verify() {
  const ArrayRef<int64_t> from = getSrc().getType().getShape();
  const auto axes = llvm::to_vector(llvm::seq<int32_t>(from.size()));
  if (!std::ranges::is_permutation(getOrder(), axes)) {
    return emitOpError("must name each axis once");
  }
  const auto expected = llvm::map_range(getOrder(), [&](int32_t axis) { return from[axis]; });
  return require(*this, llvm::equal(expected, getType().getShape()), "has the wrong result shape");
}

LogicalResult UnsplatOp::verify() {
  return require(*this, getSrc().getType().getNumElements() == 1, "needs a tile of one element");
}

LogicalResult JoinOp::verify() { return verify_pairing(*this, getLhs().getType(), getType()); }

LogicalResult SplitOp::verify() {
  return verify_pairing(*this, getLhs().getType(), getSrc().getType());
}

LogicalResult GatherOp::verify() {
  const RankedTensorType source = getSrc().getType();
  const RankedTensorType indices = getIndices().getType();
  if (failed(require_axis(*this, getAxis(), std::min(source.getRank(), indices.getRank())))) {
    return failure();
  }
  if (without_axis(source, getAxis()) != without_axis(indices, getAxis())) {
    return emitOpError("needs indices that match the source on the other axes");
  }
  return require(*this, is_same_tile(getType(), with_element(indices, source.getElementType())),
                 "must give the source's elements in the shape of the indices");
}

LogicalResult HistogramOp::verify() {
  return require(*this, getSrc().getType().getRank() == 1 && getType().getRank() == 1,
                 "must take and give a row");
}

LogicalResult DotOp::verify() {
  const ArrayRef<int64_t> a = getA().getType().getShape();
  const ArrayRef<int64_t> b = getB().getType().getShape();
  const size_t rank = a.size();
  if ((rank != 2 && rank != 3) || b.size() != rank)
    return emitOpError("needs tiles of rank 2 or 3");
  Shape product(a);
  product.back() = b.back();
  if (a.back() != b[rank - 2] || a.drop_back(2) != b.drop_back(2) ||
      getType().getShape() != ArrayRef(product)) {
    return emitOpError("has shapes that do not make a matrix product");
  }
  const Type left = getA().getType().getElementType();
  const Type right = getB().getType().getElementType();
  if (left != right && !(is_fp8(left) && is_fp8(right))) return emitOpError("mixes input types");
  const Type sum = getType().getElementType();
  if (isa<FloatType>(left) != isa<FloatType>(sum)) return emitOpError("mixes integers and floats");
  return require(*this, byte_size(sum) >= std::max(2, byte_size(left)) && !left.isInteger(1),
                 "needs an accumulator of at least 16 bits that is as wide as its inputs");
}

LogicalResult ReduceOp::verifyRegions() {
  if (failed(verify_combiner<ReduceReturnOp>(*this, getAxis()))) return failure();
  const Shape expected = without_axis(getSrcs()[0].getType(), getAxis());
  const auto fits = [&](Type type) { return shape_of(type) == ArrayRef(expected); };
  return require(*this, llvm::all_of(getResultTypes(), fits), "must drop the axis that it reduces");
}

LogicalResult ScanOp::verifyRegions() { return verify_combiner<ScanReturnOp>(*this, getAxis()); }

LogicalResult MapElementwiseOp::verifyRegions() {
  if (getSrcs().empty() || getResult().empty()) return emitOpError("needs an operand and a result");
  if (getFunction().getNumArguments() != uint64_t{getPack()} * getSrcs().size()) {
    return emitOpError("needs a function that takes `pack` scalars for each operand");
  }
  return verify_function<MapElementwiseReturnOp>(*this, elements_of(getSrcs(), getPack()),
                                                 elements_of(getResult(), getPack()));
}

LogicalResult LoadOp::verify() {
  if (getOther() && !getMask()) return emitOpError("has `other` but no mask");
  return verify_access(*this, getPtr().getType());
}

LogicalResult StoreOp::verify() { return verify_access(*this, getPtr().getType()); }

LogicalResult AtomicRMWOp::verify() {
  return verify_update(*this, getKind(), getElementTypeOrSelf(getType()));
}

LogicalResult AtomicCASOp::verify() {
  return verify_compare_swap(*this, getElementTypeOrSelf(getType()));
}

LogicalResult PrintOp::verify() {
  return require(*this, getIsSigned().size() == getArgs().size(),
                 "needs one entry in isSigned for each value");
}

}  // namespace kp::agent::tt
