#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace kp::tensor {

inline constexpr int kMaxRank = 16;

/// One integer for each dimension: sizes, strides or an order of dimensions.
class Dims {
 public:
  Dims() = default;
  Dims(std::initializer_list<int64_t> values);
  static Dims filled(int count, int64_t value);
  /// 0, 1, ... count - 1.
  static Dims identity(int count);

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int64_t& operator[](int64_t index) { return values_[index]; }
  int64_t operator[](int64_t index) const { return values_[index]; }
  int64_t* begin() { return values_.data(); }
  int64_t* end() { return begin() + size_; }
  const int64_t* begin() const { return values_.data(); }
  const int64_t* end() const { return begin() + size_; }
  int64_t& back() { return values_[size_ - 1]; }
  int64_t back() const { return values_[size_ - 1]; }

  /// These two throw beyond `kMaxRank`.
  void push_back(int64_t value);
  void insert(int index, int64_t value);
  void erase(int index);

  Dims slice(int first, int last) const;
  /// Element i of the result is element `order[i]` of this.
  Dims permuted(const Dims& order) const;
  /// Throws if it overflows.
  int64_t product() const;
  /// Such as "[2, 3]".
  std::string str() const;

  bool operator==(const Dims& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  std::array<int64_t, kMaxRank> values_;
  int size_ = 0;
};

/// Resolves a dimension that may count from the end. A rank of 0 accepts 0 and -1.
int wrap_dim(int64_t dim, int rank);

Dims broadcast_shapes(const Dims& a, const Dims& b);
Dims contiguous_strides(const Dims& shape);
/// Gap-free strides that lay the dimensions out in `order`, outermost first.
Dims dense_strides(const Dims& shape, const Dims& order);
/// The order that undoes a permutation.
Dims inverse_order(const Dims& order);

}  // namespace kp::tensor
