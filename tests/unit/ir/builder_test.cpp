#include "ir/kernel_fixture.h"
#include "ir/verifier.h"

namespace kp::ir {
namespace {

class BuilderTest : public KernelFixture {
 protected:
  std::string type_of(ValueId value) { return to_string(builder.type(value)); }
};

TEST_F(BuilderTest, InfersResultTypes) {
  const ValueId tile = input(ScalarType::F16, {4, 8});
  EXPECT_EQ(type_of(builder.expand_dims(tile, 1)), "float16[4, 1, 8]");
  EXPECT_EQ(type_of(builder.expand_dims(tile, 2)), "float16[4, 8, 1]");
  EXPECT_EQ(type_of(builder.transpose(tile, {1, 0})), "float16[8, 4]");
  EXPECT_EQ(type_of(builder.compare(CompareOp::Lt, tile, tile)), "int1[4, 8]");
  const ValueId pairs = builder.join(tile, tile);
  EXPECT_EQ(type_of(pairs), "float16[4, 8, 2]");
  EXPECT_EQ(type_of(builder.split(pairs)[1]), "float16[4, 8]");
  EXPECT_EQ(type_of(builder.load(builder.splat(out, {16}))), "int32[16]");
  const Type half{{ScalarType::F16}};
  Region first = region({half, half}, [](const Values& sides) { return Values{sides[0]}; });
  EXPECT_EQ(type_of(builder.reduce({tile}, 0, std::move(first))[0]), "float16[8]");
  verify(kernel());
}

TEST_F(BuilderTest, ADroppedRegionLeavesNoOps) {
  region({kInt}, [&](const Values& arguments) { return Values{add(arguments[0], n)}; });
  EXPECT_TRUE(kernel().body.ops.empty());
  verify(kernel());
}

TEST_F(BuilderTest, AnErrorInARegionRestoresTheOuterOne) {
  Region trial;
  EXPECT_THROW(builder.append_to(trial, [] { throw Error("TypeError", "no"); }), Error);
  EXPECT_EQ(&builder.region(), &kernel().body);
}

}  // namespace
}  // namespace kp::ir
