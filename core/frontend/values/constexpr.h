#pragma once

#include "python/object.h"

namespace kp::frontend {

/// `tl.constexpr`: marks a value that kernels may use. On the host it acts like that value. Kernels
/// never see the wrapper, since to them every ordinary Python value is a constant.
class Constexpr final : public py::Object {
 public:
  static py::Type py_type;

  explicit Constexpr(const py::Value& value);

  py::Value call(const py::Args& args) override;
  py::Value binary(py::BinaryOperator op, const py::Value& other, bool reflected) override;
  py::Value unary(py::UnaryOperator op) override;
  py::Value compare(py::CompareOperator op, const py::Value& other) override;
  py::Value get_item(const py::Value& key) override;
  py::Value iter() override;
  bool truthy() override;
  int64_t hash() override;
  std::string repr() override;
  py::Value to_index() override;
  void visit_references(py::Visitor& visit) override { visit(value); }

  py::Value value;
};

/// A host value as kernels see it: without `tl.constexpr` wrappers, and with tuples for lists.
py::Value to_kernel_value(const py::Value& value);

}  // namespace kp::frontend
