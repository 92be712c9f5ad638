#pragma once

#include <limits>
#include <span>
#include <variant>

#include "tensor/map.h"

/// `tensor[...]`, with PyTorch's rules for basic and advanced indices.
namespace kp::tensor {

struct Slice {
  int64_t start = 0;
  int64_t stop = std::numeric_limits<int64_t>::max();
  int64_t step = 1;
};
struct NewAxis {};
struct Ellipsis {};

/// A tensor holds positions, or is a mask.
using Index = std::variant<int64_t, Slice, NewAxis, Ellipsis, Tensor>;

/// A view, unless there are tensors among the indices.
Tensor get_item(const Tensor& tensor, std::span<const Index> indices);
/// With `accumulate`, it adds the values instead, as often as their places occur.
void set_item(const Tensor& tensor, std::span<const Index> indices, const Operand& value,
              bool accumulate = false);

}  // namespace kp::tensor
