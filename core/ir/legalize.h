#pragma once

#include "ir/ir.h"

namespace kp::ir {

/// Whether NVIDIA's TTIR has the type. It holds the other fp8 formats as `i8`.
constexpr bool is_ttir_type(ScalarType type) {
  return !is_fp8(type) || type == ScalarType::F8E5 || type == ScalarType::F8E4NV;
}

/// The same computation, in which each op has one counterpart in TTIR or changes only signedness.
Kernel legalize_for_ttir(Kernel kernel);

}  // namespace kp::ir
