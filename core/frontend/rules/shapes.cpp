#include "frontend/rules/shapes.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace kp::frontend {
namespace {

bool is_power_of_two(int64_t value) {
  return value > 0 && std::has_single_bit(static_cast<uint64_t>(value));
}

std::string round_up_advice(int64_t size) {
  return kp::format(
      "round it up to {}, as `triton.next_power_of_2({})` does, and mask off the extra lanes",
      std::bit_ceil(static_cast<uint64_t>(size)), size);
}

Error too_many_elements(std::string_view shape, double count) {
  return error("ValueError", "a tile of shape {} has {:.0f} elements, but the limit is {}", shape,
               count, ir::kMaxTileElements)
      .help("use smaller blocks, and cover the data with a loop or with more programs");
}

void check_size(const ir::Shape& shape) {
  const double count = std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<>());
  if (count > ir::kMaxTileElements) throw too_many_elements(to_string(shape), count);
}

void check_rank(size_t rank) {
  if (rank > ir::kMaxRank) {
    throw unsupported(kp::format("a tile with more than {} axes", ir::kMaxRank));
  }
}

/// The size of the axis that lines up with `axis` of a shape of that rank.
int32_t aligned_size(const ir::Shape& shape, int axis, int rank) {
  const int own_axis = axis - (rank - shape.rank());
  return own_axis < 0 ? 1 : shape[own_axis];
}

bool sizes_agree(int32_t a, int32_t b) { return a == b || a == 1 || b == 1; }

/// The subscript, such as "[:, None]", that lines `small` up with `large`; or nothing.
std::string aligning_subscript(const ir::Shape& small, const ir::Shape& large) {
  std::vector<std::string_view> parts;
  int matched = 0;
  for (const int32_t size : large) {
    const bool matches = matched < small.rank() && sizes_agree(small[matched], size);
    parts.emplace_back(matches ? ":" : "None");
    if (matches) ++matched;
  }
  return matched == small.rank() ? kp::format("[{}]", kp::join(parts)) : "";
}

std::string broadcast_advice(const Tile& a, const Tile& b) {
  const Tile& small = a.rank() < b.rank() ? a : b;
  const Tile& large = a.rank() < b.rank() ? b : a;
  if (small.rank() < large.rank()) {
    const std::string subscript = aligning_subscript(small.shape(), large.shape());
    if (!subscript.empty()) {
      return kp::format("shapes line up from the last axis: write `{}{}` to choose the axis",
                        code_of(small.source), subscript);
    }
  } else if (a.rank() == 1) {
    return kp::format("for a {} by {} tile, write `{}[:, None]` and `{}[None, :]`", a.shape()[0],
                      b.shape()[0], code_of(a.source, "a"), code_of(b.source, "b"));
  } else if (a.rank() == 2 && sizes_agree(a.shape()[0], b.shape()[1]) &&
             sizes_agree(a.shape()[1], b.shape()[0])) {
    return kp::format("the axes are swapped: `{}.T` would fit", code_of(b.source));
  }
  return "lined up from the last axis, two sizes must be equal, or one of them must be 1";
}

void check_broadcast(const Tile& a, const Tile& b) {
  const int rank = std::max(a.rank(), b.rank());
  for (int axis = 0; axis < rank; ++axis) {
    if (sizes_agree(aligned_size(a.shape(), axis, rank), aligned_size(b.shape(), axis, rank))) {
      continue;
    }
    throw error("ValueError",
                "{} has shape {} and {} has shape {}, which do not broadcast together",
                quoted(a.source, "one operand"), to_string(a.shape()),
                quoted(b.source, "the other operand"), to_string(b.shape()))
        .help(broadcast_advice(a, b));
  }
}

void broadcast_all(Emitter& emitter, std::span<Tile* const> tiles) {
  int rank = 0;
  for (size_t i = 0; i < tiles.size(); ++i) {
    for (size_t j = 0; j < i; ++j) check_broadcast(*tiles[j], *tiles[i]);
    rank = std::max(rank, tiles[i]->rank());
  }
  ir::Shape shape;
  for (int axis = 0; axis < rank; ++axis) {
    int32_t size = 1;
    for (const Tile* tile : tiles) size = std::max(size, aligned_size(tile->shape(), axis, rank));
    shape.push_back(size);
  }
  check_size(shape);
  for (Tile* tile : tiles) *tile = stretch(emitter, *tile, shape);
}

