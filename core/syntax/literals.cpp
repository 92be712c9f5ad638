#include "syntax/literals.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "syntax/masked.h"
#include "syntax/unicode.h"

namespace kp::syntax {
namespace {

using unicode::digit_value;

class StringDecoder {
 public:
  StringDecoder(std::string& value, std::string_view code, Span span, const StringStyle& style)
      : value_(value),
        span_(span),
        text_(code.substr(span.begin, span.end - span.begin)),
        style_(style) {}

  void run() {
    while (at_ < text_.size()) {
      start_ = at_;
      const char byte = text_[at_];
      if (byte == kMasked) {
        ++at_;
      } else if (byte & 0x80) {
        non_ascii();
      } else if (byte == '\\' && !style_.is_raw && at_ + 1 < text_.size()) {
        escape();
      } else if (byte == '\r') {
        at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
        value_ += '\n';
      } else {
        at_ += style_.is_formatted && (byte == '{' || byte == '}') ? 2 : 1;
        value_ += byte;
      }
    }
  }

 private:
  Span current() const {
    return {span_.file, static_cast<uint32_t>(span_.begin + start_),
            static_cast<uint32_t>(span_.begin + at_)};
  }

  void non_ascii() {
    const char32_t character = unicode::decode(text_, at_);
    if (style_.is_bytes) {
      throw syntax_error(current(), "bytes can only contain ASCII literal characters");
    }
    if (character == unicode::kInvalid) {
      throw syntax_error(current(), "this string is not valid UTF-8")
          .help("save the file as UTF-8");
    }
    unicode::append(value_, character);
  }

  void escape() {
    constexpr std::string_view kLetters = "\\'\"abfnrtv";
    constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
    const char letter = text_[++at_];
    if (digit_value(letter) < 8) return put(digits(8, 3));
    ++at_;
    if (const size_t index = kLetters.find(letter); index != std::string_view::npos) {
      value_ += kMeanings[index];
    } else if (letter == '\r') {
      at_ += text_.substr(at_).starts_with('\n');
    } else if (letter == 'x') {
      hexadecimal(2);
    } else if (!style_.is_bytes && (letter == 'u' || letter == 'U')) {
      hexadecimal(letter == 'u' ? 4 : 8);
    } else if (!style_.is_bytes && letter == 'N') {
      throw unsupported("the escape \\N{name}")
          .help("write the character itself, or its number as \\uXXXX")
          .at(current());
    } else if (letter != '\n') {
      value_ += '\\';
      --at_;
    }
  }

  char32_t digits(int base, size_t most) {
    char32_t code = 0;
    for (; most > 0 && at_ < text_.size() && digit_value(text_[at_]) < base; --most) {
      code = code * base + digit_value(text_[at_++]);
    }
    return code;
  }

  void hexadecimal(size_t count) {
    const size_t first = at_;
    const char32_t code = digits(16, count);
    if (at_ - first < count) {
      throw syntax_error(current(), kp::format("truncated \\{}{} escape", text_[first - 1],
                                               std::string(count, 'X')))
          .help("for a backslash itself, double it or use a raw string, as in r\"...\"");
    }
    if (code > unicode::kMaxCodePoint) throw syntax_error(current(), "illegal Unicode character");
    put(code);
  }

  void put(char32_t code) {
    if (style_.is_bytes) {
      value_ += static_cast<char>(code);
    } else {
      unicode::append(value_, code);
    }
  }

  std::string& value_;
  Span span_;
  std::string_view text_;
  const StringStyle& style_;
  size_t start_ = 0;
  size_t at_ = 0;
};

int base_of(std::string_view number) {
  if (number.size() < 2 || number[0] != '0') return 10;
  const int letter = number[1] | 0x20;
  return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

Error invalid_number(Span span, int base) {
  const char* name = base == 16  ? "hexadecimal"
                     : base == 8 ? "octal"
                     : base == 2 ? "binary"
                                 : "decimal";
  Error fault = syntax_error(span, kp::format("invalid {} literal", name));
  if (base != 10 || digit_value(span.text().back()) < 10) return fault;
  return std::move(fault).help(
      "a number takes no suffix and a name cannot start with a digit; to multiply, write `*`");
}

std::string without_underscores(Span span, int base) {
  const std::string_view text = span.text().substr(base == 10 ? 0 : 2);
  std::string digits;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_') {
      digits += text[i];
    } else if (i + 1 == text.size() || digit_value(text[i + 1]) >= base ||
               (i > 0 && digit_value(text[i - 1]) >= base)) {
      throw invalid_number(span, base);
    }
  }
  return digits;
}

const Expr* make_float(Arena& arena, Span span, std::string digits) {
  auto* node = arena.make<FloatLiteral>();
  node->kind = FloatLiteral::kKind;
  node->span = span;
  node->is_imaginary = (digits.back() | 0x20) == 'j';
  if (node->is_imaginary) digits.pop_back();
  char* end = nullptr;
  node->value = std::strtod(digits.c_str(), &end);
  if (*end != '\0') throw invalid_number(span, 10);
  return node;
}

}  // namespace

Error syntax_error(Span span, std::string message) {
  return Error("SyntaxError", std::move(message)).at(span);
}

StringStyle string_style(std::string_view text) {
  StringStyle style;
  for (const char letter : text.substr(0, 3)) {
    const bool has_type = style.is_bytes || style.is_formatted;
    const int lower = letter | 0x20;
    if (letter == '"' || letter == '\'') {
      const std::string_view three = text.substr(style.prefix_size, 3);
      style.quotes =
          std::count(three.begin(), three.end(), letter) == 3 ? three : three.substr(0, 1);
      break;
    }
    if (style.prefix_size > 0 && (text[0] | 0x20) == 'u') break;
    if (lower == 'r' && !style.is_raw) {
      style.is_raw = true;
    } else if ((lower == 'b' || lower == 'f') && !has_type) {
      (lower == 'b' ? style.is_bytes : style.is_formatted) = true;
    } else if (lower != 'u' || style.prefix_size > 0) {
      break;
    }
    ++style.prefix_size;
  }
  return style;
}

void append_string_value(std::string& value, std::string_view code, Span text,
                         const StringStyle& style) {
  StringDecoder(value, code, text, style).run();
}

const Expr* make_number(Arena& arena, Span span) {
  const int base = base_of(span.text());
  const std::string digits = without_underscores(span, base);
  if (base == 10 && digits.find_first_of(".eEjJ") != std::string::npos) {
    return make_float(arena, span, digits);
  }
  const auto is_digit = [&](char digit) { return digit_value(digit) < base; };
  if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
    throw invalid_number(span, base);
  }
  if (base == 10 && digits[0] == '0' && digits.find_first_not_of('0') != std::string::npos) {
    throw syntax_error(span, "leading zeros in decimal integer literals are not permitted")
        .help("remove the zeros, or use an 0o prefix for an octal integer");
  }
  auto* node = arena.make<IntLiteral>();
  node->kind = IntLiteral::kKind;
  node->span = span;
  node->base = base;
  for (const char digit : digits) {
    if (node->value > (std::numeric_limits<int64_t>::max() - digit_value(digit)) / base) {
      node->big_digits = arena.copy(digits);
      break;
    }
    node->value = node->value * base + digit_value(digit);
  }
  return node;
}

}  // namespace kp::syntax
