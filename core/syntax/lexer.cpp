#include "syntax/lexer.h"

#include <algorithm>
#include <optional>

#include "syntax/literals.h"
#include "syntax/masked.h"
#include "syntax/stray_character.h"
#include "syntax/unicode.h"

namespace kp::syntax {
namespace {

using T = TokenKind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_byte(char c) { return c == '_' || unicode::digit_value(c) < 36; }
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == kMasked; }
bool is_line_break(char c) { return c == '\n' || c == '\r'; }

/// Indentation is consistent only if it compares alike with both widths of a tab.
struct Indentation {
  bool has_tabs() const { return wide != narrow; }

  uint32_t wide = 0;
  uint32_t narrow = 0;
};

/// A line break at which a statement probably ended, should a bracket turn out never to close.
struct LikelyEnd {
  size_t token_count;
  uint32_t offset;
};

struct OpenBracket {
  size_t token;
  std::optional<LikelyEnd> likely_end;
};

class Lexer {
 public:
  Lexer(const SourceFile& file, std::string_view code) : file_(file), text_(code) {}

  Tokens run() && {
    tokens_.reserve(text_.size() / 4);
    if (text_.starts_with("\xEF\xBB\xBF")) at_ = 3;
    while (faults_.size() < kMostFaults) {
      const Indentation indentation = skip_to_code();
      if (at_end()) break;
      logical_line(indentation);
    }
    for (; levels_.size() > 1; levels_.pop_back()) emit(T::Dedent, at_);
    emit(T::End, at_);
    return {std::move(tokens_), std::move(faults_)};
  }

 private:
  bool at_end() const { return at_ >= text_.size(); }
  bool at_line_end() const { return at_end() || is_line_break(peek()); }
  char peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  std::string_view rest() const { return text_.substr(at_); }
  Span span_from(uint32_t begin) const { return {&file_, begin, at_}; }
  Span span_of(const Token& token) const { return {&file_, token.begin, token.end}; }
  void emit(T kind, uint32_t begin) { tokens_.push_back({kind, begin, at_}); }

  Token error_token(Error fault) {
    const Span span = fault.diagnostic().path[0].span;
    faults_.push_back(std::move(fault.diagnostic()));
    line_is_faulty_ = true;
    return {T::Error, span.begin, span.end, static_cast<uint32_t>(faults_.size() - 1)};
  }

  /// The parser reports one fault in a line, so later ones are dropped.
  void report(Error fault) {
    if (!line_is_faulty_) tokens_.push_back(error_token(std::move(fault)));
  }

  // Lines and indentation.

  void skip_line() {
    while (!at_line_end()) ++at_;
  }

  void skip_line_break() { at_ += rest().starts_with("\r\n") ? 2 : !at_end(); }

  /// From the start of a line, passes blank lines and comments.
  Indentation skip_to_code() {
    while (true) {
      Indentation indentation;
      for (; is_blank(peek()); ++at_) {
        if (peek() == kMasked) continue;
        const uint32_t step = peek() == '\t' ? 8 - indentation.wide % 8 : 1;
        indentation = {indentation.wide + step, indentation.narrow + 1};
        if (peek() == '\f') indentation = {};
      }
      if (peek() == '#') skip_line();
      if (at_end() || !at_line_end()) return indentation;
      skip_line_break();
    }
  }

  void skip_blanks() {
    while (true) {
      while (is_blank(peek())) ++at_;
      if (peek() == '#') skip_line();
      if (peek() != '\\' || !is_line_break(peek(1))) return;
      ++at_;
      skip_line_break();
    }
  }

