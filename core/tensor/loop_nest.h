#pragma once

#include <array>

#include "simd/copy.h"
#include "support/function_ref.h"
#include "tensor/tensor.h"

namespace kp::tensor {

/// Visits the elements of several operands in step, as two-dimensional blocks. It follows the
/// first operand's order in memory, and merges dimensions wherever all the operands allow.
class LoopNest {
 public:
  static constexpr int kMostOperands = 4;

  struct Block {
    std::array<std::byte*, kMostOperands> data;
    size_t rows;
    size_t columns;
  };

  enum class Order : uint8_t {
    Any,        ///< Blocks may run on several threads.
    InMemory,   ///< One thread, along the first operand's memory.
    ByIndices,  ///< One thread, with the last index changing fastest.
  };

  /// Each operand has, or broadcasts to, `shape`.
  LoopNest(const Dims& shape, std::span<const Tensor* const> operands, Order order);
  LoopNest(const Dims& shape, std::initializer_list<const Tensor*> operands, Order order)
      : LoopNest(shape, std::span(operands.begin(), operands.size()), order) {}

  simd::Steps steps(int operand) const;
  int64_t columns() const { return shape_.back(); }
  /// Makes the rows run along the dimension in which `operand` is dense, if there is one, so that
  /// a block of it is a plain transpose. Only for `Order::Any`.
  bool align_rows_with(int operand, size_t element_bytes);

  /// No block has more than `most_columns` columns or `most_elements` elements.
  void for_each_block(int64_t most_columns, int64_t most_elements,
                      FunctionRef<void(const Block&)> body) const;

 private:
  bool merges_into_last(const std::array<Dims, kMostOperands>& strides, int64_t dim,
                        int64_t size) const;

  int count_;
  Order order_;
  /// At least two dimensions.
  Dims shape_;
  std::array<std::byte*, kMostOperands> data_{};
  std::array<Dims, kMostOperands> byte_strides_;
};

/// The strides of `tensor` when it is broadcast to `shape`.
Dims broadcast_strides(const Tensor& tensor, const Dims& shape);

}  // namespace kp::tensor
