#pragma once

#include <atomic>
#include <cstdint>

#include "support/interrupt.h"

namespace kp {

/// Why a run must end. wasm/node/signals.ts has the same numbers.
enum class Cancellation : uint8_t { None, OutOfTime, FileChanged };

/// While it is set, no `except`, `finally` or `with` of the script sees a `KeyboardInterrupt`.
inline std::atomic<Cancellation> cancellation{Cancellation::None};

inline bool is_cancelled() { return cancellation != Cancellation::None; }

/// From any thread.
inline void cancel(Cancellation reason) {
  if (cancellation.exchange(reason) != reason) interrupt_flag = true;
}

}  // namespace kp
