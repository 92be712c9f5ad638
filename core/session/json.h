#pragma once

#include <nlohmann/json.hpp>

#include "support/diagnostic.h"

/// What this layer's writers of JSON share.
namespace kp::session {

using Json = nlohmann::json;

/// On one line. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& json);

/// As diagnostic_json.h describes it.
Json json_of(const Diagnostic& diagnostic);

/// The same column as JavaScript counts it.
uint32_t utf16_column(std::string_view line, uint32_t column);
uint32_t count_utf16_units(std::string_view utf8);

}  // namespace kp::session
