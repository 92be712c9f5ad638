#include "source/layout.h"

#include <algorithm>
#include <optional>

#include "source/encoding.h"
#include "source/notebook.h"
#include "source/sheet.h"
#include "support/limits.h"
#include "syntax/masked.h"

namespace kp::source {
namespace {

/// That of the first statement, if all the others have it too.
std::string common_indent(const Sheet& sheet, LineRange lines) {
  std::optional<std::string_view> margin;
  Scanner scanner;
  for (size_t line = lines.first; line < lines.end; scanner.read(sheet[line++])) {
    if (!scanner.is_between_statements() || is_blank_or_comment(sheet[line])) continue;
    if (!margin) margin = indentation_of(sheet[line]);
    if (margin->empty() || !sheet[line].starts_with(*margin)) return "";
  }
  return std::string(margin.value_or(""));
}

/// Each cell of a notebook may have one of its own.
void trim_common_indents(Sheet& sheet) {
  for (size_t first = 0, end = 0; first < sheet.size(); first = end) {
    for (++end; end < sheet.size() && !sheet[end].starts_with(kCodeCellMark);) ++end;
    const std::string margin = common_indent(sheet, {first, end});
    for (size_t line = first; line < end && !margin.empty(); ++line) {
      if (sheet[line].starts_with(margin)) sheet.trim(line, margin.size());
    }
  }
}

}  // namespace

Layout find_layout(const SourceFile& file) {
  Layout layout{.code = std::string(file.text())};
  if (std::optional<Error> fault = encoding_fault(file)) {
    layout.problems.push_back({fault->diagnostic()});
    return layout;
  }
  // The parser refuses it.
  if (file.text().size() > kMostScriptBytes) return layout;
  Sheet sheet(file, layout);
  const std::vector<LineRange> blocks = read_fences(sheet);
  for (const LineRange block : blocks) read_prompts(sheet, block);
  read_commands(sheet, blocks);
  trim_common_indents(sheet);
  // These steps know less of Python than the parser does, so it has the last word.
  if (layout.code != file.text() && syntax::parse_module(file).diagnostics.empty()) {
    return {.code = std::string(file.text())};
  }
  std::ranges::stable_sort(layout.problems, {},
                           [](const Problem& one) { return one.span().begin; });
  return layout;
}

syntax::Module parse_script(const SourceFile& file) {
  if (std::optional<Error> fault = encoding_fault(file))
    return {.diagnostics = {fault->diagnostic()}};
  const Layout layout = find_layout(file);
  syntax::Module module = syntax::parse_masked(file, layout.code);
  for (const Problem& problem : layout.problems) {
    if (problem.diagnostic.severity != Diagnostic::Severity::Error) continue;
    const auto later = std::ranges::find_if(module.diagnostics, [&](const Diagnostic& other) {
      return other.path[0].span.begin >= problem.span().begin;
    });
    module.diagnostics.insert(later, problem.diagnostic);
  }
  return module;
}

}  // namespace kp::source
