#pragma once

#include <vector>

#include "frontend/frontend.h"

namespace kp::runtime {

/// What `@triton.jit` was told about a parameter.
struct ParameterPolicy {
  bool specializes_on_value = true;
  bool specializes_on_alignment = true;
  /// Each parameter is warned about once.
  bool has_warned = false;
};

/// A launch's arguments as the compiler and the device see them.
struct TypedArguments {
  /// One for each parameter of the function.
  std::vector<frontend::Argument> types;
  /// One for each run-time parameter of the kernel.
  std::vector<Bits> bits;

  /// Types the next argument by Triton's rules.
  void add(const frontend::JitFunction::Parameter& parameter, ParameterPolicy& policy,
           const py::Value& value);
};

/// Two lists that are equal need the same compiled kernel.
bool are_equal(std::span<const frontend::Argument> a, std::span<const frontend::Argument> b);
uint64_t hash_of(std::span<const frontend::Argument> arguments);
void visit_references(std::span<frontend::Argument> arguments, py::Visitor& visit);

}  // namespace kp::runtime
