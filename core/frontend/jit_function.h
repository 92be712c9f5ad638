#pragma once

#include <optional>
#include <vector>

#include "ir/type.h"
#include "python/function.h"

namespace kp::frontend {

/// A function under `@triton.jit`. Calling it from a kernel inlines it. The `triton` module derives
/// the class that can also be launched.
class JitFunction : public py::Object {
 public:
  static py::Type py_type;

  /// What a parameter's annotation says.
  struct Parameter {
    py::Name name;
    bool is_constexpr = false;
    /// `tl.const`: a pointer that the kernel may not write through.
    bool is_const = false;
    /// As in `n: tl.int64`.
    std::optional<ir::ElementType> type;
  };

  /// Throws unless `function` was made by `def`.
  explicit JitFunction(const py::Value& function, py::Type& type = py_type);

  /// Its `signature()` binds a launch's arguments, and has the defaults.
  py::Function& function() const { return *function_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }

  /// Gives it the body of another function with the same parameters.
  void redefine(py::Function& function);

  py::Value call(const py::Args& args) override;
  py::Value descriptor_get(const py::Value& instance, py::Type& owner) override;
  std::string repr() override;
  void visit_references(py::Visitor& visit) override { visit(function_); }

 private:
  py::Ref<py::Function> function_;
  std::vector<Parameter> parameters_;
};

}  // namespace kp::frontend
