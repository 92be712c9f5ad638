#pragma once

#include <cstddef>

#include "support/diagnostic.h"

/// The limit on what a script holds apart from tensors: objects, frames, code and compiled kernels.
/// To count them all, this replaces the program's `operator new`. That only counts; the error comes
/// at the next check, where a script can take it.
namespace kp::py {

/// Starts to watch the calling thread, which is to run a script.
void watch_object_memory();

/// What this thread has allocated with `new` and not freed.
size_t object_bytes();

/// Throws a MemoryError for as long as a running script is past the limit, or the system is about
/// to run out. So a script that catches it must have let go of something.
void check_object_memory();

/// For a `std::bad_alloc`.
[[nodiscard]] Error out_of_memory();

}  // namespace kp::py
