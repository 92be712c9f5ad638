#pragma once

#include <llvm/ADT/StringRef.h>

/// Unit attributes by which a pass asks more of an op, or of a launch.
namespace kp::agent {

/// On a `simt.barrier`: it also orders the program's accesses for other programs and the host.
inline constexpr llvm::StringLiteral kFenceMark = "fence";
/// On a `simt.proxy_fence`: it orders global memory too.
inline constexpr llvm::StringLiteral kGlobalMark = "global";
/// On a `tma.load`: it says that it writes to its own block's memory, as PTX can from 8.6 on.
inline constexpr llvm::StringLiteral kOwnBlockMark = "own_block";
/// On a parameter: TMA serves only a launch that gives no negative number for it.
inline constexpr llvm::StringLiteral kNotNegativeMark = "tma.not_negative";

}  // namespace kp::agent
