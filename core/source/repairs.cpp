#include "source/repairs.h"

#include <algorithm>

#include "source/lines.h"
#include "source/lookalikes.h"
#include "syntax/masked.h"
#include "syntax/stray_character.h"
#include "syntax/unicode.h"

namespace kp::source {
namespace {

/// Python takes a tab for 8 columns, and most editors show it as 4.
constexpr size_t kTabWidths[] = {4, 8};

/// One edit for each line, which an editor takes faster than many. They must be in order.
std::vector<Edit> merged(const std::vector<Edit>& edits) {
  std::vector<Edit> lines;
  for (const Edit& edit : edits) {
    const std::string_view between =
        lines.empty() ? "\n" : Span{edit.span.file, lines.back().span.end, edit.span.begin}.text();
    if (between.find('\n') != std::string_view::npos) {
      lines.push_back(edit);
    } else {
      lines.back().text.append(between).append(edit.text);
      lines.back().span.end = edit.span.end;
    }
  }
  return lines;
}

std::optional<syntax::Lookalike> lookalike_at(Span span) {
  if (span.begin == span.end) return std::nullopt;
  size_t size = 0;
  const char32_t character = unicode::decode(span.text(), size);
  return size == span.text().size() ? syntax::find_lookalike(character) : std::nullopt;
}

void repair_characters(const SourceFile& file, const Layout& layout, std::span<Problem> problems,
                       std::vector<Fix>& file_fixes) {
  if (std::ranges::none_of(
          problems, [](const Problem& one) { return lookalike_at(one.span()).has_value(); })) {
    return;
  }
  std::vector<std::vector<Edit>> places = find_lookalikes(file, layout.code);
  std::vector<Problem*> repaired;
  for (Problem& problem : problems) {
    const std::optional<syntax::Lookalike> lookalike = lookalike_at(problem.span());
    if (!lookalike) continue;
    auto place = std::ranges::find_if(places, [&](const std::vector<Edit>& edits) {
      return edits.front().span.begin <= problem.span().begin &&
             problem.span().end <= edits.back().span.end;
    });
    // Only the lexer looks into the fields of an f-string.
    if (place == places.end()) place = places.insert(place, {{problem.span(), lookalike->plain}});
    const bool is_pair = place->size() > 1 && lookalike_at(place->front().span)->is_quote();
    problem.fixes.push_back({is_pair                    ? "Replace with straight quotes"
                             : lookalike->plain.empty() ? "Delete the invisible character"
                                                        : "Replace with " + lookalike->plain_name(),
                             merged(*place)});
    repaired.push_back(&problem);
  }
  if (places.size() < 2) return;
  std::vector<Edit> all;
  for (const std::vector<Edit>& edits : places) all.insert(all.end(), edits.begin(), edits.end());
  std::ranges::sort(all, {}, [](const Edit& edit) { return edit.span.begin; });
  for (Problem* problem : repaired) problem->file_fixes.push_back(file_fixes.size());
  file_fixes.push_back(
      {kp::format("Fix all {} look-alike characters in the file", all.size()), merged(all)});
}

/// The indentation of each line outside strings that has a tab; none unless some other has a space.
std::vector<Span> tabs_among_spaces(const SourceFile& file, std::string_view code) {
  std::vector<Span> tabbed;
  bool has_spaces = false;
  Scanner scanner;
  for (std::string_view line : split_lines(code)) {
    line.remove_prefix(std::min(line.find_first_not_of(syntax::kMasked), line.size()));
    const std::string_view indentation = line.substr(0, line.find_first_not_of(" \t"));
    if (!scanner.is_in_string() && indentation.find('\t') != std::string_view::npos) {
      tabbed.push_back(
          span_of(file, file.text().substr(line.data() - code.data(), indentation.size())));
    }
    has_spaces |= scanner.is_between_statements() && !is_blank_or_comment(line) &&
                  indentation.find(' ') != std::string_view::npos;
    scanner.read(line);
  }
  return has_spaces ? tabbed : std::vector<Span>();
}

Edit expanded(Span indentation, size_t tab_width) {
  size_t width = 0;
  for (const char blank : indentation.text())
    width += blank == '\t' ? tab_width - width % tab_width : 1;
  return {indentation, std::string(width, ' ')};
}

bool is_about_indentation(const Problem& problem) {
  return problem.diagnostic.kind == "TabError" || problem.diagnostic.kind == "IndentationError";
}

void repair_indentation(const SourceFile& file, const Layout& layout, std::span<Problem> problems,
                        std::vector<Fix>& file_fixes) {
  if (std::ranges::none_of(problems, is_about_indentation)) return;
  const std::vector<Span> tabbed = tabs_among_spaces(file, layout.code);
  if (tabbed.empty()) return;
  for (const size_t width : kTabWidths) {
    for (Problem& problem : problems) {
      if (!is_about_indentation(problem)) continue;
      problem.file_fixes.push_back(file_fixes.size());
      const auto own = std::ranges::find(tabbed, problem.span().end, &Span::end);
      if (own == tabbed.end() || tabbed.size() == 1) continue;
      problem.fixes.push_back({kp::format("Indent this line with spaces, {} to a tab", width),
                               {expanded(*own, width)}});
    }
    Fix& fix =
        file_fixes.emplace_back(kp::format("Indent the file with spaces, {} to a tab", width));
    for (const Span indentation : tabbed) fix.edits.push_back(expanded(indentation, width));
  }
}

}  // namespace

std::vector<Fix> offer_repairs(const SourceFile& file, const Layout& layout,
                               std::span<Problem> problems) {
  std::vector<Fix> file_fixes;
  repair_characters(file, layout, problems, file_fixes);
  repair_indentation(file, layout, problems, file_fixes);
  return file_fixes;
}

}  // namespace kp::source
