#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/source.h"

/// Small tools for reading text a line at a time. Each `take` removes from its first argument.
namespace kp::source {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// Without its ending.
std::string_view take_line(std::string_view& text);
std::vector<std::string_view> split_lines(std::string_view text);

bool take(std::string_view& text, std::string_view prefix);
/// ASCII letters, digits and `_`, and any of `others`.
std::string_view take_word(std::string_view& text, std::string_view others = "");
/// All up to the next blank, and the blanks after it.
std::string_view take_argument(std::string_view& text);

std::string_view unindented(std::string_view line);
std::string_view indentation_of(std::string_view line);
bool is_blank_or_comment(std::string_view line);
std::string lower_case(std::string_view text);
/// `words` are separated by spaces.
bool is_one_of(std::string_view word, std::string_view words);

/// `part` must be a view of the file's own text.
Span span_of(const SourceFile& file, std::string_view part);

/// Follows strings and brackets from line to line. Unlike the lexer it can be given prose, and be
/// kept from lines that turn out not to be Python.
class Scanner {
 public:
  void read(std::string_view line);

  bool is_in_string() const { return !quotes_.empty(); }
  bool is_between_statements() const { return quotes_.empty() && depth_ == 0 && !is_continued_; }
  bool has_opened_block() const { return last_ == ':'; }

 private:
  std::string_view quotes_;
  size_t depth_ = 0;
  bool is_continued_ = false;
  char last_ = 0;
};

}  // namespace kp::source
