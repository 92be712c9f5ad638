#include "tensor/tensor.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <vector>

#include "support/threads.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/matmul.h"
#include "tensor/order.h"
#include "tensor/pointwise.h"
#include "tensor/random.h"
#include "tensor/reduce.h"
#include "tensor/subscript.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

using enum ScalarType;

/// The elements in the order of their indices, read without any of the code under test.
std::vector<double> values_of(const Tensor& tensor) {
  std::vector<double> values(tensor.numel());
  for (size_t i = 0; i < values.size(); ++i) {
    int64_t offset = 0;
    auto rest = static_cast<int64_t>(i);
    for (int dim = tensor.rank(); dim-- > 0; rest /= tensor.shape[dim]) {
      offset += rest % tensor.shape[dim] * tensor.strides[dim];
    }
    values[i] =
        Scalar::load(tensor.data() + offset * tensor.element_bytes(), tensor.type).to_double();
  }
  return values;
}

Tensor sequence(int64_t count) {
  return arange(Scalar::of_int(0), Scalar::of_int(1), count, I64, Device::Cpu);
}

/// Makes tensors of small integers in random layouts, and works on several threads.
class RandomLayouts : public testing::Test {
 protected:
  RandomLayouts() { set_thread_count(3); }
  ~RandomLayouts() override { set_thread_count(1); }

  int below(int limit) { return static_cast<int>(generator_.next32() % limit); }

  ScalarType any_type() {
    constexpr ScalarType kTypes[] = {I8, I32, I64, F16, BF16, F32, F64};
    return kTypes[below(std::size(kTypes))];
  }

  /// Now and then large enough for several blocks and threads.
  Dims any_shape() {
    Dims shape;
    for (int rank = below(4); rank >= 0; --rank) shape.push_back(1 + below(5));
    if (below(4) == 0) shape[below(shape.size())] = 60 + below(3000);
    return shape;
  }

  Tensor any_layout(const Dims& shape, ScalarType type) {
    Dims order = Dims::identity(shape.size());
    for (int i = 1; i < order.size(); ++i) std::swap(order[i], order[below(i + 1)]);
    const int gapped = below(shape.size());
    const int step = 1 + below(2);
    Dims whole = shape;
    whole[gapped] = shape[gapped] * step + 1;
    const Tensor memory = Tensor::allocate(whole, dense_strides(whole, order), type, Device::Cpu);
    fill_integers(memory, -5, 11, generator_);
    return slice(memory, gapped, 1, whole[gapped], step);
  }

 private:
  Generator generator_{7};
};

TEST_F(RandomLayouts, PointwiseBroadcastsAndConverts) {
  for (int round = 0; round < 150; ++round) {
    const Dims shape = any_shape();
    Dims narrower = shape.slice(below(shape.size()), shape.size());
    narrower[below(narrower.size())] = 1;
    const Tensor a = any_layout(shape, any_type());
    const Tensor b = any_layout(narrower, any_type());
    const Tensor out = any_layout(shape, below(2) == 0 ? F16 : F32);
    std::vector<double> expected = values_of(a);
    const std::vector<double> subtracted = values_of(expand(b, shape));
    for (size_t i = 0; i < expected.size(); ++i) expected[i] -= subtracted[i];
    ASSERT_EQ(values_of(apply("sub", {a, b})), expected) << shape.str();
    apply_into(out, "sub", {a, b});
    ASSERT_EQ(values_of(out), expected) << shape.str();
  }
}

TEST_F(RandomLayouts, SumsOverAnyDimensions) {
  for (int round = 0; round < 150; ++round) {
    const Tensor tensor = any_layout(any_shape(), any_type());
    Dims dims;
    for (int dim = 0; dim < tensor.rank(); ++dim) {
      if (below(2) == 0) dims.push_back(dim);
    }
    const Tensor sums = reduce(BinaryOp::Add, tensor, dims, F64);
    const std::vector<double> values = values_of(tensor);
    const std::vector<double> places =
        values_of(expand(view(sequence(sums.numel()), sums.shape), tensor.shape));
    std::vector<double> expected(sums.numel());
    for (size_t i = 0; i < values.size(); ++i)
      expected[static_cast<size_t>(places[i])] += values[i];
    ASSERT_EQ(values_of(sums), expected) << tensor.shape.str() << dims.str();
  }
}

TEST_F(RandomLayouts, MatmulCoversEveryTile) {
  for (const ScalarType type : {F16, F32, I32}) {
    const Tensor a = any_layout({2, 400, 3}, type);
    const Tensor b = any_layout({3, 530}, type);
    const Tensor products = apply("mul", {unsqueeze(a, 3), b});
    EXPECT_EQ(values_of(matmul(a, b)), values_of(reduce(BinaryOp::Add, products, {2}, type)));
  }
}

TEST_F(RandomLayouts, SortsEveryTypeStably) {
  for (int round = 0; round < 20; ++round) {
    const Tensor line = any_layout({700}, any_type());
    const std::vector<double> values = values_of(line);
    std::vector<double> expected = values_of(sequence(700));
    std::stable_sort(expected.begin(), expected.end(), [&](double a, double b) {
      return values[static_cast<size_t>(a)] > values[static_cast<size_t>(b)];
    });
    ASSERT_EQ(values_of(sorted_positions(line, 0, 700, true)), expected);
    ASSERT_EQ(item(extreme_position(line, 0, true)).to_double(), expected[0]);
    expected.resize(9);
    ASSERT_EQ(values_of(sorted_positions(line, 0, 9, true)), expected);
  }
}

TEST(Tensor, OverlappingCopyReadsBeforeItWrites) {
  const Tensor values = sequence(5);
  copy_into(slice(values, 0, 1, 5), slice(values, 0, 0, 4));
  EXPECT_EQ(values_of(values), (std::vector<double>{0, 0, 1, 2, 3}));
}

TEST(Tensor, IndicesMayBeTheTensorThatIsWritten) {
  const Tensor values = flip(sequence(3), 0);
  const Index indices[] = {values};
  set_item(values, indices, Scalar::of_int(1000));
  EXPECT_EQ(values_of(values), (std::vector<double>{1000, 1000, 1000}));
}

TEST(Tensor, RefusesWhatLiesOutsideMemory) {
  EXPECT_THROW(as_strided(sequence(4), {2, 2}, {2, 1}, 1), Error);
  EXPECT_THROW(as_strided(sequence(4), {3}, {INT64_MAX}, 0), Error);
  EXPECT_THROW(Tensor::allocate({1LL << 40, 1LL << 40}, F32, Device::Cpu), Error);
  EXPECT_THROW(Tensor::allocate({-1}, F32, Device::Cpu), Error);
}

TEST(Tensor, FreesItsStorageWithItsLastView) {
  const size_t before = Allocation::live_bytes();
  {
    const Tensor row = select(view(sequence(100), {10, 10}), 0, 3);
    EXPECT_EQ(Allocation::live_bytes(), before + 800);
  }
  EXPECT_EQ(Allocation::live_bytes(), before);
}

TEST(Generator, IsTheStandardMersenneTwister) {
  Generator generator(42);
  std::mt19937 reference(42);
  EXPECT_EQ(generator.next32(), reference());
  std::vector<uint32_t> words(2000);
  generator.fill(words.data(), words.size());
  for (const uint32_t word : words) ASSERT_EQ(word, reference());
}

}  // namespace
}  // namespace kp::tensor
