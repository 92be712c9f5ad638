#pragma once

#include <chrono>

#include "runtime/launch_observer.h"
#include "session/session.h"

/// What a page is told while a script runs.
namespace kp::session {

/// `{"type": "chart", "chart": Chart}`, from the same data as Python values.
std::string chart_event(const py::Value& chart);

/// Sends `{"type": "progress", "progress": Progress}` during launches that are long enough to be
/// waited for, and once more as each of those ends.
class ProgressReporter final : public runtime::LaunchObserver {
 public:
  explicit ProgressReporter(Options::EventSink send) : send_(std::move(send)) {}

  void on_progress(std::string_view kernel, int64_t done, int64_t total);
  void on_launch(const runtime::LaunchEvent& launch) override;

 private:
  void send(std::string_view kernel, int64_t done, int64_t total);

  Options::EventSink send_;
  std::optional<std::chrono::steady_clock::time_point> next_report_;
  /// Of the launch in hand, once it has been reported.
  std::optional<int64_t> total_;
};

}  // namespace kp::session
