#pragma once

#include <fmt/base.h>

#include <string>
#include <string_view>

namespace kp {

std::string format_packed(fmt::string_view pattern, fmt::format_args arguments);

/// `fmt::format` for numbers and strings, without the compile time of its full header.
template <typename... Args>
std::string format(fmt::format_string<Args...> pattern, Args&&... arguments) {
  return format_packed(pattern.get(), fmt::make_format_args(arguments...));
}

/// The items as `format` prints them, with `separator` between.
template <typename Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::string text;
  std::string_view gap;
  for (const auto& item : items) {
    text += kp::format("{}{}", gap, item);
    gap = separator;
  }
  return text;
}

}  // namespace kp
