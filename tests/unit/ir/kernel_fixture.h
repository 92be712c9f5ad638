#pragma once

#include <gtest/gtest.h>

#include "ir/builder.h"

namespace kp::ir {

inline const Type kInt{{ScalarType::I32}};
inline const Type kFloat{{ScalarType::F32}};

/// A kernel under construction, with the parameters `out`, a pointer to int32, and `n`.
class KernelFixture : public testing::Test {
 protected:
  ValueId integer(int32_t value) { return builder.constant(kInt, value); }
  ValueId add(ValueId a, ValueId b) { return builder.binary({BinaryOp::Add}, a, b); }

  /// A value that nothing is known about.
  ValueId input(ScalarType type, const Shape& shape = {}) {
    const ValueId scalar = builder.add_parameter({type}, "");
    return shape.rank() == 0 ? scalar : builder.splat(scalar, shape);
  }

  Region region(const std::vector<Type>& types, FunctionRef<Values(const Values&)> build) {
    Region result = builder.make_region(types);
    builder.append_to(result, [&] { result.yields = build(result.arguments); });
    return result;
  }

  /// `for i in range(n)`; `build` takes the counter and then the carried integers.
  Values loop(const Values& initial, FunctionRef<Values(const Values&)> build) {
    const ValueId zero = integer(0);
    const ValueId one = integer(1);
    return builder.for_loop(zero, n, one, initial,
                            region(std::vector<Type>(initial.size() + 1, kInt), build));
  }

  Kernel& kernel() { return builder.kernel(); }

  Builder builder{"example"};
  ValueId out = builder.add_parameter(kInt.element.pointer(), "out");
  ValueId n = builder.add_parameter(kInt.element, "n");
};

}  // namespace kp::ir
