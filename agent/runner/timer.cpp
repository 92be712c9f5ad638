#include "runner/timer.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <set>

#include "driver/event.h"

namespace kp::agent {
namespace {

/// As in Triton. It also keeps the GPU busy while the launches behind it are queued, so that their
/// cost on the host stays out of the time.
constexpr uint64_t kLeastFlushBytes = 256 << 20;
constexpr int kMostEstimates = 5;
/// The stand-in's times mean nothing, so they get just enough effort to take the same path.
constexpr uint64_t kEmulatedFlushBytes = 4096;
constexpr double kEmulatedBudgetMs = 2;

/// A buffer's contents, kept on the GPU if there is room, or else on the host.
class SavedBuffer {
 public:
  SavedBuffer(const Gpu& gpu, DeviceMemory& buffer) : buffer_(buffer) {
    try {
      on_gpu_.emplace(gpu, buffer.size()).copy_from(buffer);
    } catch (const Error& problem) {
      if (problem.diagnostic().kind != "OutOfMemoryError") throw;
      on_gpu_.reset();
      on_host_ = buffer.read(0, buffer.size());
    }
  }

  void restore() const {
    if (on_gpu_) return buffer_.copy_from(*on_gpu_);
    buffer_.write(0, std::as_bytes(std::span(on_host_)));
  }

 private:
  DeviceMemory& buffer_;
  std::optional<DeviceMemory> on_gpu_;
  std::string on_host_;
};

struct Batch {
  std::vector<double> milliseconds;
  /// Of one repeat, with its restoring and flushing.
  double cost_ms = 0;
};

/// Runs a sequence again and again from one state.
class Repeater {
 public:
  Repeater(const Gpu& gpu, std::span<PreparedLaunch> sequence, uint64_t context)
      : gpu_(gpu), sequence_(sequence), context_(context) {
    std::set<DeviceMemory*> read;
    std::set<DeviceMemory*> written;
    for (const PreparedLaunch& launch : sequence) {
      read.insert(launch.reads().begin(), launch.reads().end());
      written.insert(launch.writes().begin(), launch.writes().end());
    }
    for (DeviceMemory* buffer : written) {
      (read.contains(buffer) ? updated_ : outputs_).emplace_back(gpu, *buffer);
    }
  }

  /// `flush` may be null.
  Batch run(int count, DeviceMemory* flush) {
    std::deque<Event> events;
    for (int i = 0; i < 2 * count; ++i) events.emplace_back(gpu_);

    const auto began = std::chrono::steady_clock::now();
    for (int i = 0; i < count; ++i) queue_repeat(events[2 * i], events[2 * i + 1], flush);
    gpu_.synchronize();
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;

    Batch batch{.cost_ms = took.count() / count};
    for (int i = 0; i < count; ++i) {
      batch.milliseconds.push_back(events[2 * i + 1].milliseconds_since(events[2 * i]));
    }
    return batch;
  }

  void restore_all() const {
    for (const SavedBuffer& saved : updated_) saved.restore();
    for (const SavedBuffer& saved : outputs_) saved.restore();
    gpu_.synchronize();
  }

 private:
  void queue_repeat(Event& start, Event& end, DeviceMemory* flush) {
    for (const SavedBuffer& saved : updated_) saved.restore();
    if (flush != nullptr) flush->clear(flush->size());
    start.record();
    for (PreparedLaunch& launch : sequence_) launch.start(context_);
    end.record();
  }

  const Gpu& gpu_;
  std::span<PreparedLaunch> sequence_;
  uint64_t context_;
  /// Written and read, as counters and locks are. The others cannot sway a later repeat.
  std::vector<SavedBuffer> updated_;
  std::vector<SavedBuffer> outputs_;
};

int repeats_within(double budget_ms, double cost_ms, int most) {
  constexpr double kLeastCostMs = 1e-3;
  const double count = budget_ms / std::max(cost_ms, kLeastCostMs);
  return static_cast<int>(std::clamp<double>(count, 1, std::max(most, 1)));
}

std::vector<double> warm_up_and_time(const Gpu& gpu, Repeater& repeater, DeviceMemory* flush,
                                     protocol::Time plan) {
  const Batch first = repeater.run(1, flush);
  if (gpu.is_emulated()) {
    if (first.cost_ms > kEmulatedBudgetMs) return first.milliseconds;
    plan.warmup_ms = std::min(plan.warmup_ms, kEmulatedBudgetMs);
    plan.repeat_ms = std::min(plan.repeat_ms, kEmulatedBudgetMs);
  }
  const int estimates = repeats_within(plan.warmup_ms, first.cost_ms, kMostEstimates);
  const double cost_ms = repeater.run(estimates, flush).cost_ms;
  if (cost_ms < plan.warmup_ms) {
    repeater.run(repeats_within(plan.warmup_ms, cost_ms, protocol::kMostRepeats), nullptr);
  }
  return repeater.run(repeats_within(plan.repeat_ms, cost_ms, plan.most_repeats), flush)
      .milliseconds;
}

}  // namespace

std::vector<double> Timer::measure(std::span<PreparedLaunch> sequence, uint64_t context,
                                   const protocol::Time& plan) {
  DeviceMemory* flush = plan.flush_l2 ? &flush_memory() : nullptr;
  Repeater repeater(gpu_, sequence, context);
  std::vector<double> milliseconds;
  try {
    milliseconds = warm_up_and_time(gpu_, repeater, flush, plan);
  } catch (const GpuFault&) {
    throw;
  } catch (const Error&) {
    repeater.restore_all();
    throw;
  }
  repeater.restore_all();
  return milliseconds;
}

DeviceMemory& Timer::flush_memory() {
  const uint64_t bytes = std::max(kLeastFlushBytes, uint64_t{2} * gpu_.profile().l2_cache_size);
  if (!flush_memory_) flush_memory_.emplace(gpu_, gpu_.is_emulated() ? kEmulatedFlushBytes : bytes);
  return *flush_memory_;
}

}  // namespace kp::agent
