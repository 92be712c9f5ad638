#pragma once

#include <mlir/IR/TypeRange.h>

#include <vector>

#include "ir/type.h"

namespace kp::agent::lowering {

/// The core's name for a scalar type. TTIR's integers have no sign, so the caller chooses one.
ir::ElementType core_type(mlir::Type scalar, bool is_signed = false);

/// The type of each run of `pack` scalars, as the core's reader of inline PTX wants them.
std::vector<ir::ElementType> core_types_of_runs(mlir::TypeRange scalars, int pack);

}  // namespace kp::agent::lowering
