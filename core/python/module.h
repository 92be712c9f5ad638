#pragma once

#include "python/containers.h"

namespace kp::py {

/// Its globals are its `attributes()`. For a missing attribute it tries a function `__getattr__`
/// among them, and, in a library, a submodule of that name.
class Module final : public Object {
 public:
  static Type py_type;

  /// A library is one of Kernelpad's own modules, in which whatever is missing is unsupported.
  Module(std::string name, bool is_library);

  const std::string& name() const { return name_; }
  bool is_library() const { return is_library_; }

  Value get_attr(Name name) override;
  Error missing_attr(Name name) override;
  std::string repr() override;

 private:
  std::string name_;
  bool is_library_;
};

/// The module of that full dotted name, imported along with its parents if need be.
Value import_module(std::string_view name);
/// `from module import name`.
Value import_from(std::string_view module, Name name);

}  // namespace kp::py
