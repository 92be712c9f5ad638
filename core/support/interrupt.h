#pragma once

#include <atomic>

#include "support/diagnostic.h"

namespace kp {

/// Set by Ctrl+C or Stop, from any thread or a signal handler. Every unbounded loop polls it.
inline std::atomic<bool> interrupt_flag{false};

/// Where there is no timer, the polls stand in for one: those of the thread that sets a heartbeat
/// call it now and then. Null ends it.
using Heartbeat = void (*)();
void set_heartbeat(Heartbeat action);
inline constexpr uint32_t kPollsPerHeartbeat = 8;

// Only for `interrupt_requested`.
inline std::atomic<bool> has_heartbeat{false};
[[gnu::cold]] void count_poll() noexcept;

inline bool interrupt_requested() {
  if (has_heartbeat.load(std::memory_order_relaxed)) [[unlikely]]
    count_poll();
  return interrupt_flag.load(std::memory_order_relaxed);
}

/// Whether it is what a stopped run throws, which no layer may take for a fault and go on.
inline bool is_interrupt(const Diagnostic& problem) { return problem.kind == "KeyboardInterrupt"; }

/// Takes a pending request and throws it. Only the thread that started the run may call this.
inline void throw_if_interrupted() {
  if (interrupt_requested()) [[unlikely]] {
    interrupt_flag = false;
    throw Error("KeyboardInterrupt", "the run was stopped");
  }
}

}  // namespace kp
