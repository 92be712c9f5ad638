#include <gtest/gtest.h>

#include <thread>

#include "support/interrupt.h"
#include "support/threads.h"
#include "vm/harness.h"

namespace kp::vm::testing {
namespace {

using ir::ValueId;
using Update = ir::AtomicAttr::Update;

/// Each test runs on one thread and on four.
class Launching : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override { set_thread_count(GetParam()); }
  void TearDown() override { set_thread_count(1); }

  void launch(std::array<int32_t, 3> grid, Address address, StrayLoads stray = StrayLoads::Error) {
    if (!executable_) executable_.emplace(finish(b_));
    executable_->run(
        {.grid = grid, .arguments = {&address, 1}, .console = &console_, .stray_loads = stray});
  }

  Diagnostic failure_of(std::array<int32_t, 3> grid, Address address) {
    try {
      launch(grid, address);
    } catch (const Error& failure) {
      return failure.diagnostic();
    }
    return {.kind = "no failure"};
  }

  /// data + program * width + arange(width) + shift
  ValueId tile_pointers(int32_t width, int32_t shift) {
    const ValueId first = b_.binary({BinaryOp::Mul}, b_.program_id(0), integer(b_, width));
    return b_.add_pointer(b_.splat(b_.add_pointer(data_, first), {width}),
                          b_.range(shift, shift + width));
  }

  void loop_while(FunctionRef<ValueId()> holds) {
    ir::Region condition;
    b_.append_to(condition, [&] { condition.yields = {holds()}; });
    b_.while_loop({}, std::move(condition), {});
  }

  /// Waits until data[program + 1] is set, then sets data[program] to one more.
  void wait_for_next_program() {
    const ValueId own = b_.add_pointer(data_, b_.program_id(0));
    const ValueId next = b_.add_pointer(own, integer(b_, 1));
    loop_while([&] {
      const ValueId zero = integer(b_, 0);
      return b_.compare(CompareOp::Eq, b_.atomic_update({Update::Add}, next, zero), zero);
    });
    b_.atomic_update({Update::Exchange}, own,
                     b_.binary({BinaryOp::Add}, b_.load(next), integer(b_, 1)));
  }

