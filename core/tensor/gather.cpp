#include "tensor/gather.h"

#include <cstring>

#include "simd/scalar.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/loop_nest.h"
#include "tensor/reduce.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

constexpr int64_t kBlockElements = 1 << 13;

/// One row of a transfer between plain elements and places. All steps are in bytes.
struct Row {
  std::byte* plain;
  std::byte* base;
  const std::byte* offsets;
  ptrdiff_t plain_step;
  ptrdiff_t base_step;
  ptrdiff_t offset_step;
  int64_t scale;
  ptrdiff_t count;

  std::byte* element(ptrdiff_t i) const { return plain + i * plain_step; }
  std::byte* place(ptrdiff_t i) const {
    return base + i * base_step +
           *reinterpret_cast<const int64_t*>(offsets + i * offset_step) * scale;
  }
  /// Whether both sides are plain runs of memory.
  bool is_dense(size_t bytes) const {
    return offset_step == 0 && plain_step == base_step && base_step == ptrdiff_t(bytes);
  }
};

void for_each_row(const Places& places, const Tensor& plain, LoopNest::Order order,
                  FunctionRef<void(const Row&)> visit) {
  const LoopNest nest(places.base.shape, {&plain, &places.base, &places.offsets}, order);
  const simd::Steps steps[] = {nest.steps(0), nest.steps(1), nest.steps(2)};
  const int64_t scale = places.scale * static_cast<int64_t>(plain.element_bytes());
  nest.for_each_block(kBlockElements, kBlockElements, [&](const LoopNest::Block& block) {
    for (size_t row = 0; row < block.rows; ++row) {
      const auto start = [&](int i) { return block.data[i] + row * steps[i].row; };
      visit({start(0), start(1), start(2), steps[0].column, steps[1].column, steps[2].column, scale,
             static_cast<ptrdiff_t>(block.columns)});
    }
  });
}

enum class Direction : uint8_t { FromPlaces, ToPlaces };

template <size_t kBytes>
void move_row(const Row& row, Direction direction) {
  const auto move = [&](ptrdiff_t i, size_t bytes) {
    if (direction == Direction::FromPlaces) {
      std::memcpy(row.element(i), row.place(i), bytes);
    } else {
      std::memcpy(row.place(i), row.element(i), bytes);
    }
  };
  if (row.is_dense(kBytes)) return move(0, row.count * kBytes);
  for (ptrdiff_t i = 0; i < row.count; ++i) move(i, kBytes);
}

void move_row(const Row& row, size_t bytes, Direction direction) {
  switch (bytes) {
    case 1: return move_row<1>(row, direction);
    case 2: return move_row<2>(row, direction);
    case 4: return move_row<4>(row, direction);
    default: return move_row<8>(row, direction);
  }
}

void combine_row(const Row& row, BinaryOp op, ScalarType type) {
  if (row.is_dense(byte_size(type))) {
    const simd::MapInput old{row.place(0), 0, false};
    return simd::binary_loop(op, type)(
        {row.place(0), 0, 1, static_cast<size_t>(row.count), {old, {row.plain, 0, false}}});
  }
  for (ptrdiff_t i = 0; i < row.count; ++i) {
    const Bits old = Scalar::load(row.place(i), type).bits;
    const Bits value = Scalar::load(row.element(i), type).bits;
    Scalar{type, simd::scalar::binary(op, type, old, value)}.store(row.place(i));
  }
}

void check_index_shape(const Tensor& tensor, int dim, const Tensor& index) {
  if (index.type != ScalarType::I64 && index.type != ScalarType::I32) {
    throw Error("RuntimeError", "Expected dtype int32/int64 for index");
  }
  if (index.rank() != tensor.rank()) {
    throw Error("RuntimeError",
                "Index tensor must have the same number of dimensions as input tensor");
  }
  for (int other = 0; other < index.rank(); ++other) {
    if (other == dim || index.shape[other] <= tensor.shape[other]) continue;
    throw error("RuntimeError",
                "Size does not match at dimension {} expected index {} to be no larger than self "
                "{} apart from dimension {}",
                other, index.shape.str(), tensor.shape.str(), dim);
  }
}

}  // namespace

Tensor read(const Places& places) {
  Tensor out = Tensor::allocate(places.base.shape, places.base.type, places.base.device());
  for_each_row(places, out, LoopNest::Order::Any,
               [&](const Row& row) { move_row(row, out.element_bytes(), Direction::FromPlaces); });
  return out;
}

void write(const Places& places, const Tensor& values, std::optional<BinaryOp> combine) {
  // Neither the values nor the checked offsets may change while they are in use.
  const auto apart = [&](const Tensor& t) {
    return t.storage == places.base.storage ? clone(t) : t;
  };
  if (combine) combine = logical_if_bool(*combine, values.type);
  for_each_row({places.base, apart(places.offsets), places.scale}, apart(values),
               LoopNest::Order::ByIndices, [&](const Row& row) {
                 if (combine) return combine_row(row, *combine, values.type);
                 move_row(row, values.element_bytes(), Direction::ToPlaces);
               });
}

Places places_along(const Tensor& tensor, int dim, const Tensor& index) {
  check_same_device(tensor, index);
  check_index_shape(tensor, dim, index);
  Places places{tensor, index.type == ScalarType::I64 ? index : contiguous(index, ScalarType::I64),
                0};
  const int64_t size = tensor.rank() == 0 ? 1 : tensor.shape[dim];
  if (const auto [least, most] = index_range(places.offsets); least < 0 || most >= size) {
    throw error("RuntimeError", "index {} is out of bounds for dimension {} with size {}",
                least < 0 ? least : most, dim, size);
  }
  places.base.shape = index.shape;
  if (tensor.rank() > 0) std::swap(places.scale, places.base.strides[dim]);
  return places;
}

std::pair<int64_t, int64_t> index_range(const Tensor& index) {
  if (index.numel() == 0) return {0, -1};
  const Tensor distinct = without_repeats(index);
  const auto extreme = [&](BinaryOp op) {
    return item(reduce(op, distinct, Dims::identity(index.rank()), ScalarType::I64)).to_int();
  };
  return {extreme(BinaryOp::Min), extreme(BinaryOp::Max)};
}

Tensor nonzero_offsets(const Tensor& mask, const Dims& weights) {
  if (weights.size() != mask.rank()) throw Error("ValueError", "each dimension needs one weight");
  const Tensor flags = contiguous(mask, ScalarType::Bool);
  // One spare element lets the loop store without a branch.
  const int64_t count = count_nonzero(flags);
  Tensor out = Tensor::allocate({count + 1}, ScalarType::I64, mask.device());
  out.shape[0] = count;
  if (count == 0) return out;

  const int64_t columns = mask.rank() == 0 ? 1 : mask.shape.back();
  // Unsigned, since the weight of an axis of one element may be anything.
  const uint64_t step = mask.rank() == 0 ? 0 : weights.back();
  const uint8_t* flag = flags.data_as<uint8_t>();
  int64_t* next = out.data_as<int64_t>();
  for (int64_t row = 0, rows = mask.numel() / columns; row < rows; ++row) {
    uint64_t offset = 0;
    for (int64_t dim = mask.rank() - 2, rest = row; dim >= 0; rest /= mask.shape[dim--]) {
      offset += static_cast<uint64_t>(rest % mask.shape[dim]) * weights[dim];
    }
    for (int64_t column = 0; column < columns; ++column, offset += step) {
      *next = static_cast<int64_t>(offset);
      next += *flag++ != 0;
    }
  }
  return out;
}

}  // namespace kp::tensor
