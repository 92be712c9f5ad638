#include <algorithm>
#include <bit>
#include <random>

#include "emulator/tests/fixture.h"
#include "support/number_formats.h"

namespace kp::emulator {
namespace {

using Matrices = EmulatorTest;

/// Each half of the shared memory holds its own index; each lane points to a row of eight.
const std::string kNumberedHalves = R"(mul.lo.u32 %r1, %t, 0x80008; add.u32 %r1, %r1, 0x10000;
    add.u32 %r2, %r1, 0x20002; add.u32 %r3, %r2, 0x20002; add.u32 %r4, %r3, 0x20002;
    mad.lo.u32 %r9, %t, 16, %s; st.shared.v4.b32 [%r9], {%r1, %r2, %r3, %r4}; bar.warp.sync -1;)";

uint32_t pair_of(uint32_t low, uint32_t high) { return high << 16 | low; }

uint32_t transposed_pair(uint32_t lane) {
  const uint32_t first = lane % 4 * 16 + lane / 4;
  return pair_of(first, first + 8);
}

TEST_F(Matrices, TilesAreLoadedByRowsOrTransposed) {
  expect_each_thread(
      kNumberedHalves + "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r5, %r6, %r0, %r7}, [%r9];",
      [](uint32_t t) { return pair_of(128 + 2 * t, 129 + 2 * t); });
  expect_each_thread(
      kNumberedHalves + "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%r0}, [%r9];",
      &transposed_pair);
}

TEST_F(Matrices, TilesAreStoredAndMovedTransposed) {
  const std::string numbered = "mad.lo.u32 %r1, %t, 0x20002, 0x10000; mad.lo.u32 %r9, %t, 16, %s;";
  expect_each_thread(numbered + "movmatrix.sync.aligned.m8n8.trans.b16 %r0, %r1;",
                     &transposed_pair);
  expect_each_thread(numbered +
                         "stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%r9], {%t, %r1};"
                         "bar.warp.sync -1; ld.shared.b32 %r0, [%slot + 128];",
                     &transposed_pair);
}

struct Element {
  std::string_view name;
  int bits;
  /// `I32` for every integer.
  ScalarType scalar;

  uint64_t encode(int value) const {
    if (scalar == ScalarType::F64) return std::bit_cast<uint64_t>(static_cast<double>(value));
    if (scalar == ScalarType::I32)
      return static_cast<uint32_t>(value) << (32 - bits) >> (32 - bits);
    return encode_float(float_format(scalar), value);
  }
};

struct Product {
  int rows;
  int depth;
  Element input;
  Element sum;
};

/// The registers of one operand, each as it lies across the lanes.
struct Fragment {
  Fragment(const Element& element, int count, FunctionRef<int(int lane, int index)> value)
      : register_bits(std::max(element.bits, 32)),
        registers(count * element.bits / register_bits),
        cells(registers * 32) {
    for (int lane = 0; lane < 32; ++lane) {
      for (int i = 0; i < count; ++i) {
        const int bit = i * element.bits;
        cells[bit / register_bits * 32 + lane] |= element.encode(value(lane, i))
                                                  << bit % register_bits;
      }
    }
  }

  int register_bits;
  int registers;
  std::vector<uint64_t> cells;
};

class Multiplying : public EmulatorTest, public testing::WithParamInterface<Product> {
 protected:
  /// The operand in braces. Its registers are loaded from `cells_`, or stored there.
  std::string operand(const Fragment& fragment, bool is_result) {
    std::vector<std::string> names;
    for (int i = 0; i < fragment.registers; ++i) {
      const size_t number = cells_.size() / 32 + i;
      const int bits = fragment.register_bits;
      names.push_back(kp::format("%{}{}", bits == 64 ? 'd' : 'r', number + 1));
      const std::string place = kp::format("[%d0 + {}]", number * 256);
      if (is_result) {
        stores_ += kp::format("st.global.b{} {}, {};", bits, place, names.back());
      } else {
        loads_ += kp::format("ld.global.b{} {}, {};", bits, names.back(), place);
      }
    }
    cells_.insert(cells_.end(), fragment.cells.begin(), fragment.cells.end());
    if (is_result) std::ranges::fill(cells_, 0);
    return kp::format("{{{}}}", kp::join(names));
  }

