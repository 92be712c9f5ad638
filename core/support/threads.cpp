#include "support/threads.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

#include "support/interrupt.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/threading.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif

namespace kp {
namespace {

constexpr int kMostThreads = 256;
/// Launches come in bursts, and waking a sleeping thread costs more than a small launch.
constexpr auto kSpinTime = std::chrono::microseconds(300);

thread_local bool inside_shared_work = false;

int core_count() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

bool spin_until(FunctionRef<bool()> ready) {
  const auto deadline = std::chrono::steady_clock::now() + kSpinTime;
  do {
    for (int i = 0; i < 64; ++i) {
      if (ready()) return true;
#ifdef __x86_64__
      __builtin_ia32_pause();
#endif
    }
  } while (std::chrono::steady_clock::now() < deadline);
  return false;
}

class Pool {
 public:
  void run(int most, FunctionRef<void(int)> work) {
    start_threads(most - 1);
    work_ = &work;
    most_ = most;
    finished_ = 0;
    seats_ = most - 1;
    wake(work_offered_);

    perform(0);
    const int joined = most - 1 - seats_.exchange(0);
    wait(work_finished_, [&] { return finished_ == joined; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  }

 private:
  void start_threads(int count) try {
    for (; started_ < count; ++started_) std::thread([this] { serve(); }).detach();
  } catch (const std::system_error&) {
    // The system's limits allow no more. Work never waits for a seat to be taken.
  }

  [[noreturn]] void serve() {
    for (;;) {
      wait(work_offered_, [this] { return seats_ > 0; });
      int seats = seats_;
      if (seats > 0 && seats_.compare_exchange_strong(seats, seats - 1)) {
        perform(most_ - seats);
        ++finished_;
        wake(work_finished_);
      }
    }
  }

  void perform(int worker) {
    inside_shared_work = true;
    try {
      (*work_)(worker);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
    inside_shared_work = false;
  }

  void wait(std::condition_variable& signal, FunctionRef<bool()> ready) {
    if (spin_until(ready)) return;
    std::unique_lock lock(mutex_);
    ++sleepers_;
    signal.wait(lock, ready);
    --sleepers_;
  }

  void wake(std::condition_variable& signal) {
    if (sleepers_ == 0) return;
    const std::lock_guard lock(mutex_);
    signal.notify_all();
  }

  const FunctionRef<void(int)>* work_ = nullptr;
  int most_ = 0;
  int started_ = 0;
  std::atomic<int> seats_{0};
  std::atomic<int> finished_{0};
  std::atomic<int> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable work_offered_;
  std::condition_variable work_finished_;
  std::exception_ptr failure_;
};

int configured_threads = 1;

}  // namespace

int thread_count() { return configured_threads; }

void set_thread_count(int count) {
#ifdef __EMSCRIPTEN__
  if (!emscripten_has_threading_support()) count = 1;
#endif
  configured_threads = std::clamp(count > 0 ? count : core_count(), 1, kMostThreads);
}

void share_work(int most, FunctionRef<void(int)> work) {
  most = std::min(most, configured_threads);
  if (most <= 1 || inside_shared_work) return work(0);
  // Its threads last until the process ends, so it is never destroyed.
  static Pool& pool = *new Pool;
  pool.run(most, work);
}

void parallel_for(int64_t count, int64_t grain, FunctionRef<void(int64_t, int64_t)> body) {
  grain = std::max<int64_t>(grain, 1);
  if (count < 2 * grain) {
    if (count > 0) body(0, count);
    return;
  }
  // Large enough to be cheap to hand out, small enough to balance threads and to notice Stop.
  const int64_t piece = std::clamp<int64_t>(count / (8 * configured_threads), grain, grain * 256);
  const bool nested = inside_shared_work;
  std::atomic<int64_t> next{0};
  share_work(static_cast<int>(std::min<int64_t>(count / piece, kMostThreads)), [&](int) {
    while (nested || !interrupt_requested()) {
      const int64_t begin = next.fetch_add(piece, std::memory_order_relaxed);
      if (begin >= count) break;
      body(begin, std::min(count, begin + piece));
    }
  });
  if (!nested) throw_if_interrupted();
}

}  // namespace kp
