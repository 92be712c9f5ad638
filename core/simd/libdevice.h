#pragma once

#include <array>
#include <span>
#include <string_view>

#include "simd/map.h"

namespace kp::simd {

/// One overload of a function of NVIDIA's libdevice, computed on the CPU.
struct LibdeviceFunction {
  std::string_view name;    ///< In `tl.extra.libdevice`, such as "tanh".
  std::string_view symbol;  ///< Such as "__nv_tanhf".
  int arity;                ///< At most 4; `loop` serves up to 3.
  std::array<ScalarType, 4> parameters;
  ScalarType result;
  Bits (*evaluate)(const Bits* arguments);
  /// Looks up a vector loop. Null for the many functions that have none.
  MapLoop (*loop)();
};

std::span<const LibdeviceFunction> libdevice_functions();
/// The first overload with that symbol, or null.
const LibdeviceFunction* find_libdevice_symbol(std::string_view symbol);

}  // namespace kp::simd
