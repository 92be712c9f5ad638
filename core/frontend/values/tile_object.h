#pragma once

#include <optional>

#include "frontend/rules/tile.h"
#include "python/object.h"

namespace kp::frontend {

/// Why a value is known only at run time, which decides the advice where a constant is needed.
enum class Origin : uint8_t { Computed, Parameter, AssignedConstant, ReturnedConstant };

/// `tl.tensor`: a run-time value as a Python object, whose operators emit IR.
class TileObject final : public py::Object {
 public:
  static py::Type py_type;
  static constexpr bool kIsLeaf = true;

  TileObject(const Tile& tile, Origin origin);

  /// With the expression that the user wrote for it in the operation in hand.
  Tile tile();
  /// Forgets the source that it took over from an operand.
  void forget_source() { tile_.source = {}; }
  Origin origin() const { return origin_; }

  py::Value get_attr(py::Name name) override;
  Error missing_attr(py::Name name) override;
  py::Value binary(py::BinaryOperator op, const py::Value& other, bool reflected) override;
  py::Value unary(py::UnaryOperator op) override;
  py::Value compare(py::CompareOperator op, const py::Value& other) override;
  py::Value get_item(const py::Value& key) override;
  py::Value iter() override;
  int64_t len() override;
  bool truthy() override;
  std::string repr() override;
  py::Value to_index() override;
  py::Value to_int() override;
  double to_float() override;

 private:
  static void define(py::Namespace& type);

  Tile tile_;
  Origin origin_;
  uint32_t compilation_;
};

py::Value wrap(const Tile& tile, Origin origin = Origin::Computed);
py::Value wrap_tuple(const Tiles& tiles);

/// Nothing unless it is a tile, a bool, an int or a float.
std::optional<Operand> as_operand(const py::Value& value);

/// Any value for a message, with the user's expression for it: "`x` (float32[16])", "`b` (None)".
std::string describe_value(const py::Value& value);
/// For a value that is no operand, where `user` needs one.
Error not_an_operand(std::string_view user, const py::Value& value);
/// For a run-time value, where `user` needs a constant.
Error not_a_constant(std::string_view user, TileObject& value);

}  // namespace kp::frontend
