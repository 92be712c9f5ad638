#include <gtest/gtest.h>

#include <cstdlib>

#include "ir/passes.h"
#include "support/threads.h"
#include "vm/grouping.h"
#include "vm/harness.h"
#include "vm/random_kernel.h"

namespace kp::vm::testing {
namespace {

using Outcome = std::pair<std::vector<int32_t>, std::vector<int64_t>>;

Outcome run(const RandomKernel& random, int32_t programs, bool reference) {
  std::vector<int32_t> initial(kSharedElements);
  for (int i = 0; i < kSharedElements; ++i) initial[i] = i * 7919 % 61 - 9;
  Buffer<int32_t> shared(initial);
  Buffer<int64_t> log(std::vector<int64_t>(random.log_elements));
  std::vector<float> twice(initial.begin(), initial.end());
  twice.insert(twice.end(), initial.begin(), initial.end());
  Buffer<float> floats(twice);
  const Bits arguments[] = {shared.address(), log.address(), floats.address(), 5};
  RecordingConsole console;
  Executable(random.kernel)
      .run({.grid = {programs, 1, 1},
            .arguments = arguments,
            .console = &console,
            .stray_loads = StrayLoads::Warn,
            .reference = reference});
  return {shared.values(), log.values()};
}

/// Set KERNELPAD_RANDOM_KERNELS to try more.
uint32_t kernel_count(uint32_t usual) {
  const char* wanted = std::getenv("KERNELPAD_RANDOM_KERNELS");
  return wanted != nullptr ? std::stoul(wanted) : usual;
}

TEST(Differential, RandomKernelsAgreeWithTheReference) {
  for (uint32_t seed = 0; seed < kernel_count(600); ++seed) {
    const RandomKernel random = make_random_kernel(seed, Programs::Entwined);
    ASSERT_TRUE(run(random, 3, false) == run(random, 3, true)) << "seed " << seed;
  }
}

TEST(Differential, GroupsOfProgramsAgreeWithTheReference) {
  uint32_t grouped = 0;
  for (uint32_t seed = 0; seed < kernel_count(60); ++seed) {
    const RandomKernel random = make_random_kernel(seed, Programs::Apart);
    const ir::Kernel optimised = ir::optimized(*random.kernel);
    if (const Grouping grouping(optimised); grouping.largest_size() > 1) {
      ir::verify(grouping.grouped(grouping.largest_size()));
      ++grouped;
    }
    set_thread_count(seed % 2 == 0 ? 1 : 4);
    const Outcome outcome = run(random, kProgramsApart, false);
    set_thread_count(1);
    ASSERT_TRUE(outcome == run(random, kProgramsApart, true)) << "seed " << seed;
  }
  EXPECT_GT(grouped, kernel_count(60) / 2);
}

}  // namespace
}  // namespace kp::vm::testing
