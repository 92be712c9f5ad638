// The emulator must get right answers from the PTX that nvcc makes of kernels.cu and formats.cu.

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <numeric>
#include <random>

#include "emulator/tests/fixture.h"

namespace kp::emulator {
namespace {

class NvccPtx : public EmulatorTest {
 protected:
  static CUfunction kernel(const char* name, const std::string& file = "kernels.sm_80") {
    std::ifstream stream(NVCC_OUTPUT_DIR "/" + file + ".ptx");
    return function(load({std::istreambuf_iterator(stream), {}}), name);
  }

  template <typename T>
  std::vector<T> random_values(size_t count, uint64_t limit) {
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(random_() % limit);
    return values;
  }

  template <typename Float>
  void expect_functions_within(const char* name, Float epsilons) {
    std::vector<Float> inputs = random_values<Float>(128, 1 << 20);
    // Up to where sines need the slow reduction of their argument.
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = std::ldexp(inputs[i] + 9999, i / 2 - 19);
    const CUdeviceptr results = upload(std::vector<Float>(inputs.size() * 12));
    launch(kernel(name), {.threads = 64, .blocks = 2}, upload(inputs), results);
    const auto found = download<Float>(results, inputs.size() * 12);
    for (size_t i = 0; i < found.size(); ++i) {
      const long double x = inputs[i / 12];
      const long double expected[] = {sinl(x),
                                      cosl(x),
                                      tanl(x),
                                      expl(1 / inputs[i / 12]),
                                      logl(x),
                                      powl(x, Float(0.3)),
                                      tanhl(x),
                                      atanl(x),
                                      cbrtl(x),
                                      erfl(x),
                                      fmodl(x, Float(0.7)),
                                      1 / sqrtl(x)};
      EXPECT_LE(std::abs(found[i] - expected[i % 12]),
                std::abs(expected[i % 12]) * epsilons * std::numeric_limits<Float>::epsilon())
          << "function " << i % 12 << " of " << x;
    }
  }

  std::mt19937_64 random_{7};
};

TEST_F(NvccPtx, ScaleAndAdd) {
  const auto x = random_values<float>(4000, 1000);
  auto y = random_values<float>(4000, 1000);
  const CUdeviceptr result = upload(y);
  launch(kernel("scale_and_add"), {.threads = 96, .blocks = 3}, upload(x), result, 0.3F, 1000);
  for (size_t i = 0; i < y.size(); ++i) y[i] = std::fma(x[i], 0.3F, y[i]);
  EXPECT_EQ(download<float>(result, y.size()), y);
}

TEST_F(NvccPtx, BitonicSort) {
  auto values = random_values<int>(512, UINT32_MAX);
  const CUdeviceptr result = upload(values);
  launch(kernel("bitonic_sort"), {.threads = 256, .blocks = 2, .dynamic_shared_bytes = 1024},
         result);
  std::sort(values.begin(), values.begin() + 256);
  std::sort(values.begin() + 256, values.end());
  EXPECT_EQ(download<int>(result, values.size()), values);
}

TEST_F(NvccPtx, PrefixSumsAreRightWithTheirBarrierAndRefusedWithout) {
  auto values = random_values<int64_t>(160, 1ULL << 50);
  const CUdeviceptr result = upload(values);
  launch(kernel("prefix_sums"), {.threads = 160}, result, true);
  std::partial_sum(values.begin(), values.end(), values.begin());
  EXPECT_EQ(download<int64_t>(result, values.size()), values);

  testing::internal::CaptureStderr();
  EXPECT_THROW(launch(kernel("prefix_sums"), {.threads = 160}, result, false), Failure);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("kernels.cu:"), std::string::npos);
}

TEST_F(NvccPtx, Histogram) {
  const auto bytes = random_values<uint8_t>(1000, 256);
  std::vector<unsigned> bins(256);
  const CUdeviceptr result = upload(bins);
  launch(kernel("histogram"), {.threads = 256, .blocks = 4}, upload(bytes), 1000, result);
  for (const uint8_t byte : bytes) ++bins[byte];
  EXPECT_EQ(download<unsigned>(result, bins.size()), bins);
}

TEST_F(NvccPtx, PipelinedCopies) {
  const auto matrix = random_values<int>(9 * 128, 1000);
  std::vector<int> sums(128);
  const CUdeviceptr result = upload(sums);
  launch(kernel("pipelined_sums"), {.threads = 128}, upload(matrix), 9, result);
  for (size_t i = 0; i < matrix.size(); ++i) sums[127 - i % 128] += matrix[i];
  EXPECT_EQ(download<int>(result, sums.size()), sums);
}

TEST_F(NvccPtx, CallsStructuresAndConstants) {
  auto numbers = random_values<int64_t>(64, INT64_MAX);
  for (size_t i = 0; i < numbers.size(); ++i) numbers[i] >>= i;
  const CUdeviceptr result = upload(numbers);
  launch(kernel("weigh_digits"), {.threads = 64}, result, 11U);
  for (int64_t& number : numbers) {
    int64_t sum = 0;
    for (int i = 0; number != 0; ++i, number /= 11)
      sum += number % 11 * std::array{3, -1, 4, -1, 5}[i % 5];
    number = sum;
  }
  EXPECT_EQ(download<int64_t>(result, numbers.size()), numbers);
}

TEST_F(NvccPtx, LibdeviceIsAsExactAsItsManualSays) {
  expect_functions_within<float>("single_functions", 4);
  expect_functions_within<double>("double_functions", 2);
}

TEST_F(NvccPtx, NarrowFormatsAgreeWithNvidiasSoftware) {
  restart("KERNELPAD_EMULATOR_ARCH", "100");
  constexpr unsigned kCount = 1 << 13;
  constexpr unsigned kResults = 20;
  // Every exponent with every four leading bits, which gives ties too, and then some just above.
  std::vector<uint32_t> inputs(kCount);
  for (uint32_t i = 0; i < kCount; ++i) inputs[i] = i << 19;
  for (uint32_t i = 0; i < kCount; ++i) inputs.push_back(i << 19 | random_() % (1 << 19) >> i % 16);
  const auto results_for = [&](const std::string& file) {
    const CUdeviceptr results = upload(std::vector<uint32_t>(inputs.size() * kResults));
    launch(kernel("convert", file), {.threads = 128, .blocks = kCount / 64}, upload(inputs),
           results);
    return download<uint32_t>(results, inputs.size() * kResults);
  };
  const auto in_software = results_for("formats.sm_80");
  const auto by_instruction = results_for("formats.sm_100a");
  const size_t at = std::ranges::mismatch(in_software, by_instruction).in1 - in_software.begin();
  ASSERT_EQ(at, in_software.size())
      << kp::format("result {} of {:#x} is {:#x}, not {:#x}", at % kResults, inputs[at / kResults],
                    by_instruction[at], in_software[at]);
}

}  // namespace
}  // namespace kp::emulator
