#include "run_budget.h"

#include <ctime>

#include "support/cancellation.h"

namespace kp::fuzz {
namespace {

constexpr uint32_t kMostPolls = 100'000;
/// A poll may stand for a whole piece of a large tensor, so a few scripts meet this limit first.
constexpr std::clock_t kMostTime = CLOCKS_PER_SEC * 2;
constexpr uint32_t kPollsPerClockReading = 4 * kPollsPerHeartbeat;

uint32_t polls_left = 0;
std::clock_t start = 0;

void spend() {
  if (polls_left > 0) polls_left -= kPollsPerHeartbeat;
  if (polls_left % kPollsPerClockReading == 0 && std::clock() - start > kMostTime) polls_left = 0;
  if (polls_left > 0) return;
  cancellation = Cancellation::OutOfTime;
  interrupt_flag = true;
}

}  // namespace

RunBudget::RunBudget() {
  static_assert(kMostPolls % kPollsPerHeartbeat == 0);
  // The count of polls goes on from run to run, so it is brought to a heartbeat first.
  polls_left = 0;
  set_heartbeat([] { polls_left = kMostPolls; });
  while (polls_left == 0) count_poll();
  start = std::clock();
  set_heartbeat(spend);
}

RunBudget::~RunBudget() {
  set_heartbeat(nullptr);
  cancellation = Cancellation::None;
  interrupt_flag = false;
}

bool RunBudget::is_spent() { return polls_left == 0; }

}  // namespace kp::fuzz

/// In place of the C library's, so that `time.sleep` spends its polls without waiting.
extern "C" int nanosleep(const timespec* /*length*/, timespec* /*left*/) { return 0; }
