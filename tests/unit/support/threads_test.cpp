#include "support/threads.h"

#include <gtest/gtest.h>

#include <atomic>

#include "support/interrupt.h"

namespace kp {
namespace {

class Threads : public ::testing::Test {
  void SetUp() override { set_thread_count(4); }
  void TearDown() override { set_thread_count(1); }
};

TEST_F(Threads, ParallelForVisitsEachItemOnceEvenWhenNested) {
  for (const int64_t count : {0, 1, 7, 1000}) {
    std::vector<std::atomic<int>> visits(count);
    parallel_for(count, 3, [&](int64_t begin, int64_t end) {
      parallel_for(end - begin, 1, [&](int64_t from, int64_t to) {
        for (int64_t i = from; i < to; ++i) ++visits[begin + i];
      });
    });
    for (const auto& visited : visits) ASSERT_EQ(visited, 1);
  }
}

TEST_F(Threads, AnExceptionOrInterruptReachesTheCaller) {
  const auto fail_at_end = [](int64_t, int64_t end) {
    if (end == 1000) throw Error("ValueError", "last piece");
  };
  EXPECT_THROW(parallel_for(1000, 1, fail_at_end), Error);
  EXPECT_THROW(parallel_for(1000, 1, [](int64_t, int64_t) { interrupt_flag = true; }), Error);
  EXPECT_FALSE(interrupt_requested());
}

}  // namespace
}  // namespace kp
