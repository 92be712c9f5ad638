#include "source/repairs.h"

#include <algorithm>

#include "source/indentation.h"
#include "source/lookalikes.h"
#include "syntax/stray_character.h"
#include "syntax/unicode.h"

namespace kp::source {
namespace {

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
  file_fixes.push_back({kp::format("Fix all {} look-alikes in the file", all.size()), merged(all)});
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
