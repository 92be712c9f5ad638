#include "tiles/distribute/matrix_descriptors.h"

#include <bit>

#include "tiles/layouts/shared_layout.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Value;

/// The address and both strides count in 16 bytes, and have 14 bits each.
constexpr int kUnitBits = 4;
constexpr Index kFieldMask = 0x3FFF;
constexpr int kPanelStrideShift = 16;
constexpr int kRowsStrideShift = 32;
constexpr int kSwizzleShift = 62;
/// How many rows the second stride passes over.
constexpr uint64_t kRowsTogether = 8;

uint64_t describe_rows(uint64_t row_bytes, uint64_t panel_bytes) {
  // 1 for rows of 128 bytes, 2 for 64, and 3 for 32.
  const uint64_t swizzle = std::bit_width(kRowBytes / row_bytes);
  return swizzle << kSwizzleShift | (kRowsTogether * row_bytes >> kUnitBits) << kRowsStrideShift |
         (panel_bytes >> kUnitBits & kFieldMask) << kPanelStrideShift;
}

}  // namespace

MatrixDescriptors::MatrixDescriptors(ThreadBuilder& builder, Value view, Value start, int k_axis,
                                     llvm::ArrayRef<Index> corners)
    : builder_(builder), offset_of_(offsets_of(view)) {
  const Shape shape = shape_of(view);
  const int fast_axis = fast_axis_of_view(view);
  is_transposed_ = fast_axis != k_axis;
  const uint64_t row_bytes = swizzled_row_bytes(shape, fast_axis, element_bytes(view));
  fields_ = describe_rows(row_bytes, row_bytes * shape[1 - fast_axis]);

  const Value corner = builder.from_warp_id(offset_of_.after(BitMap(corners)).images());
  Value address = builder.create<arith::AddIOp>(start, corner);
  address = builder.create<arith::ShRUIOp>(address, builder.i32(kUnitBits));
  address = builder.create<arith::AndIOp>(address, builder.i32(kFieldMask));
  address_ = builder.create<arith::ExtUIOp>(builder.getI64Type(), address);
}

Value MatrixDescriptors::at(Index index) const {
  const auto rest = static_cast<int64_t>(fields_ + (offset_of_(index) >> kUnitBits));
  return builder_.create<arith::AddIOp>(address_,
                                        builder_.constant(builder_.getI64IntegerAttr(rest)));
}

}  // namespace kp::agent::tiles
