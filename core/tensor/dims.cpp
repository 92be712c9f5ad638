#include "tensor/dims.h"

#include <numeric>

#include "support/diagnostic.h"

namespace kp::tensor {

Dims::Dims(std::initializer_list<int64_t> values) {
  for (const int64_t value : values) push_back(value);
}

Dims Dims::filled(int count, int64_t value) {
  Dims dims;
  for (int i = 0; i < count; ++i) dims.push_back(value);
  return dims;
}

Dims Dims::identity(int count) {
  Dims dims = filled(count, 0);
  std::iota(dims.begin(), dims.end(), 0);
  return dims;
}

void Dims::push_back(int64_t value) {
  if (size_ == kMaxRank) {
    throw unsupported(kp::format("a tensor of more than {} dimensions", kMaxRank));
  }
  values_[size_++] = value;
}

void Dims::insert(int index, int64_t value) {
  push_back(value);
  std::rotate(begin() + index, end() - 1, end());
}

void Dims::erase(int index) {
  std::copy(begin() + index + 1, end(), begin() + index);
  --size_;
}

Dims Dims::slice(int first, int last) const {
  Dims part;
  for (int i = first; i < last; ++i) part.push_back(values_[i]);
  return part;
}

Dims Dims::permuted(const Dims& order) const {
  Dims result;
  for (const int64_t dim : order) result.push_back(values_[dim]);
  return result;
}

int64_t Dims::product() const {
  int64_t total = 1;
  for (const int64_t value : *this) {
    if (__builtin_mul_overflow(total, value, &total)) {
      throw error("RuntimeError", "Storage size calculation overflowed with sizes={}", str());
    }
  }
  return total;
}

std::string Dims::str() const { return "[" + join(*this) + "]"; }

int wrap_dim(int64_t dim, int rank) {
  const int count = std::max(rank, 1);
  if (dim < -count || dim >= count) {
    throw error("IndexError",
                "Dimension out of range (expected to be in range of [{}, {}], but got {})", -count,
                count - 1, dim);
  }
  return static_cast<int>(dim < 0 ? dim + count : dim);
}

Dims broadcast_shapes(const Dims& a, const Dims& b) {
  Dims shape = a.size() >= b.size() ? a : b;
  for (int back = 1; back <= std::min(a.size(), b.size()); ++back) {
    const int64_t left = a[a.size() - back];
    const int64_t right = b[b.size() - back];
    if (left != right && left != 1 && right != 1) {
      throw error("RuntimeError",
                  "The size of tensor a ({}) must match the size of tensor b ({}) at "
                  "non-singleton dimension {}",
                  left, right, shape.size() - back)
          .note(kp::format("the shapes are {} and {}", a.str(), b.str()));
    }
    shape[shape.size() - back] = left == 1 ? right : left;
  }
  return shape;
}

Dims contiguous_strides(const Dims& shape) {
  return dense_strides(shape, Dims::identity(shape.size()));
}

Dims dense_strides(const Dims& shape, const Dims& order) {
  Dims strides = shape;
  uint64_t step = 1;  // Wraps for a shape that is too large to allocate anyway.
  for (int i = order.size(); i-- > 0;) {
    strides[order[i]] = static_cast<int64_t>(step);
    step *= std::max<int64_t>(shape[order[i]], 1);
  }
  return strides;
}

Dims inverse_order(const Dims& order) {
  Dims inverse = order;
  for (int i = 0; i < order.size(); ++i) inverse[order[i]] = i;
  return inverse;
}

}  // namespace kp::tensor
