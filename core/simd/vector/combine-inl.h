// The associative operations on vectors, which element-wise loops, reductions and scans share.

// Highway includes this once for each instruction set.
#if defined(KP_SIMD_COMBINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KP_SIMD_COMBINE_INL_H
#undef KP_SIMD_COMBINE_INL_H
#else
#define KP_SIMD_COMBINE_INL_H
#endif

#include <hwy/highway.h>

#include <type_traits>

#include "simd/vector/vector-inl.h"
#include "support/element_ops.h"

HWY_BEFORE_NAMESPACE();
namespace kp::simd::vector::HWY_NAMESPACE {

constexpr bool is_minimum(BinaryOp op) {
  return op == BinaryOp::Min || op == BinaryOp::MinPropagateNan;
}
constexpr bool skips_nan(BinaryOp op) { return op == BinaryOp::Min || op == BinaryOp::Max; }

/// The minimum or maximum, and `b` if either is a NaN: one instruction on x86 and in wasm.
template <BinaryOp kOp, typename V>
HWY_INLINE V extreme_or_second(V a, V b) {
  if constexpr (HWY_ARCH_ARM && hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::IfThenElse(is_minimum(kOp) ? hn::Lt(a, b) : hn::Gt(a, b), a, b);
  } else if constexpr (is_minimum(kOp)) {
    return hn::Min(a, b);
  } else {
    return hn::Max(a, b);
  }
}

template <BinaryOp kOp, typename V>
HWY_INLINE V combine(V a, V b) {
  if constexpr (kOp == BinaryOp::Add) {
    return hn::Add(a, b);
  } else if constexpr (kOp == BinaryOp::Mul) {
    return hn::Mul(a, b);
  } else if constexpr (kOp == BinaryOp::And) {
    return hn::And(a, b);
  } else if constexpr (kOp == BinaryOp::Or) {
    return hn::Or(a, b);
  } else if constexpr (kOp == BinaryOp::Xor) {
    return hn::Xor(a, b);
  } else if constexpr (hwy::IsFloat<hn::TFromV<V>>()) {
    return hn::IfThenElse(hn::IsNaN(skips_nan(kOp) ? b : a), a, extreme_or_second<kOp>(a, b));
  } else {
    return extreme_or_second<kOp>(a, b);
  }
}

/// `Make<kOp, T>::kLoop` for an associative operation, or null. Signed and unsigned types share a
/// loop where they give the same bits.
template <template <BinaryOp, typename> typename Make, typename T>
auto for_associative(BinaryOp op) -> std::remove_const_t<decltype(Make<BinaryOp::Max, T>::kLoop)> {
  using enum BinaryOp;
  constexpr bool kFloat = hwy::IsFloat<T>();
  using Wrapping = std::conditional_t<kFloat, T, hwy::MakeUnsigned<T>>;
  if constexpr (!kFloat) {
    if (op == And) return Make<And, Wrapping>::kLoop;
    if (op == Or) return Make<Or, Wrapping>::kLoop;
    if (op == Xor) return Make<Xor, Wrapping>::kLoop;
  }
  switch (op) {
    case Add: return Make<Add, Wrapping>::kLoop;
    case Mul: return Make<Mul, Wrapping>::kLoop;
    case Min: return Make<Min, T>::kLoop;
    case Max: return Make<Max, T>::kLoop;
    case MinPropagateNan: return Make<(kFloat ? MinPropagateNan : Min), T>::kLoop;
    case MaxPropagateNan: return Make<(kFloat ? MaxPropagateNan : Max), T>::kLoop;
    default: return nullptr;
  }
}

}  // namespace kp::simd::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
