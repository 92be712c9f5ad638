#pragma once

#include "dialect/descriptors.h"

#include "dialect/tma_dialect.h.inc"
#define GET_OP_CLASSES
#include "dialect/tma_ops.h.inc"

namespace kp::agent::tma {

/// What a tensor's base and strides, and the start and length of a box's rows, are multiples of.
inline constexpr int kLineBytes = 16;
inline constexpr int kMapBytes = 128;
inline constexpr int kBarrierBytes = 8;

/// On a parameter that is a tensor map, an i32: the number of its descriptor's base.
inline constexpr llvm::StringLiteral kMapOfAttribute = "tma.map_of";
/// On a parameter that points to room for tensor maps, an i32: the bytes for each program.
inline constexpr llvm::StringLiteral kScratchAttribute = "tma.scratch_bytes";
/// On a parameter, an i32: what a launch must give a multiple of, for TMA to serve.
inline constexpr llvm::StringLiteral kRequiredDivisorAttribute = "tma.required_divisor";

/// What one copy moves of a descriptor's block.
struct Box {
  /// The outermost first.
  llvm::SmallVector<int64_t, tt::kMostDescriptorAxes> shape;
  /// As `tensormap.replace` numbers them. A swizzle of 1, 2 or 3 is for rows of 32, 64 or 128
  /// bytes.
  int swizzle = 0;
  int element = 0;
};

Box box_of(tt::DescriptorType descriptor);

}  // namespace kp::agent::tma
