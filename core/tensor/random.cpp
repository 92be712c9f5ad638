#include "tensor/random.h"

#include <cmath>
#include <cstring>
#include <numbers>

#include "support/interrupt.h"
#include "support/threads.h"
#include "tensor/cast.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/loop_nest.h"

namespace kp::tensor {
namespace {

constexpr size_t kChunk = 1024;
/// Large tensors turn each group of this many uniform numbers into as many normal ones.
constexpr size_t kGroup = 16;

template <typename T>
constexpr ScalarType kTypeOf = std::is_same_v<T, float>    ? ScalarType::F32
                               : std::is_same_v<T, double> ? ScalarType::F64
                                                           : ScalarType::I64;

/// Fills `out` in the order of its memory with what `draw(values, count)` gives.
template <typename T>
void fill_drawn(const Tensor& out, FunctionRef<void(T*, size_t)> draw) {
  check_writable(out);
  const Cast cast(kTypeOf<T>, out.type);
  const LoopNest nest(out.shape, {&out}, LoopNest::Order::InMemory);
  const auto bytes = static_cast<ptrdiff_t>(out.element_bytes());
  nest.for_each_block(kChunk, kChunk, [&](const LoopNest::Block& block) {
    T values[kChunk];
    Bits converted[kChunk];
    const size_t count = block.rows * block.columns;
    draw(values, count);
    cast({converted, 0, 1, count, {{values, 0, false}}});
    simd::copy_2d(block.data[0], nest.steps(0), converted,
                  {static_cast<ptrdiff_t>(block.columns) * bytes, bytes}, block.rows, block.columns,
                  bytes);
  });
}

void draw_unit(float* values, size_t count, Generator& generator) {
  for (size_t done = 0; done < count; done += kChunk) {
    uint32_t words[kChunk];
    const size_t size = std::min(kChunk, count - done);
    generator.fill(words, size);
    for (size_t i = 0; i < size; ++i) {
      values[done + i] = static_cast<float>(static_cast<int32_t>(words[i] & 0xFFFFFF)) * 0x1p-24F;
    }
  }
}

void draw_unit(double* values, size_t count, Generator& generator) {
  for (size_t i = 0; i < count; ++i) values[i] = generator.next_double();
}

template <typename T>
void fill_uniform_as(const Tensor& out, T low, T high, Generator& generator) {
  const Cast narrow(kTypeOf<T>, out.type);
  const Cast widen(out.type, kTypeOf<T>);
  const auto limit = static_cast<T>(Scalar::of_double(high).cast(out.type).to_double());
  const double width = high - low;
  fill_drawn<T>(out, [&](T* values, size_t count) {
    draw_unit(values, count, generator);
    if (low != 0 || high != 1) {
      for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(values[i] * width + low);
    }
    if (out.type != kTypeOf<T>) {
      T rounded[kChunk];
      narrow({rounded, 0, 1, count, {{values, 0, false}}});
      widen({values, 0, 1, count, {{rounded, 0, false}}});
    }
    // Rounding must not reach the excluded end.
    for (size_t i = 0; i < count; ++i) values[i] = values[i] == limit ? low : values[i];
  });
}

/// Box and Muller's transform on up to `kChunk` numbers, in whole groups. The first half of a
/// group gives the radii and the second the angles.
template <typename T>
void to_normal(T* values, size_t count, T mean, T deviation) {
  constexpr size_t kHalf = kGroup / 2;
  const size_t pairs = count / 2;
  T radii[kChunk / 2];
  T sines[kChunk / 2];
  T cosines[kChunk / 2];
  const auto run = [&](UnaryOp op, T* out, const T* in) {
    simd::unary_loop(op, kTypeOf<T>)({out, 0, 1, pairs, {{in, 0, false}}});
  };
  for (size_t pair = 0; pair < pairs; pair += kHalf) {
    for (size_t i = 0; i < kHalf; ++i) {
      radii[pair + i] = 1 - values[2 * pair + i];
      sines[pair + i] = 2 * std::numbers::pi_v<T> * values[2 * pair + kHalf + i];
    }
  }
  run(UnaryOp::Log, radii, radii);
  for (size_t i = 0; i < pairs; ++i) radii[i] = std::sqrt(-2 * radii[i]);
  run(UnaryOp::Cos, cosines, sines);
  run(UnaryOp::Sin, sines, sines);
  for (size_t pair = 0; pair < pairs; pair += kHalf) {
    for (size_t i = 0; i < kHalf; ++i) {
      values[2 * pair + i] = radii[pair + i] * cosines[pair + i] * deviation + mean;
      values[2 * pair + kHalf + i] = radii[pair + i] * sines[pair + i] * deviation + mean;
    }
  }
}

/// For a contiguous tensor of at least one group. Words are drawn on this thread, a batch at a
/// time, and all threads transform them.
template <typename T>
void fill_normal_groups(const Tensor& out, T mean, T deviation, Generator& generator) {
  constexpr int64_t kBatch = 1 << 17;
  const int64_t total = out.numel();
  const int64_t whole = total / kGroup * kGroup;
  const Cast cast(kTypeOf<T>, out.type);
  const auto batch = std::make_unique_for_overwrite<T[]>(std::min(kBatch, whole));
  const auto produce = [&](int64_t start, int64_t count) {
    draw_unit(batch.get(), count, generator);
    parallel_for((count - 1) / kChunk + 1, 16, [&](int64_t begin, int64_t end) {
      for (int64_t at = begin * kChunk; at < std::min<int64_t>(end * kChunk, count); at += kChunk) {
        const auto size = static_cast<size_t>(std::min<int64_t>(kChunk, count - at));
        to_normal(&batch[at], size, mean, deviation);
        cast({out.data() + (start + at) * out.element_bytes(),
              0,
              1,
              size,
              {{&batch[at], 0, false}}});
      }
    });
  };
  for (int64_t start = 0; start < whole; start += kBatch) {
    throw_if_interrupted();
    produce(start, std::min(kBatch, whole - start));
  }
  if (whole == total) return;
  // PyTorch draws, and then discards, numbers for the remainder unless the type is narrow.
  if (out.type == kTypeOf<T>) draw_unit(batch.get(), total - whole, generator);
  produce(total - kGroup, kGroup);
}

void require_float(const Tensor& out, std::string_view distribution) {
  if (is_float(out.type) && !is_fp8(out.type)) return;
  throw not_implemented_for(distribution, out.type)
      .help("draw float32 numbers and convert them with `.to(dtype)`, or use `torch.randint`");
}

}  // namespace

void fill_uniform(const Tensor& out, double low, double high, Generator& generator) {
  require_float(out, "uniform");
  if (!(low <= high)) {
    throw error("RuntimeError",
                "uniform_ expects to return a [from, to) range, but found from={} > to={}", low,
                high);
  }
  if (out.type == ScalarType::F64) return fill_uniform_as<double>(out, low, high, generator);
  fill_uniform_as(out, static_cast<float>(low), static_cast<float>(high), generator);
}

void fill_normal(const Tensor& out, double mean, double deviation, Generator& generator) {
  require_float(out, "normal");
  if (!(deviation >= 0)) {
    throw error("RuntimeError", "normal expects std >= 0.0, but found std {}", deviation);
  }
  if (out.numel() < static_cast<int64_t>(kGroup) || !out.is_contiguous()) {
    return fill_drawn<double>(out, [&](double* values, size_t count) {
      for (size_t i = 0; i < count; ++i) values[i] = generator.next_normal() * deviation + mean;
    });
  }
  if (out.type == ScalarType::F64) return fill_normal_groups(out, mean, deviation, generator);
  fill_normal_groups(out, static_cast<float>(mean), static_cast<float>(deviation), generator);
}

void fill_integers(const Tensor& out, int64_t low, uint64_t range, Generator& generator,
                   bool takes_one_word) {
  const bool takes_two_words = range == 0 || range >= uint64_t{1} << (takes_one_word ? 32 : 28);
  fill_drawn<uint64_t>(out, [&](uint64_t* values, size_t count) {
    if (takes_two_words) {
      for (size_t i = 0; i < count; ++i) {
        values[i] = (range == 0 ? generator.next64() : generator.next64() % range) + low;
      }
      return;
    }
    uint32_t words[kChunk];
    generator.fill(words, count);
    for (size_t i = 0; i < count; ++i) {
      values[i] = words[i] % static_cast<uint32_t>(range) + static_cast<uint64_t>(low);
    }
  });
}

Tensor random_permutation(int64_t count, Device device, Generator& generator) {
  Tensor out = arange(Scalar::of_int(0), Scalar::of_int(1), count, ScalarType::I64, device);
  auto* items = out.data_as<int64_t>();
  for (int64_t i = 0; i + 1 < count; ++i) {
    if (i % kChunk == 0) throw_if_interrupted();
    std::swap(items[i], items[i + generator.next32() % (count - i)]);
  }
  return out;
}

}  // namespace kp::tensor
