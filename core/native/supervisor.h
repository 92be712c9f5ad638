#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "cli/system.h"

namespace kp::native {

/// Cancels the run when its time is up or a watched file changes, from a thread that starts when it
/// is first needed. `cli::System` describes the methods.
class Supervisor {
 public:
  ~Supervisor();

  void set_alarm(const cli::Alarm& alarm);
  void clear_alarm();
  bool watch_file(const std::string& path);
  void wait_for_change();

 private:
  using Clock = std::chrono::steady_clock;
  /// Differs after any save, in place or by renaming. Nothing for what is no regular file.
  using Stamp = std::optional<std::array<uint64_t, 3>>;

  static Stamp stamp_of(const std::string& path);
  void wake();
  void supervise();
  bool has_any_file_changed() const;

  std::mutex mutex_;
  std::condition_variable news_;
  std::thread thread_;
  bool is_ending_ = false;
  std::optional<cli::Alarm> alarm_;
  Clock::time_point alarm_start_;
  std::map<std::string, Stamp> stamps_;
};

}  // namespace kp::native
