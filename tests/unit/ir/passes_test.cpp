#include "ir/passes.h"

#include "ir/kernel_fixture.h"
#include "ir/verifier.h"

namespace kp::ir {
namespace {

std::string outline(const Region& region) {
  std::vector<std::string> ops;
  for (const Op& op : region.ops) {
    if (op.kind == OpKind::Constant) continue;
    ops.emplace_back(name_of(op.kind));
    for (const Region& inner : op.regions) ops.back() += "{" + outline(inner) + "}";
  }
  return join(ops, " ");
}

class PassesTest : public KernelFixture {
 protected:
  /// The ops that are left, without constants.
  std::string optimized() {
    verify(kernel());
    optimize(kernel());
    verify(kernel());
    return outline(kernel().body);
  }

  ValueId zero_dot(ValueId tile) {
    return builder.dot(tile, tile, builder.constant(builder.type(tile), 0));
  }
};

TEST_F(PassesTest, MergesEqualOpsButNotLoads) {
  for (int i = 0; i < 2; ++i) builder.store(out, builder.load(builder.add_pointer(out, n)));
  EXPECT_EQ(optimized(), "AddPointer Load Store Load Store");
}

TEST_F(PassesTest, TellsOpsApartByTypeAndAttribute) {
  builder.print({}, {builder.range(0, 4), builder.range(4, 8)});
  builder.print({}, {builder.range(0, 8)});
  EXPECT_EQ(optimized(), "Range Range Print Range Print");
}

TEST_F(PassesTest, HoistsEachOpAsFarAsItsOperandsAllow) {
  loop({}, [&](const Values& outer) {
    return loop({}, [&](const Values& inner) {
      builder.store(out, add(add(add(n, n), outer[0]), inner[0]));
      return Values{};
    });
  });
  EXPECT_EQ(optimized(), "Binary For{Binary For{Binary Store}}");
}

TEST_F(PassesTest, LeavesAGatherInItsLoop) {
  const ValueId row = input(ScalarType::I32, {4});
  loop({}, [&](const Values&) {
    builder.print({}, {builder.gather(row, row, 0)});
    return Values{};
  });
  EXPECT_EQ(optimized(), "Splat For{Gather Print}");
}

TEST_F(PassesTest, LeavesCombineFunctionsWhole) {
  builder.store(out, add(n, n));
  Region combine = region({kInt, kInt}, [&](const Values&) { return Values{add(n, n)}; });
  builder.store(out, builder.reduce({builder.range(0, 4)}, 0, std::move(combine))[0]);
  EXPECT_EQ(optimized(), "Binary Store Range Reduce{Binary} Store");
}

TEST_F(PassesTest, SharesNothingBetweenBranches) {
  const auto branch = [&](const Values&) { return Values{add(n, n)}; };
  const ValueId condition = input(ScalarType::Bool);
  builder.store(out, builder.if_else(condition, region({}, branch), region({}, branch))[0]);
  EXPECT_EQ(optimized(), "If{Binary}{Binary} Store");
}

TEST_F(PassesTest, DropsUnusedValuesButKeepsLoadsAndWhileLoops) {
  add(builder.load(out), n);
  loop({n}, [&](const Values& arguments) { return Values{add(arguments[0], arguments[1])}; });
  const ValueId forever = input(ScalarType::Bool);
  builder.while_loop({n}, region({kInt}, [&](const Values&) { return Values{forever}; }),
                     region({kInt}, [&](const Values& x) { return Values{add(x[0], n)}; }));
  EXPECT_EQ(optimized(), "Load While{}{}");
}

TEST_F(PassesTest, KeepsOnlyTheCarriedValuesThatFeedAResult) {
  const Values results = loop({n, n, n, n}, [&](const Values& x) {
    return Values{add(x[1], x[1]), x[3], x[4], add(x[4], x[0])};
  });
  builder.store(out, results[1]);
  EXPECT_EQ(optimized(), "For{Binary} Store");
  EXPECT_EQ(kernel().body.ops.end()[-2].results, Values(results.begin() + 1, results.end()));
}

TEST_F(PassesTest, FoldsASumIntoTheAccumulator) {
  const ValueId tile = input(ScalarType::F32, {16, 16});
  builder.print({}, {add(tile, zero_dot(tile))});
  EXPECT_EQ(optimized(), "Splat Dot Print");
  EXPECT_EQ(kernel().body.ops[1].operands[2], tile);
}

TEST_F(PassesTest, LeavesADotThatIsUsedTwice) {
  const ValueId tile = input(ScalarType::F32, {16, 16});
  const ValueId product = zero_dot(tile);
  builder.print({}, {add(product, tile), product});
  EXPECT_EQ(optimized(), "Splat Dot Binary Print");
}

}  // namespace
}  // namespace kp::ir
