#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace kp {

/// The most threads that work at once, the caller included. It starts at 1.
int thread_count();
/// 0 means one for each core. A build without threads stays at 1.
void set_thread_count(int count);

/// Runs `work(0)` here and offers `work(1)` to `work(most - 1)` to the pool, then waits for those
/// that began. A pool thread may never turn up, so `work` must draw its tasks from a shared
/// counter. The first exception is rethrown. Nested calls run on their own thread alone.
void share_work(int most, FunctionRef<void(int worker)> work);

/// Covers [0, count) with calls of `body(begin, end)` on pieces of `grain` items or more, which
/// should be worth about 20 microseconds. An interrupt is thrown between pieces.
void parallel_for(int64_t count, int64_t grain, FunctionRef<void(int64_t, int64_t)> body);

}  // namespace kp
