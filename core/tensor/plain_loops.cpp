#include "tensor/plain_loops.h"

#include <cmath>
#include <type_traits>

namespace kp::tensor {
namespace {

struct Remainder {
  template <typename T>
  static T of(T a, T b) {
    T rest = 0;
    if constexpr (std::is_floating_point_v<T>) {
      rest = std::fmod(a, b);
    } else if (std::is_unsigned_v<T> || b != T(-1)) {
      rest = a % b;
    }
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
  }
};

struct FloorDivide {
  template <typename T>
  static T of(T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
      if (b == 0) return a / b;
      // Dividing an exact multiple avoids a quotient that rounds up to the next integer.
      const T rest = std::fmod(a, b);
      const T quotient = std::round((a - rest) / b) - T(rest != 0 && (rest < 0) != (b < 0));
      return quotient == 0 ? std::copysign(T(0), a / b) : quotient;
    } else {
      if (std::is_signed_v<T> && b == T(-1)) return T(0 - static_cast<uint64_t>(a));
      return a / b - T(a % b != 0 && (a < 0) != (b < 0));
    }
  }
};

struct Power {
  template <typename T>
  static T of(T base, T exponent) {
    if constexpr (std::is_floating_point_v<T>) {
      return exponent == 3 ? base * base * base : std::pow(base, exponent);
    } else {
      if (exponent < 0 && base != 1 && base != T(-1)) return 0;
      uint64_t result = 1;
      auto square = static_cast<uint64_t>(base);
      for (auto bits = static_cast<uint64_t>(exponent); bits != 0; bits >>= 1, square *= square) {
        if ((bits & 1) != 0) result *= square;
      }
      return static_cast<T>(result);
    }
  }
};

template <typename Op, typename T>
void binary_loop(const simd::MapBlock& block) {
  for (size_t row = 0; row < block.rows; ++row) {
    const auto row_of = [&](const simd::MapInput& in) {
      return reinterpret_cast<const T*>(static_cast<const std::byte*>(in.data) +
                                        row * in.row_bytes);
    };
    const T* a = row_of(block.in[0]);
    const T* b = row_of(block.in[1]);
    auto* out =
        reinterpret_cast<T*>(static_cast<std::byte*>(block.out) + row * block.out_row_bytes);
    for (size_t i = 0; i < block.columns; ++i) {
      out[i] = Op::of(a[block.in[0].repeats ? 0 : i], b[block.in[1].repeats ? 0 : i]);
    }
  }
}

template <typename Op>
simd::MapLoop loop_for(ScalarType type) {
  switch (type) {
    case ScalarType::I64: return binary_loop<Op, int64_t>;
    case ScalarType::U64: return binary_loop<Op, uint64_t>;
    case ScalarType::F32: return binary_loop<Op, float>;
    case ScalarType::F64: return binary_loop<Op, double>;
    default: return nullptr;
  }
}

}  // namespace

simd::MapLoop floor_divide_loop(ScalarType type) { return loop_for<FloorDivide>(type); }
simd::MapLoop remainder_loop(ScalarType type) { return loop_for<Remainder>(type); }
simd::MapLoop power_loop(ScalarType type) { return loop_for<Power>(type); }

}  // namespace kp::tensor
