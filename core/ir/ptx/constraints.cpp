#include "ir/ptx/constraints.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "support/diagnostic.h"

namespace kp::ir::ptx {
namespace {

int width_of(std::string_view letter) {
  if (letter == "b") return 1;
  if (letter == "c" || letter == "h") return 16;
  if (letter == "r" || letter == "f" || letter == "n") return 32;
  if (letter == "l" || letter == "d") return 64;
  throw unsupported(kp::format("the assembly constraint `{}`", letter))
      .help(
          "use `h` for 16 bits, `r` or `f` for 32, and `l` or `d` for 64, with `=` before a "
          "result");
}

void add_constraint(Constraints& constraints, std::string_view entry) {
  if (entry.starts_with('~')) return;
  if (entry.starts_with('=')) {
    if (!constraints.inputs.empty())
      throw error("ValueError",
                  "the constraint `{}` of a result must come before those of the inputs", entry);
    constraints.results.push_back({width_of(entry.substr(entry.starts_with("=&") ? 2 : 1))});
    return;
  }
  size_t result = 0;
  const char* end = entry.data() + entry.size();
  if (entry.empty() || std::from_chars(entry.data(), end, result).ptr != end) {
    constraints.inputs.push_back({width_of(entry)});
    return;
  }
  if (result >= constraints.results.size())
    throw error("ValueError", "the constraint `{}` names no result", entry);
  constraints.inputs.push_back({constraints.results[result].width, result});
}

}  // namespace

Constraints parse_constraints(std::string_view text) {
  Constraints constraints;
  std::string entry;
  for (const char c : text) {
    if (c == ',') {
      add_constraint(constraints, entry);
      entry.clear();
    } else if (c != ' ' && c != '\n') {
      entry += c;
    }
  }
  if (!entry.empty()) add_constraint(constraints, entry);
  return constraints;
}

std::vector<Slot> slots_for(std::span<const ElementType> elements, int pack) {
  std::vector<Slot> slots;
  for (const ElementType element : elements) {
    const int lanes = std::clamp(32 / bit_width(element.storage()), 1, pack);
    slots.insert(slots.end(), pack / lanes, {element, lanes});
  }
  return slots;
}

}  // namespace kp::ir::ptx
