#include "session/limited_console.h"

#include <algorithm>

#include "support/limits.h"

namespace kp::session {

void LimitedConsole::write(Stream stream, std::string_view text) {
  count(text);
  console_.write(stream, text);
}

void LimitedConsole::report(const Diagnostic& diagnostic) {
  if (diagnostic.severity != Diagnostic::Severity::Error) count(render(diagnostic));
  console_.report(diagnostic);
}

void LimitedConsole::count(std::string_view text) {
  const size_t bytes = bytes_ + text.size();
  const size_t lines = lines_ + std::ranges::count(text, '\n');
  if (bytes > kMostOutputBytes || lines > kMostOutputLines) {
    throw error("RuntimeError", "too much output: a run prints at most {} MiB and {} lines",
                kMostOutputBytes >> 20, kMostOutputLines)
        .help("check that the loop ends; in a kernel, print under `if tl.program_id(0) == 0:`");
  }
  bytes_ = bytes;
  lines_ = lines;
}

}  // namespace kp::session
