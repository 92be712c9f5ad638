#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ir/type.h"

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

/// The elements of an operand or result that travel in one register.
struct Slot {
  ElementType element;
  int lanes;

  int width() const { return bit_width(element.storage()) * lanes; }
};

/// Elements narrower than 32 bits share registers, as far as `pack` goes.
std::vector<Slot> slots_for(std::span<const ElementType> elements, int pack);

}  // namespace kp::ir::ptx
