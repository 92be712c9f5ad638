#pragma once

#include <string>

#include "cli/system.h"

namespace kp::cli {

/// The two streams as a person reads them: on a terminal, with colour and a line of progress.
class Screen final : public Console {
 public:
  explicit Screen(System& system);

  void write(Stream stream, std::string_view text) override;
  void report(const Diagnostic& diagnostic) override;

  bool can_show_progress() const { return can_redraw_; }
  /// Takes a progress event of session/events.h. The line stays until anything is written.
  void show_progress(const std::string& event);
  void clear_progress();

 private:
  System& system_;
  bool can_redraw_;
  bool has_colour_;
  bool shows_progress_ = false;
  /// Progress would overwrite what the script has begun to print there.
  bool is_within_line_ = false;
};

}  // namespace kp::cli
