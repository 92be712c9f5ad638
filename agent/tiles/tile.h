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

BitList vector_bits_of(mlir::Operation* access);
/// Whether `op` is a load, a store or an atomic. Its first operand is then the pointer.
bool is_access(mlir::Operation* op);

/// How many bits a thread's id has in the kernel that holds `op`.
int thread_bits(mlir::Operation* op);

inline bool is_tile(mlir::Value value) {
  return llvm::isa<mlir::RankedTensorType>(value.getType());
}
inline Shape shape_of(mlir::Value value) { return tt::shape_of(value.getType()); }
inline Index element_count(mlir::Value value) { return element_count(shape_of(value)); }
inline int element_bytes(mlir::Value value) {
  return tt::byte_size(mlir::getElementTypeOrSelf(value));
}

mlir::RankedTensorType with_layout(mlir::Type tile, const Layout& layout);
/// Of a tile that has been given one.
Layout layout_of(mlir::Value tile);

}  // namespace kp::agent::tiles