  void indent_to(Indentation indentation) {
    const Span span = span_from(at_ - indentation.narrow);
    const Indentation above = levels_.back();
    bool is_consistent = indentation.narrow > above.narrow;
    if (indentation.wide > levels_.back().wide) {
      levels_.push_back(indentation);
      emit(T::Indent, span.begin);
    } else {
      // A line between two levels stays in the inner one, so that the lines after it still fit.
      while (levels_.size() > 1 && indentation.wide <= levels_.end()[-2].wide) {
        levels_.pop_back();
        emit(T::Dedent, at_);
      }
      const bool is_between = indentation.wide != levels_.back().wide;
      if (is_between && indentation.has_tabs() == above.has_tabs()) {
        return report(
            Error("IndentationError", "unindent does not match any outer indentation level")
                .help(kp::format("this line is indented by {}; the blocks around it by {} and {}",
                                 indentation.wide, levels_.end()[-2].wide, levels_.back().wide))
                .at(span));
      }
      is_consistent = !is_between && indentation.narrow == levels_.back().narrow;
    }
    if (!is_consistent) {
      report(Error("TabError", "inconsistent use of tabs and spaces in indentation")
                 .note(indentation.has_tabs()
                           ? "this line is indented with a tab (U+0009)"
                           : "this line has spaces, and one above a tab (U+0009)")
                 .help("indent every line with spaces alone")
                 .at(span));
    }
  }

  /// Whether the indentation goes on with what only looks like a blank, and so means nothing.
  bool at_false_blank() const {
    if (!(peek() & 0x80)) return false;
    size_t end = at_;
    const std::optional<Lookalike> lookalike = find_lookalike(unicode::decode(text_, end));
    return lookalike && lookalike->is_blank();
  }

  void logical_line(Indentation indentation) {
    line_is_faulty_ = false;
    if (!at_false_blank()) indent_to(indentation);
    while (true) {
      skip_blanks();
      if (!at_line_end()) {
        token_or_fault();
      } else if (brackets_.empty() || !continue_in_brackets()) {
        break;
      }
    }
    emit(T::Newline, at_);
    skip_line_break();
  }

  // Brackets.

  /// Moves to the next line, unless that shows that a bracket was left open.
  bool continue_in_brackets() {
    const LikelyEnd here{tokens_.size(), at_};
    skip_line_break();
    const Indentation indentation = skip_to_code();
    const bool is_outdented = indentation.wide <= levels_.back().wide &&
                              std::string_view(")]}").find(peek()) == std::string_view::npos;
    if (is_outdented && !brackets_.back().likely_end) brackets_.back().likely_end = here;
    if (!at_end() && !at_statement_keyword()) return true;
    abandon_brackets(here);
    return false;
  }

  bool at_statement_keyword() const {
    size_t size = 0;
    while (is_word_byte(peek(size))) ++size;
    return size > 0 && !(peek(size) & 0x80) &&
           is_statement_keyword(classify_word(rest().substr(0, size)));
  }

  void abandon_brackets(LikelyEnd end) {
    auto culprit = std::find_if(brackets_.begin(), brackets_.end(),
                                [](const OpenBracket& open) { return open.likely_end; });
    if (culprit == brackets_.end()) --culprit;
    end = culprit->likely_end.value_or(end);
    tokens_.resize(end.token_count);
    at_ = end.offset;

    Token& opener = tokens_[culprit->token];
    const auto is_error = [](const Token& token) { return token.kind == T::Error; };
    if (std::none_of(&opener, tokens_.data() + tokens_.size(), is_error)) {
      opener = error_token(
          syntax_error(span_of(opener), kp::format("'{}' was never closed", spelling(opener.kind)))
              .help(kp::format("add the matching `{}`", spelling(closer_of(opener.kind)))));
    }
    brackets_.clear();
  }

  void open_bracket() {
    if (brackets_.size() == kMaxNesting) {
      throw syntax_error(span_of(tokens_.back()), "too many nested brackets")
          .help(kp::format("the limit is {}; give the inner parts names", kMaxNesting));
    }
    brackets_.push_back({tokens_.size() - 1});
  }