void check_same_elements(std::string_view function, const Tile& a, const Tile& b) {
  if (a.type.element == b.type.element) return;
  throw error("TypeError", "{} needs one element type, but got {} and {}", function, describe(a),
              describe(b))
      .help("convert one of them with `.to(...)`");
}

}  // namespace

ir::Shape make_shape(std::span<const Count> dimensions) {
  check_rank(dimensions.size());
  std::vector<int64_t> sizes;
  double count = 1;
  for (const auto& [size, source] : dimensions) {
    if (!is_power_of_two(size)) {
      throw error("ValueError", "each dimension of a shape must be a power of 2, but one is {}",
                  size)
          .help(size > 0 ? round_up_advice(size) : "write each dimension out as a positive number")
          .at(source);
    }
    sizes.push_back(size);
    count *= static_cast<double>(size);
  }
  if (count > ir::kMaxTileElements) {
    throw too_many_elements(kp::format("[{}]", kp::join(sizes)), count);
  }
  ir::Shape shape;
  for (const int64_t size : sizes) shape.push_back(static_cast<int32_t>(size));
  return shape;
}

int resolve_axis(const Count& axis, int rank, const Tile& tile) {
  if (axis.value < -rank || axis.value >= rank) {
    throw error("ValueError", "{} has no axis {}", describe(tile), axis.value)
        .help(rank == 0   ? "a scalar has no axes"
              : rank == 1 ? "the only axis is 0"
                          : kp::format("the axes are 0 to {}", rank - 1))
        .at(axis.source);
  }
  return static_cast<int>(axis.value < 0 ? axis.value + rank : axis.value);
}

Tile arange(Emitter& emitter, const Count& start, const Count& end) {
  for (const Count& bound : {start, end}) {
    if (bound.value < 0 || bound.value > INT32_MAX) {
      throw error("ValueError", "the bounds of tl.arange must lie from 0 to {}, but one is {}",
                  INT32_MAX, bound.value)
          .help("start at 0 and add the offset afterwards: `start + tl.arange(0, size)`")
          .at(bound.source);
    }
  }
  const int64_t size = end.value - start.value;
  if (size <= 0) {
    throw error("ValueError", "tl.arange({}, {}) is empty", start.value, end.value)
        .help("the end must be greater than the start");
  }
  if (!is_power_of_two(size)) {
    throw error("ValueError", "tl.arange({}, {}) has {} elements, which is not a power of 2",
                start.value, end.value, size)
        .help(round_up_advice(size))
        .at(start.value == 0 ? end.source : Span{});
  }
  check_size({static_cast<int32_t>(size)});
  return emitter.tile(
      emitter.builder.range(static_cast<int32_t>(start.value), static_cast<int32_t>(end.value)));
}

Tile stretch(Emitter& emitter, Tile tile, const ir::Shape& shape) {
  if (tile.shape() == shape) return tile;
  if (tile.rank() == 0) return emitter.like(tile, emitter.builder.splat(tile.id, shape));
  while (tile.rank() < shape.rank()) tile = expand_dims(emitter, tile, 0);
  if (tile.shape() == shape) return tile;
  return emitter.like(tile, emitter.builder.broadcast(tile.id, shape));
}

void broadcast_together(Emitter& emitter, std::initializer_list<Tile*> tiles) {
  broadcast_all(emitter, {tiles.begin(), tiles.size()});
}

void broadcast_together(Emitter& emitter, Tiles& tiles) {
  std::vector<Tile*> pointers;
  for (Tile& tile : tiles) pointers.push_back(&tile);
  broadcast_all(emitter, pointers);
}

Tile broadcast_to(Emitter& emitter, const Tile& tile, const ir::Shape& shape) {
  const auto stretches = [](int32_t from, int32_t to) { return from == to || from == 1; };
  if (tile.rank() == 0 ||
      std::equal(tile.shape().begin(), tile.shape().end(), shape.begin(), shape.end(), stretches)) {
    return stretch(emitter, tile, shape);
  }
  const std::string subscript =
      tile.rank() < shape.rank() ? aligning_subscript(tile.shape(), shape) : "";
  throw error("ValueError", "{} has shape {}, which does not broadcast to {}", quoted(tile.source),
              to_string(tile.shape()), to_string(shape))
      .help(subscript.empty()
                ? "the ranks must be equal, and only an axis of size 1 can be stretched"
                : kp::format("add the missing axes first: `{}{}`", code_of(tile.source), subscript))
      .at(tile.source);
}

