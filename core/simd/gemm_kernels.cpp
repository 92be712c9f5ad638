// The inner loops of GEMM.

#include "simd/gemm_kernels.h"

#include <bit>

#include "simd/element.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/gemm_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "simd/vector/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kp::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using vector::HWY_NAMESPACE::multiply_add;

#ifdef __wasm_relaxed_simd__
constexpr bool kFuses = true;
#else
constexpr bool kFuses = HWY_NATIVE_FMA;
#endif

/// With two vectors in each, this many rows of sums leave just enough registers for the operands.
/// A wasm engine may have only the 16 of x86.
constexpr size_t kMostRows = HWY_REGISTERS == 32 && !HWY_ARCH_WASM ? 8 : kFuses ? 6 : 4;

template <typename T>
struct Kernels {
  using V = hn::Vec<hn::ScalableTag<T>>;
  static constexpr hn::ScalableTag<T> kTag{};
  static constexpr size_t kLanes = hn::MaxLanes(kTag);

  /// Keeps `kRows` by `kVectors` vectors of the result in registers for the whole depth.
  template <size_t kRows, size_t kVectors>
  static HWY_NOINLINE void multiply_tile(const PackedProduct& product, size_t row, size_t column) {
    const ptrdiff_t stride = product.out_stride;
    const ptrdiff_t corner = static_cast<ptrdiff_t>(row) * stride + static_cast<ptrdiff_t>(column);
    const auto at = [&](size_t i, size_t j) {
      return corner + static_cast<ptrdiff_t>(i) * stride + static_cast<ptrdiff_t>(j * kLanes);
    };
    const auto* addend = static_cast<const T*>(product.addend);
    const bool adds_first = addend != nullptr && !product.adds_last;
    V sums[kRows][kVectors];
    HWY_UNROLL(8)
    for (size_t i = 0; i < kRows; ++i) {
      for (size_t j = 0; j < kVectors; ++j)
        sums[i][j] = adds_first ? hn::LoadU(kTag, addend + at(i, j)) : hn::Zero(kTag);
    }
    const T* a = static_cast<const T*>(product.a) + row * kPackedAStride;
    const T* b = static_cast<const T*>(product.b) + column;
    const ptrdiff_t b_stride = product.b_stride;
    HWY_UNROLL(1)
    for (const T* end = a + product.k; a != end; ++a, b += b_stride) {
      V right[kVectors];
      for (size_t j = 0; j < kVectors; ++j) right[j] = hn::LoadU(kTag, b + j * kLanes);
      HWY_UNROLL(8)
      for (size_t i = 0; i < kRows; ++i) {
        const V left = hn::Set(kTag, a[i * kPackedAStride]);
        for (size_t j = 0; j < kVectors; ++j) sums[i][j] = multiply_add(left, right[j], sums[i][j]);
      }
    }
    auto* out = static_cast<T*>(product.out);
    HWY_UNROLL(8)
    for (size_t i = 0; i < kRows; ++i) {
      for (size_t j = 0; j < kVectors; ++j) {
        if (addend != nullptr && product.adds_last)
          sums[i][j] = hn::Add(sums[i][j], hn::LoadU(kTag, addend + at(i, j)));
        hn::StoreU(sums[i][j], kTag, out + at(i, j));
      }
    }
  }

  template <size_t kRows, size_t kVectors>
  static HWY_INLINE void multiply_strip(const PackedProduct& product, size_t row, size_t column) {
    // Two tiles of four rows hide the latency of a multiply-add better than six and two.
    const size_t end = product.m - (kRows == 6 && product.m % 6 == 2 && product.m >= 8 ? 8 : 0);
    for (; row + kRows <= end; row += kRows) multiply_tile<kRows, kVectors>(product, row, column);
    if constexpr (kRows > 1)
      multiply_strip<std::bit_floor(kRows - 1), kVectors>(product, row, column);
  }

  static void multiply(const PackedProduct& product) {
    size_t column = 0;
    for (; column + 2 * kLanes <= product.n; column += 2 * kLanes)
      multiply_strip<kMostRows, 2>(product, 0, column);
    if (column < product.n) multiply_strip<kMostRows, 1>(product, 0, column);
  }

  static void multiply_column(const PackedProduct& product) {
    const auto* b = static_cast<const T*>(product.b);
    for (size_t row = 0; row < product.m; ++row) {
      const T* a = static_cast<const T*>(product.a) + row * kPackedAStride;
      V sums = hn::Zero(kTag);
      for (size_t i = 0; i < product.k; i += kLanes) {
        sums = multiply_add(hn::LoadU(kTag, a + i), hn::LoadU(kTag, b + i), sums);
      }
      const ptrdiff_t at = static_cast<ptrdiff_t>(row) * product.out_stride;
      const T addend =
          product.addend ? load_unaligned<T>(static_cast<const T*>(product.addend) + at) : T{0};
      store_unaligned<T>(static_cast<T*>(product.out) + at, addend + hn::ReduceSum(kTag, sums));
    }
  }

  static constexpr GemmKernels kAll{kLanes, multiply, multiply_column};
};

GemmKernels find_gemm_kernels(ScalarType type) {
  switch (type) {
    case ScalarType::F32: return Kernels<float>::kAll;
    case ScalarType::F64: return Kernels<double>::kAll;
    case ScalarType::I32: return Kernels<uint32_t>::kAll;
    default: return Kernels<uint64_t>::kAll;
  }
}

}  // namespace
}  // namespace kp::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kp::simd {

HWY_EXPORT(find_gemm_kernels);

GemmKernels gemm_kernels(ScalarType type) { return HWY_DYNAMIC_DISPATCH(find_gemm_kernels)(type); }

}  // namespace kp::simd
#endif
