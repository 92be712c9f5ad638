#pragma once

#include <string_view>

#include "syntax/parser.h"

namespace kp::syntax {

/// Bytes that UTF-8 never holds. The first counts for nothing, in indentation and strings too, and
/// the second is a `pass`.
inline constexpr char kMasked = '\xFE';
inline constexpr char kMaskedStatement = '\xFD';

/// As `parse_module`. `code` is the file's text, byte for byte, with what is not Python masked.
Module parse_masked(const SourceFile& file, std::string_view code);

}  // namespace kp::syntax
