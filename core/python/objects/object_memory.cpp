#include "python/objects/object_memory.h"

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "python/evaluator/evaluator.h"
#include "python/interpreter.h"
#include "python/objects/heap.h"
#include "support/available_memory.h"

namespace kp::py {
namespace {

constexpr int64_t kMostBytes = int64_t{2} << 30;
/// The system is asked how much it has left after each such growth, and ahead of so large a block.
constexpr int64_t kBytesBetweenChecks = 64 << 20;
/// Enough to raise an error and to report it.
constexpr size_t kReserveBytes = 2 << 20;

struct Account {
  /// One thread may free what another has allocated, so it can be a little off.
  int64_t bytes = 0;
  /// Past this, a check is due.
  int64_t next_check = INT64_MAX;
  /// Given up when the system refuses a small block.
  void* reserve = nullptr;
};

constinit thread_local Account account;

bool hold_reserve() {
  if (account.reserve == nullptr) account.reserve = std::malloc(kReserveBytes);
  return account.reserve != nullptr;
}

void plan_next_check() {
  account.next_check = std::min(account.bytes + kBytesBetweenChecks, kMostBytes);
}

[[gnu::noinline]] void check_now() {
  // What looks at a run after its end is not the script's doing.
  if (Interpreter::current().evaluator().current_frame() == nullptr) return;
  const bool is_past_limit = account.bytes > kMostBytes;
  if (!is_past_limit && hold_reserve() && available_memory() > 2 * kBytesBetweenChecks) {
    return plan_next_check();
  }
  Heap::request_pause();
  if (!is_past_limit) throw out_of_memory();
  throw error("MemoryError", "Python objects may take at most {} GiB together", kMostBytes >> 30)
      .help("keep large data in tensors, and check that each loop that adds to it ends");
}

}  // namespace

void watch_object_memory() {
  hold_reserve();
  plan_next_check();
}

size_t object_bytes() { return static_cast<size_t>(std::max<int64_t>(account.bytes, 0)); }

void check_object_memory() {
  if (account.bytes > account.next_check) [[unlikely]]
    check_now();
}

Error out_of_memory() {
  return Error("MemoryError", "out of memory")
      .help("use smaller sizes, and check that each loop that adds to the data ends");
}

}  // namespace kp::py

// The sanitizers bring their own.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)

void* operator new(size_t size) {
  using namespace kp::py;
  if (size >= kBytesBetweenChecks && size > kp::available_memory()) throw std::bad_alloc();
  size = std::max<size_t>(size, 1);
  void* block = std::malloc(size);
  if (block == nullptr && size < kReserveBytes && account.reserve != nullptr) {
    std::free(std::exchange(account.reserve, nullptr));
    account.next_check = INT64_MIN;
    block = std::malloc(size);
  }
  if (block == nullptr) throw std::bad_alloc();
  account.bytes += static_cast<int64_t>(malloc_usable_size(block));
  if (account.bytes > account.next_check) Heap::request_pause();
  return block;
}

void operator delete(void* block) noexcept {
  kp::py::account.bytes -= static_cast<int64_t>(malloc_usable_size(block));
  std::free(block);
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }

#endif
