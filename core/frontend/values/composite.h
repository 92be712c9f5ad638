#pragma once

#include "frontend/values/tile_object.h"
#include "support/function_ref.h"

/// Values with tiles inside: tuples, block pointers, descriptors and aggregates. Branches and loops
/// pass them on as flat lists of tiles.
namespace kp::frontend {

/// An instance of a class under `@aggregate`.
bool is_aggregate(const py::Value& value);
/// A tuple, or an instance of a named tuple's class.
py::Value tuple_of_class(py::Type& type, std::span<const py::Value> members);

/// Depth first.
Tiles tiles_in(const py::Value& value);
/// The same value with each tile replaced, in the order of `tiles_in`.
py::Value replace_tiles(const py::Value& value, FunctionRef<Tile(const Tile&)> replace);

/// An aggregate's own code lists its members, so two readings may disagree. That is a TypeError.
void require_steady(bool has_same_tiles);

/// Whether they have one structure, with tiles of equal types and equal constants.
bool have_same_type(const py::Value& a, const py::Value& b);
/// For messages: "float32[16]", "(int32, None)".
std::string type_text(const py::Value& value);
/// The same to follow a name: "has type float32[16]", "is the constant 3".
std::string state_text(const py::Value& value);

}  // namespace kp::frontend
