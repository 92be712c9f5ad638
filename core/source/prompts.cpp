// Sessions of Python's and IPython's shells, as in a doctest.

#include <algorithm>

#include "source/prose.h"

namespace kp::source {
namespace {

/// The size of the line's start up to `rest`, and the one space after a prompt; 0 without that.
size_t prompt_before(std::string_view line, std::string_view rest) {
  return rest.empty() || take(rest, " ") ? line.size() - rest.size() : 0;
}

size_t first_prompt_size(std::string_view line) {
  std::string_view rest = unindented(line);
  if (take(rest, ">>>")) return prompt_before(line, rest);
  if (!take(rest, "In [")) return 0;
  take_word(rest, " *");
  return take(rest, "]:") ? prompt_before(line, rest) : 0;
}

size_t later_prompt_size(std::string_view line) {
  std::string_view rest = unindented(line);
  if (!take(rest, "...")) return 0;
  take(rest, ":");
  return prompt_before(line, rest);
}

size_t next_prompt(const Sheet& sheet, size_t line, size_t end) {
  Scanner scanner;
  while (line < end && (scanner.is_in_string() || !has_prompt(sheet[line]))) {
    scanner.read(sheet[line++]);
  }
  return line;
}

/// Reads a statement and what it printed, which ends at a blank line. Gives the line after them.
size_t read_exchange(Sheet& sheet, size_t first, size_t end) {
  sheet.ignore_start(first, first_prompt_size(sheet[first]));
  size_t line = first + 1;
  // A notebook's page has the prompt on a line of its own.
  if (unindented(sheet[first]).empty()) return line;
  Scanner scanner;
  for (scanner.read(sheet[first]); line < end; scanner.read(sheet[line++])) {
    const size_t prompt = later_prompt_size(sheet[line]);
    const bool is_over =
        scanner.is_between_statements() || (!scanner.is_in_string() && has_prompt(sheet[line]));
    if (prompt == 0 && is_over) break;
    sheet.ignore_start(line, prompt);
  }
  const size_t output = line;
  while (line < end && !unindented(sheet[line]).empty() && !has_prompt(sheet[line])) ++line;
  const bool may_print_value = output > first + 1 || sheet[first].starts_with("print(") ||
                               shape_of(sheet[first]) != Shape::Statement;
  ignore_with_care(sheet, {output, line}, "with no prompt, it counts as output",
                   may_print_value ? Shape::Statement : Shape::Call);
  return line;
}

}  // namespace

bool has_prompt(std::string_view line) { return first_prompt_size(line) > 0; }

void read_prompts(Sheet& sheet, LineRange block) {
  // Most texts have none, in a string or out of one, and that is quicker to see.
  size_t line = block.first;
  while (line < block.end && !has_prompt(sheet[line])) ++line;
  if (line == block.end || next_prompt(sheet, block.first, block.end) == block.end) return;
  for (line = block.first; line < block.end;) {
    const LineRange between{line, next_prompt(sheet, line, block.end)};
    if (!starts_as_code(sheet, between)) ignore_with_care(sheet, between, "it has no prompt");
    line = between.end < block.end ? read_exchange(sheet, between.end, block.end) : block.end;
  }
}

}  // namespace kp::source