Tile expand_dims(Emitter& emitter, const Tile& tile, int axis) {
  if (tile.rank() == 0) return stretch(emitter, tile, {1});
  check_rank(tile.rank() + 1);
  return emitter.like(tile, emitter.builder.expand_dims(tile.id, axis));
}

Tile reshape(Emitter& emitter, const Tile& tile, const ir::Shape& shape) {
  if (tile.shape().element_count() != shape.element_count()) {
    throw error("ValueError", "{} has {} elements, but {} has {}", describe(tile),
                tile.shape().element_count(),
                shape.rank() == 0 ? "a scalar" : "the shape " + to_string(shape),
                shape.element_count())
        .help(shape.rank() == 0 ? "reduce it first, for example with `tl.sum` or `tl.max`"
                                : "a reshape keeps the number of elements");
  }
  if (tile.rank() == 0 || tile.shape() == shape) return stretch(emitter, tile, shape);
  return emitter.like(tile, emitter.builder.reshape(tile.id, shape));
}

Tile permute(Emitter& emitter, const Tile& tile, std::span<const Count> order) {
  std::vector<int64_t> given;
  for (const Count& axis : order) given.push_back(axis.value);
  std::vector<int64_t> axes(tile.rank());
  std::iota(axes.begin(), axes.end(), 0);
  if (!std::is_permutation(given.begin(), given.end(), axes.begin(), axes.end())) {
    throw error("ValueError", "({}) is not an order of the axes of {}", kp::join(given),
                describe(tile))
        .help(kp::format("name each of the axes ({}) once", kp::join(axes)));
  }
  if (given == axes) return tile;
  return emitter.like(tile, emitter.builder.transpose(tile.id, {given.begin(), given.end()}));
}

Tile transpose(Emitter& emitter, const Tile& tile) {
  if (tile.rank() < 2) {
    throw error("ValueError", "a transpose needs two axes, but got {}", describe(tile))
        .help(kp::format("`{0}[:, None]` is a column and `{0}[None, :]` is a row",
                         code_of(tile.source)));
  }
  std::vector<int> order(tile.rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[tile.rank() - 2], order.back());
  return emitter.like(tile, emitter.builder.transpose(tile.id, std::move(order)));
}

Tile join(Emitter& emitter, Tile a, Tile b) {
  check_same_elements("tl.join", a, b);
  broadcast_together(emitter, {&a, &b});
  if (a.rank() == 0) {
    return reshape(emitter, join(emitter, stretch(emitter, a, {1}), b), {2});
  }
  check_rank(a.rank() + 1);
  const Tile joined = emitter.like(a, emitter.builder.join(a.id, b.id));
  check_size(joined.shape());
  return joined;
}

std::pair<Tile, Tile> split(Emitter& emitter, const Tile& tile) {
  if (tile.rank() == 0 || tile.shape()[tile.rank() - 1] != 2) {
    throw error("ValueError", "tl.split needs a last axis of size 2, but got {}", describe(tile))
        .help("reshape and permute the tile so that the two halves lie along its last axis")
        .at(tile.source);
  }
  if (tile.rank() == 1) {
    const auto [first, second] = split(emitter, reshape(emitter, tile, {1, 2}));
    return {reshape(emitter, first, {}), reshape(emitter, second, {})};
  }
  const ir::Values halves = emitter.builder.split(tile.id);
  return {emitter.like(tile, halves[0]), emitter.like(tile, halves[1])};
}

Tile concatenate(Emitter& emitter, const Tile& a, const Tile& b) {
  check_same_elements("tl.cat", a, b);
  if (a.rank() != 1 || a.shape() != b.shape()) {
    throw error("ValueError", "tl.cat needs two 1-D tiles of one size, but got {} and {}",
                describe(a), describe(b))
        .help("for other shapes, use `tl.join`, then `tl.permute` and `tl.reshape`");
  }
  check_size({2 * a.shape()[0]});
  return emitter.like(a, emitter.builder.concat(a.id, b.id));
}

}  // namespace kp::frontend
