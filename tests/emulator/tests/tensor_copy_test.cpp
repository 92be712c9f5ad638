#include <numeric>

#include "emulator/tests/fixture.h"

namespace kp::emulator {
namespace {

const Setting kTwoWarps{.threads = 64,
                        .dynamic_shared_bytes = 2048,
                        .target = "sm_90a",
                        .declarations = ".extern .shared .align 1024 .b8 box[];"};

/// A tensor of 10 rows of 38 words, 40 apart, each of which holds its own index. Boxes are 8 rows.
class TensorCopies : public EmulatorTest {
 protected:
  CUresult make_map(uint32_t box_width, CUtensorMapSwizzle swizzle, uint64_t stride = 160) {
    std::vector<uint32_t> words(400);
    std::iota(words.begin(), words.end(), 0);
    tensor_ = upload(words);
    box_bytes_ = 32 * box_width;
    const cuuint64_t sizes[] = {38, 10};
    const cuuint64_t strides[] = {stride};
    const cuuint32_t box[] = {box_width, 8};
    const cuuint32_t steps[] = {1, 1};
    std::vector<CUtensorMap> map(1);
    const CUresult result = cuTensorMapEncodeTiled(
        map.data(), CU_TENSOR_MAP_DATA_TYPE_UINT32, 2, reinterpret_cast<void*>(tensor_), sizes,
        strides, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
        CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    map_ = upload(map);
    return result;
  }

  /// One letter for each step. Thread 0 alone takes those in capitals, but for `P`.
  std::string steps(std::string_view letters, std::string_view corner = "0, 0") const {
    const std::string place = kp::format("[%d1, {{{}}}]", corner);
    const std::map<char, std::string> meanings{
        {'I', "@%p1 mbarrier.init.shared::cta.b64 [%s], 1;"},
        {'X', "@%p1 mbarrier.inval.shared::cta.b64 [%s];"},
        {'A', "@%p1 mbarrier.arrive.shared.b64 _, [%s];"},
        {'E', kp::format("@%p1 mbarrier.arrive.expect_tx.shared.b64 _, [%s], {};", box_bytes_)},
        {'L',
         "@%p1 cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
         "[box], " +
             place + ", [%s];"},
        {'S', "@%p1 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group " + place + ", [box];"},
        {'R', "@%p1 cp.reduce.async.bulk.tensor.2d.global.shared::cta.add.tile.bulk_group " +
                  place + ", [box];"},
        {'W', "@%p1 cp.async.bulk.commit_group; @%p1 cp.async.bulk.wait_group.read 0;"},
        {'0', "{ again: mbarrier.try_wait.parity.shared.b64 %p2, [%s], 0; @!%p2 bra again; }"},
        {'1', "{ again: mbarrier.try_wait.parity.shared.b64 %p2, [%s], 1; @!%p2 bra again; }"},
        {'r', "ld.shared.b32 %r0, [%r9];"},
        {'s', "st.shared.b32 [%r9], %t;"},
        {'P', "fence.proxy.async.shared::cta;"},
        {'|', "bar.sync 0;"}};
    std::string body = kp::format(
        "setp.eq.u32 %p1, %t, 0; mov.u64 %d1, {}; mov.u32 %r9, box; mad.lo.u32 %r9, %t, 4, %r9;",
        map_);
    for (const char letter : letters) body += meanings.at(letter);
    return body;
  }

  void expect_fault(std::string_view letters, CUresult code, std::string_view words,
                    std::string_view corner = "0, 0") {
    SCOPED_TRACE(letters);
    check(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE));
    expect_refusal(steps(letters, corner), code, words, kTwoWarps);
  }

