#pragma once

#include "support/console.h"

namespace kp::session {

/// Passes a run's output on, and throws in place of the print or the warning that would take it
/// past the limits of support/limits.h. Errors always pass.
class LimitedConsole final : public Console {
 public:
  explicit LimitedConsole(Console& console) : console_(console) {}

  void write(Stream stream, std::string_view text) override;
  void report(const Diagnostic& diagnostic) override;
  /// For output that goes another way.
  void count(std::string_view text);

 private:
  Console& console_;
  size_t bytes_ = 0;
  size_t lines_ = 0;
};

}  // namespace kp::session
