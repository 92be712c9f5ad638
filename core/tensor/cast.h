#pragma once

#include "simd/map.h"

namespace kp::tensor {

/// A conversion loop with PyTorch's rules, where they differ from a GPU's instructions: floats
/// wrap into the narrow and the unsigned integers, narrow floats are reached by way of fp32, and
/// of the fp8 types only e4m3fn saturates.
class Cast {
 public:
  Cast() = default;
  Cast(ScalarType from, ScalarType to);

  /// Whether elements of `from` must go through one before a loop reads them as `to`.
  static bool is_needed(ScalarType from, ScalarType to) {
    return from != to || from == ScalarType::Bool;
  }

  void operator()(const simd::MapBlock& block) const;

 private:
  void convert_in_two_steps(std::byte* out, const simd::MapInput& in, size_t count) const;

  ScalarType from_{};
  ScalarType to_{};
  simd::MapLoop first_ = nullptr;
  /// Null when `first_` does it all.
  simd::MapLoop second_ = nullptr;
};

}  // namespace kp::tensor
