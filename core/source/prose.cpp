#include "source/prose.h"

#include "syntax/lexer.h"

namespace kp::source {
namespace {

using T = syntax::TokenKind;

bool is_word(T kind) { return kind == T::Name || kind == T::Number; }

/// Python has an operator or a keyword between two values.
bool follows_as_in_a_sentence(T previous, T kind) {
  return is_word(kind) && (is_word(previous) || syntax::is_closer(previous));
}

bool is_sentence(std::string_view line) {
  // `match x:` has two words in a row.
  if (line.ends_with(':')) return false;
  const SourceFile file("", std::string(line));
  const std::vector<syntax::Token> tokens = syntax::tokenize(file).items;
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (follows_as_in_a_sentence(tokens[i - 1].kind, tokens[i].kind)) return true;
  }
  return false;
}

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
  if (tokens[0].kind == T::For && line.find(" in ") == std::string_view::npos) return Shape::Prose;
  int depth = 0;
  for (size_t i = 1; tokens[i].kind != T::Newline && tokens[i].kind != T::End; ++i) {
    const syntax::Token& token = tokens[i];
    const bool is_full_stop = token.kind == T::Dot && token.end == line.size();
    if (is_full_stop || follows_as_in_a_sentence(tokens[i - 1].kind, token.kind))
      return Shape::Prose;
    const bool is_call =
        line.substr(token.begin).starts_with('(') && token.begin == tokens[i - 1].end;
    if (shape == Shape::Prose && is_call) shape = Shape::Call;
    // A bracket that closes on a later line is an error too.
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

bool holds_a_sentence(const Sheet& sheet, LineRange lines) {
  Scanner scanner;
  for (size_t line = lines.first; line < lines.end; ++line) {
    const std::string_view text = sheet[line];
    const bool stands_alone = scanner.is_between_statements() && indentation_of(text).empty();
    if (stands_alone && !has_prompt(text) && !is_command(text) && is_sentence(text)) return true;
    scanner.read(text);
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
