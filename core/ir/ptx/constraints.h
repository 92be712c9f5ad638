#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace kp::ir::ptx {

/// What one entry of a constraint string, such as "=r", says of its register.
struct Constraint {
  int width;
  /// For an input that starts out in the register of a result.
  std::optional<size_t> tied_result;
};

struct Constraints {
  std::vector<Constraint> results;
  std::vector<Constraint> inputs;
};

Constraints parse_constraints(std::string_view text);

}  // namespace kp::ir::ptx
