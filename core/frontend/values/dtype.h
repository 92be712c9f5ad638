#pragma once

#include <optional>

#include "ir/type.h"
#include "python/object.h"

namespace kp::frontend {

/// `tl.dtype` and its subclasses `tl.pointer_type` and `tl.block_type`.
class DType final : public py::Object {
 public:
  static py::Type py_type, pointer_type, block_type;
  static constexpr bool kIsLeaf = true;

  /// Numbers and void are made once in a run, so that `is` works on them.
  static py::Ref<DType> of(const ir::Type& type, bool is_const = false);
  static py::Ref<DType> of_void();
  static py::Ref<DType> pointer_to(py::Ref<DType> pointee, bool is_const = false);

  explicit DType(py::Type& type) : Object(type) {}

  bool is_pointer() const { return element && !is_block(); }
  bool is_block() const { return shape.rank() > 0; }
  /// Nothing for void, a block or a pointer to one.
  std::optional<ir::ElementType> element_type() const;

  py::Value compare(py::CompareOperator op, const py::Value& other) override;
  int64_t hash() override;
  std::string repr() override;
  std::string str() override;

  /// Set for a number.
  std::optional<ScalarType> number;
  /// Set for a pointer or a block.
  py::Ref<DType> element;
  ir::Shape shape;
  /// Gluon's layout, for the type of a tile that has one.
  py::Value layout;
  bool is_const = false;
};

/// Takes each of Triton's spellings: "float32", "fp32", "int8", "i8".
std::optional<ScalarType> scalar_type_named(std::string_view name);
py::Value shape_value(const ir::Shape& shape);

}  // namespace kp::frontend
