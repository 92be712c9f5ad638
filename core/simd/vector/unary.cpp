// Vector loops for operations on one operand.

#include "simd/vector/loops.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/vector/unary.cpp"
#include <hwy/foreach_target.h>

#include "simd/vector/map_loop-inl.h"
#include "simd/vector/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kp::simd::vector::HWY_NAMESPACE {
namespace {

template <UnaryOp kOp, typename V>
HWY_INLINE V exact(V x) {
  using enum UnaryOp;
  if constexpr (kOp == Abs) return hn::Abs(x);
  if constexpr (kOp == Neg) return hn::Neg(x);
  if constexpr (kOp == Not) return hn::Not(x);
  if constexpr (kOp == Sqrt) return hn::Sqrt(x);
  // Where Highway emulates these, a zero may lose its sign.
  if constexpr (kOp == Floor) return hn::CopySign(hn::Floor(x), x);
  if constexpr (kOp == Ceil) return hn::CopySign(hn::Ceil(x), x);
  if constexpr (kOp == Trunc) return hn::CopySign(hn::Trunc(x), x);
  if constexpr (kOp == RoundEven) return hn::CopySign(hn::Round(x), x);
}

template <UnaryOp kOp, typename T>
constexpr MapLoop kExact = kLoop<exact<kOp, hn::Vec<Full<T>>>>;

template <typename T>
MapLoop integer_loop(UnaryOp op) {
  using enum UnaryOp;
  return op == Abs ? kExact<Abs, T> : op == Neg ? kExact<Neg, T> : kExact<Not, T>;
}

template <typename T>
MapLoop float_loop(UnaryOp op) {
  using enum UnaryOp;
  switch (op) {
    case Abs: return kExact<Abs, T>;
    case Neg: return kExact<Neg, T>;
    case Floor: return kExact<Floor, T>;
    case Ceil: return kExact<Ceil, T>;
    case Trunc: return kExact<Trunc, T>;
    case RoundEven: return kExact<RoundEven, T>;
    case Sqrt: return kExact<Sqrt, T>;
    default: return nullptr;
  }
}

MapLoop fp32_loop(UnaryOp op) {
  switch (op) {
    case UnaryOp::Rsqrt: return kLoop<math::rsqrt>;
    case UnaryOp::Exp: return math::Exponential<math::BaseE>::kLoop;
    case UnaryOp::Exp2: return math::Exponential<math::BaseTwo>::kLoop;
    case UnaryOp::Log: return kLoop<math::logarithm<math::natural_log>>;
    case UnaryOp::Log2: return kLoop<math::logarithm<math::binary_log>>;
    case UnaryOp::Sin: return kLoop<math::wave<false>>;
    case UnaryOp::Cos: return kLoop<math::wave<true>>;
    case UnaryOp::Tanh: return kLoop<math::tanh>;
    case UnaryOp::Erf: return kLoop<math::erf>;
    case UnaryOp::Sigmoid: return kLoop<math::sigmoid>;
    default: return float_loop<float>(op);
  }
}

using Halves = hn::Vec<Full<int16_t>>;

HWY_INLINE Halves clear_sign(Halves x) { return hn::AndNot(hn::SignBit(Full<int16_t>()), x); }
HWY_INLINE Halves flip_sign(Halves x) { return hn::Xor(hn::SignBit(Full<int16_t>()), x); }

MapLoop half_loop(UnaryOp op) {
  return op == UnaryOp::Abs ? kLoop<clear_sign> : op == UnaryOp::Neg ? kLoop<flip_sign> : nullptr;
}

MapLoop find_unary(UnaryOp op, ScalarType type) {
  if (type == ScalarType::F32) return fp32_loop(op);
  if (type == ScalarType::F64) return float_loop<double>(op);
  if (is_float(type)) return is_fp8(type) ? nullptr : half_loop(op);
  switch (byte_size(type)) {
    case 1: return integer_loop<int8_t>(op);
    case 2: return integer_loop<int16_t>(op);
    case 4: return integer_loop<int32_t>(op);
    default: return integer_loop<int64_t>(op);
  }
}

}  // namespace
}  // namespace kp::simd::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kp::simd::vector {

HWY_EXPORT(find_unary);

MapLoop unary(UnaryOp op, ScalarType type) { return HWY_DYNAMIC_DISPATCH(find_unary)(op, type); }

}  // namespace kp::simd::vector
#endif