  void close_bracket() {
    const Token closer = tokens_.back();
    if (brackets_.empty()) {
      tokens_.pop_back();
      return report(
          syntax_error(span_of(closer), kp::format("unmatched '{}'", spelling(closer.kind)))
              .help("delete it, or add the bracket that it should close"));
    }
    const Token opener = tokens_[brackets_.back().token];
    brackets_.pop_back();
    if (closer.kind == closer_of(opener.kind)) return;
    tokens_.pop_back();
    const LineColumn place = file_.position(opener.begin);
    report(syntax_error(span_of(closer),
                        kp::format("closing bracket '{}' does not match opening bracket '{}'",
                                   spelling(closer.kind), spelling(opener.kind)))
               .help(kp::format("the `{}` at line {}, column {} needs a `{}` first",
                                spelling(opener.kind), place.line, place.column,
                                spelling(closer_of(opener.kind)))));
  }

  // Tokens. After a fault that is thrown, the rest of the line cannot be told apart.

  void token_or_fault() {
    const size_t token_count = tokens_.size();
    const size_t depth = brackets_.size();
    const bool was_faulty = line_is_faulty_;
    try {
      token();
    } catch (Error& fault) {
      tokens_.resize(token_count);
      brackets_.resize(std::min(depth, brackets_.size()));
      line_is_faulty_ = was_faulty;
      report(std::move(fault));
      skip_line();
      // The faults inside an open bracket make one report, and are met again after it.
      if (++thrown_count_ > kMostFaults * kMostFaults) at_ = static_cast<uint32_t>(text_.size());
    }
  }

  void token() {
    const char first = peek();
    if (is_digit(first) || (first == '.' && is_digit(peek(1)))) return number();
    if (is_word_byte(first) || first == '"' || first == '\'') {
      const StringStyle style = string_style(rest());
      return style.quotes.empty() ? word() : string(style);
    }
    const uint32_t begin = at_;
    if (const T kind = match_operator(rest()); kind != T::Error) {
      at_ += spelling(kind).size();
      emit(kind, begin);
      if (is_opener(kind)) open_bracket();
      if (is_closer(kind)) close_bracket();
      return;
    }
    if (first == kMaskedStatement) return emit(T::Pass, at_++);
    const char32_t character = take_character();
    if (unicode::is_name_start(character)) {
      at_ = begin;
      word();
    } else if (character == '\\') {
      report(
          syntax_error(span_from(begin), "unexpected character after line continuation character")
              .help("nothing may follow the backslash on its line, not even a space"));
    } else {
      report(stray_character(span_from(begin), character));
    }
  }

  char32_t take_character() {
    size_t offset = at_;
    const char32_t character = unicode::decode(text_, offset);
    at_ = static_cast<uint32_t>(offset);
    return character;
  }

  void word() {
    const uint32_t begin = at_;
    while (true) {
      while (is_word_byte(peek())) ++at_;
      if (!(peek() & 0x80)) break;
      const uint32_t end = at_;
      const char32_t character = take_character();
      if (!unicode::is_name_part(character) || !unicode::is_printable(character)) {
        at_ = end;
        break;
      }
    }
    emit(classify_word(span_from(begin).text()), begin);
  }

  /// Takes any letters that follow too, which makes `2x` one faulty number.
  void number() {
    const uint32_t begin = at_;
    const auto skip_digits = [&] {
      while (is_digit(peek()) || peek() == '_') ++at_;
    };
    skip_digits();
    if (peek() == '.') ++at_;
    skip_digits();
    const int sign = peek(1) == '+' || peek(1) == '-';
    if ((peek() | 0x20) == 'e' && is_digit(peek(1 + sign))) at_ += 1 + sign;
    skip_digits();
    const uint32_t digits_end = at_;
    while (is_word_byte(peek())) ++at_;
    if (at_ > digits_end && classify_word(span_from(digits_end).text()) != T::Name)
      at_ = digits_end;
    emit(T::Number, begin);
  }

  // Strings.

  void string(const StringStyle& style) {
    const uint32_t begin = at_;
    at_ += style.prefix_size + style.quotes.size();
    const Span opening = span_from(begin);
    if (style.is_formatted) return formatted_string(style, opening);
    while (!at_closing_quotes(style, opening)) skip_string_character();
    at_ += style.quotes.size();
    emit(T::String, begin);
  }

