#pragma once

#include <atomic>

#include "support/diagnostic.h"

namespace kp {

/// Set by Ctrl+C or Stop, from any thread or a signal handler. Every unbounded loop polls it.
inline std::atomic<bool> interrupt_flag{false};

inline bool interrupt_requested() { return interrupt_flag.load(std::memory_order_relaxed); }

/// Takes a pending request and throws it. Only the thread that started the run may call this.
inline void throw_if_interrupted() {
  if (interrupt_requested()) [[unlikely]] {
    interrupt_flag = false;
    throw Error("KeyboardInterrupt", "the run was stopped");
  }
}

}  // namespace kp
