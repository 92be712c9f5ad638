#pragma once

#include "dialect/tt.h"
#include "tiles/layouts/layout.h"
#include "tiles/tile_dialect.h.inc"
#define GET_ATTRDEF_CLASSES
#include "tiles/tile_attrs.h.inc"
#define GET_OP_CLASSES
#include "tiles/tile_ops.h.inc"

namespace kp::agent::tiles {

/// On an access to a tile, an i32: the axis along which its addresses are nearest, if any are near.
inline constexpr llvm::StringLiteral kFastAxisAttribute = "tile.fast_axis";
/// On an access to a tile, an array of i32: the bits of the index that one instruction may cover.
inline constexpr llvm::StringLiteral kVectorBitsAttribute = "tile.vector_bits";
/// On a dot: it runs as `wgmma`, four warps to an instruction.
inline constexpr llvm::StringLiteral kWarpgroupsAttribute = "tile.warpgroups";
/// On a write to a view: it may use `stmatrix`.
inline constexpr llvm::StringLiteral kMatrixStoresAttribute = "tile.matrix_stores";

BitList vector_bits_of(mlir::Operation* access);
/// The last axis of an access that has no `kFastAxisAttribute`.
int fast_axis_of(mlir::Operation* access);
/// Whether `op` is a load, a copy, a store or an atomic. Its first operand is then the pointer.
bool is_access(mlir::Operation* op);
/// Whether a load is of memory that others may be writing.
inline bool may_change(tt::LoadOp load) {
  return load.getIsVolatile() || load.getCache() == tt::CacheModifier::CV;
}
/// Whether `op` is an atomic after which its program counts on seeing what others have written.
bool acquires(mlir::Operation* op);
/// Whether `op` is an atomic that shows others what its program has written.
bool releases(mlir::Operation* op);

/// How many bits a thread's id has in the kernel that holds `op`.
int thread_bits(mlir::Operation* op);

bool is_view(mlir::Value value);
/// Of one in registers.
inline bool is_tile(mlir::Value value) {
  return llvm::isa<mlir::RankedTensorType>(value.getType()) && !is_view(value);
}
inline Shape shape_of(mlir::Value value) { return tt::shape_of(value.getType()); }
inline Index element_count(mlir::Value value) { return element_count(shape_of(value)); }
inline int element_bytes(mlir::Value value) {
  return tt::byte_size(mlir::getElementTypeOrSelf(value));
}
inline uint32_t tile_bytes(mlir::Value value) {
  return element_count(value) * element_bytes(value);
}

mlir::RankedTensorType with_layout(mlir::Type tile, const Layout& layout);
/// Of a tile that has been given one.
Layout layout_of(mlir::Value tile);

/// The type of a view for `tile`, given the map from an element's index to its offset in bytes.
mlir::RankedTensorType view_type(mlir::Type tile, const BitMap& offset_of);
BitMap offsets_of(mlir::Value view);
/// Of a view of a matrix: the axis along which elements are neighbours in memory.
inline int fast_axis_of_view(mlir::Value view) {
  return offsets_of(view)(1) == static_cast<Index>(element_bytes(view)) ? 1 : 0;
}

}  // namespace kp::agent::tiles
