// What is printed as TTIR must compute what the kernel does, so both run on the interpreter.

#include "ir/legalize.h"

#include <gtest/gtest.h>

#include <cmath>

#include "vm/harness.h"

namespace kp::vm::testing {
namespace {

using Compute = FunctionRef<ir::ValueId(ir::Builder&, ir::ValueId)>;

constexpr ScalarType kFp8Types[] = {ScalarType::F8E5, ScalarType::F8E4NV, ScalarType::F8E5B16,
                                    ScalarType::F8E4B8, ScalarType::F8E4B15};

/// Applies `compute` to every value of an 8- or 16-bit type, and stores the results as float64.
ir::Kernel over_all_values(ScalarType type, Compute compute) {
  ir::Builder b("all_values");
  const ir::ValueId out = b.add_parameter({ScalarType::F64, 1}, "out");
  const ir::ValueId index = b.range(0, 1 << bit_width(type));
  const ScalarType word = byte_size(type) == 1 ? ScalarType::U8 : ScalarType::U16;
  const ir::ValueId result = compute(b, b.bitcast(b.convert(index, word), {type}));
  b.store(b.add_pointer(b.splat(out, b.type(index).shape), index),
          b.convert(result, ScalarType::F64));
  return std::move(b).finish();
}

std::vector<double> results_of(const ir::Kernel& kernel, ScalarType type) {
  ir::verify(kernel);
  Buffer<double> out(std::vector<double>(size_t{1} << bit_width(type)));
  const Bits arguments[] = {out.address()};
  Executable(std::make_shared<ir::Kernel>(kernel)).run({.arguments = arguments});
  return out.values();
}

void expect_same_when_legalized(ScalarType type, Compute compute) {
  const ir::Kernel kernel = over_all_values(type, compute);
  const std::vector<double> expected = results_of(kernel, type);
  const std::vector<double> actual = results_of(ir::legalize_for_ttir(kernel), type);
  for (size_t code = 0; code < expected.size(); ++code) {
    if (std::isnan(expected[code]) && std::isnan(actual[code])) continue;
    ASSERT_EQ(actual[code], expected[code]) << name_of(type) << " " << code;
    ASSERT_EQ(std::signbit(actual[code]), std::signbit(expected[code])) << code;
  }
}

TEST(Legalize, NarrowsToEveryFp8Format) {
  for (const ScalarType to : kFp8Types) {
    for (const Rounding rounding : {Rounding::NearestEven, Rounding::TowardZero}) {
      SCOPED_TRACE(kp::format("to {}, rounding {}", name_of(to), static_cast<int>(rounding)));
      expect_same_when_legalized(ScalarType::F16, [&](ir::Builder& b, ir::ValueId x) {
        return b.convert(x, to, rounding);
      });
    }
  }
}

TEST(Legalize, KeepsIntegerResults) {
  for (const ScalarType type : {ScalarType::I8, ScalarType::U8, ScalarType::I16}) {
    for (const UnaryOp op : {UnaryOp::Abs, UnaryOp::Neg, UnaryOp::Not}) {
      expect_same_when_legalized(type,
                                 [&](ir::Builder& b, ir::ValueId x) { return b.unary({op}, x); });
    }
    expect_same_when_legalized(
        type, [](ir::Builder& b, ir::ValueId x) { return b.binary({BinaryOp::MulHigh}, x, x); });
  }
}

TEST(Legalize, KeepsNarrowFloatResults) {
  for (const ScalarType type : {ScalarType::F8E5, ScalarType::F8E4B15, ScalarType::BF16}) {
    for (const UnaryOp op : {UnaryOp::Abs, UnaryOp::Neg, UnaryOp::Trunc, UnaryOp::RoundEven}) {
      expect_same_when_legalized(type,
                                 [&](ir::Builder& b, ir::ValueId x) { return b.unary({op}, x); });
    }
  }
}

TEST(Legalize, ConcatenatesInOrder) {
  expect_same_when_legalized(ScalarType::U8, [](ir::Builder& b, ir::ValueId x) {
    const ir::Values halves = b.split(b.reshape(x, {128, 2}));
    return b.concat(halves[0], halves[1]);
  });
}

}  // namespace
}  // namespace kp::vm::testing
