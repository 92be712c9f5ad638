#pragma once

#include <initializer_list>
#include <string_view>

#include "support/diagnostic.h"
#include "support/function_ref.h"

/// What the targets share. A property that fails ends the process, as a sanitizer's finding does.
namespace kp::fuzz {

/// Each target defines it.
void test_input(std::string_view input);

[[noreturn]] void fail(std::string_view property, std::string_view detail = {});

inline void require(bool holds, std::string_view property) {
  if (!holds) fail(property);
}

/// Whether `action` ran to its end. All that it may throw is an `Error` of one of these kinds that
/// has a message.
bool is_accepted(std::initializer_list<std::string_view> kinds, FunctionRef<void()> action);

/// Takes the text up to the first `separator`, or all of it, off the front of `input`.
std::string_view take_until(char separator, std::string_view& input);

bool is_utf8(std::string_view text);

void require_inside_file(const Span& span);

}  // namespace kp::fuzz
