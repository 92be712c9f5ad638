#pragma once

#include <map>
#include <memory>
#include <optional>

#include "remote/buffer_mirror.h"
#include "remote/buffer_use.h"
#include "runtime/timing.h"

namespace kp::remote {

/// Has the agent time `launches` from the present state of its buffers.
std::vector<double> time_launches(AgentLink& link, std::vector<protocol::Launch> launches,
                                  const runtime::TimingPlan& plan);

/// Keeps launches for the stopwatches that are running, with the inputs that a replay needs.
///
/// Host code cannot be replayed. So where it changes a buffer between two launches, those so far
/// are timed by themselves, and a lap is the sum of such parts.
class Recorder {
 public:
  /// One stopwatch's share.
  struct Lap {
    runtime::TimingPlan plan;
    std::vector<double> milliseconds;
  };

  Recorder(AgentLink& link, BufferMirror& mirror) : link_(link), mirror_(mirror) {}

  /// The lap gathers times for as long as the caller keeps it.
  std::shared_ptr<Lap> start(const runtime::TimingPlan& plan);
  /// Call this before a launch's buffers are uploaded. It also frees those that nothing needs.
  void make_room_for(std::span<const BufferUse> uses);
  /// Call this before the launch has changed its buffers.
  void add(const protocol::Launch& launch, std::span<const BufferUse> uses);
  /// Adds the time of the launches so far to each lap.
  void replay();
  void discard();

 private:
  struct Input {
    bool is_read = false;
    /// What it held before a launch overwrote what a replay must read.
    std::optional<std::vector<std::byte>> original;
  };

  bool is_recording();
  uint64_t free_unused_buffers();

  AgentLink& link_;
  BufferMirror& mirror_;
  std::vector<std::weak_ptr<Lap>> laps_;
  std::vector<protocol::Launch> launches_;
  std::map<Address, Input> inputs_;
};

}  // namespace kp::remote
