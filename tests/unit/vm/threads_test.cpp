// Launches that are large enough to be shared among threads. But for the last, no kernel here has a
// race of its own, so whatever `./dev sanitize thread` reports is the interpreter's.

#include "support/threads.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <thread>

#include "vm/harness.h"

namespace kp::vm::testing {
namespace {

using ir::ValueId;
using Update = ir::AtomicAttr::Update;

constexpr int32_t kPrograms = 4096;
constexpr int32_t kWidth = 16;

class SharedLaunch : public ::testing::Test {
 protected:
  void SetUp() override { set_thread_count(4); }
  void TearDown() override { set_thread_count(1); }

  /// `in` holds 0, 1, 2 and so on, and `out` zeros. Gives `out`.
  std::vector<int32_t> launch(int32_t out_size, StrayLoads stray = StrayLoads::Error) {
    std::vector<int32_t> numbers(size_t{kPrograms} * kWidth);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<int32_t>(i);
    Buffer<int32_t> in(numbers);
    Buffer<int32_t> out{std::vector<int32_t>(out_size)};
    const Bits arguments[] = {in.address(), out.address()};
    // The launching thread dawdles, so that the others get their share even on a busy machine.
    const ProgressListener dawdle = [](std::string_view, int64_t, int64_t) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    };
    if (!executable_) executable_.emplace(finish(b_));
    executable_->run({.grid = {kPrograms, 1, 1},
                      .arguments = arguments,
                      .console = &console_,
                      .stray_loads = stray,
                      .on_progress = &dawdle});
    return out.values();
  }

  ValueId at(ValueId base, ValueId offsets) {
    return b_.add_pointer(b_.splat(base, b_.type(offsets).shape), offsets);
  }

  /// program * stride + arange(kWidth)
  ValueId row(int32_t stride = kWidth) {
    const ValueId first = b_.binary({BinaryOp::Mul}, b_.program_id(0), integer(b_, stride));
    return b_.binary({BinaryOp::Add}, b_.splat(first, {kWidth}), b_.range(0, kWidth));
  }

  ValueId sum_of(ValueId tile) {
    ir::Region add = b_.make_region({{kInt32}, {kInt32}});
    b_.append_to(add, [&] {
      add.yields = {b_.binary({BinaryOp::Add}, add.arguments[0], add.arguments[1])};
    });
    return b_.reduce({tile}, 0, std::move(add))[0];
  }

  void add_one_plainly(ValueId pointer) {
    b_.store(pointer, b_.binary({BinaryOp::Add}, b_.load(pointer), integer(b_, 1)));
  }

  ir::Builder b_{"kernel"};
  ValueId in_ = b_.add_parameter(kInt32.pointer(), "in");
  ValueId out_ = b_.add_parameter(kInt32.pointer(), "out");
  std::optional<Executable> executable_;
  RecordingConsole console_;
};

TEST_F(SharedLaunch, GroupsWriteNeighbouringElements) {
  b_.store(b_.add_pointer(out_, b_.program_id(0)), sum_of(b_.load(at(in_, row()))));
  // The second launch finds the memory that each thread has kept.
  for (int round = 0; round < 2; ++round) {
    const std::vector<int32_t> sums = launch(kPrograms);
    for (int32_t i = 0; i < kPrograms; ++i) ASSERT_EQ(sums[i], i * 256 + 120);
  }
}

TEST_F(SharedLaunch, AMaskedStoreLeavesItsNeighboursLanesAlone) {
  constexpr int32_t kLive = 5;
  const ValueId mask = b_.compare(CompareOp::Lt, b_.range(0, kWidth), integer(b_, kLive, {kWidth}));
  const ValueId own = at(out_, row(kLive));
  b_.store(own, b_.binary({BinaryOp::Add}, b_.load(own, mask), row(kLive)), mask);
  const std::vector<int32_t> out = launch(kPrograms * kLive);
  for (int32_t i = 0; i < kPrograms * kLive; ++i) ASSERT_EQ(out[i], i);
}

TEST_F(SharedLaunch, DotsShareNoWorkspace) {
  const ir::Shape square{kWidth, kWidth};
  const ValueId ones = b_.convert(integer(b_, 1, square), ScalarType::F32);
  const ValueId own = b_.convert(b_.splat(b_.program_id(0), square), ScalarType::F32);
  const ValueId product = b_.convert(b_.dot(own, ones, ones), ScalarType::I32);
  b_.store(at(out_, row()), sum_of(product));
  const std::vector<int32_t> out = launch(kPrograms * kWidth);
  for (int32_t i = 0; i < kPrograms * kWidth; ++i) {
    ASSERT_EQ(out[i], (i / kWidth * kWidth + 1) * kWidth);
  }
}

TEST_F(SharedLaunch, AtomicsOfTilesAndOfScalarsMeetInOneElement) {
  const ValueId ones = integer(b_, 1, {kWidth});
  const ValueId lanes = b_.range(0, kWidth);
  b_.atomic_update({Update::Add}, at(out_, lanes), ones);
  b_.atomic_update({Update::Add}, at(out_, b_.binary({BinaryOp::Xor}, lanes, ones)), ones);
  b_.atomic_update({Update::Add}, out_, integer(b_, 1));
  std::vector<int32_t> expected(kWidth, 2 * kPrograms);
  expected[0] += kPrograms;
  EXPECT_EQ(launch(kWidth), expected);
}

TEST_F(SharedLaunch, ALockOrdersPlainLoadsAndStores) {
  ir::Region is_taken;
  b_.append_to(is_taken, [&] {
    const ValueId one = integer(b_, 1);
    const ValueId old = b_.atomic_compare_swap({}, out_, integer(b_, 0), one);
    is_taken.yields = {b_.compare(CompareOp::Eq, old, one)};
  });
  b_.while_loop({}, std::move(is_taken), {});
  add_one_plainly(b_.add_pointer(out_, integer(b_, 1)));
  b_.atomic_update({Update::Exchange}, out_, integer(b_, 0));
  EXPECT_EQ(launch(2), (std::vector<int32_t>{0, kPrograms}));
}

TEST_F(SharedLaunch, EveryThreadStraysAndTheLowestProgramIsReported) {
  b_.store(at(out_, row()), b_.load(at(in_, row(8 * kWidth))));
  launch(kPrograms * kWidth, StrayLoads::Warn);
  ASSERT_EQ(console_.reports.size(), 1U);
  EXPECT_NE(console_.reports[0].message.find("program (512, 0, 0)"), std::string::npos);
  try {
    launch(kPrograms * kWidth);
    ADD_FAILURE() << "nothing was thrown";
  } catch (const Error& failure) {
    EXPECT_EQ(failure.diagnostic().message, console_.reports[0].message);
  }
}

#if __has_feature(thread_sanitizer)
// Shows that these launches do reach several threads, and that the sanitizer sees their accesses.
TEST_F(SharedLaunch, ARacyKernelIsCaught) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  add_one_plainly(out_);
  const auto launch_often = [&] {
    for (int round = 0; round < 20; ++round) launch(1);
    std::exit(0);
  };
  EXPECT_DEATH(launch_often(), "ThreadSanitizer: data race");
}
#endif

}  // namespace
}  // namespace kp::vm::testing
