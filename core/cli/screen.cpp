#include "cli/screen.h"

#include <nlohmann/json.hpp>

#include "vm/launch.h"

namespace kp::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";
// A line that wrapped could not be erased.
constexpr const char* kStopWrapping = "\x1b[?7l";
constexpr const char* kWrapAgain = "\x1b[?7h";

}  // namespace

Screen::Screen(System& system) : system_(system) {
  std::map<std::string, std::string> variables = system.surroundings().variables;
  can_redraw_ = system.is_terminal() && variables["TERM"] != "dumb";
  has_colour_ = can_redraw_ && variables["NO_COLOR"].empty();
}

void Screen::write(Stream stream, std::string_view text) {
  if (text.empty()) return;
  clear_progress();
  is_within_line_ = !text.ends_with('\n');
  system_.write(stream, text);
}

void Screen::report(const Diagnostic& diagnostic) {
  Diagnostic shown = diagnostic;
  if (shown.kind == vm::kStrayLoadError) {
    shown.help += "; if the values are never used, `--stray-loads warn` reads 0 there and goes on";
  }
  write(Stream::Err, render(shown, has_colour_));
}

void Screen::show_progress(const std::string& event) {
  const nlohmann::json progress = nlohmann::json::parse(event).at("progress");
  const int64_t done = progress.at("done");
  const int64_t total = progress.at("total");
  if (done == total || is_within_line_) {
    clear_progress();
    return;
  }
  std::string kernel = progress.at("kernel");
  std::erase_if(kernel, [](unsigned char byte) { return byte < ' '; });
  const auto percent =
      static_cast<int>(100.0 * static_cast<double>(done) / static_cast<double>(total));
  system_.write(Stream::Err, kp::format("{}{}{}: {}% of {} programs{}", kEraseLine, kStopWrapping,
                                        kernel, percent, total, kWrapAgain));
  shows_progress_ = true;
}

void Screen::clear_progress() {
  if (std::exchange(shows_progress_, false)) system_.write(Stream::Err, kEraseLine);
}

}  // namespace kp::cli