  bool at_closing_quotes(const StringStyle& style, Span opening) const {
    const bool is_triple = style.quotes.size() == 3;
    if (is_triple ? at_end() : at_line_end()) {
      throw_if_closed_by_lookalike(style, opening);
      throw syntax_error(opening, is_triple ? "unterminated triple-quoted string literal"
                                            : "unterminated string literal")
          .help(kp::format("close it with {}", style.quotes));
    }
    return peek() == style.quotes[0] && rest().starts_with(style.quotes);
  }

  void throw_if_closed_by_lookalike(const StringStyle& style, Span opening) const {
    if (style.quotes.size() == 3) return;
    for (size_t end = opening.end; end < at_;) {
      const auto begin = static_cast<uint32_t>(end);
      const char32_t character = unicode::decode(text_, end);
      const std::optional<Lookalike> lookalike = find_lookalike(character);
      const bool is_apostrophe = end < at_ && is_word_byte(text_[end]);
      if (!lookalike || lookalike->plain != style.quotes || is_apostrophe) continue;
      throw stray_character({&file_, begin, static_cast<uint32_t>(end)}, character)
          .note("the string that it seems to close is unterminated");
    }
  }

  void skip_string_character() {
    if (text_[at_++] != '\\' || at_end()) return;
    at_ += rest().starts_with("\r\n") ? 2 : 1;
  }

  void formatted_string(const StringStyle& style, Span opening) {
    emit(T::FStringStart, opening.begin);
    formatted_text(style, opening, /*is_spec=*/false);
    const uint32_t begin = at_;
    if (peek() == '}') {
      ++at_;
      throw syntax_error(span_from(begin), "f-string: single '}' is not allowed")
          .help("write `}}` for a brace itself");
    }
    at_ += style.quotes.size();
    emit(T::FStringEnd, begin);
  }

  /// Reads text and fields up to the closing quotes or a single `}`.
  void formatted_text(const StringStyle& style, Span opening, bool is_spec) {
    while (true) {
      const uint32_t begin = at_;
      while (!at_closing_quotes(style, opening)) {
        if (peek() == '{' || peek() == '}') {
          if (is_spec || peek(1) != peek()) break;
          at_ += 2;
        } else if (peek() == '\\' && (peek(1) == '{' || peek(1) == '}')) {
          ++at_;
        } else {
          skip_string_character();
        }
      }
      if (at_ > begin) emit(T::FStringText, begin);
      if (peek() != '{') return;
      field(style, opening);
    }
  }

  void field(const StringStyle& style, Span opening) {
    emit(T::LeftBrace, at_++);
    open_bracket();
    const Span brace = span_from(at_ - 1);
    try {
      field_expression();
    } catch (Error&) {
      // The string's own closing quote was most likely taken to open another string.
      if (!at_line_end()) throw;
    }
    if (peek() == ':') {
      emit(T::Colon, at_++);
      formatted_text(style, opening, /*is_spec=*/true);
    }
    if (peek() != '}') {
      throw syntax_error(brace, "f-string: expecting '}'")
          .help("close the field with `}`, or write `{{` for a brace itself");
    }
    emit(T::RightBrace, at_++);
    brackets_.pop_back();
  }

  void field_expression() {
    const size_t depth = brackets_.size();
    while (true) {
      skip_blanks();
      if (at_end()) return;
      if (at_line_end()) {
        skip_line_break();
      } else if (brackets_.size() == depth &&
                 std::string_view(":})]").find(peek()) != std::string_view::npos) {
        return;
      } else {
        token();
      }
    }
  }

  const SourceFile& file_;
  std::string_view text_;
  uint32_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Diagnostic> faults_;
  std::vector<Indentation> levels_{{}};
  std::vector<OpenBracket> brackets_;
  bool line_is_faulty_ = false;
  size_t thrown_count_ = 0;
};

}  // namespace

Tokens tokenize(const SourceFile& file, std::string_view code) { return Lexer(file, code).run(); }

}  // namespace kp::syntax
