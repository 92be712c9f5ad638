#pragma once

#include "python/object.h"
#include "tensor/tensor.h"

namespace kp::modules {

/// `torch.Tensor`. Get one from a value with `value.as<TensorObject>()`.
class TensorObject final : public py::Object {
 public:
  static py::Type py_type;

  explicit TensorObject(tensor::Tensor tensor) : Object(py_type), tensor(std::move(tensor)) {}

  /// A view also requires it once its base does.
  bool requires_grad() const {
    return wants_grad || (base && base->wants_grad && !is_untracked_view);
  }

  py::Value binary(py::BinaryOperator op, const py::Value& other, bool reflected) override;
  py::Value inplace(py::BinaryOperator op, const py::Value& other) override;
  py::Value unary(py::UnaryOperator op) override;
  py::Value compare(py::CompareOperator op, const py::Value& other) override;
  py::Value get_item(const py::Value& key) override;
  void set_item(const py::Value& key, const py::Value& value) override;
  bool contains(const py::Value& item) override;
  int64_t len() override;
  py::Value iter() override;
  bool truthy() override;
  int64_t hash() override { return Object::hash(); }
  std::string repr() override;
  std::string format(std::string_view spec) override;
  py::Value to_index() override;
  py::Value to_int() override;
  double to_float() override;
  void visit_references(py::Visitor& visit) override;

  tensor::Tensor tensor;

  // What native code needs to know for autograd, whose graph lives in Python.
  bool wants_grad = false;
  /// A view that was made while gradients were off.
  bool is_untracked_view = false;
  /// For a view, the tensor that is not itself one.
  py::Ref<TensorObject> base;
  py::Value grad = py::None;
};

/// A base for Python classes whose instances count as tensors, but hold none that native code
/// could use: complex tensors.
class ForeignTensor final : public py::Object {
 public:
  static py::Type py_type;

  ForeignTensor() : Object(py_type) {}
};

inline py::Ref<TensorObject> wrap(tensor::Tensor tensor) {
  return py::make<TensorObject>(std::move(tensor));
}

}  // namespace kp::modules
