#pragma once

#include <span>

#include "frontend/rules/emitter.h"
#include "frontend/rules/shapes.h"

/// Block pointers and tensor descriptors. Both are a window of fixed size on a strided tensor, and
/// each access becomes plain pointer arithmetic and a mask. A descriptor's also says which block
/// that is; see ir/descriptors.h.
namespace kp::frontend {

/// `Undefined` is as a masked load without `other`.
enum class Padding : uint8_t { Zero, Nan, Undefined };

struct Window {
  Tile base;
  /// Integer scalars, one for each axis. A descriptor has no offsets: each access names them.
  Tiles sizes, strides, offsets;
  ir::Shape block;
  /// What a descriptor's loads give outside the tensor.
  Padding padding = Padding::Zero;
  bool is_from_host = false;

  bool is_descriptor() const { return offsets.empty(); }
  ir::Type block_type() const { return {base.type.element.pointee(), block}; }
};

/// One integer for each axis, as the user gave them.
struct Coordinates {
  std::vector<Operand> values;
  Span source;
};

Window make_block_pointer(Emitter& emitter, const Tile& base, const Coordinates& sizes,
                          const Coordinates& strides, const Coordinates& offsets,
                          const ir::Shape& block, std::span<const Count> order);
Window advance(Emitter& emitter, Window window, const Coordinates& steps);
Tile load_block(Emitter& emitter, const Window& window, std::span<const Count> checked_axes,
                Padding padding, ir::AccessAttr access);
void store_block(Emitter& emitter, const Window& window, Tile value,
                 std::span<const Count> checked_axes, ir::AccessAttr access);

Window make_descriptor(Emitter& emitter, const Tile& base, const Coordinates& sizes,
                       const Coordinates& strides, const ir::Shape& block, Padding padding,
                       bool is_from_host = false);
Tile descriptor_load(Emitter& emitter, const Window& window, const Coordinates& offsets);
void descriptor_store(Emitter& emitter, const Window& window, const Coordinates& offsets,
                      const Tile& value);
void descriptor_update(Emitter& emitter, const Window& window, ir::AtomicAttr::Update update,
                       const Coordinates& offsets, const Tile& value);
/// These move the rows that `rows` lists, from `column` on.
Tile descriptor_gather(Emitter& emitter, const Window& window, const Tile& rows,
                       const Operand& column);
void descriptor_scatter(Emitter& emitter, const Window& window, const Tile& rows,
                        const Operand& column, const Tile& value);

}  // namespace kp::frontend
