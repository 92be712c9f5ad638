#include <bit>
#include <set>

#include "emulator/tests/fixture.h"

namespace kp::emulator {
namespace {

using Execution = EmulatorTest;

constexpr uint32_t kJunk = 0x7d7d7d7d;

TEST_F(Execution, WhatIsNotWrittenHoldsJunk) {
  const auto junk = [](uint32_t) { return kJunk; };
  expect_each_thread("mov.b32 %r1, 0; mov.b32 %r0, %r2;", junk, {.blocks = 2});
  expect_each_thread("ld.shared.b32 %r0, [%slot]; st.shared.b32 [%slot], 0;", junk, {.blocks = 2});
  expect_each_thread(".local .b32 x; ld.local.b32 %r0, [x]; st.local.b32 [x], 0;", junk,
                     {.blocks = 2});
}

TEST_F(Execution, SpecialRegistersFollowAllThreeAxes) {
  const CUfunction kernel = function(load(kernel_around(R"(
      mov.u32 %r1, %tid.y; mov.u32 %r2, %tid.z; mov.u32 %r3, %ctaid.z; mov.u32 %r4, %ntid.x;
      mad.lo.u32 %r5, %r2, 3, %r1; mad.lo.u32 %r5, %r5, %r4, %t; mad.lo.u32 %r5, %r3, 42, %r5;
      mad.wide.u32 %mine, %r5, 4, %out; mov.u32 %r0, %laneid;)")));
  CUdeviceptr out = upload(std::vector<uint32_t>(84));
  void* arguments[] = {&out};
  check(cuLaunchKernel(kernel, 1, 1, 2, 7, 3, 2, 0, nullptr, arguments, nullptr));
  const auto lanes = download<uint32_t>(out, 84);
  for (uint32_t i = 0; i < 84; ++i) EXPECT_EQ(lanes[i], i % 42 % 32);
}

TEST_F(Execution, LanesLoopEachTheirOwnNumberOfTimesAndMeetAgain) {
  expect_each_thread(R"(mov.b32 %r1, 0; mov.b32 %r2, 0;
      again: setp.ge.u32 %p1, %r1, %t; @%p1 bra done;
      add.u32 %r1, %r1, 1; add.u32 %r2, %r2, %r1; bra again;
      done: activemask.b32 %r3; add.u32 %r0, %r2, %r3;)",
                     [](uint32_t t) { return t * (t + 1) / 2 - 1; }, {.threads = 64});
}

TEST_F(Execution, LanesMeetAgainAfterABranchThatLiesOutOfLine) {
  expect_each_thread(R"(setp.lt.u32 %p1, %t, 5; @%p1 bra rare;
      back: activemask.b32 %r0; bra end; rare: mov.b32 %r1, 0; bra back; end:)",
                     [](uint32_t) { return UINT32_MAX; });
}

TEST_F(Execution, AValueSetInALoopLastsIntoItsNextTurn) {
  expect_each_thread(R"(mov.b32 %r1, 0;
      again: mul.lo.u32 %r5, %r1, 77; mul.lo.u32 %r6, %r5, 3; add.u32 %r7, %r5, %r6;
      setp.ne.u32 %p1, %r1, 0; @%p1 bra later; mov.b32 %r2, 42;
      later: mov.b32 %r0, %r2; add.u32 %r1, %r1, 1; setp.lt.u32 %p2, %r1, 3; @%p2 bra again;)",
                     [](uint32_t) { return 42U; });
}

TEST_F(Execution, CallsPassParametersAndReturnEarly) {
  const Setting setting{.declarations = R"(
      .func (.param .b32 result) halve_if_even(.param .b32 x) {
        .reg .b32 %r<3>; .reg .pred %odd;
        ld.param.b32 %r1, [x]; st.param.b32 [result], %r1;
        and.b32 %r2, %r1, 1; setp.ne.u32 %odd, %r2, 0; @%odd ret;
        shr.u32 %r1, %r1, 1; st.param.b32 [result], %r1; ret;
      })"};
  expect_each_thread(
      R"({ .param .b32 a; .param .b32 b; st.param.b32 [a], %t;
      call.uni (b), halve_if_even, (a); ld.param.b32 %r0, [b]; })",
      [](uint32_t t) { return t % 2 == 0 ? t / 2 : t; }, setting);
}

TEST_F(Execution, BracesScopeRegistersAndLabels) {
  expect_each_thread(R"(mov.b32 %r0, 1;
      { .reg .b32 %r0; mov.b32 %r0, 2; bra skip; trap; skip: }
      { bra skip; trap; skip: })",
                     [](uint32_t) { return 1U; });
}

