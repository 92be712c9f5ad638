#pragma once

#include <optional>
#include <string>

#include "support/diagnostic.h"

namespace kp::syntax {

/// A character that web pages and word processors put in place of a plain one.
struct Lookalike {
  bool is_quote() const { return plain == "\"" || plain == "'"; }
  bool is_blank() const { return plain.empty() || plain == " "; }
  /// Such as "an ordinary space".
  std::string plain_name() const;

  const char* name;
  /// Empty for one that is invisible.
  std::string plain;
};

std::optional<Lookalike> find_lookalike(char32_t character);

/// The error for a character that has no place in code. Those that pasting tends to bring along
/// are named, with what to type instead.
[[nodiscard]] Error stray_character(Span span, char32_t character);

}  // namespace kp::syntax
