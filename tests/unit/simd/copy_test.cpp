#include "simd/copy.h"

#include <cstring>

#include "simd/fixture.h"
#include "support/format.h"

namespace kp::simd {
namespace {

constexpr ScalarType kSizes[] = {ScalarType::U8, ScalarType::U16, ScalarType::U32, ScalarType::U64};

/// The steps count elements. Both arrays start in the middle, which leaves room for negative ones.
void check(ScalarType type, ptrdiff_t rows, ptrdiff_t columns, Steps to, Steps from) {
  SCOPED_TRACE(format("{}[{}, {}] to ({}, {}) from ({}, {})", name_of(type), rows, columns, to.row,
                      to.column, from.row, from.column));
  const ptrdiff_t middle = 2 * (rows + 2) * (columns + 2);
  const auto size = static_cast<ptrdiff_t>(byte_size(type));
  Elements in(type, 2 * middle);
  for (ptrdiff_t i = 0; i < 2 * middle; ++i) in.set(i, i * 0x9E3779B97F4A7C15 >> 7);
  Elements expected(type, 2 * middle);
  for (ptrdiff_t row = 0; row < rows; ++row) {
    for (ptrdiff_t column = 0; column < columns; ++column) {
      expected.set(middle + row * to.row + column * to.column,
                   in.get(middle + row * from.row + column * from.column));
    }
  }
  for_each_target([&] {
    Elements out(type, 2 * middle);
    copy_2d(out.at(middle), {to.row * size, to.column * size}, in.at(middle),
            {from.row * size, from.column * size}, rows, columns, size);
    EXPECT_EQ(std::memcmp(out.at(), expected.at(), 2 * middle * size), 0);
  });
}

TEST(Copy, EveryLayout) {
  constexpr ptrdiff_t kExtents[][2] = {{0, 5},  {1, 1},   {7, 1},   {3, 5},
                                       {4, 13}, {16, 32}, {35, 71}, {1, 1030}};
  for (const ScalarType type : kSizes) {
    for (const auto [rows, columns] : kExtents) {
      const Steps layouts[] = {
          {columns, 1}, {columns + 1, 1}, {1, rows + 1}, {-columns, 1}, {2 * columns, -2}};
      for (const Steps& to : layouts) {
        for (const Steps& from : layouts) check(type, rows, columns, to, from);
        for (const Steps& from : {Steps{0, 0}, {1, 0}, {0, 1}})
          check(type, rows, columns, to, from);
      }
    }
  }
}

TEST(Copy, IotaWraps) {
  for_each_target([] {
    for (const ScalarType type : kSizes) {
      constexpr int64_t kCount = 131;
      constexpr int64_t kStep = -1'000'000'007;
      Elements out(type, kCount + 1);
      iota(out.at(), 250, kStep, kCount, byte_size(type));
      for (int64_t i = 0; i < kCount; ++i) ASSERT_EQ(out.get(i), wrap_bits(250 + i * kStep, type));
      EXPECT_TRUE(out.untouched(kCount));
    }
  });
}

}  // namespace
}  // namespace kp::simd
