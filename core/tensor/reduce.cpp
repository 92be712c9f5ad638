#include "tensor/reduce.h"

#include <vector>

#include "simd/reduce.h"
#include "support/threads.h"
#include "tensor/cast.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/map.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

constexpr int64_t kTileElements = 1 << 13;
constexpr int64_t kWidestTile = 256;
constexpr int64_t kElementsPerTask = 1 << 16;

int64_t pieces(int64_t total, int64_t piece) { return (total - 1) / piece + 1; }

/// The part of an array that one call of the vector loop folds. It is a run of memory unless it
/// leaves out some of `inner`, and then it lies within one `outer`.
Axis choose_tile(const Axis& axis) {
  Axis tile{.inner = std::min(axis.inner, kWidestTile)};
  tile.length = std::min(axis.length, kTileElements / tile.inner);
  if (tile.inner == axis.inner && tile.length == axis.length) {
    tile.outer = std::min(axis.outer, kTileElements / (tile.length * tile.inner));
  }
  return tile;
}

/// Folds each tile, and so shortens the axis to the number of tiles along it.
Tensor fold_tiles(simd::AxisLoop loop, const Tensor& in, const Axis& axis, ScalarType type) {
  const Axis tile = choose_tile(axis);
  const Axis grid{pieces(axis.outer, tile.outer), pieces(axis.length, tile.length),
                  pieces(axis.inner, tile.inner)};
  Tensor out = Tensor::allocate({axis.outer, grid.length, axis.inner}, type, in.device());
  const Cast cast(in.type, type);
  const bool staged = Cast::is_needed(in.type, type) || tile.inner != axis.inner;
  const int64_t tile_elements = tile.outer * tile.length * tile.inner;
  const auto in_bytes = static_cast<ptrdiff_t>(in.element_bytes());
  const auto out_bytes = static_cast<ptrdiff_t>(out.element_bytes());

  const auto fold = [&](int64_t begin, int64_t end) {
    std::vector<Bits> buffer(staged ? tile_elements : 0);
    for (int64_t task = begin; task < end; ++task) {
      const int64_t piece = task / grid.inner % grid.length;
      const Axis at{task / grid.inner / grid.length * tile.outer, piece * tile.length,
                    task % grid.inner * tile.inner};
      const auto outer = static_cast<size_t>(std::min(tile.outer, axis.outer - at.outer));
      const auto length = static_cast<size_t>(std::min(tile.length, axis.length - at.length));
      const auto inner = static_cast<size_t>(std::min(tile.inner, axis.inner - at.inner));
      const void* source =
          in.data() + ((at.outer * axis.length + at.length) * axis.inner + at.inner) * in_bytes;
      if (staged) {
        const bool one_run = tile.inner == axis.inner;
        cast({buffer.data(),
              static_cast<ptrdiff_t>(inner) * out_bytes,
              one_run ? 1 : length,
              one_run ? outer * length * inner : inner,
              {{source, static_cast<ptrdiff_t>(axis.inner) * in_bytes, false}}});
        source = buffer.data();
      }
      loop(out.data() + ((at.outer * grid.length + piece) * axis.inner + at.inner) * out_bytes,
           source, outer, length, inner);
    }
  };
  parallel_for(grid.outer * grid.length * grid.inner, kElementsPerTask / tile_elements, fold);
  return out;
}

Tensor fold_axis(simd::AxisLoop loop, Tensor data, Axis axis, ScalarType type) {
  do {
    data = fold_tiles(loop, data, axis, type);
    axis.length = data.shape[1];
  } while (axis.length > 1);
  return data;
}

Tensor identity_of(BinaryOp op, const Dims& shape, ScalarType type, Device device) {
  const bool is_zero = op == BinaryOp::Add || op == BinaryOp::Or;
  if (!is_zero && op != BinaryOp::Mul && op != BinaryOp::And && shape.product() != 0) {
    throw Error("RuntimeError", "the maximum or minimum of no elements is undefined")
        .help("check that the tensor is not empty along the reduced dimensions");
  }
  return full(shape, Scalar::of_int(is_zero ? 0 : 1), type, device);
}

