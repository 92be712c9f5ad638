#pragma once

#include <optional>

#include "analysis/document.h"

namespace kp::analysis {

/// What surrounds a place in the text. It is read from the characters, as a line that is being
/// typed rarely parses.
struct Cursor {
  /// A call whose brackets are open at the cursor.
  struct OpenCall {
    /// Its dotted name. The first is empty if an expression comes before the dot, as in `f().g(`.
    std::vector<std::string_view> callee;
    /// Whether a subscript follows that name, as in `kernel[grid](`.
    bool is_launch = false;
    size_t argument_index = 0;
    /// Of the argument at the cursor; empty if it has none.
    std::string_view keyword;
    std::vector<std::string_view> earlier_keywords;
    /// Whether the word at the cursor is the first thing in its argument.
    bool starts_argument = false;
  };

  Cursor(const Document& document, uint32_t offset);

  /// Whether the word is followed by a single `=` in a call.
  bool is_on_keyword() const;

  /// In a string, a comment or a number, where the rest says nothing.
  bool is_in_literal = false;
  /// It may be empty, and may go on past the cursor.
  Span word;
  /// The dotted name that ends with the word, in the form of `OpenCall::callee`.
  std::vector<std::string_view> names;
  /// From the start of the statement up to the word.
  std::string_view lead;
  /// The innermost.
  std::optional<OpenCall> call;
};

}  // namespace kp::analysis
