#pragma once

#include <string>
#include <string_view>

#include "support/diagnostic.h"
#include "syntax/arena.h"
#include "syntax/ast.h"

/// The values of number and string tokens. Each function throws a located "SyntaxError".
namespace kp::syntax {

[[nodiscard]] Error syntax_error(Span span, std::string message);

/// What the prefix and the opening quotes of a string say about it.
struct StringStyle {
  bool is_raw = false;
  bool is_bytes = false;
  bool is_formatted = false;
  uint32_t prefix_size = 0;
  std::string_view quotes;  ///< Empty if no string starts here.
};

StringStyle string_style(std::string_view text);

/// Appends what the text between a string's quotes stands for. `code` is that of the whole file, as
/// masked.h describes it.
void append_string_value(std::string& value, std::string_view code, Span text,
                         const StringStyle& style);

const Expr* make_number(Arena& arena, Span span);

}  // namespace kp::syntax
