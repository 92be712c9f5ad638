#include "native/supervisor.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "native/descriptors.h"
#include "support/cancellation.h"

namespace kp::native {
namespace {

using Seconds = std::chrono::duration<double>;

/// Looking at files, unlike being told of them, works on network and container mounts too.
constexpr Seconds kBetweenLooks{0.1};
/// For an editor to finish saving.
constexpr Seconds kSettling{0.1};
constexpr int kMillisecondsForLastWords = 500;

[[noreturn]] void end_by_force(const cli::Alarm& alarm) {
  // A full pipe may be the very thing that holds the run up.
  const int descriptor = descriptor_of(alarm.stream);
  if (can_write_within(descriptor, kMillisecondsForLastWords)) {
    write_all(descriptor, alarm.last_words);
  }
  _exit(cli::kExitTimeout);
}

}  // namespace

Supervisor::~Supervisor() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_ending_ = true;
  }
  news_.notify_one();
  thread_.join();
}

void Supervisor::set_alarm(const cli::Alarm& alarm) {
  const std::lock_guard lock(mutex_);
  alarm_ = alarm;
  alarm_start_ = Clock::now();
  wake();
}

void Supervisor::clear_alarm() {
  const std::lock_guard lock(mutex_);
  alarm_.reset();
}

bool Supervisor::watch_file(const std::string& path) {
  const Stamp stamp = stamp_of(path);
  const std::lock_guard lock(mutex_);
  stamps_.try_emplace(path, stamp);
  wake();
  return stamp.has_value();
}

void Supervisor::wait_for_change() {
  while (cancellation != Cancellation::FileChanged) std::this_thread::sleep_for(kBetweenLooks);
  {
    const std::lock_guard lock(mutex_);
    stamps_.clear();
  }
  std::this_thread::sleep_for(kSettling);
}

Supervisor::Stamp Supervisor::stamp_of(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  std::error_code ignored;
  const auto written = std::filesystem::last_write_time(path, ignored).time_since_epoch();
  return {
      {file.st_ino, static_cast<uint64_t>(file.st_size), static_cast<uint64_t>(written.count())}};
}

void Supervisor::wake() {
  if (!thread_.joinable()) thread_ = std::thread(&Supervisor::supervise, this);
  news_.notify_one();
}

void Supervisor::supervise() {
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    Seconds pause = kBetweenLooks;
    if (alarm_) {
      const Seconds left = Seconds(alarm_->seconds) - (Clock::now() - alarm_start_);
      if (-left.count() >= alarm_->grace_seconds) end_by_force(*alarm_);
      if (left.count() > 0) {
        pause = std::min(pause, left);
      } else if (!is_cancelled()) {
        cancel(Cancellation::OutOfTime);
      }
    }
    if (has_any_file_changed()) cancel(Cancellation::FileChanged);
    news_.wait_for(lock, pause);
  }
}

bool Supervisor::has_any_file_changed() const {
  return std::ranges::any_of(
      stamps_, [](const auto& known) { return stamp_of(known.first) != known.second; });
}

}  // namespace kp::native
