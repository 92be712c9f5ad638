#include "ir/ttir.h"

#include <bit>

#include "ir/kernel_fixture.h"
#include "ir/legalize.h"
#include "ir/verifier.h"

namespace kp::ir {
namespace {

class TtirTest : public KernelFixture {
 protected:
  testing::AssertionResult prints(std::string_view expected) {
    verify(kernel());
    const std::string text = to_ttir(kernel());
    if (text.find(expected) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << text;
  }
};

TEST_F(TtirTest, CarriesTheOptionsThatTuneCode) {
  kernel().maxnreg = 64;
  kernel().enable_fp_fusion = false;
  EXPECT_TRUE(prints("{kernelpad.enable_fp_fusion = 0 : i32, kernelpad.maxnreg = 64 : i32, "));
}

TEST_F(TtirTest, PrintsAWholeModule) {
  const SourceFile script("a.py", "helper()\n  total += i\n");
  kernel().num_warps = 8;
  builder.info(out).divisibility = {16};
  const Values total = loop({n}, [&](const Values& arguments) {
    const LocationId call = builder.add_location({{&script, 0, 8}});
    builder.set_location(builder.add_location({{&script, 11, 21}}, call));
    const ValueId sum = add(arguments[1], arguments[0]);
    builder.set_location(LocationId::None);
    builder.info(arguments[1]).name = builder.info(sum).name = "total";
    return Values{sum};
  });
  builder.store(out, total[0]);
  EXPECT_EQ(to_ttir(kernel()),
            "module attributes {kernelpad.num_ctas = 1 : i32, kernelpad.num_stages = 3 : i32, "
            R"(kernelpad.num_warps = 8 : i32} {
  tt.func public @example(%out: !tt.ptr<i32> {tt.divisibility = 16 : i32}, %n: i32) attributes {noinline = false} {
    %0 = arith.constant 0 : i32
    %1 = arith.constant 1 : i32
    %2 = scf.for %3 = %0 to %n step %1 iter_args(%total = %n) -> (i32) : i32 {
      %total_1 = arith.addi %total, %3 : i32 loc(#loc3)
      scf.yield %total_1 : i32
    }
    tt.store %out, %2 : !tt.ptr<i32>
    tt.return
  }
}
#loc1 = loc("a.py":1:1)
#loc2 = loc("a.py":2:3)
#loc3 = loc(callsite(#loc2 at #loc1))
)");
}

TEST_F(TtirTest, SignednessShowsOnlyInTheOps) {
  const ValueId as_unsigned = builder.convert(n, ScalarType::U32);
  builder.binary({BinaryOp::Div}, as_unsigned, as_unsigned);
  builder.add_pointer(out, as_unsigned);
  EXPECT_TRUE(prints("%0 = arith.divui %n, %n : i32\n    %1 = arith.extui %n : i32 to i64\n"));
}

TEST_F(TtirTest, SpellsLiteralsAsMlirReadsThem) {
  builder.constant(kFloat, std::bit_cast<uint32_t>(1e20F));
  builder.constant({kFloat.element, {4}}, 0xFF800000);
  builder.assert_that(builder.constant({{ScalarType::Bool}}, 1), "a \"b\"\n");
  EXPECT_TRUE(prints("arith.constant 1.0e+20 : f32"));
  EXPECT_TRUE(prints("arith.constant dense<0xFF800000> : tensor<4xf32>"));
  EXPECT_TRUE(prints(R"(tt.assert %2, "a \22b\22\0A" : i1)"));
}

TEST_F(TtirTest, SpellsMissingOpsWithOnesThatExist) {
  builder.unary({UnaryOp::Tanh}, input(ScalarType::F16));
  builder.convert(n, ScalarType::Bool);
  EXPECT_TRUE(prints("arith.extf %0 : f16 to f32"));
  EXPECT_TRUE(prints(R"(symbol = "__nv_tanhf")"));
  EXPECT_TRUE(prints("arith.cmpi ne, %n"));
}

TEST_F(TtirTest, EveryConversionStaysValidWhenLegalized) {
  for (int from = 0; from < kScalarTypeCount; ++from) {
    const ValueId source = input(static_cast<ScalarType>(from), {2});
    for (int to = 0; to < kScalarTypeCount; ++to) {
      for (const Rounding rounding : {Rounding::NearestEven, Rounding::TowardZero}) {
        const ValueId result = builder.convert(source, static_cast<ScalarType>(to), rounding);
        const ElementType stored = builder.type(result).element;
        builder.select(input(ScalarType::Bool, {2}), result, builder.constant({stored, {2}}, 0));
      }
    }
  }
  EXPECT_NO_THROW(verify(legalize_for_ttir(kernel())));
}

}  // namespace
}  // namespace kp::ir
