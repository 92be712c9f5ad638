#include "support/interrupt.h"

namespace kp {
namespace {

thread_local Heartbeat heartbeat = nullptr;
thread_local uint32_t polls = 0;

}  // namespace

void set_heartbeat(Heartbeat action) {
  heartbeat = action;
  has_heartbeat.store(action != nullptr, std::memory_order_relaxed);
}

void count_poll() noexcept {
  if (heartbeat != nullptr && ++polls % kPollsPerHeartbeat == 0) heartbeat();
}

}  // namespace kp
