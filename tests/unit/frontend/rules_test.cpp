#include <gtest/gtest.h>

#include <algorithm>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/memory.h"
#include "frontend/rules/shapes.h"
#include "frontend/rules/windows.h"
#include "ir/verifier.h"

namespace kp::frontend {
namespace {

using enum ScalarType;

class Rules : public testing::Test, public Emitter {
 protected:
  Rules() : Emitter("test", false) {}
  void TearDown() override { EXPECT_NO_THROW(ir::verify(builder.kernel())); }
  void warn(Error warning) override { warnings.push_back(warning.diagnostic().message); }

  Tile make(ScalarType type, ir::Shape shape = {4}) { return zeros(*this, {{type}, shape}); }
  Tile pointer(ScalarType type) { return zeros(*this, {{type, 1}}); }
  ScalarType sum_type(const Operand& a, const Operand& b) {
    return add(*this, a, b, Overflow::Checked).scalar();
  }
  int64_t count(ir::OpKind kind) {
    const std::vector<ir::Op>& ops = builder.kernel().body.ops;
    return std::count_if(ops.begin(), ops.end(), [&](const ir::Op& op) { return op.kind == kind; });
  }

  std::vector<std::string> warnings;
};

bool contains(const std::string& text, const char* part) { return text.find(part) != text.npos; }

Diagnostic failure_of(FunctionRef<void()> action) {
  try {
    action();
  } catch (const Error& failure) {
    return failure.diagnostic();
  }
  ADD_FAILURE() << "nothing was thrown";
  return {};
}

TEST(Literal, TakesTheFirstTypeThatHoldsIt) {
  EXPECT_EQ(Literal::of_int(INT32_MIN).type, I32);
  EXPECT_EQ(Literal::of_int(int64_t{INT32_MIN} - 1).type, I64);
  EXPECT_EQ(Literal::of_int(int64_t{INT32_MAX} + 1).type, U32);
  EXPECT_EQ(Literal::of_int(int64_t{UINT32_MAX} + 1).type, I64);
  EXPECT_EQ(Literal::of_unsigned(uint64_t{1} << 63).type, U64);
  EXPECT_EQ(Literal::of_float(3e38).type, F32);
  EXPECT_EQ(Literal::of_float(4e38).type, F64);
  EXPECT_EQ(Literal::of_float(1e-39).type, F64);
  EXPECT_EQ(Literal::of_float(-0.0).bits, 0U);
}

TEST_F(Rules, PromotionIsSymmetric) {
  const ScalarType types[] = {Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64};
  for (const ScalarType a : types) {
    for (const ScalarType b : types)
      EXPECT_EQ(sum_type(make(a), make(b)), sum_type(make(b), make(a)));
  }
}

TEST_F(Rules, TilesPromoteByTheFirstRuleThatMatches) {
  EXPECT_EQ(sum_type(make(F16), make(BF16)), F16);
  EXPECT_EQ(sum_type(make(BF16), make(I8)), F32);
  EXPECT_EQ(sum_type(make(F8E5), make(F8E4NV)), F16);
  EXPECT_EQ(sum_type(make(I32), make(U32)), U32);
  EXPECT_EQ(sum_type(make(I64), make(U32)), I64);
  EXPECT_EQ(true_divide(*this, make(BF16), make(BF16)).scalar(), F32);
}

TEST_F(Rules, LiteralsAdoptTheTilesTypeUnlessOfAHigherKind) {
  EXPECT_EQ(sum_type(make(U8), Literal::of_int(255)), U8);
  EXPECT_EQ(sum_type(make(F16), Literal::of_float(1e300)), F16);
  EXPECT_EQ(sum_type(make(Bool), Literal::of_int(1)), I32);
  EXPECT_EQ(sum_type(make(I64), Literal::of_float(0.5)), F32);
  EXPECT_PRED2(contains, failure_of([&] { sum_type(make(U8), Literal::of_int(-1)); }).message,
               "out of range for uint8");
}

TEST_F(Rules, BroadcastingLinesUpTheLastAxes) {
  EXPECT_EQ(add(*this, make(F32, {8, 1, 2}), make(F32, {4, 1}), Overflow::Checked).shape(),
            (ir::Shape{8, 4, 2}));
  EXPECT_PRED2(contains,
               failure_of([&] { sum_type(make(F32, {2048, 1}), make(F32, {1024})); }).message,
               "2097152 elements");
}

TEST_F(Rules, BroadcastAdviceNamesTheMissingAxes) {
  EXPECT_PRED2(contains, failure_of([&] { sum_type(make(F32, {2, 4, 8}), make(F32, {4})); }).help,
               "x[None, :, None]");
  EXPECT_PRED2(contains, failure_of([&] { sum_type(make(F32, {4, 8}), make(F32, {8, 4})); }).help,
               ".T");
}

TEST_F(Rules, BoolPointersPointToBytes) {
  const Tile flags = pointer(Bool);
  EXPECT_EQ(builder.type(flags.id).element, (ir::ElementType{I8, 1}));
  EXPECT_EQ(load(*this, flags, {}, {}, {}).scalar(), Bool);
  store(*this, flags, make(F32, {}), {}, {});
}

TEST_F(Rules, OverflowIsCheckedOnlyWhenAskedAndBelow64Bits) {
  sum_type(make(I32), make(I32));
  checks_overflow = true;
  sum_type(make(I64), make(I64));
  add(*this, make(I32), make(I32), Overflow::Wraps);
  EXPECT_EQ(count(ir::OpKind::Assert), 0);
  sum_type(make(I8), make(I8));
  EXPECT_EQ(count(ir::OpKind::Assert), 1);
}

TEST_F(Rules, WideShiftsAreWarnedOf) {
  bitwise(*this, BinaryOp::Shl, make(I32), Literal::of_int(31));
  EXPECT_TRUE(warnings.empty());
  bitwise(*this, BinaryOp::Shl, make(I32), Literal::of_int(32));
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Rules, BlockPointersCompareOnlyTheCheckedAxes) {
  const Coordinates ones{{Literal::of_int(1), Literal::of_int(1)}};
  const Count order[] = {{1}, {0}};
  const Window block = make_block_pointer(*this, pointer(F16), ones, ones, ones, {4, 8}, order);
  EXPECT_EQ(load_block(*this, block, {}, Padding::Zero, {}).type, (ir::Type{{F16}, {4, 8}}));
  EXPECT_EQ(count(ir::OpKind::Compare), 0);
  load_block(*this, block, std::span(order).first(1), Padding::Nan, {});
  EXPECT_EQ(count(ir::OpKind::Compare), 2);
}

}  // namespace
}  // namespace kp::frontend
