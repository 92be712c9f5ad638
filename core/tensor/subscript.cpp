#include "tensor/subscript.h"

#include <vector>

#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/gather.h"
#include "tensor/overlap.h"
#include "tensor/pointwise.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

bool is_mask(const Tensor& index) {
  return index.type == ScalarType::Bool || index.type == ScalarType::U8;
}

/// A tensor that indexes one dimension of a view, or several if it is a mask.
struct AdvancedIndex {
  Tensor index;
  int dim;

  int width() const { return is_mask(index) ? index.rank() : 1; }
};

int count_indexed_dims(std::span<const Index> indices) {
  int count = 0;
  for (const Index& index : indices) {
    if (const auto* tensor = std::get_if<Tensor>(&index)) {
      count += AdvancedIndex{*tensor, 0}.width();
    } else if (std::holds_alternative<int64_t>(index) || std::holds_alternative<Slice>(index)) {
      ++count;
    }
  }
  return count;
}

/// A subscript, split into the view that its basic indices give and the tensors that remain.
class Selection {
 public:
  Selection(const Tensor& tensor, std::span<const Index> indices)
      : view_(tensor), unindexed_(tensor.rank() - count_indexed_dims(indices)) {
    if (unindexed_ < 0 && tensor.rank() == 0) {
      throw Error("IndexError", "invalid index of a 0-dim tensor")
          .help("use `tensor.item()` to get its value");
    }
    if (unindexed_ < 0) {
      throw error("IndexError", "too many indices for tensor of dimension {}", tensor.rank());
    }
    for (const Index& index : indices) std::visit([&](const auto& item) { take(item); }, index);
  }

  const Tensor& view() const { return view_; }
  bool is_basic() const { return advanced_.empty(); }

  /// If one mask is the only advanced index, that mask in a shape that broadcasts to the view.
  std::optional<Tensor> only_mask() const {
    if (advanced_.size() != 1 || !is_mask(advanced_[0].index)) return std::nullopt;
    Tensor mask = advanced_[0].index;
    while (advanced_[0].dim + mask.rank() < view_.rank()) mask = unsqueeze(mask, -1);
    return mask;
  }

  Places places() const {
    Places places{view_, combined_offsets()};
    const Dims picked = places.offsets.shape;
    for (size_t i = advanced_.size(); i-- > 0;) {
      for (int n = 0; n < advanced_[i].width(); ++n) {
        places.base.shape.erase(advanced_[i].dim);
        places.base.strides.erase(advanced_[i].dim);
      }
    }
    // The picked dimensions replace the indexed ones if those are neighbours, or else go first.
    const int at = are_neighbours() ? advanced_[0].dim : 0;
    for (int dim = at; dim < places.base.rank(); ++dim)
      places.offsets = unsqueeze(places.offsets, -1);
    for (int i = 0; i < picked.size(); ++i) {
      places.base.shape.insert(at + i, picked[i]);
      places.base.strides.insert(at + i, 0);
    }
    return places;
  }

 private:
  void take(int64_t position) {
    check_position(position, view_.shape[dim_], dim_ + dropped_);
    view_ = select(view_, dim_, position);
    ++dropped_;
  }

  void take(const Slice& range) {
    view_ = slice(view_, dim_++, range.start, range.stop, range.step);
  }

  void take(NewAxis) {
    view_ = unsqueeze(view_, dim_++);
    --dropped_;
  }

  void take(Ellipsis) { dim_ += std::exchange(unindexed_, 0); }

  void take(const Tensor& index) {
    if (!is_mask(index) && index.rank() == 0 && is_integer(index.type)) {
      return take(item(index).to_int());
    }
    check_index(index);
    Tensor placed =
        index.device() == view_.device() ? index : convert(index, index.type, view_.device());
    if (index.rank() == 0) {
      view_ = unsqueeze(view_, dim_);
      placed = unsqueeze(placed, 0);
    }
    advanced_.push_back({placed, dim_});
    dim_ += advanced_.back().width();
  }

  static void check_position(int64_t position, int64_t size, int dim) {
    if (position >= -size && position < size) return;
    throw error("IndexError", "index {} is out of bounds for dimension {} with size {}", position,
                dim, size);
  }

