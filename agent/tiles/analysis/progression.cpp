#include "tiles/analysis/progression.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <bit>

namespace kp::agent::tiles {
namespace {

using Step = Progression::Step;

/// Far more than any access needs, and small enough for products not to overflow.
constexpr uint64_t kMaxAlignment = uint64_t{1} << 30;

uint64_t alignment_of(int64_t value) {
  return uint64_t{1} << std::countr_zero(static_cast<uint64_t>(value) | kMaxAlignment);
}

int64_t wrapping_product(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}

int64_t wrapping_sum(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}

template <typename Predicate>
Index bits_where(const Progression& a, Predicate holds) {
  Index bits = 0;
  for (const auto [position, step] : llvm::enumerate(a.steps)) {
    if (step && holds(*step)) bits |= Index{1} << position;
  }
  return bits;
}

Index known_bits(const Progression& a) {
  return bits_where(a, [](int64_t) { return true; });
}

/// `a` with only the steps of `bits`.
Progression restricted(Progression a, Index bits) {
  a.alignment = a.divisor(bits);
  for (const auto [position, step] : llvm::enumerate(a.steps)) {
    if ((bits >> position & 1) == 0) step.reset();
  }
  return a;
}

Progression constant_along(Index bits, size_t bit_count) {
  Progression result;
  for (size_t position = 0; position < bit_count; ++position) {
    result.steps.push_back((bits >> position & 1) != 0 ? Step(0) : Step());
  }
  return result;
}

/// Bits along which `a` stays between two neighbouring multiples of a power of two up to `limit`.
Index bits_within_window(const Progression& a, uint64_t limit) {
  for (uint64_t window = std::min(limit, a.alignment); window > 1; window /= 2) {
    const Index bits = bits_where(a, [&](int64_t step) { return uint64_t(step) < window; });
    uint64_t span = 0;
    for (const Index bit : bits_of(bits)) span += *a.steps[std::countr_zero(bit)];
    if (span < window && a.divisor(bits) >= window) return bits;
  }
  return a.constant_bits();
}

/// Bits along which `b` is constant and `a` crosses no multiple of it.
Index bits_between_multiples(const Progression& a, const Progression& b) {
  return bits_within_window(a, b.divisor()) & b.constant_bits();
}

/// Division rounds towards zero, so windows hold only for a dividend that is not negative. Like
/// Triton, this trusts that arguments and loaded values are not.
Index bits_with_one_quotient(const Progression& a, const Progression& b) {
  return a.suspected_negative ? a.constant_bits() & b.constant_bits()
                              : bits_between_multiples(a, b);
}

}  // namespace

Progression Progression::unknown(Index count, uint64_t alignment) {
  Progression result = constant_along(0, std::countr_zero(count));
  result.alignment = alignment;
  return result;
}

Progression Progression::of_constant(Index count, int64_t value) {
  Progression result = constant_along(count - 1, std::countr_zero(count));
  result.alignment = alignment_of(value);
  result.constant = value;
  result.suspected_negative = value < 0;
  return result;
}

Progression Progression::of_range(Index count, int64_t start) {
  Progression result{.alignment = alignment_of(start), .suspected_negative = start < 0};
  for (const Index bit : bits_of(count - 1)) result.steps.emplace_back(bit);
  return result;
}

Index Progression::constant_bits() const {
  return bits_where(*this, [](int64_t step) { return step == 0; });
}

uint64_t Progression::divisor(Index bits) const {
  uint64_t result = alignment;
  for (const auto [position, step] : llvm::enumerate(steps)) {
    if (step && (bits >> position & 1) == 0) result = std::min(result, alignment_of(*step));
  }
  return result;
}

Progression Progression::rearranged(const BitMap& source_of, Index count) const {
  Progression result = *this;
  result.steps.clear();
  Index kept = 0;
  for (const Index bit : bits_of(count - 1)) {
    const Index source = source_of(bit);
    result.steps.push_back(source == 0 ? Step(0) : steps[std::countr_zero(source)]);
    kept |= source;
  }
  result.alignment = divisor(kept);
  return result;
}

Progression either(const Progression& a, const Progression& b) { return choice(~Index{0}, a, b); }

Progression function_of(llvm::ArrayRef<const Progression*> operands) {
  Index bits = ~Index{0};
  bool suspected_negative = false;
  for (const Progression* operand : operands) {
    bits &= operand->constant_bits();
    suspected_negative |= operand->suspected_negative;
  }
  Progression result = constant_along(bits, operands.front()->steps.size());
  result.suspected_negative = suspected_negative;
  return result;
}

Progression choice(Index agreeing_bits, const Progression& a, const Progression& b) {
  for (size_t position = 0; position < a.steps.size(); ++position) {
    if (a.steps[position] != b.steps[position]) agreeing_bits &= ~(Index{1} << position);
  }
  Progression result = restricted(a, agreeing_bits);
  result.alignment = std::min(result.alignment, b.divisor(agreeing_bits));
  if (a.constant != b.constant) result.constant.reset();
  result.suspected_negative |= b.suspected_negative;
  return result;
}

Progression sum(const Progression& a, const Progression& b) {
  const Index bits = known_bits(a) & known_bits(b);
  Progression result = restricted(a, bits);
  result.alignment = std::min(result.alignment, b.divisor(bits));
  for (const auto [step, other] : llvm::zip(result.steps, b.steps)) {
    if (step) step = wrapping_sum(*step, *other);
  }
  result.constant.reset();
  result.suspected_negative |= b.suspected_negative;
  return result;
}

Progression difference(const Progression& a, const Progression& b) { return sum(a, scaled(b, -1)); }

Progression scaled(const Progression& a, int64_t factor) {
  Progression result = a;
  for (Step& step : result.steps) {
    if (step) step = wrapping_product(*step, factor);
  }
  result.alignment = std::min(kMaxAlignment, a.alignment * alignment_of(factor));
  result.constant.reset();
  result.suspected_negative |= factor < 0;
  return result;
}

Progression product(const Progression& a, const Progression& b) {
  if (b.constant) return scaled(a, *b.constant);
  if (a.constant) return scaled(b, *a.constant);
  Progression result = function_of({&a, &b});
  result.alignment = std::min(kMaxAlignment, a.divisor() * b.divisor());
  return result;
}

Progression quotient(const Progression& a, const Progression& b) {
  Progression result = constant_along(bits_with_one_quotient(a, b), a.steps.size());
  if (b.constant > 0 && std::has_single_bit(uint64_t(*b.constant))) {
    result.alignment = std::max<uint64_t>(1, a.divisor() / *b.constant);
  }
  // A divisor that is a difference is mostly a count, such as that of the last group of a matmul.
  result.suspected_negative = a.suspected_negative || b.constant.value_or(0) < 0;
  return result;
}

Progression remainder(const Progression& a, const Progression& b) {
  Progression result = restricted(a, bits_with_one_quotient(a, b));
  result.alignment = std::min(result.alignment, b.divisor());
  result.constant.reset();
  return result;
}

Progression less_than(const Progression& a, const Progression& b) {
  return constant_along(bits_between_multiples(a, b), a.steps.size());
}

Progression wrapped(const Progression& a, unsigned bits) {
  const uint64_t half = uint64_t{1} << (bits - 1);
  Progression result = restricted(a, bits_within_window(a, half));
  result.alignment = std::min(result.alignment, half);
  result.suspected_negative = true;
  result.constant.reset();
  return result;
}

BitList vector_bits(const Progression& pointers, Index agreeing_bits, int element_bytes,
                    int max_bytes) {
  BitList bits;
  for (int bytes = element_bytes; bytes < max_bytes; bytes *= 2) {
    const Index next = lowest_bit(
        agreeing_bits & bits_where(pointers, [&](int64_t step) { return step == bytes; }));
    if (next == 0) break;
    bits.push_back(next);
  }
  while (!bits.empty() && pointers.divisor(union_of(bits)) < uint64_t(element_bytes)
                                                                 << bits.size()) {
    bits.pop_back();
  }
  return bits;
}

}  // namespace kp::agent::tiles
