#include "simd/map.h"

#include <array>
#include <cmath>

#include "simd/fixture.h"
#include "simd/scalar.h"
#include "support/element_op_kinds.h"
#include "support/format.h"

namespace kp::simd {
namespace {

using enum ScalarType;

struct Case {
  MapLoop loop;
  std::vector<ScalarType> in;
  ScalarType out;
  FunctionRef<Bits(const Bits*)> expected;
  FunctionRef<bool(ScalarType, Bits, Bits)> agrees = kSameValue;

  static constexpr auto kSameValue = [](ScalarType type, Bits a, Bits b) {
    return same_value(type, a, b);
  };
};

struct Layout {
  size_t rows, columns, gap;
  /// One bit for each input.
  unsigned repeats = 0, shares_a_row = 0;
  bool in_place = false;
};

constexpr Layout kLayouts[] = {
    {1, 1, 0},
    {0, 70, 0},
    {3, 0, 1},
    {5, 3, 2},
    {180, 3, 0, 2, 1},
    {2, 64, 0},
    {3, 64, 1, 4, 1},
    {2, 75, 0, 2},
    {2, 67, 3, 1},
    {3, 70, 1, 2, 4},
    {2, 65, 0, 6, 2},
    {1, 1101, 0, 0, 0, true},
    {9, 7, 1, 0, 0, true},
};

void check(const Case& test, const Layout& layout, Sampler& sampler) {
  const size_t stride = layout.columns + layout.gap;
  const size_t count = layout.rows * stride;
  MapBlock block{nullptr,
                 static_cast<ptrdiff_t>(stride * byte_size(test.out)),
                 layout.rows,
                 layout.columns,
                 {}};
  std::vector<Elements> in;
  in.reserve(test.in.size());
  for (const ScalarType type : test.in) {
    const size_t i = in.size();
    Elements& input = in.emplace_back(type, count);
    for (size_t at = 0; at < count; ++at) input.set(at, sampler.next(type));
    const size_t row_bytes = (layout.shares_a_row >> i & 1) != 0 ? 0 : stride * byte_size(type);
    block.in[i] = {input.at(), static_cast<ptrdiff_t>(row_bytes), (layout.repeats >> i & 1) != 0};
  }
  Elements out(test.out, count + 1);
  block.out = out.at();
  if (const size_t last = in.size() - 1;
      layout.in_place && byte_size(test.in[last]) == byte_size(test.out)) {
    for (size_t at = 0; at < count; ++at) {
      if (at % stride < layout.columns) out.set(at, in[last].get(at));
    }
    block.in[last].data = block.out;
  }
  test.loop(block);

  ASSERT_TRUE(out.untouched(count));
  for (size_t at = 0; at < count; ++at) {
    if (at % stride >= layout.columns) {
      ASSERT_TRUE(out.untouched(at));
      continue;
    }
    std::array<Bits, 3> operands{};
    for (size_t i = 0; i < in.size(); ++i) {
      const MapInput& input = block.in[i];
      operands[i] = in[i].get((input.row_bytes == 0 ? 0 : at / stride * stride) +
                              (input.repeats ? 0 : at % stride));
    }
    const Bits expected = test.expected(operands.data());
    if (test.agrees(test.out, out.get(at), expected)) continue;
    FAIL() << format("{} x {}: ({:#x}, {:#x}, {:#x}) gave {:#x}, not {:#x}", layout.rows,
                     layout.columns, operands[0], operands[1], operands[2], out.get(at), expected);
  }
}

void check(const Case& test, int op) {
  SCOPED_TRACE(format("operation {} from {} to {}", op, name_of(test.in[0]), name_of(test.out)));
  ASSERT_NE(test.loop, nullptr);
  Sampler sampler;
  for (const Layout& layout : kLayouts) ASSERT_NO_FATAL_FAILURE(check(test, layout, sampler));
}

void for_each_type_and_op(int last_op, FunctionRef<void(ScalarType, int)> test) {
  for_each_target([&] {
    for (const ScalarType type : all_types()) {
      for (int op = 0; op <= last_op; ++op) test(type, op);
    }
  });
}

TEST(Map, UnaryLoopsMatchTheDefinition) {
  // The math functions have their own, tighter tests.
  const auto nearly = [](ScalarType type, Bits a, Bits b) {
    const Bits slack = type == F32 ? 3 : 1;
    return same_value(type, a, b) || a - b + slack <= 2 * slack;
  };
  for_each_type_and_op(static_cast<int>(kLastUnaryOp), [&](ScalarType type, int index) {
    const auto op = static_cast<UnaryOp>(index);
    if (is_float(type) ? op == UnaryOp::Not : op > UnaryOp::Not) {
      EXPECT_EQ(unary_loop(op, type), nullptr);
      return;
    }
    const auto expected = [&](const Bits* x) { return scalar::unary(op, type, x[0]); };
    Case test{unary_loop(op, type), {type}, type, expected};
    if (op > UnaryOp::Sqrt) test.agrees = nearly;
    check(test, index);
  });
}

TEST(Map, BinaryLoopsMatchTheDefinition) {
  const auto but_for_zeros = [](ScalarType type, Bits a, Bits b) {
    return same_value(type, a, b) || scalar::compare(CompareOp::Eq, type, a, b);
  };
  for_each_type_and_op(static_cast<int>(kLastBinaryOp), [&](ScalarType type, int index) {
    const auto op = static_cast<BinaryOp>(index);
    if (is_float(type) && op >= BinaryOp::And) {
      EXPECT_EQ(binary_loop(op, type), nullptr);
      return;
    }
    const auto expected = [&](const Bits* x) { return scalar::binary(op, type, x[0], x[1]); };
    Case test{binary_loop(op, type), {type, type}, type, expected};
    if (op >= BinaryOp::Min) test.agrees = but_for_zeros;
    check(test, index);
  });
}

TEST(Map, ComparisonsMatchTheDefinition) {
  for_each_type_and_op(static_cast<int>(CompareOp::Ge), [](ScalarType type, int index) {
    const auto op = static_cast<CompareOp>(index);
    check({compare_loop(op, type),
           {type, type},
           Bool,
           [&](const Bits* x) -> Bits { return scalar::compare(op, type, x[0], x[1]); }},
          index);
  });
}

TEST(Map, SelectAndFmaMatchTheDefinition) {
  for_each_type_and_op(0, [](ScalarType type, int) {
    check({select_loop(byte_size(type)),
           {Bool, type, type},
           type,
           [](const Bits* x) { return x[0] != 0 ? x[1] : x[2]; }},
          0);
    check({fma_loop(type),
           {type, type, type},
           type,
           [&](const Bits* x) { return scalar::fma(type, x[0], x[1], x[2]); }},
          1);
  });
}

TEST(Map, ConversionsMatchTheDefinition) {
  for_each_type_and_op(static_cast<int>(Rounding::TowardZero), [](ScalarType from, int index) {
    const auto rounding = static_cast<Rounding>(index);
    for (const ScalarType to : all_types()) {
      if (rounding == Rounding::TowardZero && !(is_float(from) && is_float(to))) continue;
      check({convert_loop(from, to, rounding),
             {from},
             to,
             [&](const Bits* x) { return scalar::convert(from, to, x[0], rounding); }},
            index);
    }
  });
}

TEST(Map, FmaRoundsOnce) {
  // Each product is a tie, which the tiny addend must break upwards.
  const struct {
    ScalarType type;
    double a, b, c, expected;
  } kTies[] = {{F32, 1 + 0x1p-12, 1 + 0x1p-12, 0x1p-100, 1 + 0x1p-11 + 0x1p-23},
               {BF16, 1 + 0x1p-4, 1 + 0x1p-4, 0x1p-100, 1 + 0x1p-3 + 0x1p-7},
               {F16, 8 + 0x1p-2, 8 + 0x1p-3, 0x1p-24, 67 + 0x1p-4},
               {F64, 1 + 0x1p-26, 1 + 0x1p-27, 0x1p-200, 1 + 0x1p-26 + 0x1p-27 + 0x1p-52}};
  for_each_target([&] {
    for (const auto& [type, a, b, c, expected] : kTies) {
      const Bits in[] = {scalar::from_double(type, a), scalar::from_double(type, b),
                         scalar::from_double(type, c)};
      Bits out = 0;
      fma_loop(type)({&out, 0, 1, 1, {{&in[0]}, {&in[1]}, {&in[2]}}});
      EXPECT_EQ(scalar::to_double(type, out), expected) << name_of(type);
    }
  });
}

TEST(Scalar, IntegerEdgeCases) {
  using enum BinaryOp;
  EXPECT_EQ(scalar::binary(Div, I8, 0xF9, 2), 0xFD);
  EXPECT_EQ(scalar::binary(Rem, I8, 0xF9, 2), 0xFF);
  EXPECT_EQ(scalar::binary(Div, I32, 7, 0), 0xFFFFFFFF);
  EXPECT_EQ(scalar::binary(Rem, I32, 7, 0), 7);
  EXPECT_EQ(scalar::binary(Div, I64, Bits{1} << 63, ~Bits{0}), Bits{1} << 63);
  EXPECT_EQ(scalar::binary(Shr, I16, 0x8000, 99), 0xFFFF);
  EXPECT_EQ(scalar::binary(Shr, U16, 0x8000, 16), 0);
  EXPECT_EQ(scalar::binary(Shl, I32, 1, 32), 0);
  EXPECT_EQ(scalar::binary(MulHigh, I32, 0xFFFFFFFF, 0xFFFFFFFF), 0xFFFFFFFE);
  EXPECT_EQ(scalar::binary(MulHigh, U64, ~Bits{0}, ~Bits{0}), ~Bits{1});
  EXPECT_EQ(scalar::binary(Add, Bool, 1, 1), 0);
}

TEST(Scalar, CastsSaturateAndRoundOnce) {
  EXPECT_EQ(scalar::from_double(I32, 3e9), 0x7FFFFFFF);
  EXPECT_EQ(scalar::from_double(I64, -1e30), Bits{1} << 63);
  EXPECT_EQ(scalar::from_double(U8, -3), 0);
  EXPECT_EQ(scalar::from_double(I8, -3.9), 0xFD);
  EXPECT_EQ(scalar::from_double(I32, NAN), 0);
  const Bits above_a_tie = (Bits{1} << 62) + (Bits{1} << 54) + 1;
  EXPECT_EQ(scalar::to_double(BF16, scalar::convert(I64, BF16, above_a_tie)), 0x1p62 + 0x1p55);
}

}  // namespace
}  // namespace kp::simd
