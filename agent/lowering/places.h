#pragma once

#include <mlir/IR/Location.h>

namespace kp::agent::lowering {

/// The file name under which TTIR is parsed. An op with no place in the script is located there.
inline constexpr llvm::StringLiteral kTtirFileName = "<ttir>";

/// The places that a location names, innermost first, in the script or else in the TTIR.
llvm::SmallVector<mlir::FileLineColLoc> places_of(mlir::Location location);
/// The same, without those in the TTIR.
llvm::SmallVector<mlir::FileLineColLoc> script_places_of(mlir::Location location);

}  // namespace kp::agent::lowering
