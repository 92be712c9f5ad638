#include <gtest/gtest.h>

#include <cstdlib>

#include "vm/harness.h"
#include "vm/random_kernel.h"

namespace kp::vm::testing {
namespace {

using Outcome = std::pair<std::vector<int32_t>, std::vector<int64_t>>;

Outcome run(const RandomKernel& random, bool reference) {
  std::vector<int32_t> initial(kSharedElements);
  for (int i = 0; i < kSharedElements; ++i) initial[i] = i * 7919 % 61 - 9;
  Buffer<int32_t> shared(initial);
  Buffer<int64_t> log(std::vector<int64_t>(random.log_elements));
  const Bits arguments[] = {shared.address(), log.address(), 5};
  RecordingConsole console;
  Executable(random.kernel)
      .run({.grid = {3, 1, 1},
            .arguments = arguments,
            .console = &console,
            .stray_loads = StrayLoads::Warn,
            .reference = reference});
  return {shared.values(), log.values()};
}

/// Set KERNELPAD_RANDOM_KERNELS to try more.
TEST(Differential, RandomKernelsAgreeWithTheReference) {
  const char* wanted = std::getenv("KERNELPAD_RANDOM_KERNELS");
  const uint32_t count = wanted != nullptr ? std::stoul(wanted) : 600;
  for (uint32_t seed = 0; seed < count; ++seed) {
    const RandomKernel random = make_random_kernel(seed);
    ASSERT_TRUE(run(random, false) == run(random, true)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace kp::vm::testing
