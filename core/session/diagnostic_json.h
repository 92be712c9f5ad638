#pragma once

#include <string>

#include "support/diagnostic.h"

namespace kp::session {

inline constexpr int kDiagnosticJsonVersion = 1;

/// One line of JSON. docs/checks.md lists its fields.
std::string to_json(const Diagnostic& diagnostic);

}  // namespace kp::session
