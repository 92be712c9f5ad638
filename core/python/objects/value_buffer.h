#pragma once

#include <algorithm>

#include "python/object.h"

/// Storage for the arguments of a call.
namespace kp::py {

/// A fixed number of values, which stay on the stack if they are few.
class ValueBuffer {
 public:
  explicit ValueBuffer(size_t size) : many_(size > kFew ? size : 0), size_(size) {}
  ValueBuffer(const Value& first, std::span<const Value> rest) : ValueBuffer(rest.size() + 1) {
    data()[0] = first;
    std::copy(rest.begin(), rest.end(), data() + 1);
  }

  Value* data() { return size_ > kFew ? many_.data() : few_; }
  std::span<const Value> span() { return {data(), size_}; }

 private:
  static constexpr size_t kFew = 6;

  Value few_[kFew];
  std::vector<Value> many_;
  size_t size_;
};

/// `*positional, **keywords` laid out as `Args`.
class FlatArguments {
 public:
  FlatArguments(std::span<const Value> positional, Dict& keywords);
  Args args() const { return {values_, names_}; }

 private:
  std::vector<Value> values_;
  std::vector<Name> names_;
};

}  // namespace kp::py