  ir::Builder b_{"kernel"};
  ValueId data_ = b_.add_parameter(kInt32.pointer(), "data");
  std::optional<Executable> executable_;
  RecordingConsole console_;
};

INSTANTIATE_TEST_SUITE_P(Threads, Launching, ::testing::Values(1, 4));

TEST_P(Launching, RunsEachProgramOfAGridOnceAndAtomically) {
  for (int axis = 0; axis < 3; ++axis) {
    b_.atomic_update({Update::Add}, b_.add_pointer(data_, integer(b_, axis)), b_.program_id(axis));
  }
  Buffer<int32_t> sums({0, 0, 0});
  launch({50, 30, 20}, sums.address());
  EXPECT_EQ(sums.values(), (std::vector<int32_t>{1225 * 600, 435 * 1000, 190 * 1500}));
}

TEST_P(Launching, FinishesProgramsThatWaitForLaterOnes) {
  wait_for_next_program();
  std::vector<int32_t> flags(101);
  flags.back() = 1;
  Buffer<int32_t> chain(flags);
  launch({100, 1, 1}, chain.address());
  EXPECT_EQ(chain.values()[0], 101);
}

TEST_P(Launching, PrintsInProgramOrderEvenWhenProgramsWait) {
  wait_for_next_program();
  b_.print({" done"}, {});
  Buffer<int32_t> chain({0, 0, 0, 1});
  launch({3, 1, 1}, chain.address());
  EXPECT_EQ(console_.output, "pid (0, 0, 0) done\npid (1, 0, 0) done\npid (2, 0, 0) done\n");
}

TEST_P(Launching, ReportsTheFirstLaneOfTheFirstProgramThatStrays) {
  b_.load(tile_pointers(64, 0));
  Buffer<int32_t> data(std::vector<int32_t>(100'000));
  const Diagnostic failure = failure_of({5000, 1, 1}, data.address());
  EXPECT_EQ(failure.message,
            "load out of bounds: lane 32 of program (1562, 0, 0) reads element 100000 of `data`, "
            "1 element past its end");
  EXPECT_EQ(failure.notes.back(), "32 of this program's 64 lanes fall outside");
}

TEST_P(Launching, CountsFromTheArgumentWhenItIsAView) {
  b_.store(tile_pointers(8, -5), integer(b_, 1, {8}));
  Buffer<int32_t> data(std::vector<int32_t>(16));
  const Diagnostic failure = failure_of({1, 1, 1}, data.address() + 2 * sizeof(int32_t));
  EXPECT_EQ(failure.message,
            "store out of bounds: lane 0 of program (0, 0, 0) writes element -5 of `data`, "
            "3 elements before its start");
  EXPECT_EQ(failure.notes[0], "the memory of `data` holds elements -2 to 13");
}

TEST_P(Launching, WarnsOnceOfStrayLoadsAndReadsZero) {
  b_.store(tile_pointers(4, 0), b_.load(tile_pointers(4, 2)));
  Buffer<int32_t> data({1, 2, 3, 4});
  launch({1, 1, 1}, data.address(), StrayLoads::Warn);
  EXPECT_EQ(data.values(), (std::vector<int32_t>{3, 4, 0, 0}));
  launch({1, 1, 1}, data.address(), StrayLoads::Warn);
  ASSERT_EQ(console_.reports.size(), 1U);
  EXPECT_EQ(console_.reports[0].severity, Diagnostic::Severity::Warning);
}

TEST_P(Launching, AStrayLoadHasItsOwnKindAndAWrappedOffsetItsOwnAdvice) {
  b_.load(b_.add_pointer(data_, b_.binary({BinaryOp::Mul}, b_.load(data_), integer(b_, 1 << 27))));
  Buffer<int32_t> data({16});
  const Diagnostic failure = failure_of({1, 1, 1}, data.address());
  EXPECT_EQ(failure.kind, kStrayLoadError);
  EXPECT_NE(failure.help.find("overflowed"), std::string::npos);
}

TEST_P(Launching, AStoreOverItsOwnSourceWritesTheValuesAsTheyWereLoaded) {
  const ValueId backwards = b_.binary({BinaryOp::Sub}, integer(b_, 3, {4}), b_.range(0, 4));
  b_.store(b_.add_pointer(b_.splat(data_, {4}), backwards), b_.load(tile_pointers(4, 0)));
  Buffer<int32_t> data({1, 2, 3, 4});
  launch({1, 1, 1}, data.address());
  EXPECT_EQ(data.values(), (std::vector<int32_t>{4, 3, 2, 1}));
}

TEST_P(Launching, RefusesFreedNullAndMisalignedPointers) {
  b_.load(data_);
  const Address freed = Buffer<int32_t>({1}).address();
  Buffer<int32_t> data({1, 2});
  EXPECT_TRUE(failure_of({1, 1, 1}, freed).message.ends_with("which is in no tensor"));
  EXPECT_TRUE(failure_of({1, 1, 1}, 0).message.ends_with("which is in no tensor"));
  EXPECT_TRUE(failure_of({1, 1, 1}, data.address() + 1).message.starts_with("misaligned load"));
}

TEST_P(Launching, AFailureEndsTheProgramsThatWaitForIt) {
  wait_for_next_program();
  Buffer<int32_t> chain(std::vector<int32_t>(40));
  EXPECT_EQ(failure_of({40, 1, 1}, chain.address()).kind, "OutOfBoundsError");
}

TEST_P(Launching, AnInterruptStopsAnEndlessLoop) {
  loop_while([&] { return integer(b_, 1, {}, ScalarType::Bool); });
  const std::jthread user([] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    interrupt_flag = true;
  });
  EXPECT_EQ(failure_of({64, 1, 1}, 0).kind, "KeyboardInterrupt");
  EXPECT_FALSE(interrupt_requested());
}

TEST_P(Launching, AnObserverSeesTheOpsThatItAsksForInProgramOrder) {
  const ValueId at = tile_pointers(2, 0);
  b_.store(at, b_.binary({BinaryOp::Mul}, b_.load(at), integer(b_, 10, {2})));
  struct : Observer {
    Interest interest_in(const ir::Op& op) const override {
      return {.before = op.kind == ir::OpKind::Store,
              .after = op.kind == ir::OpKind::Binary && op.results[0] == product};
    }
    void before(const OpEvent& event) override {
      for (const MemorySpan& span : event.spans()) {
        seen.push_back(static_cast<int32_t>(allocation_offset(span.address)));
      }
    }
    void after(const OpEvent& event) override {
      for (const std::byte* tile : {event.operand(0), event.result(0)}) {
        seen.push_back(reinterpret_cast<const int32_t*>(tile)[1]);
      }
    }
    ValueId product{};
    std::vector<int32_t> seen;
  } observer;
  observer.product = b_.region().ops.back().operands[1];
  Buffer<int32_t> data({1, 2, 3, 4});
  const Address address = data.address();
  Executable(finish(b_), observer).run({.grid = {2, 1, 1}, .arguments = {&address, 1}});
  EXPECT_EQ(observer.seen, (std::vector<int32_t>{2, 20, 0, 4, 40, 8}));
}

TEST_P(Launching, RefusesALoopWhoseStepIsNotPositive) {
  ir::Region body = b_.make_region({{kInt32}});
  b_.append_to(body, [&] { b_.store(data_, body.arguments[0]); });
  b_.for_loop(integer(b_, 0), integer(b_, 4), b_.load(data_), {}, std::move(body));
  Buffer<int32_t> step({0});
  EXPECT_EQ(failure_of({1, 1, 1}, step.address()).message,
            "this loop would never end: its step is 0 in program (0, 0, 0)");
}

}  // namespace
}  // namespace kp::vm::testing