/// Folds `count` copies of each element, by doubling. It overwrites `power`.
Tensor fold_copies(BinaryOp op, const Tensor& power, int64_t count) {
  const auto fold_into = [&](const Tensor& out) {
    const MapSource sources[] = {{out, out.type}, {power, out.type}};
    map(simd::binary_loop(op, out.type), out.type, out, sources);
  };
  Tensor total = clone(power);
  for (int64_t left = count - 1; left > 0; left /= 2) {
    if (left % 2 == 1) fold_into(total);
    fold_into(power);
  }
  return total;
}

/// Reads each element of a broadcast view once, however often the view repeats it.
Tensor reduce_broadcast(BinaryOp op, const Tensor& tensor, const Dims& dims, ScalarType type) {
  const Tensor distinct = without_repeats(tensor);
  int64_t copies = 1;
  for (const int64_t dim : dims) copies *= tensor.shape[dim] / distinct.shape[dim];
  return fold_copies(logical_if_bool(op, type), reduce(op, distinct, dims, working_type(type)),
                     copies);
}

Scalar reduce_all(BinaryOp op, const Tensor& tensor, ScalarType type) {
  return item(reduce(op, tensor, Dims::identity(tensor.rank()), type));
}

}  // namespace

BinaryOp logical_if_bool(BinaryOp op, ScalarType type) {
  if (type != ScalarType::Bool) return op;
  const bool any = op == BinaryOp::Add || op == BinaryOp::MaxPropagateNan || op == BinaryOp::Or;
  return any ? BinaryOp::Or : BinaryOp::And;
}

Axis Axis::of(const Dims& shape, int first, int last) {
  return {shape.slice(0, first).product(), shape.slice(first, last).product(),
          shape.slice(last, shape.size()).product()};
}

Tensor reduce(BinaryOp op, const Tensor& tensor, const Dims& dims, ScalarType type) {
  Dims result_shape = tensor.shape;
  for (const int64_t dim : dims) result_shape[dim] = 1;
  if (tensor.numel() == 0) return identity_of(op, result_shape, type, tensor.device());
  if (without_repeats(tensor).shape != tensor.shape) {
    return contiguous(expand(reduce_broadcast(op, tensor, dims, type), result_shape), type);
  }

  const ScalarType working = working_type(type);
  const simd::AxisLoop loop = simd::reduce_loop(logical_if_bool(op, type), working);
  const Dims order = tensor.memory_order();
  const Dims goal = result_shape.permuted(order);
  Tensor data = contiguous(permute(tensor, order));
  Dims shape = data.shape;
  // Each run of neighbouring dimensions is folded at once, the innermost first.
  for (int last = shape.size(); last > 0; --last) {
    if (shape[last - 1] == goal[last - 1]) continue;
    int first = last - 1;
    while (first > 0 && goal[first - 1] == 1) --first;
    data = fold_axis(loop, data, Axis::of(shape, first, last), working);
    std::fill(shape.begin() + first, shape.begin() + last, 1);
  }
  data = permute(view(data, goal), inverse_order(order));
  if (data.storage != tensor.storage && data.type == type && data.is_contiguous()) {
    data.strides = contiguous_strides(result_shape);
    return data;
  }
  Tensor out = Tensor::allocate(result_shape, type, tensor.device());
  copy_into(out, data);
  return out;
}

Tensor scan(BinaryOp op, const Tensor& tensor, int dim, ScalarType type) {
  const Tensor in = contiguous(tensor, working_type(type));
  const Tensor out = Tensor::allocate(in.shape, in.type, in.device());
  if (in.numel() > 0) {
    const Axis axis = in.rank() == 0 ? Axis{} : Axis::of(in.shape, dim, dim + 1);
    const simd::AxisLoop loop = simd::scan_loop(logical_if_bool(op, type), in.type);
    const int64_t plane = axis.length * axis.inner;
    parallel_for(axis.outer, kElementsPerTask / plane + 1, [&](int64_t begin, int64_t end) {
      const int64_t start = begin * plane * static_cast<int64_t>(in.element_bytes());
      loop(out.data() + start, in.data() + start, end - begin, axis.length, axis.inner);
    });
  }
  return contiguous(out, type);
}

bool all_nonzero(const Tensor& tensor) {
  return reduce_all(BinaryOp::And, tensor, ScalarType::Bool).bits != 0;
}

int64_t count_nonzero(const Tensor& tensor) {
  return reduce_all(BinaryOp::Add, contiguous(tensor, ScalarType::Bool), ScalarType::I64).to_int();
}

}  // namespace kp::tensor
