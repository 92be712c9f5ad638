#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/diagnostic.h"

namespace kp::source {

/// A file's bytes as UTF-8, by its byte-order mark or else its coding line. Nothing is guessed.
/// What cannot be decoded becomes a lone surrogate, as in Python's "surrogateescape", so that
/// `encoding_fault` can say where it is.
std::string decode(std::string_view bytes);

/// The same for bytes that are meant as UTF-8 whatever they start with.
std::string decode_utf8(std::string_view bytes);

/// The first place where a decoded file is not text.
std::optional<Error> encoding_fault(const SourceFile& file);

/// The text, with a coding line that says what it now is if it named another known encoding.
std::string declared_as_utf8(std::string_view text);

}  // namespace kp::source
