#include "dialect/tma.h"

#include <mlir/IR/Builders.h>

#include <bit>

#include "dialect/tma_dialect.cpp.inc"
#define GET_OP_CLASSES
#include "dialect/tma_ops.cpp.inc"

namespace kp::agent::tma {

using namespace mlir;

namespace {

constexpr int64_t kLongestSide = 256;
constexpr int64_t kWidestSwizzleBytes = 128;
/// A swizzle repeats after these, and Triton uses none for fewer.
constexpr int64_t kSwizzledRows = 8;

/// Types of one or two bytes that have no number of their own are copied as unsigned integers.
int element_number(Type element) {
  if (element.isF16()) return 6;
  if (element.isF32()) return 7;
  if (element.isF64()) return 9;
  if (element.isBF16()) return 10;
  const int bytes = tt::byte_size(element);
  const bool is_signed = bytes >= 4 && !element.isUnsignedInteger();
  return bytes / 2 + (is_signed ? 1 : 0);
}

}  // namespace

void TmaDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "dialect/tma_ops.cpp.inc"  // NOLINT(readability-duplicate-include)
      >();
}

Box box_of(tt::DescriptorType descriptor) {
  const RankedTensorType tile = descriptor.getTile();
  Box box{.element = element_number(descriptor.getBlock().getElementType())};
  for (const int64_t size : tile.getShape()) box.shape.push_back(std::min(size, kLongestSide));
  if (tile.getNumElements() / tile.getShape().back() < kSwizzledRows) return box;
  const int bytes = tt::byte_size(tile.getElementType());
  box.shape.back() = std::min(box.shape.back(), kWidestSwizzleBytes / bytes);
  box.swizzle = std::countr_zero<uint64_t>(box.shape.back() * bytes / kLineBytes);
  return box;
}

}  // namespace kp::agent::tma
