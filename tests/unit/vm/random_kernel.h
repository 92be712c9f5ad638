#pragma once

#include <memory>

#include "ir/ir.h"

namespace kp::vm::testing {

inline constexpr int kSharedElements = 4096;

struct RandomKernel {
  /// Takes (int32* shared, int64* log, int32 n). It reads and writes `shared`, and may read outside
  /// it; it writes a sample of its values to `log`. Every result is exact.
  std::shared_ptr<const ir::Kernel> kernel;
  int64_t log_elements;
};

RandomKernel make_random_kernel(uint32_t seed);

}  // namespace kp::vm::testing
