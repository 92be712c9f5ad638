#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/console.h"

/// Reading and writing open files, whether or not they block.
namespace kp::native {

int descriptor_of(Console::Stream stream);

/// Whether a short write would go through within `milliseconds`.
bool can_write_within(int descriptor, int milliseconds);

/// Gives 0, or the `errno` of the failure.
int write_all(int descriptor, std::string_view text);

/// To the end, or to `most_bytes`. Nothing if it failed.
std::optional<std::string> read_up_to(int descriptor, size_t most_bytes);

}  // namespace kp::native
