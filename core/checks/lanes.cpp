#include "checks/lanes.h"

#include <cstring>

#include "simd/element.h"
#include "support/number_formats.h"

namespace kp::checks {
namespace {

/// Calls `action` with the elements as unsigned words of their size.
template <typename Action>
auto with_words(const Elements& elements, const Action& action) {
  return simd::with_word(byte_size(elements.type), [&]<typename Word>(Word) {
    return action(reinterpret_cast<const Word*>(elements.data));
  });
}

template <typename Answer>
LaneBytes for_each_lane(size_t count, const Answer& answer) {
  LaneBytes answers(count);
  uint8_t* __restrict out = answers.data();
  for (size_t lane = 0; lane < count; ++lane) out[lane] = answer(lane);
  return answers;
}

bool has_infinity(ScalarType type) { return is_float(type) && !is_fp8(type); }

Bits infinity_of(ScalarType type) {
  return type == ScalarType::F64 ? Bits{0x7FF} << 52 : float_format(type).exponent_mask();
}

/// All bits but a float's sign.
Bits magnitude_bits(ScalarType type) {
  return wrap_bits(~Bits{0}, type) >> (is_float(type) ? 1 : 0);
}

}  // namespace

LaneBytes zero_lanes(const Elements& elements) {
  return with_words(elements, [&]<typename Word>(const Word* words) {
    const auto magnitude = static_cast<Word>(magnitude_bits(elements.type));
    return for_each_lane(elements.count,
                         [=](size_t lane) { return (words[lane] & magnitude) == 0; });
  });
}

LaneBytes equal_lanes(const Elements& a, const Elements& b) {
  return with_words(a, [&]<typename Word>(const Word* words) {
    const auto* others = reinterpret_cast<const Word*>(b.data);
    return for_each_lane(a.count, [=](size_t lane) { return words[lane] == others[lane]; });
  });
}

bool all_finite(const Elements& elements) { return all_finite(elements, 1, 0); }

bool all_finite(const Elements& first_row, size_t rows, size_t stride) {
  if (!has_infinity(first_row.type)) return true;
  return with_words(first_row, [&]<typename Word>(const Word* words) {
    // One more than an exponent of all ones carries into the sign.
    const auto exponent = static_cast<Word>(infinity_of(first_row.type));
    const auto one = static_cast<Word>(exponent & -exponent);
    Word carries = 0;
    for (size_t row = 0; row < rows; ++row) {
      const Word* lanes = words + row * (stride / sizeof(Word));
      for (size_t i = 0; i < first_row.count; ++i) carries |= (lanes[i] & exponent) + one;
    }
    return carries >> (8 * sizeof(Word) - 1) == 0;
  });
}

LaneBytes finiteness_of(const Elements& elements) {
  if (!has_infinity(elements.type)) return LaneBytes(elements.count, kFinite);
  return with_words(elements, [&]<typename Word>(const Word* words) {
    const auto magnitude = static_cast<Word>(magnitude_bits(elements.type));
    const auto infinity = static_cast<Word>(infinity_of(elements.type));
    return for_each_lane(elements.count, [=](size_t lane) {
      const Word size = words[lane] & magnitude;
      return int{size >= infinity} + int{size > infinity};
    });
  });
}

Bits bits_at(const Elements& elements, size_t lane) {
  return with_words(elements, [&](const auto* words) -> Bits { return words[lane]; });
}

}  // namespace kp::checks
