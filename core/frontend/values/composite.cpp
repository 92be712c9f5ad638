#include "frontend/values/composite.h"

#include <algorithm>

#include "frontend/values/constexpr.h"
#include "frontend/values/window_object.h"
#include "python/containers.h"
#include "python/operations.h"
#include "support/interrupt.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Value;

constexpr size_t kLongestConstantShown = 60;

/// Nothing for a tile or a constant.
std::optional<std::vector<Value>> members_of(const Value& value) {
  if (auto* tuple = value.as<py::Tuple>()) {
    return std::vector(tuple->items().begin(), tuple->items().end());
  }
  if (const auto* window = value.as<WindowObject>()) return window->members();
  if (!is_aggregate(value)) return std::nullopt;
  return py::to_vector(to_kernel_value(py::call_method(value, "_triton_members"_n)));
}

Value with_members(const Value& value, std::span<const Value> members) {
  if (const auto* window = value.as<WindowObject>()) return wrap(window->with_members(members));
  if (!is_aggregate(value)) return tuple_of_class(py::type_of(value), members);
  return py::call_method(value, "_triton_with_members"_n, {py::Tuple::of(members)});
}

}  // namespace

bool is_aggregate(const Value& value) {
  return value.is_object() && py::type_of(value).lookup("__triton_aggregate__"_n) != nullptr;
}

Value tuple_of_class(py::Type& type, std::span<const Value> members) {
  const bool is_named = type.lookup("_fields"_n) != nullptr;
  return is_named ? py::as_instance_of(type, py::Tuple::of(members)) : py::Tuple::of(members);
}

Tiles tiles_in(const Value& value) {
  Tiles tiles;
  replace_tiles(value, [&](const Tile& tile) { return tiles.emplace_back(tile); });
  return tiles;
}

Value replace_tiles(const Value& value, FunctionRef<Tile(const Tile&)> replace) {
  if (auto* object = value.as<TileObject>()) {
    const Tile old = object->tile();
    const Tile replacement = replace(old);
    return replacement.id == old.id ? value : wrap(replacement);
  }
  std::optional<std::vector<Value>> members = members_of(value);
  if (!members) return value;
  const py::RecursionGuard guard;
  throw_if_interrupted();
  bool has_changed = false;
  for (Value& member : *members) {
    const Value replacement = replace_tiles(member, replace);
    has_changed = has_changed || !replacement.is(member);
    member = replacement;
  }
  return has_changed ? with_members(value, *members) : value;
}

void require_steady(bool has_same_tiles) {
  if (has_same_tiles) return;
  throw error("TypeError", "an aggregate gained or lost tiles while a branch or a loop carried it")
      .help("make a new aggregate instead of changing one");
}

bool have_same_type(const Value& a, const Value& b) {
  if (a.is(b)) return true;
  if (&py::type_of(a) != &py::type_of(b)) return false;
  if (auto* object = a.as<TileObject>()) {
    const Tile left = object->tile();
    const Tile right = b.as<TileObject>()->tile();
    return left.type == right.type && left.is_read_only == right.is_read_only;
  }
  if (auto* window = a.as<WindowObject>()) return window->repr() == b.as<WindowObject>()->repr();
  const auto left = members_of(a);
  if (!left) return py::equals(a, b);
  const auto right = members_of(b);
  const py::RecursionGuard guard;
  return right && std::ranges::equal(*left, *right, have_same_type);
}

std::string state_text(const Value& value) {
  return (tiles_in(value).empty() ? "is the constant " : "has type ") + type_text(value);
}

std::string type_text(const Value& value) {
  if (auto* object = value.as<TileObject>()) {
    return (object->tile().is_read_only ? "const " : "") + to_string(object->tile().type);
  }
  const auto members = members_of(value);
  if (!members || value.as<WindowObject>() != nullptr) {
    std::string text = py::repr(value);
    return text.size() <= kLongestConstantShown ? text : kp::format("a {}", py::type_name(value));
  }
  const py::RecursionGuard guard;
  std::vector<std::string> texts;
  for (const Value& member : *members) texts.push_back(type_text(member));
  const bool is_plain = &py::type_of(value) == &py::Tuple::py_type;
  return kp::format("{}({}{})", is_plain ? "" : py::type_name(value), kp::join(texts),
                    is_plain && texts.size() == 1 ? "," : "");
}

}  // namespace kp::frontend
