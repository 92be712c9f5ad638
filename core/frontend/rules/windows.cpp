#include "frontend/rules/windows.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/memory.h"

namespace kp::frontend {
namespace {

using enum ScalarType;
using Update = ir::AtomicAttr::Update;

constexpr int kMostDescriptorAxes = 5;
constexpr int kDescriptorAlignment = 16;
constexpr int kFewestGatheredRows = 8;
constexpr int kFewestGatheredBytes = 32;

/// One bit for each axis.
using AxisSet = uint32_t;
constexpr AxisSet kAllAxes = ~AxisSet{0};

struct Access {
  Tile pointers;
  std::optional<Tile> mask;
};

Tile integer_scalar(Emitter& emitter, std::string_view role, const Operand& operand,
                    ScalarType to) {
  const ir::Type type = type_of(operand);
  if (type.element.is_pointer() || is_float(type.element.scalar) ||
      type.shape.element_count() != 1) {
    throw error("TypeError", "`{}` takes integer scalars, but got {}", role, describe(operand))
        .help("give one number for each axis; the block's own indices are added for you")
        .at(source_of(operand));
  }
  return full(emitter, operand, {{to}});
}

Tiles integer_scalars(Emitter& emitter, std::string_view role, const Coordinates& given, int rank,
                      ScalarType to) {
  if (std::ssize(given.values) != rank) {
    throw error("ValueError", "the block has {} axes, but `{}` has {} values", rank, role,
                given.values.size())
        .help("give one value for each axis")
        .at(given.source);
  }
  Tiles tiles;
  for (const Operand& value : given.values) {
    tiles.push_back(integer_scalar(emitter, role, value, to));
  }
  return tiles;
}

Tiles offsets_of(Emitter& emitter, const Coordinates& given, int rank) {
  for (const Operand& value : given.values) {
    if (type_of(value).element != ir::ElementType{I64}) continue;
    throw error("TypeError", "a block's offsets have 32 bits, but got {}", describe(value))
        .help(kp::format("write `{}.to(tl.int32)`, or add large offsets to the base pointer",
                         code_of(source_of(value))))
        .at(source_of(value));
  }
  return integer_scalars(emitter, "offsets", given, rank, I32);
}

Tile base_pointer(Emitter& emitter, std::string_view user, const Tile& base,
                  const ir::Shape& block) {
  require_pointer(user, base);
  if (base.rank() > 0) {
    throw error("TypeError", "{} needs a single base pointer, but got {}", user, describe(base))
        .help("pass the pointer to the tensor's first element, without a tile of offsets")
        .at(base.source);
  }
  if (block.rank() == 0) throw error("ValueError", "`block_shape` needs at least one axis");
  return cast(emitter, base, lowered(base.type).element);
}

/// For each axis, the 1-D tile of the indices that the block covers.
Tiles block_indices(Emitter& emitter, const ir::Shape& block, const Tiles& offsets) {
  Tiles indices;
  for (int axis = 0; axis < block.rank(); ++axis) {
    const Tile lanes = cast(emitter, arange(emitter, {0}, {block[axis]}), {I64});
    indices.push_back(add(emitter, offsets[axis], lanes, Overflow::Wraps));
  }
  return indices;
}

Access locate(Emitter& emitter, const Window& window, const Tiles& indices, AxisSet checked) {
  const int rank = window.block.rank();
  std::optional<Tile> distance;
  std::optional<Tile> mask;
  for (int axis = 0; axis < rank; ++axis) {
    Tile index = indices[axis];
    for (int other = 0; other < rank; ++other) {
      if (other != axis) index = expand_dims(emitter, index, other);
    }
    const Tile step = multiply(emitter, index, window.strides[axis], Overflow::Wraps);
    distance = distance ? add(emitter, *distance, step, Overflow::Wraps) : step;
    if ((checked >> axis & 1) == 0) continue;
    const Tile from_start = compare(emitter, CompareOp::Ge, index, Literal::of_int(0));
    const Tile inside = bitwise(emitter, BinaryOp::And, from_start,
                                compare(emitter, CompareOp::Lt, index, window.sizes[axis]));
    mask = mask ? bitwise(emitter, BinaryOp::And, *mask, inside) : inside;
  }
  return {add(emitter, window.base, *distance, Overflow::Wraps), mask};
}

Access locate_block(Emitter& emitter, const Window& window, std::span<const Count> checked_axes) {
  AxisSet checked = 0;
  for (const auto& [axis, source] : checked_axes) {
    if (axis < 0 || axis >= window.block.rank() || (checked >> axis & 1) != 0) {
      throw error("ValueError", "`boundary_check` cannot name axis {} here", axis)
          .help(kp::format("name each of the axes 0 to {} at most once", window.block.rank() - 1))
          .at(source);
    }
    checked |= AxisSet{1} << axis;
  }
  return locate(emitter, window, block_indices(emitter, window.block, window.offsets), checked);
}

/// Each access repeats this, so that no loop or branch carries a descriptor. Where its parts are
/// still the same, the optimiser keeps only the first.
ir::ValueId declare_descriptor(Emitter& emitter, const Window& window) {
  return emitter.builder.descriptor({window.padding == Padding::Nan, window.is_from_host},
                                    window.base.id, ids_of(window.sizes), ids_of(window.strides),
                                    window.block);
}

Access locate_at(Emitter& emitter, const Window& window, const Coordinates& offsets) {
  const Tiles corner = offsets_of(emitter, offsets, window.block.rank());
  emitter.builder.descriptor_block(declare_descriptor(emitter, window), ids_of(corner));
  return locate(emitter, window, block_indices(emitter, window.block, corner), kAllAxes);
}

Access locate_rows(Emitter& emitter, const Window& window, const Tile& rows,
                   const Operand& column) {
  const int fewest_columns =
      kFewestGatheredBytes / static_cast<int>(byte_size(window.base.scalar()));
  if (window.block.rank() != 2 || window.block[0] != 1 || window.block[1] < fewest_columns) {
    throw error("ValueError", "gather and scatter cannot use a descriptor with blocks of shape {}",
                to_string(window.block))
        .help(kp::format("the block must be one row of at least {} columns", fewest_columns));
  }
  if (!rows.is_integer() || rows.rank() != 1 || rows.shape()[0] < kFewestGatheredRows) {
    throw error("ValueError", "the rows must be a 1-D tile of at least {} integers, but got {}",
                kFewestGatheredRows, describe(rows))
        .at(rows.source);
  }
  Tiles indices = block_indices(emitter, {window.block[1]}, offsets_of(emitter, {{column}}, 1));
  indices.insert(indices.begin(), cast(emitter, rows, {I64}));
  return locate(emitter, window, indices, kAllAxes);
}

void check_padding(const Tile& base, Padding padding) {
  if (padding == Padding::Nan && !is_float(base.scalar())) {
    throw error("ValueError", "a block of {} cannot be padded with NaN", name_of(base.scalar()))
        .help("use `padding_option=\"zero\"`");
  }
}

Tile load_padded(Emitter& emitter, const Access& at, Padding padding, ir::AccessAttr access) {
  check_padding(at.pointers, padding);
  std::optional<Tile> other;
  if (at.mask && padding != Padding::Undefined) {
    const double fill = padding == Padding::Nan ? std::numeric_limits<double>::quiet_NaN() : 0;
    other = full(emitter, Literal::of_float(fill), {stored_type(at.pointers)});
  }
  return load(emitter, at.pointers, at.mask, other, std::move(access));
}

void check_block_shape(const Access& at, const Tile& value) {
  if (value.shape() == at.pointers.shape()) return;
  throw error("ValueError", "the block has shape {}, but got {} to write there",
              to_string(at.pointers.shape()), describe(value))
      .help("reshape or broadcast the value to the block's shape")
      .at(value.source);
}

void check_descriptor_strides(Emitter& emitter, const Coordinates& strides, int64_t element_bytes) {
  const auto* last = std::get_if<Literal>(&strides.values.back());
  if (last == nullptr || last->bits != 1) {
    throw error("ValueError", "a descriptor's last stride must be the constant 1, but got {}",
                describe(strides.values.back()))
        .help("make the tensor contiguous along its last axis")
        .at(source_of(strides.values.back()));
  }
  for (const Operand& stride : std::span(strides.values).first(strides.values.size() - 1)) {
    const auto* literal = std::get_if<Literal>(&stride);
    if (literal == nullptr || literal->bits * element_bytes % kDescriptorAlignment == 0) continue;
    emitter.warn(
        error("UserWarning",
              "a GPU needs a descriptor's strides to be multiples of {} bytes, but {} is {} bytes",
              kDescriptorAlignment, describe(stride), literal->bits * element_bytes)
            .help("pad the tensor's rows"));
  }
}

bool descriptor_supports(Update update, ScalarType type) {
  if (type == F16 || type == BF16) return update <= Update::Max;
  if (type == F32) return update == Update::Add;
  return is_integer(type) && bit_width(type) >= 32 && !(type == I64 && update == Update::Add);
}

}  // namespace

Window make_block_pointer(Emitter& emitter, const Tile& base, const Coordinates& sizes,
                          const Coordinates& strides, const Coordinates& offsets,
                          const ir::Shape& block, std::span<const Count> order) {
  const int rank = block.rank();
  Window window{base_pointer(emitter, "tl.make_block_ptr", base, block),
                integer_scalars(emitter, "shape", sizes, rank, I64),
                integer_scalars(emitter, "strides", strides, rank, I64),
                offsets_of(emitter, offsets, rank), block};
  std::vector<int64_t> axes(rank);
  std::iota(axes.rbegin(), axes.rend(), 0);
  std::vector<int64_t> given;
  for (const Count& axis : order) given.push_back(axis.value);
  if (!std::is_permutation(given.begin(), given.end(), axes.begin(), axes.end())) {
    throw error("ValueError", "`order` must name each axis once, but is ({})", kp::join(given))
        .help(kp::format("for a row-major tensor it is ({})", kp::join(axes)));
  }
  return window;
}

Window advance(Emitter& emitter, Window window, const Coordinates& steps) {
  const Tiles distances = offsets_of(emitter, steps, window.block.rank());
  for (int axis = 0; axis < window.block.rank(); ++axis) {
    const auto* literal = std::get_if<Literal>(&steps.values[axis]);
    // An axis that stays put is not carried round loops.
    if (literal != nullptr && literal->bits == 0) continue;
    window.offsets[axis] = add(emitter, window.offsets[axis], distances[axis], Overflow::Wraps);
  }
  return window;
}

Tile load_block(Emitter& emitter, const Window& window, std::span<const Count> checked_axes,
                Padding padding, ir::AccessAttr access) {
  return load_padded(emitter, locate_block(emitter, window, checked_axes), padding,
                     std::move(access));
}

void store_block(Emitter& emitter, const Window& window, Tile value,
                 std::span<const Count> checked_axes, ir::AccessAttr access) {
  const ir::ElementType element = window.block_type().element;
  if (value.type.element != element) {
    throw error("TypeError", "the block pointer holds {}, but got {} to store", to_string(element),
                describe(value))
        .help(kp::format("a block pointer converts nothing: write `{}.to(tl.{})`",
                         code_of(value.source), to_string(element)))
        .at(value.source);
  }
  if (value.rank() == 0) value = stretch(emitter, value, window.block);
  const Access at = locate_block(emitter, window, checked_axes);
  check_block_shape(at, value);
  store(emitter, at.pointers, value, at.mask, std::move(access));
}

Window make_descriptor(Emitter& emitter, const Tile& base, const Coordinates& sizes,
                       const Coordinates& strides, const ir::Shape& block, Padding padding,
                       bool is_from_host) {
  const int rank = block.rank();
  Window window{base_pointer(emitter, "tl.make_tensor_descriptor", base, block),
                integer_scalars(emitter, "shape", sizes, rank, I32),
                integer_scalars(emitter, "strides", strides, rank, I64),
                {},
                block,
                padding,
                is_from_host};
  if (rank > kMostDescriptorAxes) {
    throw error("ValueError", "a descriptor has at most {} axes, but got {}", kMostDescriptorAxes,
                rank);
  }
  const auto element_bytes = static_cast<int64_t>(byte_size(base.scalar()));
  if (block[rank - 1] * element_bytes < kDescriptorAlignment) {
    throw error("ValueError", "a row of a descriptor's block needs at least {} bytes, but has {}",
                kDescriptorAlignment, block[rank - 1] * element_bytes)
        .help(kp::format("make the last dimension of `block_shape` at least {}",
                         kDescriptorAlignment / element_bytes));
  }
  check_descriptor_strides(emitter, strides, element_bytes);
  check_padding(base, padding);
  declare_descriptor(emitter, window);
  return window;
}

Tile descriptor_load(Emitter& emitter, const Window& window, const Coordinates& offsets) {
  return load_padded(emitter, locate_at(emitter, window, offsets), window.padding, {});
}

void descriptor_store(Emitter& emitter, const Window& window, const Coordinates& offsets,
                      const Tile& value) {
  const Access at = locate_at(emitter, window, offsets);
  check_block_shape(at, value);
  store(emitter, at.pointers, value, at.mask, {});
}

void descriptor_update(Emitter& emitter, const Window& window, Update update,
                       const Coordinates& offsets, const Tile& value) {
  const ScalarType type = window.base.scalar();
  if (!descriptor_supports(update, type)) {
    throw error("TypeError", "a descriptor of {} has no {}", name_of(type), atomic_name(update));
  }
  if (is_float(type) && update != Update::Add) {
    throw unsupported("the atomic minimum or maximum of a descriptor of 16-bit floats");
  }
  const Access at = locate_at(emitter, window, offsets);
  check_block_shape(at, value);
  atomic_update(emitter, {update, ir::AtomicAttr::Order::Relaxed}, at.pointers, value, at.mask);
}

Tile descriptor_gather(Emitter& emitter, const Window& window, const Tile& rows,
                       const Operand& column) {
  return load_padded(emitter, locate_rows(emitter, window, rows, column), window.padding, {});
}

void descriptor_scatter(Emitter& emitter, const Window& window, const Tile& rows,
                        const Operand& column, const Tile& value) {
  const Access at = locate_rows(emitter, window, rows, column);
  check_block_shape(at, value);
  store(emitter, at.pointers, value, at.mask, {});
}

}  // namespace kp::frontend