  std::vector<uint64_t> cells_;
  std::string loads_ = "mad.wide.u32 %d0, %t, 8, %out;";
  std::string stores_;
};

TEST_P(Multiplying, FragmentsLieAsTheSpecificationSays) {
  const auto& [rows, depth, input, sum] = GetParam();
  std::mt19937 random(1);
  int left[16][64];
  int right[64][8];
  for (auto& row : left) std::ranges::generate(row, [&] { return random() % 7 - 3; });
  for (auto& row : right) std::ranges::generate(row, [&] { return random() % 7 - 3; });
  const int run = std::max(32 / input.bits, 1);
  const Fragment a(input, rows * depth / 32, [&](int lane, int i) {
    return left[lane / 4 + i / run % 2 * 8][lane % 4 * run + i % run + i / run / 2 * 4 * run];
  });
  const Fragment b(input, depth / 4, [&](int lane, int i) {
    return right[lane % 4 * run + i % run + i / run * 4 * run][lane / 4];
  });
  const Fragment c(sum, rows / 4, [](int lane, int i) { return lane - i; });
  const Fragment d(sum, rows / 4, [&](int lane, int i) {
    int total = lane - i;
    for (int k = 0; k < depth; ++k)
      total += left[lane / 4 + i / 2 * 8][k] * right[k][lane % 4 * 2 + i % 2];
    return total;
  });

  const std::vector operands{operand(d, true), operand(a, false), operand(b, false),
                             operand(c, false)};
  const std::string body =
      kp::format("{0} mma.sync.aligned.m{1}n8k{2}.row.col.{3}.{4}.{4}.{3} {5}; {6} ret;", loads_,
                 rows, depth, sum.name, input.name, kp::join(operands), stores_);
  const CUdeviceptr cells = upload(cells_);
  launch(function(load(kernel_around(body))), {}, cells);
  EXPECT_EQ(download<uint64_t>(cells, d.cells.size()), d.cells) << body;
}

constexpr Element kF16Element{"f16", 16, ScalarType::F16};
constexpr Element kF32Element{"f32", 32, ScalarType::F32};
constexpr Element kF64Element{"f64", 64, ScalarType::F64};
constexpr Element kS8Element{"s8", 8, ScalarType::I32};
constexpr Element kS32Element{"s32", 32, ScalarType::I32};

constexpr Product kProducts[] = {
    {16, 8, kF16Element, kF16Element},
    {16, 16, kF16Element, kF32Element},
    {16, 16, {"bf16", 16, ScalarType::BF16}, kF32Element},
    {16, 8, {"tf32", 32, ScalarType::F32}, kF32Element},
    {16, 32, {"e4m3", 8, ScalarType::F8E4NV}, kF32Element},
    {16, 32, {"e5m2", 8, ScalarType::F8E5}, kF32Element},
    {8, 16, kS8Element, kS32Element},
    {16, 32, kS8Element, kS32Element},
    {16, 64, {"s4", 4, ScalarType::I32}, kS32Element},
    {8, 4, kF64Element, kF64Element},
    {16, 16, kF64Element, kF64Element},
};

INSTANTIATE_TEST_SUITE_P(EveryType, Multiplying, testing::ValuesIn(kProducts));

TEST_F(Matrices, Tf32IgnoresTheLowBitsAndIntegersCanSaturate) {
  expect_each_thread(R"(mov.b32 %r1, 0x3f801fff; mov.b32 %r2, 0;
      mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32
          {%r0, %r3, %r4, %r5}, {%r1, %r1}, {%r1}, {%r2, %r2, %r2, %r2};)",
                     [](uint32_t) { return std::bit_cast<uint32_t>(4.0F); });
  expect_each_thread(R"(mov.b32 %r1, -1; mov.b32 %r2, 0x7fffff00;
      mma.sync.aligned.m8n8k16.row.col.satfinite.s32.u8.u8.s32 {%r0, %r3}, {%r1}, {%r1}, {%r2, %r2};)",
                     [](uint32_t) { return 0x7fffffffU; });
}

}  // namespace
}  // namespace kp::emulator
