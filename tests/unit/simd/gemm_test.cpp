#include "simd/gemm.h"

#include "simd/fixture.h"
#include "simd/scalar.h"
#include "support/format.h"

namespace kp::simd {
namespace {

using enum ScalarType;

enum class Order : uint8_t { Rows, Columns, Scattered };
enum class Addend : uint8_t { None, Apart, InPlace };

/// Small whole numbers, so that every order of summing is exact.
struct Matrix {
  Matrix(ScalarType type, size_t rows, size_t columns, Order order, Sampler& sampler)
      : elements(type, 2 * (rows + 1) * (columns + 1)), values(rows * columns) {
    const auto row_stride = static_cast<ptrdiff_t>(order == Order::Rows      ? columns + rows % 2
                                                   : order == Order::Columns ? 1
                                                                             : 2 * columns);
    const auto column_stride = static_cast<ptrdiff_t>(order == Order::Rows      ? 1
                                                      : order == Order::Columns ? rows + 1
                                                                                : 2);
    view = {elements.at(), type, row_stride, column_stride};
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = static_cast<int>(sampler.below(7)) - 3;
      elements.set(i / columns * row_stride + i % columns * column_stride,
                   scalar::from_double(type, values[i]));
    }
  }

  Elements elements;
  std::vector<int> values;
  MatrixView view;
};

struct Extent {
  size_t m, n, k;
};

void check(ScalarType in, ScalarType out, Extent extent, Order a_order, Order b_order, Addend use) {
  const auto [m, n, k] = extent;
  SCOPED_TRACE(format("{} {}x{}x{}, orders {} and {}, addend {}", name_of(in), m, n, k,
                      static_cast<int>(a_order), static_cast<int>(b_order), static_cast<int>(use)));
  Sampler sampler;
  const Matrix a(in, m, k, a_order, sampler);
  const Matrix b(in, k, n, b_order, sampler);
  const size_t stride = n + (use == Addend::None ? 0 : 1);
  Elements addend(out, m * stride + 1);
  Elements expected = addend;
  for (size_t i = 0; i < m * n; ++i) {
    int sum = use == Addend::None ? 0 : static_cast<int>(i % 100);
    addend.set(i / n * stride + i % n, scalar::from_double(out, sum));
    const int* left = a.values.data() + i / n * k;
    const int* right = b.values.data();
    for (size_t p = 0; p < k; ++p) sum += left[p] * right[p * n + i % n];
    expected.set(i / n * stride + i % n, scalar::from_double(out, sum));
  }
  for_each_target([&] {
    Elements result = use == Addend::InPlace ? addend : Elements(out, m * stride + 1);
    const void* start = use == Addend::None    ? nullptr
                        : use == Addend::Apart ? addend.at()
                                               : result.at();
    gemm({a.view, b.view, out, result.at(), start, static_cast<ptrdiff_t>(stride), m, n, k});
    EXPECT_EQ(std::memcmp(result.at(), expected.at(), (m * stride + 1) * byte_size(out)), 0);
  });
}

TEST(Gemm, EveryTypeLayoutAndEdge) {
  constexpr ScalarType kTypes[][2] = {{F32, F32}, {F16, F32}, {BF16, F32}, {F8E4NV, F32},
                                      {F64, F64}, {I8, I32},  {I64, I64},  {I64, I32}};
  constexpr Extent kExtents[] = {{1, 1, 1},   {16, 16, 16}, {32, 64, 32}, {15, 27, 9},
                                 {75, 3, 20}, {1, 200, 19}, {80, 1, 261}, {3, 197, 260},
                                 {4, 9, 0},   {7, 32, 300}, {0, 4, 4},    {5, 1, 0}};
  int turn = 0;
  for (const auto [in, out] : kTypes) {
    for (const Extent& extent : kExtents) {
      for (const Order a_order : {Order::Rows, Order::Columns, Order::Scattered}) {
        for (const Order b_order : {Order::Rows, Order::Columns}) {
          check(in, out, extent, a_order, b_order, static_cast<Addend>(turn++ % 5 % 3));
        }
      }
    }
  }
}

TEST(Gemm, Tf32KeepsTenMantissaBits) {
  const float a = 1 + 0x1p-10F + 0x1p-11F;
  const float b = 1 + 0x1p-11F;
  float out = 0;
  gemm({{&a, F32, 1, 1}, {&b, F32, 1, 1}, F32, &out, nullptr, 1, 1, 1, 1, true});
  EXPECT_EQ(out, 1 + 0x1p-10F);
}

}  // namespace
}  // namespace kp::simd
