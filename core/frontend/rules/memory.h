#pragma once

#include <optional>

#include "frontend/rules/emitter.h"

namespace kp::frontend {

Tile load(Emitter& emitter, Tile pointer, std::optional<Tile> mask, std::optional<Tile> other,
          ir::AccessAttr access);
void store(Emitter& emitter, Tile pointer, Tile value, std::optional<Tile> mask,
           ir::AccessAttr access);

/// Both return the old values.
Tile atomic_update(Emitter& emitter, ir::AtomicAttr atomic, const Tile& pointer, const Tile& value,
                   std::optional<Tile> mask);
Tile atomic_compare_swap(Emitter& emitter, ir::AtomicAttr atomic, const Tile& pointer,
                         const Tile& expected, const Tile& value);

/// Such as "atomic_add".
std::string_view atomic_name(ir::AtomicAttr::Update update);
/// `user` names what wants the pointer, such as "tl.load".
void require_pointer(std::string_view user, const Tile& tile);
/// The type of what lies in memory: int8 for a pointer to int1.
ir::ElementType stored_type(const Tile& pointer);

}  // namespace kp::frontend
