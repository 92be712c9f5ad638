#pragma once

#include <string>

#include "support/diagnostic.h"

namespace kp::session {

inline constexpr int kDiagnosticJsonVersion = 1;

/// One line of JSON:
///
///     {"version": 1, "severity": "error" | "warning" | "note", "kind": "TypeError",
///      "message": "...", "help": "...", "notes": ["..."], "rendered": "as the terminal shows it",
///      "path": [{"file": "a.py", "function": "kernel", "start": POSITION, "end": POSITION}]}
///
/// `path` holds the user's lines, innermost first. A POSITION is `{"line", "column",
/// "utf16Column"}`, all counted from 1; `column` counts code points, and `end` is exclusive.
std::string to_json(const Diagnostic& diagnostic);

}  // namespace kp::session
