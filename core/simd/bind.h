#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/scalar_type.h"

namespace kp::simd {

/// Loops are bare function pointers. This makes one from a function `kRun(op, type, ...)`, by a
/// table with a tiny forwarding function for each operation up to `kLastOp` and each type.
template <auto kRun, auto kLastOp>
class Binder;

template <typename Op, typename... Args, void (*kRun)(Op, ScalarType, Args...), Op kLastOp>
class Binder<kRun, kLastOp> {
 public:
  using Loop = void (*)(Args...);

  static Loop bind(Op op, ScalarType type) {
    constexpr int kCount = (static_cast<int>(kLastOp) + 1) * kScalarTypeCount;
    return look_up(static_cast<int>(op) * kScalarTypeCount + static_cast<int>(type),
                   std::make_integer_sequence<int, kCount>());
  }

 private:
  [[gnu::noinline]] static void run(Args... arguments, int index) {
    kRun(static_cast<Op>(index / kScalarTypeCount),
         static_cast<ScalarType>(index % kScalarTypeCount), arguments...);
  }

  template <int kIndex>
  static void forward(Args... arguments) {
    run(arguments..., kIndex);
  }

  template <int... kIndices>
  static Loop look_up(int index, std::integer_sequence<int, kIndices...>) {
    static constexpr Loop kLoops[] = {forward<kIndices>...};
    return kLoops[index];
  }
};

}  // namespace kp::simd
