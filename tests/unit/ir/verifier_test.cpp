#include "ir/verifier.h"

#include "ir/kernel_fixture.h"

namespace kp::ir {
namespace {

class VerifierTest : public KernelFixture {
 protected:
  /// Why the kernel is invalid. Its ops are then dropped, to make way for the next case.
  std::string complaint() {
    std::string message = "valid";
    try {
      verify(kernel());
    } catch (const Error& problem) {
      message = problem.what();
    }
    kernel().body.ops.clear();
    return message;
  }

  Op& last_op() { return kernel().body.ops.back(); }
};

TEST_F(VerifierTest, RejectsWrongOperandTypes) {
  add(n, input(ScalarType::U32));
  EXPECT_EQ(complaint(), "Binary needs the operands (int32, int32), not (int32, uint32)");
  builder.unary({UnaryOp::Exp}, n);
  EXPECT_EQ(complaint(), "Unary needs floats");
  add(out, out);
  EXPECT_EQ(complaint(), "Binary needs numbers, not pointers");
  builder.bitcast(n, {ScalarType::F64});
  EXPECT_EQ(complaint(), "Bitcast changes the width");
  builder.store(n, n);
  EXPECT_EQ(complaint(), "Store needs a pointer");
  builder.store(out, n, n);
  EXPECT_EQ(complaint(),
            "Store needs the operands (pointer<int32>, int32, int1), not "
            "(pointer<int32>, int32, int32)");
}

TEST_F(VerifierTest, RejectsWrongShapes) {
  builder.range(0, 12);
  EXPECT_EQ(complaint(), "a tile's dimensions are powers of two");
  builder.splat(n, {1 << 30, 1 << 30, 1 << 30});
  EXPECT_EQ(complaint(), "a tile has too many elements");
  builder.broadcast(builder.range(0, 2), {4});
  EXPECT_EQ(complaint(), "Broadcast stretches a long axis");
  builder.reshape(builder.range(0, 2), {4});
  EXPECT_EQ(complaint(), "Reshape changes the number of elements");
  builder.transpose(builder.splat(n, {2, 2}), {0, 0});
  EXPECT_EQ(complaint(), "Transpose repeats an axis");
  const ValueId tile = input(ScalarType::F32, {16, 32});
  builder.dot(tile, tile, tile);
  EXPECT_EQ(complaint(), "Dot has unequal inner sizes");
}

TEST_F(VerifierTest, RejectsMalformedOps) {
  add(n, n);
  last_op().operands.pop_back();
  EXPECT_EQ(complaint(), "Binary has the wrong number of operands");
  add(n, n);
  last_op().attribute = NoAttr{};
  EXPECT_EQ(complaint(), "Binary has the wrong kind of attribute");
  add(n, n);
  last_op().operands[0] = ValueId{999};
  EXPECT_EQ(complaint(), "a value's id is out of range");
  add(n, n);
  last_op().location = LocationId{3};
  EXPECT_EQ(complaint(), "a location must be defined before it is used");
  builder.program_id(3);
  EXPECT_EQ(complaint(), "ProgramId has an axis out of range");
}

TEST_F(VerifierTest, HoldsValuesToTheirScopes) {
  const ValueId sum = add(n, n);
  last_op().operands[0] = sum;
  EXPECT_EQ(complaint(), "a value is used before it is defined");
  ValueId counter{};
  loop({}, [&](const Values& arguments) {
    counter = arguments[0];
    return Values{};
  });
  builder.store(out, counter);
  EXPECT_EQ(complaint(), "a value is used outside its region");
  loop({n}, [&](const Values&) { return Values{builder.constant(kFloat, 0)}; });
  EXPECT_EQ(complaint(), "For needs a region that yields (int32), not (float32)");
  loop({n}, [&](const Values& arguments) { return Values{add(arguments[0], arguments[1])}; });
  EXPECT_EQ(complaint(), "valid");
}

}  // namespace
}  // namespace kp::ir
