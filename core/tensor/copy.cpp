#include "tensor/copy.h"

#include "simd/copy.h"
#include "support/threads.h"
#include "tensor/cast.h"
#include "tensor/dtype.h"
#include "tensor/loop_nest.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

constexpr int64_t kElementsPerTask = 1 << 16;

/// Writes start + i * step for each index, by way of a small buffer of `T`.
template <typename T>
void fill_sequence(const Tensor& out, ScalarType computed, T start, T step) {
  const Cast cast(computed, out.type);
  parallel_for(out.numel(), kElementsPerTask, [&](int64_t begin, int64_t end) {
    constexpr int64_t kChunk = 512;
    T values[kChunk];
    for (int64_t first = begin; first < end; first += kChunk) {
      const auto count = static_cast<int>(std::min(kChunk, end - first));
      for (int i = 0; i < count; ++i) values[i] = start + (T(first) + T(i)) * step;
      cast({out.data() + first * out.element_bytes(), 0, 1, size_t(count), {{values, 0, false}}});
    }
  });
}

/// For the sake of old scripts, `torch.cat` ignores a tensor of shape [0].
bool is_placeholder(const Tensor& part) { return part.shape == Dims{0}; }

Dims concatenated_shape(std::span<const Tensor> parts, const Tensor& model, int dim) {
  Dims shape = model.shape;
  shape[dim] = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Tensor& part = parts[i];
    if (is_placeholder(part)) continue;
    if (part.rank() != model.rank()) {
      throw error("RuntimeError", "Tensors must have same number of dimensions: got {} and {}",
                  model.rank(), part.rank());
    }
    for (int other = 0; other < part.rank(); ++other) {
      if (other == dim || part.shape[other] == shape[other]) continue;
      throw error("RuntimeError",
                  "Sizes of tensors must match except in dimension {}. Expected size {} but got "
                  "size {} for tensor number {} in the list.",
                  dim, shape[other], part.shape[other], i);
    }
    shape[dim] += part.shape[dim];
  }
  return shape;
}

}  // namespace

void copy_into(const Tensor& out, const Operand& source) {
  if (source.tensor == nullptr) {
    const MapSource value{source, out.type};
    return map(Cast(out.type, out.type), out.type, without_repeats(out), {&value, 1});
  }
  const Tensor spread = expand(*source.tensor, out.shape);
  const MapSource elements{spread, spread.type};
  map(Cast(spread.type, out.type), out.type, out, {&elements, 1});
}

Tensor clone(const Tensor& tensor) { return convert(tensor, tensor.type, tensor.device()); }

Tensor convert(const Tensor& tensor, ScalarType type, Device device) {
  Tensor out = Tensor::allocate(tensor.shape, tensor.preserved_strides(), type, device);
  copy_into(out, tensor);
  return out;
}

Tensor contiguous(const Tensor& tensor) { return contiguous(tensor, tensor.type); }

Tensor contiguous(const Tensor& tensor, ScalarType type) {
  if (tensor.type == type && tensor.is_contiguous()) return tensor;
  Tensor out = Tensor::allocate(tensor.shape, type, tensor.device());
  copy_into(out, tensor);
  return out;
}

Tensor full(const Dims& shape, Scalar value, ScalarType type, Device device) {
  const Scalar element = value.checked_cast(type);
  if (element.bits == 0) return Tensor::allocate(shape, type, device, Allocation::Fill::Zero);
  Tensor out = Tensor::allocate(shape, type, device);
  copy_into(out, element);
  return out;
}

Tensor arange(Scalar start, Scalar step, int64_t count, ScalarType type, Device device) {
  Tensor out = Tensor::allocate({count}, type, device);
  if (is_float(type)) {
    fill_sequence<double>(out, ScalarType::F64, start.to_double(), step.to_double());
  } else {
    if (type == ScalarType::Bool) throw not_implemented_for("arange", type);
    simd::iota(out.data(), start.to_int(), step.to_int(), count, out.element_bytes());
  }
  return out;
}

Tensor concatenate(std::span<const Tensor> parts, int64_t dim) {
  if (parts.empty()) throw Error("ValueError", "torch.cat(): expected a non-empty list of Tensors");
  const Tensor* model = &parts[0];
  ScalarType type = model->type;
  for (const Tensor& part : parts) {
    if (part.rank() == 0) {
      throw error("RuntimeError", "zero-dimensional tensor (at position {}) cannot be concatenated",
                  &part - parts.data())
          .help("use `torch.stack` to join numbers");
    }
    check_same_device(*model, part);
    type = promote_types(type, part.type);
    if (is_placeholder(*model)) model = &part;
  }
  if (is_placeholder(*model)) return Tensor::allocate({0}, type, model->device());

  const int along = wrap_dim(dim, model->rank());
  Tensor out = Tensor::allocate(concatenated_shape(parts, *model, along), type, model->device());
  int64_t start = 0;
  for (const Tensor& part : parts) {
    if (is_placeholder(part)) continue;
    copy_into(slice(out, along, start, start + part.shape[along]), part);
    start += part.shape[along];
  }
  return out;
}

Tensor flip(const Tensor& tensor, int dim) {
  if (tensor.numel() <= 1) return clone(tensor);
  Tensor out =
      Tensor::allocate(tensor.shape, tensor.preserved_strides(), tensor.type, tensor.device());
  Tensor backwards = tensor;  // Its negative stride never leaves this function.
  backwards.offset += (tensor.shape[dim] - 1) * tensor.strides[dim];
  backwards.strides[dim] = -tensor.strides[dim];
  const LoopNest nest(out.shape, {&out, &backwards}, LoopNest::Order::Any);
  nest.for_each_block(kElementsPerTask, kElementsPerTask, [&](const LoopNest::Block& block) {
    simd::copy_2d(block.data[0], nest.steps(0), block.data[1], nest.steps(1), block.rows,
                  block.columns, out.element_bytes());
  });
  return out;
}

}  // namespace kp::tensor
