#pragma once

#include "python/native.h"

namespace kp::frontend {

/// A function that kernels may call though it is no jit function: it runs while they compile. It
/// gets its arguments without `tl.constexpr` wrappers.
class Builtin final : public py::Object {
 public:
  static py::Type py_type;

  enum class Use : uint8_t { InKernels, Anywhere };

  Builtin(py::Value function, Use use)
      : Object(py_type), function_(std::move(function)), use_(use) {}

  py::Value get_attr(py::Name name) override;
  py::Value call(const py::Args& args) override;
  py::Value descriptor_get(const py::Value& instance, py::Type& owner) override;
  std::string repr() override;
  void visit_references(py::Visitor& visit) override { visit(function_); }

 private:
  std::string name();

  py::Value function_;
  Use use_;
};

/// Like `Namespace::def`, for a function that emits IR.
void define_builtin(py::Namespace& owner, std::string_view declaration, py::NativeCode code);

}  // namespace kp::frontend