  CUdeviceptr tensor_ = 0;
  CUdeviceptr map_ = 0;
  uint32_t box_bytes_ = 0;
};

TEST_F(TensorCopies, ALoadPadsWhatIsOutsideTheTensor) {
  check(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE));
  expect_each_thread(
      steps("I|EL0r", "32, -1"),
      [](uint32_t t) { return t < 8 || t % 8 >= 6 ? 0 : (t / 8 - 1) * 40 + 32 + t % 8; },
      kTwoWarps);
}

TEST_F(TensorCopies, SwizzlesExchangeLinesWithinEach128Bytes) {
  for (const auto swizzle :
       {CU_TENSOR_MAP_SWIZZLE_32B, CU_TENSOR_MAP_SWIZZLE_64B, CU_TENSOR_MAP_SWIZZLE_128B}) {
    const uint32_t width = 4 << swizzle;
    check(make_map(width, swizzle));
    expect_each_thread(
        steps("I|EL0r"),
        [&](uint32_t t) {
          const uint32_t word = t < 32 ? t : t ^ 4;
          return word / width * 40 + word % width;
        },
        kTwoWarps);
  }
}

TEST_F(TensorCopies, StoresAndReductionsKeepWithinTheTensor) {
  check(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE));
  run(steps("sP|SRW", "24, 8"), kTwoWarps);
  const std::vector<uint32_t> words = download<uint32_t>(tensor_, 400);
  for (uint32_t i = 0; i < 400; ++i) {
    const bool is_stored = i / 40 >= 8 && i % 40 >= 24 && i % 40 < 32;
    EXPECT_EQ(words[i], is_stored ? 2 * ((i / 40 - 8) * 8 + i % 40 - 24) : i);
  }
  EXPECT_ANY_THROW(run(steps("sP|SRW", "32, 8"), kTwoWarps));
}

TEST_F(TensorCopies, AnMbarrierOrdersThoseWhoWaitAfterThoseWhoArrive) {
  expect_each_thread(
      "setp.eq.u32 %p1, %t, 0; @%p1 mbarrier.init.shared.b64 [%s + 512], 64; bar.sync 0;"
      "st.shared.b32 [%slot], %t; mbarrier.arrive.shared.b64 %d1, [%s + 512];"
      "again: mbarrier.test_wait.shared.b64 %p2, [%s + 512], %d1; @!%p2 bra again;"
      "xor.b32 %r1, %t, 33; mad.lo.u32 %r1, %r1, 4, %s; ld.shared.b32 %r0, [%r1];",
      [](uint32_t t) { return t ^ 33; }, kTwoWarps);
  check(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE));
  EXPECT_NO_THROW(run(steps("I|1|EL0r|LE1r|X"), kTwoWarps));
}

TEST_F(TensorCopies, RacesAreRefused) {
  const auto expect_race = [&](std::string_view letters, std::string_view words) {
    expect_fault(letters, CUDA_ERROR_LAUNCH_FAILED, words);
  };
  expect_race("I|EL|r", "access during a copy");
  expect_race("I|AL0r", "access during a copy");
  expect_race("I|EL0|rEL", "shared-memory race");
  expect_race("s|SW", "no `fence.proxy.async` follows");
  expect_race("sPSW", "shared-memory race");
  expect_race("sP|S|s", "write during an asynchronous read");
  expect_race("sP|S", "ends before it has waited");
  expect_race("I|E0", "never ends: it awaits 0 arrivals and 256 bytes");
}

TEST_F(TensorCopies, MisuseIsRefused) {
  expect_fault("A", CUDA_ERROR_ILLEGAL_INSTRUCTION, "no mbarrier is initialised");
  expect_fault("IXA", CUDA_ERROR_ILLEGAL_INSTRUCTION, "no mbarrier is initialised");
  expect_fault("IEA", CUDA_ERROR_ILLEGAL_INSTRUCTION, "that awaits 0");
  expect_fault("IEL", CUDA_ERROR_ILLEGAL_INSTRUCTION, "a multiple of 16 bytes", "1, 0");
  expect_fault("SW", CUDA_ERROR_ILLEGAL_INSTRUCTION, "negative coordinates", "0, -1");
  expect_fault("SW", CUDA_ERROR_INVALID_PTX, "2 coordinates", "0");
  EXPECT_EQ(make_map(6, CU_TENSOR_MAP_SWIZZLE_NONE), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(make_map(16, CU_TENSOR_MAP_SWIZZLE_32B), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE, 152), CUDA_ERROR_INVALID_VALUE);
  check(make_map(8, CU_TENSOR_MAP_SWIZZLE_NONE, 320));
  expect_refusal(steps("IEL"), CUDA_ERROR_ILLEGAL_ADDRESS, "through a tensor map", kTwoWarps);
}

}  // namespace
}  // namespace kp::emulator
