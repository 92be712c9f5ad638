// The two kinds of format string: `str.format` and `%`.

#include "python/builtins/format_string.h"

#include <algorithm>

#include "python/builtins/format_spec.h"
#include "python/builtins/text.h"
#include "python/library.h"
#include "python/numbers.h"

namespace kp::py {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// Takes the text up to the first of `stops`, or all of it.
std::string_view take_until(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

bool take(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

/// Takes what precedes the `close` that matches an `open` just passed, and that `close`.
std::string_view take_bracketed(std::string_view& text, char open, char close) {
  int depth = 1;
  for (size_t at = 0; at < text.size(); ++at) {
    depth += (text[at] == open) - (text[at] == close);
    if (depth > 0) continue;
    const std::string_view inside = text.substr(0, at);
    text.remove_prefix(at + 1);
    return inside;
  }
  throw error("ValueError", "expected '{}' before end of string", close);
}

class BraceFormatter {
 public:
  BraceFormatter(std::span<const Value> positional, const Value& named)
      : positional_(positional), named_(named) {}

  std::string expand(std::string_view pattern, int depth = 0) {
    std::string result;
    while (true) {
      result += take_until(pattern, "{}");
      check_size(static_cast<int64_t>(result.size()), 1);
      if (pattern.empty()) return result;
      const char brace = pattern[0];
      pattern.remove_prefix(1);
      if (depth == 0 && take(pattern, brace)) {
        result += brace;
      } else if (brace == '}' || pattern.empty()) {
        throw error("ValueError", "Single '{}' encountered in format string", brace);
      } else if (depth == 2) {
        throw error("ValueError", "Max string recursion exceeded");
      } else {
        result += field(take_bracketed(pattern, '{', '}'), depth);
      }
    }
  }

 private:
  /// An integer if the text is all digits.
  static Value key_of(std::string_view text) {
    if (text.empty() || text.find_first_not_of("0123456789") != kNowhere) return text;
    return take_count(text, 0);
  }

  std::string field(std::string_view text, int depth) {
    Value value = argument(take_until(text, ".[!:"));
    while (text.starts_with('.') || text.starts_with('[')) {
      value = take(text, '.')
                  ? get_attr(value, Name(take_until(text, ".[!:")))
                  : get_item(value, key_of(take_bracketed(text = text.substr(1), '\0', ']')));
    }
    if (text.size() >= 2 && take(text, '!')) {
      value = convert_to_text(value, text[0]);
      text.remove_prefix(1);
    }
    if (!text.empty() && !take(text, ':'))
      throw error("ValueError", "expected ':' after a field's name");
    return format_value(value, expand(text, depth + 1));
  }

  Value argument(std::string_view name) {
    const Value key = name.empty() ? Value(automatic_count_++) : key_of(name);
    if (!key.is_small_int()) return get_item(named_, key);
    is_numbered_ |= !name.empty();
    if (is_numbered_ && automatic_count_ > 0) {
      throw error("ValueError",
                  "cannot mix automatic field numbering and manual field specification");
    }
    const auto index = static_cast<size_t>(key.int_value());
    if (index >= positional_.size()) {
      throw error("IndexError", "Replacement index {} out of range for positional args tuple",
                  index);
    }
    return positional_[index];
  }

  std::span<const Value> positional_;
  const Value& named_;
  int automatic_count_ = 0;
  bool is_numbered_ = false;
};

class PercentFormatter {
 public:
  PercentFormatter(std::string_view pattern, const Value& arguments)
      : pattern_(pattern), rest_(pattern), arguments_(arguments), unused_(&arguments, 1) {
    if (Tuple* tuple = arguments.as<Tuple>()) unused_ = tuple->items();
  }

  std::string expand() {
    std::string result(take_until(rest_, "%"));
    while (take(rest_, '%')) {
      result += take(rest_, '%') ? "%" : field();
      result += take_until(rest_, "%");
      check_size(static_cast<int64_t>(result.size()), 1);
    }
    if (!unused_.empty() && !has_mapping()) {
      throw error("TypeError", "not all arguments converted during string formatting");
    }
    return result;
  }

 private:
  bool has_mapping() const {
    return !arguments_.as<Tuple>() && !arguments_.as<Str>() &&
           type_of(arguments_).lookup("__getitem__"_n);
  }

  const Value& next_argument() {
    if (unused_.empty()) throw error("TypeError", "not enough arguments for format string");
    return std::exchange(unused_, unused_.subspan(1))[0];
  }

  int count() {
    if (!take(rest_, '*')) return take_count(rest_, 0);
    const int64_t given = as_int(next_argument());
    if (given < -kLargestCount || given > kLargestCount)
      throw error("OverflowError", "width or precision too big");
    return static_cast<int>(given);
  }

  FormatSpec take_spec() {
    const std::string_view flags = rest_.substr(0, rest_.find_first_not_of("-+ #0"));
    rest_.remove_prefix(flags.size());
    const auto has = [&](char flag) { return flags.find(flag) != kNowhere; };
    FormatSpec spec{.sign = has('+')   ? '+'
                            : has(' ') ? ' '
                                       : '\0',
                    .is_alternate = has('#'),
                    .width = count()};
    if (has('-') || spec.width < 0) spec.align = '<';
    spec.width = std::abs(spec.width);
    spec.pads_with_zeros = has('0') && !spec.align;
    if (take(rest_, '.')) spec.precision = std::max(count(), 0);
    take(rest_, 'l') || take(rest_, 'h') || take(rest_, 'L');
    if (rest_.empty()) throw error("ValueError", "incomplete format");
    spec.type = rest_[0];
    rest_.remove_prefix(1);
    return spec;
  }

  std::string field() {
    Value value;
    if (take(rest_, '(')) {
      if (!has_mapping()) throw error("TypeError", "format requires a mapping");
      value = get_item(arguments_, take_bracketed(rest_, '(', ')'));
      unused_ = {};
    }
    const FormatSpec spec = take_spec();
    return formatted(value ? value : next_argument(), spec);
  }

  std::string formatted(const Value& value, const FormatSpec& spec) const {
    const auto is = [&](std::string_view types) { return types.find(spec.type) != kNowhere; };
    const FormatSpec text_spec{
        .align = spec.align ? spec.align : '>', .width = spec.width, .precision = spec.precision};
    if (is("sra")) return format_text(convert_to_text(value, spec.type), text_spec);
    if (is("eEfFgG")) return format_float(as_double(value), spec);
    if (is("oxX")) return format_integer(to_index(value), spec);
    if (is("diu")) {
      if (Text::of(value) || value.is_none()) {
        throw error("TypeError", "%{} format: a real number is required, not {}", spec.type,
                    type_name(value));
      }
      return format_integer(to_int(value), spec);
    }
    if (is("c")) {
      const Str* text = value.as<Str>();
      return format_text(text && text->length() == 1 ? text->text() : character_text(as_int(value)),
                         {.align = text_spec.align, .width = spec.width});
    }
    const auto code = static_cast<unsigned char>(spec.type);
    throw error("ValueError", "unsupported format character '{}' ({:#x}) at index {}",
                code < 0x80 ? spec.type : '?', code, pattern_.size() - rest_.size() - 1);
  }

  std::string_view pattern_;
  std::string_view rest_;
  const Value& arguments_;
  std::span<const Value> unused_;
};

}  // namespace

std::string format_string(std::string_view pattern, std::span<const Value> positional,
                          const Value& named) {
  return BraceFormatter(positional, named).expand(pattern);
}

std::string percent_format(std::string_view pattern, const Value& arguments) {
  return PercentFormatter(pattern, arguments).expand();
}

}  // namespace kp::py
