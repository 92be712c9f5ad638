#pragma once

#include "frontend/rules/windows.h"
#include "python/object.h"

namespace kp::frontend {

/// A block pointer, or a `tl.tensor_descriptor`.
class WindowObject final : public py::Object {
 public:
  static py::Type py_type, descriptor_type;
  static constexpr bool kIsLeaf = true;

  explicit WindowObject(Window window);

  /// Its scalars: the base, the sizes, the strides and the offsets.
  const std::vector<py::Value>& members() const { return members_; }
  Window window() const { return with_members(members_); }
  Window with_members(std::span<const py::Value> members) const;

  py::Value binary(py::BinaryOperator op, const py::Value& other, bool reflected) override;
  std::string repr() override;

 private:
  Window window_;
  std::vector<py::Value> members_;
};

py::Value wrap(Window window);

}  // namespace kp::frontend
