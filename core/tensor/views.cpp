#include "tensor/views.h"

#include <optional>

#include "tensor/copy.h"
#include "tensor/dtype.h"

namespace kp::tensor {
namespace {

Dims infer_size(const Dims& requested, int64_t numel) {
  Dims shape = requested;
  int64_t* open = nullptr;
  for (int64_t& size : shape) {
    if (size < -1) throw error("RuntimeError", "invalid shape dimension {}", size);
    if (size != -1) continue;
    if (open != nullptr) throw Error("RuntimeError", "only one dimension can be inferred");
    open = &size;
    size = 1;
  }
  const int64_t known = shape.product();
  if (open != nullptr && known == 0 && numel == 0) {
    throw error("RuntimeError",
                "cannot reshape tensor of 0 elements into shape {} because the unspecified "
                "dimension size -1 can be any value and is ambiguous",
                requested.str());
  }
  if (open != nullptr && known != 0) *open = numel / known;
  if (shape.product() != numel) {
    throw error("RuntimeError", "shape '{}' is invalid for input of size {}", requested.str(),
                numel);
  }
  return shape;
}

/// Splits each run of dimensions that is contiguous in itself among the new dimensions.
std::optional<Dims> view_strides(const Tensor& tensor, const Dims& shape) {
  if (tensor.rank() == 0 || tensor.numel() == 0) return contiguous_strides(shape);
  Dims strides = shape;
  int next = shape.size() - 1;
  for (int last = tensor.rank() - 1; last >= 0;) {
    const int64_t step = tensor.strides[last];
    int64_t run = tensor.shape[last--];
    while (last >= 0 && (tensor.shape[last] == 1 || tensor.strides[last] == run * step)) {
      run *= tensor.shape[last--];
    }
    int64_t covered = 1;
    for (; next >= 0 && (covered < run || shape[next] == 1); --next) {
      strides[next] = covered * step;
      covered *= shape[next];
    }
    if (covered != run) return std::nullopt;
  }
  return strides;
}

Tensor with_layout(const Tensor& tensor, const Dims& shape, const Dims& strides) {
  return {tensor.storage, tensor.type, tensor.offset, shape, strides};
}

int64_t clamp_bound(int64_t bound, int64_t size) {
  return std::clamp<int64_t>(bound < 0 ? bound + size : bound, 0, size);
}

}  // namespace

Tensor as_strided(const Tensor& tensor, const Dims& shape, const Dims& strides, int64_t offset) {
  if (shape.size() != strides.size()) {
    throw Error("RuntimeError", "mismatch in length of strides and shape");
  }
  const auto negative = [](int64_t value) { return value < 0; };
  if (offset < 0 || std::any_of(shape.begin(), shape.end(), negative) ||
      std::any_of(strides.begin(), strides.end(), negative)) {
    throw error("RuntimeError",
                "as_strided: sizes {}, strides {} and offset {} must not be negative", shape.str(),
                strides.str(), offset);
  }
  Tensor result{tensor.storage, tensor.type, offset, shape, strides};
  const size_t size = tensor.storage->allocation.size();
  const uint64_t end = static_cast<uint64_t>(offset) + result.extent();
  if (result.numel() != 0 && end > size / tensor.element_bytes()) {
    throw error("RuntimeError",
                "setStorage: sizes {}, strides {}, storage offset {}, and itemsize {} requiring a "
                "storage size of {} are out of bounds for storage of size {}",
                shape.str(), strides.str(), offset, tensor.element_bytes(),
                end * tensor.element_bytes(), size);
  }
  return result;
}

Tensor permute(const Tensor& tensor, const Dims& order) {
  if (order.size() != tensor.rank()) {
    throw error("RuntimeError",
                "permute: number of dimensions in the tensor input does not match the length of "
                "the desired ordering of dimensions i.e. input.dim() = {} is not equal to "
                "len(dims) = {}",
                tensor.rank(), order.size());
  }
  Dims wrapped = order;
  uint32_t seen = 0;
  for (int64_t& dim : wrapped) {
    dim = wrap_dim(dim, tensor.rank());
    if ((seen >> dim & 1) != 0) {
      throw Error("RuntimeError", "permute(): duplicate dims are not allowed.");
    }
    seen |= 1U << dim;
  }
  return with_layout(tensor, tensor.shape.permuted(wrapped), tensor.strides.permuted(wrapped));
}

Tensor transpose(const Tensor& tensor, int64_t dim0, int64_t dim1) {
  const int a = wrap_dim(dim0, tensor.rank());
  const int b = wrap_dim(dim1, tensor.rank());
  Tensor result = tensor;
  if (a != b) {
    std::swap(result.shape[a], result.shape[b]);
    std::swap(result.strides[a], result.strides[b]);
  }
  return result;
}

Tensor unsqueeze(const Tensor& tensor, int64_t dim) {
  const int at = wrap_dim(dim, tensor.rank() + 1);
  Tensor result = tensor;
  result.shape.insert(at, 1);
  result.strides.insert(at, at < tensor.rank() ? tensor.shape[at] * tensor.strides[at] : 1);
  return result;
}

Tensor select(const Tensor& tensor, int dim, int64_t index) {
  const int64_t size = tensor.shape[dim];
  if (index < -size || index >= size) {
    throw error("IndexError", "index {} is out of bounds for dimension {} with size {}", index, dim,
                size);
  }
  Tensor result = tensor;
  result.offset += (index < 0 ? index + size : index) * tensor.strides[dim];
  result.shape.erase(dim);
  result.strides.erase(dim);
  return result;
}

Tensor slice(const Tensor& tensor, int dim, int64_t start, int64_t stop, int64_t step) {
  if (step <= 0) {
    throw Error("ValueError", "step must be greater than zero")
        .help("to reverse a dimension, use `torch.flip`");
  }
  const int64_t first = clamp_bound(start, tensor.shape[dim]);
  const int64_t length = clamp_bound(stop, tensor.shape[dim]) - first;
  Tensor result = tensor;
  result.offset += first * tensor.strides[dim];
  result.shape[dim] = length <= 0 ? 0 : (length - 1) / step + 1;
  result.strides[dim] *= std::min<int64_t>(step, kOffsetBias / (tensor.strides[dim] + 1) + 1);
  return result;
}

Tensor expand(const Tensor& tensor, const Dims& shape) {
  const int added = shape.size() - tensor.rank();
  if (added < 0) {
    throw error("RuntimeError",
                "expand({}, size={}): the number of sizes provided ({}) must be greater or equal "
                "to the number of dimensions in the tensor ({})",
                tensor.shape.str(), shape.str(), shape.size(), tensor.rank());
  }
  Tensor result = with_layout(tensor, shape, shape);
  for (int dim = shape.size() - 1; dim >= 0; --dim) {
    const bool is_new = dim < added;
    const int64_t size = is_new ? 1 : tensor.shape[dim - added];
    if (shape[dim] == -1 && !is_new) result.shape[dim] = size;
    if (result.shape[dim] == size) {
      const bool is_last = dim + 1 == shape.size();
      result.strides[dim] = !is_new   ? tensor.strides[dim - added]
                            : is_last ? 0
                                      : result.shape[dim + 1] * result.strides[dim + 1];
    } else if (size == 1 && shape[dim] >= 0) {
      result.strides[dim] = 0;
    } else {
      throw error("RuntimeError",
                  "The expanded size of the tensor ({}) must match the existing size ({}) at "
                  "non-singleton dimension {}.  Target sizes: {}.  Tensor sizes: {}",
                  shape[dim], size, dim, shape.str(), tensor.shape.str());
    }
  }
  return result;
}

Tensor without_repeats(const Tensor& tensor) {
  Tensor result = tensor;
  for (int dim = 0; dim < tensor.rank(); ++dim) {
    if (tensor.strides[dim] == 0) result.shape[dim] = std::min<int64_t>(tensor.shape[dim], 1);
  }
  return result;
}

Tensor view(const Tensor& tensor, const Dims& shape) {
  const Dims sizes = infer_size(shape, tensor.numel());
  if (const auto strides = view_strides(tensor, sizes)) return with_layout(tensor, sizes, *strides);
  throw Error("RuntimeError",
              "view size is not compatible with input tensor's size and stride (at least one "
              "dimension spans across two contiguous subspaces). Use .reshape(...) instead.");
}

Tensor reshape(const Tensor& tensor, const Dims& shape) {
  const Dims sizes = infer_size(shape, tensor.numel());
  if (const auto strides = view_strides(tensor, sizes)) return with_layout(tensor, sizes, *strides);
  return with_layout(contiguous(tensor), sizes, contiguous_strides(sizes));
}

Tensor reinterpret(const Tensor& tensor, ScalarType type) {
  Tensor result = tensor;
  result.type = type;
  const auto from = static_cast<int64_t>(tensor.element_bytes());
  const auto to = static_cast<int64_t>(byte_size(type));
  if (from == to) return result;

  const auto refuse = [&](std::string_view rule, int64_t got) {
    return error("RuntimeError", "{} to view {} as {} (different element sizes), but got {}", rule,
                 message_name(tensor.type), message_name(type), got);
  };
  const auto rescale = [&](int64_t& count, std::string_view what) {
    if (count * from % to != 0) {
      throw refuse(kp::format("self.{} must be divisible by {}", what, to / from), count);
    }
    count = count * from / to;
  };
  if (tensor.rank() == 0) throw refuse("self.dim() cannot be 0", 0);
  if (tensor.strides.back() != 1) throw refuse("self.stride(-1) must be 1", tensor.strides.back());
  rescale(result.shape.back(), "size(-1)");
  rescale(result.offset, "storage_offset()");
  for (int dim = 0; dim + 1 < tensor.rank(); ++dim) {
    rescale(result.strides[dim], kp::format("stride({})", dim));
  }
  return result;
}

}  // namespace kp::tensor
