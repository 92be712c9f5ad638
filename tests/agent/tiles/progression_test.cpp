#include "tiles/analysis/progression.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>
#include <vector>

namespace kp::agent::tiles {
namespace {

constexpr Index kCount = 64;

/// A tile's values beside what the analysis claims of them.
struct Sample {
  std::vector<int64_t> values;
  Progression claimed;
};

Sample sample(const Progression& claimed, const std::function<int64_t(Index)>& value) {
  Sample result{{}, claimed};
  for (Index index = 0; index < kCount; ++index) result.values.push_back(value(index));
  return result;
}

Progression multiple_of(uint64_t divisor) {
  return Progression::unknown(1, divisor).rearranged({}, kCount);
}

Sample leaf(std::mt19937& chance) {
  const int64_t unit = int64_t{1} << (chance() % 6);
  const int64_t number = unit * (chance() % 7);
  const BitMap shifted = BitMap::dropping(kCount, chance() % kCount);
  switch (chance() % 4) {
    case 0: return sample(Progression::of_constant(kCount, number), [&](Index) { return number; });
    case 1: return sample(multiple_of(unit), [&](Index) { return number; });
    case 2:
      return sample(Progression::of_range(kCount, number), [&](Index i) { return number + i; });
    default: return sample(Progression::of_range(kCount, 0).rearranged(shifted, kCount), shifted);
  }
}

Sample expression(std::mt19937& chance, int depth) {
  if (depth == 0 || chance() % 5 == 0) return leaf(chance);
  const Sample a = expression(chance, depth - 1);
  const Sample b = expression(chance, depth - 1);
  const auto applied = [&](const Progression& claimed, auto function) {
    return sample(claimed, [&](Index i) -> int64_t { return function(a.values[i], b.values[i]); });
  };
  const Progression& x = a.claimed;
  const Progression& y = b.claimed;
  const bool divides = *std::ranges::min_element(b.values) > 0;
  switch (chance() % 8) {
    case 0: return applied(difference(x, y), std::minus());
    case 1: return applied(product(x, y), std::multiplies());
    case 2: return divides ? applied(quotient(x, y), std::divides()) : a;
    case 3: return divides ? applied(remainder(x, y), std::modulus()) : a;
    case 4: return applied(less_than(x, y), std::less());
    case 5: return applied(choice(x.constant_bits(), x, y), std::ranges::min);
    case 6: return applied(wrapped(x, 8), [](int64_t value, int64_t) { return int8_t(value); });
    default: return applied(sum(x, y), std::plus());
  }
}

TEST(Progression, ClaimsOnlyWhatHoldsOfRandomExpressions) {
  std::mt19937 chance(1);
  int steps_known = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const auto [values, claimed] = expression(chance, 3);
    Index known = 0;
    for (size_t position = 0; position < claimed.steps.size(); ++position) {
      if (!claimed.steps[position]) continue;
      const Index bit = 1U << position;
      known |= bit;
      ++steps_known;
      for (Index index = 0; index < kCount; ++index) {
        ASSERT_EQ(values[index | bit] - values[index & ~bit], claimed.steps[position]) << trial;
      }
    }
    for (Index index = 0; index < kCount; ++index) {
      ASSERT_EQ(values[index & ~known] % static_cast<int64_t>(claimed.alignment), 0) << trial;
    }
  }
  EXPECT_GT(steps_known, 4000) << "claiming so little would prove nothing";
}

TEST(Progression, VectorsNeedAlignedPointersAndAMaskThatAgrees) {
  const Progression offsets = Progression::of_range(kCount, 0);
  const auto bits = [&](uint64_t alignment, uint64_t size_divisor) {
    const Index agreeing = less_than(offsets, multiple_of(size_divisor)).constant_bits();
    return vector_bits(sum(multiple_of(alignment), scaled(offsets, 2)), agreeing, 2, 16);
  };
  EXPECT_EQ(bits(16, 16), (BitList{1, 2, 4}));
  EXPECT_EQ(bits(4, 16), (BitList{1}));
  EXPECT_EQ(bits(16, 4), (BitList{1, 2}));
  EXPECT_EQ(bits(16, 1), BitList{});
}

TEST(Progression, WrappingAtAMultipleOfSixteenKeepsVectors) {
  const Progression columns = sum(multiple_of(64), Progression::of_range(kCount, 0));
  const Progression offsets = remainder(columns, multiple_of(16));
  EXPECT_EQ(vector_bits(offsets, ~Index{0}, 1, 16), (BitList{1, 2, 4, 8}));
}

}  // namespace
}  // namespace kp::agent::tiles