  void check_index(const Tensor& index) const {
    if (index.device() == Device::Cuda && view_.device() == Device::Cpu) {
      throw Error(
          "RuntimeError",
          "indices should be either on cpu or on the same device as the indexed tensor (cpu)");
    }
    if (!is_mask(index)) {
      if (index.type == ScalarType::I64 || index.type == ScalarType::I32) return;
      throw Error("IndexError", "tensors used as indices must be long, int, byte or bool tensors");
    }
    for (int i = 0; i < index.rank(); ++i) {
      if (index.shape[i] == view_.shape[dim_ + i]) continue;
      throw error("IndexError",
                  "The shape of the mask {} at index {} does not match the shape of the indexed "
                  "tensor {} at index {}",
                  index.shape.str(), i, view_.shape.str(), dim_ + i);
    }
  }

  bool are_neighbours() const {
    for (size_t i = 1; i < advanced_.size(); ++i) {
      if (advanced_[i].dim != advanced_[i - 1].dim + advanced_[i - 1].width()) return false;
    }
    return true;
  }

  Tensor offsets_of(const AdvancedIndex& advanced) const {
    const int dim = advanced.dim;
    if (is_mask(advanced.index)) {
      return nonzero_offsets(advanced.index, view_.strides.slice(dim, dim + advanced.width()));
    }
    Tensor positions = contiguous(advanced.index, ScalarType::I64);
    const auto [least, most] = index_range(positions);
    if (positions.numel() > 0) {
      check_position(least, view_.shape[dim], dim);
      check_position(most, view_.shape[dim], dim);
    }
    if (least < 0) positions = apply("remainder", {positions, Scalar::of_int(view_.shape[dim])});
    if (view_.strides[dim] == 1) return positions;
    return apply("mul", {positions, Scalar::of_int(view_.strides[dim])});
  }

  Tensor combined_offsets() const {
    Tensor total = offsets_of(advanced_[0]);
    for (size_t i = 1; i < advanced_.size(); ++i) {
      const Tensor more = offsets_of(advanced_[i]);
      try {
        broadcast_shapes(total.shape, more.shape);
      } catch (const Error&) {
        throw error("IndexError",
                    "shape mismatch: indexing tensors could not be broadcast together with shapes "
                    "{}, {}",
                    total.shape.str(), more.shape.str());
      }
      total = apply("add", {total, more});
    }
    return total;
  }

  Tensor view_;
  std::vector<AdvancedIndex> advanced_;
  /// The dimensions that an ellipsis stands for.
  int unindexed_;
  /// The next dimension of the view, and how far the original's numbering is ahead of it.
  int dim_ = 0;
  int dropped_ = 0;
};

/// An assigned value may have extra leading dimensions of size 1.
Tensor trimmed(Tensor value, int rank) {
  while (value.rank() > rank && value.shape[0] == 1) value = select(value, 0, 0);
  return value;
}

Tensor values_for(const Tensor& target, const Operand& value) {
  if (value.tensor == nullptr) {
    return full({}, value.scalar.cast(target.type), target.type, target.device());
  }
  if (value.tensor->rank() == 0) return contiguous(*value.tensor, target.type);
  if (value.tensor->type != target.type) {
    throw error("RuntimeError",
                "Index put requires the source and destination dtypes match, got {} for the "
                "destination and {} for the source.",
                message_name(target.type), message_name(value.tensor->type));
  }
  check_same_device(target, *value.tensor);
  try {
    return expand(trimmed(*value.tensor, target.rank()), target.shape);
  } catch (const Error&) {
    throw error("RuntimeError",
                "shape mismatch: value tensor of shape {} cannot be broadcast to indexing result "
                "of shape {}",
                value.tensor->shape.str(), target.shape.str());
  }
}

}  // namespace

Tensor get_item(const Tensor& tensor, std::span<const Index> indices) {
  const Selection selection(tensor, indices);
  return selection.is_basic() ? selection.view() : read(selection.places());
}

void set_item(const Tensor& tensor, std::span<const Index> indices, const Operand& value,
              bool accumulate) {
  const Selection selection(tensor, indices);
  const Tensor& view = selection.view();
  if (selection.is_basic()) {
    if (accumulate) return apply_into(view, "add", {view, value});
    if (value.tensor == nullptr) return copy_into(view, value);
    const Tensor source = expand(trimmed(*value.tensor, view.rank()), view.shape);
    if (source.numel() > 1) check_no_partial_overlap(view, source);
    return copy_into(view, source);
  }
  if (const auto mask = selection.only_mask(); mask && value.tensor == nullptr && !accumulate) {
    const Tensor fill = values_for(view, value);
    return apply_into(view, "where", {*mask, fill, view});
  }
  if (value.tensor != nullptr && value.tensor->rank() > 0) check_no_overlap(view, *value.tensor);
  const Places places = selection.places();
  write(places, values_for(places.base, value),
        accumulate ? std::optional(BinaryOp::Add) : std::nullopt);
}

}  // namespace kp::tensor
