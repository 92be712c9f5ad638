#include "source/sheet.h"

#include <algorithm>

#include "syntax/lexer.h"
#include "syntax/masked.h"

namespace kp::source {

Sheet::Sheet(const SourceFile& file, Layout& layout)
    : file_(file), layout_(layout), lines_(split_lines(layout.code)) {}

Span Sheet::span_of(std::string_view part) const {
  return source::span_of(file_,
                         file_.text().substr(part.data() - layout_.code.data(), part.size()));
}

Span Sheet::span_of(LineRange lines) const {
  const uint32_t end = span_of(lines_[lines.end - 1]).end;
  // The first line's own start may be masked, so the range begins after the line before it.
  return {&file_, lines.first == 0 ? 0 : span_of(lines_[lines.first - 1]).end, end};
}

void Sheet::mask(std::string_view part) {
  std::fill_n(&layout_.code[span_of(part).begin], part.size(), syntax::kMasked);
}

void Sheet::trim(size_t line, size_t size) {
  mask(lines_[line].substr(0, size));
  lines_[line].remove_prefix(size);
}

void Sheet::ignore(std::string_view part) {
  if (!unindented(part).empty()) layout_.ignored.push_back(span_of(part));
  mask(part);
}

void Sheet::ignore_start(size_t line, size_t size) {
  ignore(lines_[line].substr(0, size));
  lines_[line].remove_prefix(size);
}

void Sheet::leave_pass(size_t line) {
  const std::string_view statement = unindented(lines_[line]);
  ignore(statement);
  layout_.code[span_of(statement).begin] = syntax::kMaskedStatement;
}

void Sheet::report(Diagnostic::Severity severity, Error problem, std::string_view part,
                   std::vector<Fix> fixes) {
  const size_t others =
      severity == Diagnostic::Severity::Error ? errors_++ : layout_.problems.size();
  if (others >= syntax::kMostFaults) return;
  problem.diagnostic().severity = severity;
  problem.diagnostic().path = {{span_of(part)}};
  layout_.problems.push_back({std::move(problem.diagnostic()), std::move(fixes)});
}

}  // namespace kp::source
