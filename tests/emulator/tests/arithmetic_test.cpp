#include "emulator/tests/fixture.h"

namespace kp::emulator {
namespace {

using Arithmetic = EmulatorTest;

TEST_F(Arithmetic, IntegersWrapUnlessTheySaturate) {
  expect_results({
      {"add.s32 %r0, 0x7fffffff, 1", 0x80000000},
      {"add.sat.s32 %r0, 0x7fffffff, 1", 0x7fffffff},
      {"sub.sat.s32 %r0, -2, 0x7fffffff", 0x80000000},
      {"add.u16 %h0, 0xffff, 2", 1},
      {"sub.s64 %d0, 0, 1", UINT64_MAX},
      {"add.s16x2 %r0, 0x0001ffff, 0x00020001", 0x00030000},
      {"neg.s16 %h0, 1", 0xffff},
      {"abs.s32 %r0, 0x80000000", 0x80000000},
      {"abs.s16 %h0, -7", 7},
      {"sad.s32 %r0, -3, 4, 10", 17},
      {"min.s32 %r0, -1, 1", 0xffffffff},
      {"min.u32 %r0, -1, 1", 1},
      {"max.relu.s32 %r0, -4, -2", 0},
      {"max.s16x2 %r0, 0xffff0005, 0x00018000", 0x00010005},
      {"min.s16x2.relu %r0, 0xffff0005, 0x00010007", 0x00000005},
  });
}

TEST_F(Arithmetic, ProductsHaveALowAHighAndAWideForm) {
  expect_results({
      {"mul.lo.s16 %h0, 0x100, 0x101", 0x100},
      {"mul.hi.s16 %h0, -2, 0x4000", 0xffff},
      {"mul.hi.u32 %r0, -1, -1", 0xfffffffe},
      {"mul.hi.s64 %d0, -1, 5", UINT64_MAX},
      {"mul.hi.u64 %d0, -1, 5", 4},
      {"mul.wide.s32 %d0, -2, 3", static_cast<uint64_t>(-6)},
      {"mul.wide.u16 %r0, 0xffff, 0xffff", 0xfffe0001},
      {"mad.wide.u32 %d0, -1, 2, 3", 0x200000001},
      {"mad.hi.sat.s32 %r0, 0x40000000, 16, 0x7ffffffe", 0x7fffffff},
      {"mul24.lo.s32 %r0, 0x01ffffff, 2", 0xfffffffe},
      {"mul24.hi.s32 %r0, 0xa5f0c3, 31", 0xfffff518},
      {"mad24.hi.u32 %r0, 0x800000, 0x800000, 1", 0x40000001},
      {"dp4a.s32.u32 %r0, 0x01ff02fe, 0x10203080, 5",
       static_cast<uint32_t>(16 - 32 + 96 - 256 + 5)},
      {"dp2a.hi.u32.s32 %r0, 0x00030002, 0xff050000, 0", 7},
  });
}

TEST_F(Arithmetic, DivisionTruncatesAndNeverTraps) {
  expect_results({
      {"div.s32 %r0, -7, 2", 0xfffffffd},
      {"rem.s32 %r0, -7, 2", 0xffffffff},
      {"div.u32 %r0, 0xffffffff, 3", 0x55555555},
      {"div.u32 %r0, 0xfffffffe, 0xffffffff", 0},
      {"div.s16 %h0, -9, -2", 4},
      {"rem.u64 %d0, -1, 10", 5},
      {"div.s64 %d0, 0x8000000000000000, -1", 0x8000000000000000},
      {"rem.s32 %r0, 0x80000000, -1", 0},
      {"mov.b32 %r1, 0; div.u32 %r0, 5, %r1", 0xffffffff},
  });
}

TEST_F(Arithmetic, CarriesPassBetweenInstructions) {
  expect_results({
      {"add.cc.u32 %r1, -1, 1; addc.u32 %r0, 5, 6", 12},
      {"add.cc.u32 %r1, -1, 1; addc.cc.u32 %r1, 7, -1; addc.u32 %r0, 0, 0", 1},
      {"sub.cc.u64 %d1, 0, 1; subc.u64 %d0, 5, 2", 2},
      {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0", 0xffffffff},
  });
}

TEST_F(Arithmetic, ShiftsClampTheirCounts) {
  expect_results({
      {"shl.b32 %r0, 1, 32", 0},
      {"shl.b16 %h0, 3, 15", 0x8000},
      {"shr.s32 %r0, -8, 100", 0xffffffff},
      {"shr.u64 %d0, -1, 64", 0},
      {"shr.s16 %h0, 0x8000, 3", 0xf000},
      {"add.u16 %h1, 0xffff, 3; shr.b16 %h0, %h1, 1", 1},
      {"shf.l.wrap.b32 %r0, 0x80000000, 1, 33", 3},
      {"shf.r.clamp.b32 %r0, 1, 2, 40", 2},
  });
}

TEST_F(Arithmetic, BitsAndFields) {
  expect_results({
      {"xor.b64 %d0, 0xff00000000, 0x0f00000001", 0xf000000001},
      {"not.b16 %h0, 0xff", 0xff00},
      {"cnot.b64 %d0, 0x100000000", 0},
      {"mov.pred %p1, 1; not.pred %p2, %p1; or.pred %p0, %p2, %p2", 0},
      {"lop3.b32 %r0, 0xff00, 0xf0f0, 0x3333, (0xf0 & 0xcc) ^ 0xaa", 0xc333},
      {"popc.b64 %r0, 0xf0000000f", 8},
      {"clz.b32 %r0, 0", 32},
      {"brev.b32 %r0, 6", 0x60000000},
      {"bfind.s32 %r0, -1", 0xffffffff},
      {"bfind.shiftamt.u64 %r0, 0x100", 55},
      {"fns.b32 %r0, 0xaa, 3, 2", 5},
      {"fns.b32 %r0, 0xaa, 2, -1", 1},
      {"bfe.s32 %r0, 0xf80, 4, 4", 0xfffffff8},
      {"bfe.s32 %r0, 0x80000000, 28, 8", 0xfffffff8},
      {"bfe.u32 %r0, 0x80000000, 28, 8", 8},
      {"bfe.s64 %d0, -1, 4, 0", 0},
      {"bfi.b32 %r0, 0xff, 0x11111111, 28, 8", 0xf1111111},
      {"szext.wrap.s32 %r0, 0x1f0, 40", 0xfffffff0},
      {"szext.clamp.u32 %r0, -1, 40", 0xffffffff},
      {"bmsk.clamp.b32 %r0, 28, 40", 0xf0000000},
      {"prmt.b32 %r0, 0x33221100, 0x776655f4, 0xc471", 0xfff47711},
      {"prmt.b32.b4e %r0, 0x33221100, 0x77665544, 1", 0x66770011},
      {"mov.b64 %d0, {1, 2}", 0x200000001},
      {"mov.b64 %d1, 0x4000300020001; mov.b64 {%h1, _, %h0, %h2}, %d1", 3},
  });
}

TEST_F(Arithmetic, FloatsRoundInEachDirection) {
  expect_results({
      {"add.f32 %r0, 1.0, 0f33800000", 0x3f800000},
      {"add.rp.f32 %r0, 1.0, 0f33800000", 0x3f800001},
      {"sub.rz.f32 %r0, 1.0, 0f30000000", 0x3f7fffff},
      {"sub.rm.f32 %r0, 1.0, 1.0", 0x80000000},
      {"mul.rz.f32 %r0, 0f7f000000, 4.0", 0x7f7fffff},
      {"fma.rn.f32 %r0, 0f3f800001, 0f3f800001, 0fbf800002", 0x28800000},
      {"fma.rm.f64 %d0, 1.0, 1.0, -1e-30", 0x3fefffffffffffff},
      {"div.rn.f32 %r0, 1.0, 3.0", 0x3eaaaaab},
      {"div.rz.f32 %r0, 1.0, 3.0", 0x3eaaaaaa},
      {"rcp.rp.f64 %d0, 3.0", 0x3fd5555555555556},
      {"sqrt.rp.f32 %r0, 2.0", 0x3fb504f4},
      {"add.rp.f32 %r1, 1.0, 1.0; add.f32 %r0, 1.0, 0f33000000", 0x3f800000},
  });
}

TEST_F(Arithmetic, FloatsFlushSaturateAndGiveOneNan) {
  expect_results({
      {"mul.f32 %r0, 0f00800000, 0.5", 0x00400000},
      {"mul.ftz.f32 %r0, 0f80800000, 0.5", 0x80000000},
      {"mul.ftz.f32 %r0, 0f00400000, 16.0", 0},
      {"add.sat.f32 %r0, 0.75, 0.5", 0x3f800000},
      {"add.sat.f32 %r0, 0f7fc00000, 0.5", 0},
      {"sub.f32 %r0, 0f7f800000, 0f7f800000", 0x7fffffff},
      {"min.f32 %r0, 0f7fc00000, 2.0", 0x40000000},
      {"min.NaN.f32 %r0, 0f7fc00000, 2.0", 0x7fffffff},
      {"min.f32 %r0, 0.0, -0.0", 0x80000000},
      {"max.f64 %d0, -0.0, 0.0", 0},
      {"max.xorsign.abs.f32 %r0, -1.0, 2.0", 0xc0000000},
      {"abs.ftz.f32 %r0, 0f80000001", 0},
      {"neg.f64 %d0, 0.0", 0x8000000000000000},
      {"copysign.f32 %r0, -1.0, 2.0", 0xc0000000},
      {"testp.normal.f32 %p0, 0.0", 1},
      {"testp.subnormal.f64 %p0, 0d0000000000000001", 1},
  });
}

TEST_F(Arithmetic, ApproximationsAreExactWhereTheResultIs) {
  expect_results({
      {"ex2.approx.f32 %r0, -130.0", 0x00080000},
      {"ex2.approx.ftz.f32 %r0, -130.0", 0},
      {"lg2.approx.f32 %r0, 8.0", 0x40400000},
      {"rsqrt.approx.f32 %r0, 0.25", 0x40000000},
      {"sin.approx.f32 %r0, -0.0", 0x80000000},
      {"cos.approx.f32 %r0, 0.0", 0x3f800000},
      {"tanh.approx.f32 %r0, 0fff800000", 0xbf800000},
      {"div.approx.f32 %r0, 0f7f000000, 0f7f000000", 0},
      {"div.full.f32 %r0, 0f7f000000, 0f7f000000", 0x3f800000},
      {"rcp.approx.ftz.f64 %d0, 3.0", 0x3fd5555500000000},
  });
}

TEST_F(Arithmetic, HalvesRoundOnce) {
  expect_results({
      {"mov.b32 %r1, 0x3c004000; add.f16x2 %r0, %r1, %r1", 0x40004400},
      {"mov.b16 %h1, 0x7bff; mul.f16 %h0, %h1, %h1", 0x7c00},
      {"mov.b16 %h1, 0x0001; add.ftz.f16 %h0, %h1, %h1", 0},
      {"mov.b32 %r1, 0xbc003800; mov.b32 %r2, 0x3c003c00; mov.b32 %r3, 0;"
       "fma.rn.relu.f16x2 %r0, %r1, %r2, %r3",
       0x3800},
      // 1.0625 squared lies halfway between two values, and the tiny addend decides.
      {"mov.b16 %h1, 0x3f88; mov.b16 %h2, 0x0080; fma.rn.bf16 %h0, %h1, %h1, %h2", 0x3f91},
      {"mov.b32 %r1, 0x7fc03f80; mov.b32 %r2, 0x40004000; min.bf16x2 %r0, %r1, %r2", 0x40003f80},
      {"mov.b32 %r1, 0x3f80bf80; neg.bf16x2 %r0, %r1", 0xbf803f80},
      {"mov.b32 %r1, 0x40003c00; ex2.approx.f16x2 %r0, %r1", 0x44004000},
  });
}

TEST_F(Arithmetic, Sm100HasPairsOfSinglesAndThreeOperandExtremes) {
  restart("KERNELPAD_EMULATOR_ARCH", "100");
  expect_results({{"mov.b64 %d1, {2.0, 3.0}; fma.rn.f32x2 %d0, %d1, %d1, %d1", 0x4140000040c00000},
                  {"max.abs.f32 %r0, 1.0, -4.0, 2.0", 0x40800000}},
                 "sm_100");
}

TEST_F(Arithmetic, ComparisonsKnowSignsAndNans) {
  expect_results({
      {"setp.lt.s32 %p0, -1, 0", 1},
      {"setp.lo.u32 %p0, -1, 0", 0},
      {"setp.hs.u16 %p0, 5, 5", 1},
      {"add.u16 %h1, 0xffff, 1; setp.eq.b16 %p0, %h1, 0", 1},
      {"setp.ne.f32 %p0, 0f7fc00000, 1.0", 0},
      {"setp.neu.f32 %p0, 0f7fc00000, 1.0", 1},
      {"setp.num.f64 %p0, 1.0, 2.0", 1},
      {"setp.eq.ftz.f32 %p0, 0f00000001, 0.0", 1},
      {"mov.pred %p1, 0; setp.gt.and.s64 %p2|%p0, 1, 2, !%p1", 1},
      {"mov.b32 %r1, 0x40003c00; mov.b32 %r2, 0x3c004000; setp.gt.f16x2 %p1|%p0, %r1, %r2", 1},
      {"set.le.u32.s32 %r0, 1, 1", 0xffffffff},
      {"set.gtu.f32.f64 %r0, 2.0, 1.0", 0x3f800000},
      {"mov.b32 %r1, 0x40003c00; mov.b32 %r2, 0x3c004000; set.gt.f16x2.f16x2 %r0, %r1, %r2",
       0x3c000000},
      {"mov.pred %p1, 0; selp.b64 %d0, 1, 2, %p1", 2},
      {"slct.u32.f32 %r0, 1, 2, -0.0", 1},
      {"slct.u16.s32 %h0, 1, 2, -1", 2},
  });
}

TEST_F(Arithmetic, IntegerConversionsExtendByTheSourceAndThenTheDestination) {
  expect_results({
      {"cvt.s64.s32 %d0, -2", static_cast<uint64_t>(-2)},
      {"cvt.u64.u32 %d0, -2", 0xfffffffe},
      {"mov.b32 %r1, 0x1234f0; cvt.s32.s8 %r0, %r1", 0xfffffff0},
      {"cvt.s8.u32 %r0, 0x180", 0xffffff80},
      {"cvt.sat.u8.s32 %r0, -5", 0},
      {"cvt.sat.s32.u64 %r0, -1", 0x7fffffff},
      {"cvt.pack.sat.s8.s32.b32 %r0, 300, -300, 0xabcd", 0xabcd7f80},
  });
}

TEST_F(Arithmetic, ConversionsBetweenIntegersAndFloats) {
  expect_results({
      {"cvt.rni.s32.f32 %r0, 2.5", 2},
      {"cvt.rmi.s32.f32 %r0, -0.5", 0xffffffff},
      {"cvt.rzi.u32.f32 %r0, -3.0", 0},
      {"cvt.rzi.s16.f64 %h0, 1e9", 0x7fff},
      {"cvt.rzi.u64.f32 %d0, 0f7f800000", UINT64_MAX},
      {"cvt.rzi.s32.f32 %r0, 0f7fc00000", 0},
      {"cvt.rzi.s64.f32 %d0, 0f7fc00000", 0x8000000000000000},
      {"cvt.rpi.f32.f32 %r0, -0.5", 0x80000000},
      {"cvt.rn.f32.u32 %r0, 0xffffffff", 0x4f800000},
      {"cvt.rz.f32.u32 %r0, 0xffffffff", 0x4f7fffff},
      {"cvt.rn.f32.s64 %r0, 0x4000004000000001", 0x5e800001},
      {"cvt.rm.f64.s64 %d0, -0x20000000000001", 0xc340000000000001},
      {"cvt.rn.f16.s32 %h0, 65520", 0x7c00},
  });
}

TEST_F(Arithmetic, ConversionsBetweenFloats) {
  expect_results({
      {"cvt.rn.f16.f32 %h0, 0f33000001", 1},
      {"cvt.rn.f16.f32 %h0, 0fffc00001", 0x7fff},
      {"cvt.rz.f16.f32 %h0, 1e9", 0x7bff},
      {"cvt.rm.f16.f32 %h0, -1e-20", 0x8001},
      {"cvt.rn.satfinite.f16.f32 %h0, 0fff800000", 0xfbff},
      {"cvt.rn.f16.f64 %h0, 0d3ff0020000000001", 0x3c01},
      {"cvt.rn.bf16.f32 %h0, 0f3f818000", 0x3f82},
      {"cvt.rn.relu.bf16x2.f32 %r0, 2.0, -1.0", 0x40000000},
      {"cvt.rna.tf32.f32 %r0, 0f3f801000", 0x3f802000},
      {"cvt.rn.tf32.f32 %r0, 0f3f801000", 0x3f800000},
      {"cvt.rp.f32.f64 %r0, 0.7", 0x3f333334},
      {"cvt.rn.f32.f64 %r0, 0d7ff8000000000000", 0x7fc00000},
      {"cvt.ftz.f64.f32 %d0, 0f00000001", 0},
      {"cvt.sat.f32.f32 %r0, 7.0", 0x3f800000},
      {"mov.b16 %h1, 0x8001; cvt.f32.f16 %r0, %h1", 0xb3800000},
      {"cvt.rn.satfinite.e4m3x2.f32 %h0, 1e9, -1.0", 0x7eb8},
      {"mov.b16 %h1, 0x7f01; cvt.rn.f16x2.e4m3x2 %r0, %h1", 0x7fff1800},
  });
}

}  // namespace
}  // namespace kp::emulator