TEST_F(Execution, AnIndexedBranchTakesEachLaneToItsLabel) {
  expect_each_thread(R"(and.b32 %r1, %t, 1; table: .branchtargets even, odd; brx.idx %r1, table;
      even: mov.b32 %r0, 10; bra end; odd: mov.b32 %r0, 11; end:)",
                     [](uint32_t t) { return 10 + t % 2; });
}

TEST_F(Execution, VariablesHaveTheirInitialisersAndGenericAddresses) {
  const Setting setting{.dynamic_shared_bytes = 128, .declarations = R"(
      .const .align 4 .u32 table[4] = {1, 20, 300};
      .global .align 8 .u64 pointer = generic(table) + 4;
      .extern .shared .align 16 .b8 dynamic[];)"};
  expect_each_thread(
      R"(ld.global.u64 %d1, [pointer]; ld.u32 %r1, [%d1 + 4];
      ld.const.u32 %r2, [table + 12]; add.u32 %r1, %r1, %r2;
      cvta.shared.u64 %d2, dynamic; mad.wide.u32 %d2, %t, 4, %d2; st.u32 [%d2], %r1;
      st.shared.u32 [%slot], 0; cvta.to.shared.u64 %d3, %d2; ld.shared.u32 %r0, [%d3];
      isspacep.shared %p1, %d2; @%p1 add.u32 %r0, %r0, %t;)",
      [](uint32_t t) { return 300 + t; }, setting);
}

TEST_F(Execution, LoadsExtendAndVectorsKeepTheirOrder) {
  const std::string_view stored = ".local .align 16 .b8 x[16]; st.local.v2.b64 [x], {0x80f1, 7};";
  expect_results({{kp::format("{} ld.local.s8 %d0, [x]", stored), static_cast<uint64_t>(-15)},
                  {kp::format("{} ld.local.u8 %r0, [x + 1]", stored), 0x80},
                  {kp::format("{} ld.local.v4.b32 {{%r1, %r2, %r0, %r3}}, [x]", stored), 7}});
}

TEST_F(Execution, ShufflesStayInTheirSegments) {
  expect_each_thread("shfl.sync.bfly.b32 %r0, %t, 5, 31, -1;", [](uint32_t t) { return t ^ 5; });
  expect_each_thread("shfl.sync.up.b32 %r0, %t, 2, 0x1800, -1;",
                     [](uint32_t t) { return t % 8 < 2 ? t : t - 2; });
  expect_each_thread("shfl.sync.down.b32 %r1|%p1, %t, 3, 0x101f, -1; selp.b32 %r0, %r1, 99, %p1;",
                     [](uint32_t t) { return t % 16 < 13 ? t + 3 : 99; });
  expect_each_thread("shfl.sync.idx.b32 %r0, %t, 6, 0x1c1f, -1;",
                     [](uint32_t t) { return t / 4 * 4 + 2; });
  expect_each_thread(
      "mov.b32 %r0, 0; setp.lt.u32 %p1, %t, 8; @%p1 shfl.sync.down.b32 %r0, %t, 1, 31, 0xff;",
      [](uint32_t t) { return t < 7    ? t + 1
                              : t == 7 ? kJunk
                                       : 0; });
}

TEST_F(Execution, VotesAndReductionsCoverTheirMembers) {
  const std::string halves = "setp.lt.u32 %p1, %t, 16; selp.b32 %r1, 0xffff, 0xffff0000, %p1;";
  expect_each_thread("setp.lt.u32 %p1, %t, 3; vote.sync.ballot.b32 %r0, !%p1, -1;",
                     [](uint32_t) { return ~7U; });
  expect_each_thread(halves +
                         "setp.gt.u32 %p2, %t, 3; vote.sync.all.pred %p0, %p2, %r1;"
                         "selp.b32 %r0, 1, 0, %p0;",
                     [](uint32_t t) { return t / 16; });
  expect_each_thread(halves + "redux.sync.add.u32 %r0, %t, %r1;",
                     [](uint32_t t) { return t < 16 ? 120U : 376U; });
  expect_each_thread("sub.s32 %r1, %t, 4; redux.sync.min.s32 %r0, %r1, -1;",
                     [](uint32_t) { return -4U; });
  expect_each_thread("shr.u32 %r1, %t, 2; match.any.sync.b32 %r0, %r1, -1;",
                     [](uint32_t t) { return 15U << t / 4 * 4; });
  expect_each_thread("elect.sync _|%p1, -1; selp.b32 %r0, 1, 0, %p1;",
                     [](uint32_t t) -> uint32_t { return t == 0; });
}

