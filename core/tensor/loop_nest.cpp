#include "tensor/loop_nest.h"

#include "support/interrupt.h"
#include "support/threads.h"

namespace kp::tensor {
namespace {

constexpr int64_t kElementsPerTask = 1 << 16;

}  // namespace

Dims broadcast_strides(const Tensor& tensor, const Dims& shape) {
  Dims strides = Dims::filled(shape.size(), 0);
  const int added = shape.size() - tensor.rank();
  for (int dim = 0; dim < tensor.rank(); ++dim) {
    if (tensor.shape[dim] == shape[added + dim]) strides[added + dim] = tensor.strides[dim];
  }
  return strides;
}

LoopNest::LoopNest(const Dims& shape, std::span<const Tensor* const> operands, Order order)
    : count_(static_cast<int>(operands.size())), order_(order) {
  std::array<Dims, kMostOperands> strides;
  for (int i = 0; i < count_; ++i) {
    data_[i] = operands[i]->data();
    strides[i] = broadcast_strides(*operands[i], shape);
    for (int64_t& stride : strides[i]) stride *= static_cast<int64_t>(operands[i]->element_bytes());
  }
  const Dims dims = order == Order::ByIndices ? Dims::identity(shape.size())
                                              : order_by_strides(shape, {strides.data(), 1});
  for (const int64_t dim : dims) {
    if (shape[dim] == 1) continue;
    if (merges_into_last(strides, dim, shape[dim])) {
      shape_.back() *= shape[dim];
      for (int i = 0; i < count_; ++i) byte_strides_[i].back() = strides[i][dim];
    } else {
      shape_.push_back(shape[dim]);
      for (int i = 0; i < count_; ++i) byte_strides_[i].push_back(strides[i][dim]);
    }
  }
  while (shape_.size() < 2) {
    for (int i = 0; i < count_; ++i) {
      const auto element = static_cast<int64_t>(operands[i]->element_bytes());
      byte_strides_[i].insert(0, shape_.empty() ? element : 0);
    }
    shape_.insert(0, 1);
  }
}

bool LoopNest::merges_into_last(const std::array<Dims, kMostOperands>& strides, int64_t dim,
                                int64_t size) const {
  if (shape_.empty()) return false;
  for (int i = 0; i < count_; ++i) {
    if (byte_strides_[i].back() != strides[i][dim] * size) return false;
  }
  return true;
}

simd::Steps LoopNest::steps(int operand) const {
  const Dims& strides = byte_strides_[operand];
  return {static_cast<ptrdiff_t>(strides[strides.size() - 2]),
          static_cast<ptrdiff_t>(strides.back())};
}

bool LoopNest::align_rows_with(int operand, size_t element_bytes) {
  const int row_dim = shape_.size() - 2;
  for (int dim = row_dim; dim >= 0; --dim) {
    if (byte_strides_[operand][dim] != static_cast<int64_t>(element_bytes)) continue;
    std::swap(shape_[dim], shape_[row_dim]);
    for (int i = 0; i < count_; ++i) std::swap(byte_strides_[i][dim], byte_strides_[i][row_dim]);
    return true;
  }
  return false;
}

void LoopNest::for_each_block(int64_t most_columns, int64_t most_elements,
                              FunctionRef<void(const Block&)> body) const {
  if (shape_.product() == 0) return;
  const int last = shape_.size() - 1;
  Dims tile = Dims::filled(shape_.size(), 1);
  tile[last] = std::min({shape_[last], most_columns, most_elements});
  // Several partial rows in one block would leave the order of the elements.
  if (order_ == Order::Any || tile[last] == shape_[last]) {
    tile[last - 1] = std::min(shape_[last - 1], most_elements / tile[last]);
  }
  Dims grid = shape_;
  for (int dim = 0; dim <= last; ++dim) grid[dim] = (shape_[dim] - 1) / tile[dim] + 1;

  const auto visit = [&](int64_t begin, int64_t end) {
    for (int64_t task = begin; task < end; ++task) {
      Block block{data_, 0, 0};
      int64_t rest = task;
      for (int dim = last; dim >= 0; --dim) {
        const int64_t start = rest % grid[dim] * tile[dim];
        rest /= grid[dim];
        for (int i = 0; i < count_; ++i) block.data[i] += start * byte_strides_[i][dim];
        if (dim < last - 1) continue;
        (dim == last ? block.columns : block.rows) = std::min(tile[dim], shape_[dim] - start);
      }
      body(block);
    }
  };
  const int64_t tasks = grid.product();
  const int64_t grain = std::max<int64_t>(1, kElementsPerTask / (tile[last] * tile[last - 1]));
  if (order_ == Order::Any && tasks > grain) return parallel_for(tasks, grain, visit);
  for (int64_t begin = 0; begin < tasks; begin += grain) {
    if (begin > 0) throw_if_interrupted();
    visit(begin, std::min(tasks, begin + grain));
  }
}

}  // namespace kp::tensor
