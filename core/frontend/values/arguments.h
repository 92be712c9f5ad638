#pragma once

#include "frontend/rules/windows.h"
#include "frontend/values/tile_object.h"
#include "python/native.h"

/// The parameter types of the functions of `triton.language`.
namespace kp::frontend {

/// That of the compilation in progress.
Emitter& emitter();

/// One integer, or a tuple of them.
using Counts = std::vector<Count>;

/// The `*shape` of a function that takes `f(x, 2, 4)` and `f(x, (2, 4))` alike.
struct SpreadCounts {
  Counts values;
};

/// One dtype, or a tuple of them.
struct ResultTypes {
  std::vector<ir::ElementType> elements;
  bool is_tuple = false;
};

/// One of the strings that an option may be.
class Choice {
 public:
  Choice(const py::Value& value, py::ArgumentSite site) : value_(value), site_(site) {}

  /// Its place among `options`, or nothing for None or "".
  std::optional<size_t> among(std::initializer_list<std::string_view> options) const;
  /// For an option that may be written in capitals.
  Choice in_lower_case() const;
  /// Empty for None or "".
  std::string text_among(std::initializer_list<std::string_view> options) const;

 private:
  py::Value value_;
  py::ArgumentSite site_;
};

}  // namespace kp::frontend

namespace kp::py {

#define KP_CONVERTS(Parameter)                                    \
  template <>                                                     \
  struct Convert<Parameter> {                                     \
    static Parameter from(const Value& value, ArgumentSite site); \
  }

KP_CONVERTS(frontend::Operand);
/// A number becomes a scalar.
KP_CONVERTS(frontend::Tile);
/// One tile, or a tuple of them.
KP_CONVERTS(frontend::Tiles);
KP_CONVERTS(frontend::Coordinates);
KP_CONVERTS(frontend::Count);
KP_CONVERTS(frontend::Counts);
KP_CONVERTS(frontend::SpreadCounts);
KP_CONVERTS(frontend::ResultTypes);
KP_CONVERTS(frontend::Choice);
KP_CONVERTS(ir::Shape);
KP_CONVERTS(ir::ElementType);

#undef KP_CONVERTS

}  // namespace kp::py
