#include "source/indentation.h"

#include <algorithm>

#include "source/lines.h"
#include "syntax/masked.h"

namespace kp::source {
namespace {

/// Python takes a tab for 8 columns, and most editors show it as 4.
constexpr size_t kTabWidths[] = {4, 8};

/// The indentation of a line that does not start in a string.
struct Indent {
  bool has(char blank) const { return span.text().find(blank) != std::string_view::npos; }

  Span span;
  bool starts_statement;
};

std::vector<Indent> indents_of(const SourceFile& file, std::string_view code) {
  std::vector<Indent> indents;
  Scanner scanner;
  for (std::string_view line : split_lines(code)) {
    line.remove_prefix(std::min(line.find_first_not_of(syntax::kMasked), line.size()));
    if (!scanner.is_in_string()) {
      const size_t size = std::min(line.find_first_not_of(" \t"), line.size());
      indents.push_back({span_of(file, file.text().substr(line.data() - code.data(), size)),
                         scanner.is_between_statements() && !is_blank_or_comment(line)});
    }
    scanner.read(line);
  }
  return indents;
}

bool is_about_indentation(const Problem& problem) {
  return problem.diagnostic.kind == "TabError" || problem.diagnostic.kind == "IndentationError";
}

auto own_indent(std::span<const Indent> indents, const Problem& problem) {
  return std::ranges::find(indents, problem.span().end,
                           [](const Indent& one) { return one.span.end; });
}

Edit expanded(Span indentation, size_t tab_width) {
  size_t width = 0;
  for (const char blank : indentation.text()) {
    width += blank == '\t' ? tab_width - width % tab_width : 1;
  }
  return {indentation, std::string(width, ' ')};
}

void expand_tabs(std::span<const Indent> indents, size_t width, std::span<Problem> problems,
                 std::vector<Fix>& file_fixes) {
  Fix all{kp::format("Use {} spaces a tab in the file", width)};
  for (const Indent& indent : indents) {
    if (indent.has('\t')) all.edits.push_back(expanded(indent.span, width));
  }
  for (Problem& problem : problems) {
    if (!is_about_indentation(problem)) continue;
    problem.file_fixes.push_back(file_fixes.size());
    const auto own = own_indent(indents, problem);
    if (own == indents.end() || !own->has('\t') || all.edits.size() == 1) continue;
    problem.fixes.push_back(
        {kp::format("Use {} spaces a tab on this line", width), {expanded(own->span, width)}});
  }
  file_fixes.push_back(std::move(all));
}

/// A selection that starts at a line's first word leaves all the other lines indented.
void line_up(std::span<const Indent> indents, Problem& problem) {
  const auto own = own_indent(indents, problem);
  const auto before = std::find_if(std::make_reverse_iterator(own), indents.rend(),
                                   [](const Indent& one) { return one.starts_statement; });
  if (own == indents.end()) return;
  const std::string margin(before == indents.rend() ? "" : before->span.text());
  Fix fix{"Line up with the statement before"};
  for (auto line = own; line != indents.end(); ++line) {
    if (line->span.text().starts_with(own->span.text())) {
      const auto end = static_cast<uint32_t>(line->span.begin + own->span.text().size());
      fix.edits.push_back({{line->span.file, line->span.begin, end}, margin});
    } else if (line->starts_statement) {
      break;
    }
  }
  problem.fixes.push_back(std::move(fix));
}

}  // namespace

void repair_indentation(const SourceFile& file, const Layout& layout, std::span<Problem> problems,
                        std::vector<Fix>& file_fixes) {
  if (std::ranges::none_of(problems, is_about_indentation)) return;
  const std::vector<Indent> indents = indents_of(file, layout.code);
  const auto is_used = [&](char blank) {
    return std::ranges::any_of(
        indents, [&](const Indent& one) { return one.starts_statement && one.has(blank); });
  };
  if (is_used('\t') && is_used(' ')) {
    for (const size_t width : kTabWidths) expand_tabs(indents, width, problems, file_fixes);
    return;
  }
  for (Problem& problem : problems) {
    if (problem.diagnostic.message == "unexpected indent") line_up(indents, problem);
  }
}

}  // namespace kp::source