TEST_F(Execution, BarriersCountVotes) {
  const Setting setting{.threads = 100};
  expect_each_thread(
      "setp.lt.u32 %p1, %t, 70; bar.red.popc.u32 %r0, 0, %p1;", [](uint32_t) { return 70U; },
      setting);
  expect_each_thread(
      "setp.eq.u32 %p1, %t, 99; bar.red.or.pred %p2, 1, %p1;"
      "bar.red.and.pred %p3, 1, !%p1; selp.b32 %r0, 2, 0, %p2; @%p3 add.u32 %r0, %r0, 1;",
      [](uint32_t) { return 2U; }, setting);
}

TEST_F(Execution, AtomicsGiveTheOldValueAndStoreTheNew) {
  const auto after = [](std::string_view update, std::string_view initial) {
    return run(kp::format("{}; bar.sync 0; ld.global.b32 %r0, [word];", update),
               {.threads = 64, .declarations = kp::format(".global .b32 word = {};", initial)})[0];
  };
  EXPECT_EQ(after("red.global.add.u32 [word], %t", "1"), 2017);
  EXPECT_EQ(after("sub.s32 %r1, %t, 9; atom.global.min.s32 _, [word], %r1", "0"), -9U);
  EXPECT_EQ(after("atom.inc.u32 %r1, [word], 9", "0"), 4);
  EXPECT_EQ(after("atom.dec.u32 %r1, [word], 9", "0"), 6);
  EXPECT_EQ(after("atom.acq_rel.gpu.global.cas.b32 %r1, [word], 5, 6", "5"), 6);
  EXPECT_EQ(after("red.add.f32 [word], 0.5", "0"), std::bit_cast<uint32_t>(32.0F));
  EXPECT_EQ(after("red.global.add.f32 [word], 0f00000001", "0"), 0);
  EXPECT_EQ(after("mov.b32 %r1, 0x3c000001; red.add.noftz.f16x2 [word], %r1", "0"), 0x54000040);
  const auto tickets = run("atom.global.add.u32 %r0, [next], 1;",
                           {.blocks = 3, .declarations = ".global .u32 next;"});
  EXPECT_EQ(std::set(tickets.begin(), tickets.end()).size(), 96);
}

TEST_F(Execution, ThreadsOfAWarpCanTakeTurnsAtALock) {
  const auto turns = run(R"(retry: atom.global.cas.b32 %r1, [lock], 0, 1;
      setp.ne.u32 %p1, %r1, 0; @%p1 bra retry;
      ld.global.u32 %r0, [turn]; add.u32 %r2, %r0, 1; st.global.u32 [turn], %r2;
      fence.acq_rel.gpu; atom.global.exch.b32 %r1, [lock], 0;)",
                         {.threads = 64, .blocks = 2, .declarations = ".global .u32 lock, turn;"});
  EXPECT_EQ(std::set(turns.begin(), turns.end()).size(), 128);
}

TEST_F(Execution, BlocksCanWaitForLaterOnes) {
  const auto chain = [](std::string_view load) {
    return kp::format(R"(mov.b32 %r1, 0; mov.u32 %r2, %nctaid.x; sub.u32 %r2, %r2, 1;
        setp.eq.u32 %p1, %b, %r2; @%p1 bra go;
        wait: bar.sync 0; {}.u32 %r1, [%mine + 4]; setp.eq.u32 %p2, %r1, 0; @%p2 bra wait;
        go: add.u32 %r0, %r1, 1;)",
                      load);
  };
  expect_each_thread(chain("ld.acquire.gpu"), [](uint32_t b) { return 200 - b; },
                     {.threads = 1, .blocks = 200});
  expect_each_thread(chain("ld"), [](uint32_t b) { return 3 - b; }, {.threads = 1, .blocks = 3});
}

TEST_F(Execution, WarpZeroRunsNeitherFirstNorLast) {
  const auto order = run("atom.global.add.u32 %r0, [next], 1;",
                         {.threads = 128, .blocks = 8, .declarations = ".global .u32 next;"});
  std::set<uint32_t> places_of_warp_one;
  for (size_t block = 0; block < 8; ++block) {
    const uint32_t place = order[block * 128] % 128 / 32;
    EXPECT_TRUE(place == 1 || place == 2) << place;
    places_of_warp_one.insert(order[block * 128 + 32] % 128 / 32);
  }
  EXPECT_GT(places_of_warp_one.size(), 1);
}

TEST_F(Execution, AnAsynchronousCopyFillsWithZerosPastItsSource) {
  expect_each_thread(R"(st.global.b32 [%mine], 0x04030201; and.b32 %r1, %t, 3;
      cp.async.ca.shared.global [%slot], [%mine], 4, %r1; cp.async.wait_all;
      ld.shared.b32 %r0, [%slot];)",
                     [](uint32_t t) { return 0x04030201 & ((1U << t % 4 * 8) - 1); });
}

}  // namespace
}  // namespace kp::emulator
