#pragma once

#include <optional>

#include "tiles/layouts/bit_map.h"

namespace kp::agent::tiles {

/// What is known of how an integer or a pointer changes across a tile. Pointers count in bytes.
///
/// `offsets = 128 * pid + arange(128)` has the steps 1, 2, ... 64 and the alignment 128. A mask
/// made from it by `offsets < n`, where 16 divides `n`, has the step 0 for its four lowest bits.
struct Progression {
  using Step = std::optional<int64_t>;

  /// For each bit of the index, what setting it adds to the value, where that is always the same.
  llvm::SmallVector<Step, 12> steps;
  /// A power of two that divides every element whose index has none of the bits with known steps.
  uint64_t alignment = 1;
  /// The value of all elements, if it is known.
  std::optional<int64_t> constant;
  /// Whether a subtraction, a negative constant, a narrow type or an opaque op went into it.
  bool suspected_negative = false;

  static Progression unknown(Index count, uint64_t alignment = 1);
  static Progression of_constant(Index count, int64_t value);
  static Progression of_range(Index count, int64_t start);

  /// The bits along which the value does not change.
  Index constant_bits() const;
  /// A power of two that divides every element whose index has none of `bits`.
  uint64_t divisor(Index bits = 0) const;

  /// The tile of `count` elements whose element `i` is this one's `source_of(i)`.
  Progression rearranged(const BitMap& source_of, Index count) const;

  bool operator==(const Progression&) const = default;
};

/// What holds of a value that may be either.
Progression either(const Progression& a, const Progression& b);
/// Of any element-wise function: it is constant where all its operands are.
Progression function_of(llvm::ArrayRef<const Progression*> operands);
/// Of a choice between `a` and `b` that is the same along `agreeing_bits`.
Progression choice(Index agreeing_bits, const Progression& a, const Progression& b);

Progression sum(const Progression& a, const Progression& b);
Progression difference(const Progression& a, const Progression& b);
Progression scaled(const Progression& a, int64_t factor);
Progression product(const Progression& a, const Progression& b);
Progression quotient(const Progression& a, const Progression& b);
Progression remainder(const Progression& a, const Progression& b);
/// Of `a < b`, and so of `a >= b`.
Progression less_than(const Progression& a, const Progression& b);
/// Of a change of width where `a` may have wrapped around in its `bits`.
Progression wrapped(const Progression& a, unsigned bits);

/// The bits, in the order of their addresses, that one vector access of at most `max_bytes` covers
/// when its mask is the same along `agreeing_bits`.
BitList vector_bits(const Progression& pointers, Index agreeing_bits, int element_bytes,
                    int max_bytes);

}  // namespace kp::agent::tiles
