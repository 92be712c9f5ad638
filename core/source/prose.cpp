#include "source/prose.h"

#include "syntax/lexer.h"

namespace kp::source {
namespace {

using T = syntax::TokenKind;

bool is_word(T kind) { return kind == T::Name || kind == T::Number; }

bool is_assignment(T kind) {
  return kind == T::Equal || syntax::in_range(kind, T::PlusEqual, T::CaretEqual);
}

bool starts_statement(T kind) {
  return syntax::is_statement_keyword(kind) || kind == T::From || kind == T::If || kind == T::For ||
         kind == T::At;
}

}  // namespace

Shape shape_of(std::string_view line) {
  line = unindented(line);
  if (line.starts_with(R"(""")") || line.starts_with("'''")) return Shape::Statement;
  if (line.empty()) return Shape::Prose;
  const SourceFile file("", std::string(line));
  const std::vector<syntax::Token> tokens = syntax::tokenize(file).items;
  if (tokens[0].kind != T::Name && !starts_statement(tokens[0].kind)) return Shape::Prose;
  Shape shape = tokens[0].kind == T::Name ? Shape::Prose : Shape::Statement;
  int depth = 0;
  for (size_t i = 1; tokens[i].kind != T::Newline && tokens[i].kind != T::End; ++i) {
    const syntax::Token& token = tokens[i];
    if (is_word(token.kind) && is_word(tokens[i - 1].kind)) return Shape::Prose;
    const bool is_call =
        line.substr(token.begin).starts_with('(') && token.begin == tokens[i - 1].end;
    if (shape == Shape::Prose && is_call) shape = Shape::Call;
    // So is a bracket that closes on a later line.
    if (token.kind == T::Error) break;
    if (depth == 0 && is_assignment(token.kind)) shape = Shape::Statement;
    depth += syntax::is_opener(token.kind) - syntax::is_closer(token.kind);
  }
  if (tokens[0].kind != T::Name) return shape;
  if (line.starts_with("print(")) return Shape::Statement;
  return line.ends_with(':') ? Shape::Prose : shape;
}

bool starts_as_code(const Sheet& sheet, LineRange lines) {
  for (size_t line = lines.first; line < lines.end; ++line) {
    if (is_blank_or_comment(sheet[line])) continue;
    return has_prompt(sheet[line]) || is_command(sheet[line]) ||
           shape_of(sheet[line]) != Shape::Prose;
  }
  return false;
}

void ignore_with_care(Sheet& sheet, LineRange lines, std::string_view reason, Shape suspect) {
  bool has_warned = false;
  for (size_t line = lines.first; line < lines.end; ++line) {
    if (!has_warned && (has_prompt(sheet[line]) || shape_of(sheet[line]) >= suspect)) {
      has_warned = true;
      sheet.report(Diagnostic::Severity::Warning,
                   error("SyntaxWarning", "this looks like Python, but is not run: {}", reason)
                       .help("if the script needs it, move it in with the rest of the code"),
                   unindented(sheet[line]));
    }
    sheet.ignore_line(line);
  }
}

}  // namespace kp::source
