#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <initializer_list>
#include <string>

#include "support/scalar_type.h"

namespace kp::ir {

inline constexpr int kMaxRank = 8;
inline constexpr int64_t kMaxTileElements = 1 << 20;

/// The dimensions of a tile, each a power of two. A scalar has none.
class Shape {
 public:
  Shape() = default;
  Shape(std::initializer_list<int32_t> dimensions) {
    for (const int32_t dimension : dimensions) push_back(dimension);
  }

  int rank() const { return rank_; }
  int32_t operator[](int axis) const { return dimensions_[axis]; }
  int32_t& operator[](int axis) { return dimensions_[axis]; }
  const int32_t* begin() const { return dimensions_.data(); }
  const int32_t* end() const { return dimensions_.data() + rank_; }

  void push_back(int32_t dimension) {
    assert(rank_ < kMaxRank);
    dimensions_[rank_++] = dimension;
  }

  int64_t element_count() const {
    int64_t count = 1;
    for (const int32_t dimension : *this) count *= dimension;
    return count;
  }

  bool operator==(const Shape&) const = default;

 private:
  std::array<int32_t, kMaxRank> dimensions_{};
  int32_t rank_ = 0;
};

Shape without_axis(const Shape& shape, int axis);

/// A number, or a pointer to one. Signedness is part of the type here; TTIR has it in the ops.
struct ElementType {
  ScalarType scalar = ScalarType::I32;
  /// How many pointers lead to `scalar`: 0 for a number.
  uint8_t indirection = 0;

  bool is_pointer() const { return indirection > 0; }
  ElementType pointer() const { return {scalar, static_cast<uint8_t>(indirection + 1)}; }
  ElementType pointee() const { return {scalar, static_cast<uint8_t>(indirection - 1)}; }
  /// How one element is held: pointers are `Address` values.
  ScalarType storage() const { return is_pointer() ? ScalarType::I64 : scalar; }
  bool operator==(const ElementType&) const = default;
};

struct Type {
  ElementType element;
  Shape shape;

  bool is_scalar() const { return shape.rank() == 0; }
  bool operator==(const Type&) const = default;
};

/// As users write them: "[16, 32]", "pointer<float32>", "float32[16, 32]".
std::string to_string(const Shape& shape);
std::string to_string(ElementType element);
std::string to_string(const Type& type);

}  // namespace kp::ir
