#include "tensor/order.h"

#include <numeric>
#include <vector>

#include "simd/reduce.h"
#include "support/interrupt.h"
#include "support/threads.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/reduce.h"

namespace kp::tensor {
namespace {

constexpr int64_t kElementsPerTask = 1 << 13;
constexpr int64_t kChunk = 128;

/// An unsigned number that sorts as its element does, so that one algorithm serves every type.
using Key = uint64_t;
constexpr Key kNanKey = ~Key{0};

/// A run of elements, `step` apart, that can be read as keys.
struct Line {
  const std::byte* data;
  ScalarType type;
  int64_t step;
};

Bits infinity_bits(ScalarType type) { return Scalar::of_double(__builtin_inf()).cast(type).bits; }

template <typename Unsigned>
void load_keys(const Line& line, int64_t first, int64_t count, Unsigned infinity, Key* keys) {
  constexpr Unsigned kSign = Unsigned{1} << (sizeof(Unsigned) * 8 - 1);
  const Unsigned* elements = reinterpret_cast<const Unsigned*>(line.data) + first * line.step;
  if (is_integer(line.type)) {
    const Unsigned bias = is_signed_integer(line.type) ? kSign : 0;
    for (int64_t i = 0; i < count; ++i) keys[i] = Unsigned(elements[i * line.step] ^ bias);
    return;
  }
  for (int64_t i = 0; i < count; ++i) {
    const Unsigned bits = elements[i * line.step];
    const Unsigned size = bits & Unsigned(kSign - 1);
    keys[i] =
        size > infinity ? kNanKey : Unsigned((bits & kSign) != 0 ? kSign - size : kSign + size);
  }
}

/// Reads the lines of a tensor along one dimension.
class Lines {
 public:
  Lines(const Tensor& tensor, int dim)
      : tensor_(contiguous(tensor, is_fp8(tensor.type) ? ScalarType::F32 : tensor.type)),
        axis_(Axis::of(tensor.shape, dim, dim + 1)),
        infinity_(is_float(tensor_.type) ? infinity_bits(tensor_.type) : 0),
        dim_(dim) {}

  int64_t count() const { return axis_.outer * axis_.inner; }
  int64_t length() const { return axis_.length; }
  bool is_nan(Key key) const { return key == kNanKey && infinity_ != 0; }

  /// Calls `visit(position, key)` along a line, but not in dense chunks that it `skips`.
  template <typename Visit, typename Skips>
  void for_each_key(int64_t index, Visit visit, Skips skips) const {
    Key keys[kChunk];
    const Line line{tensor_.data() + start_of(index, length()) * tensor_.element_bytes(),
                    tensor_.type, axis_.inner};
    for (int64_t first = 0; first < length(); first += kChunk) {
      const int64_t size = std::min(kChunk, length() - first);
      if (first > 0 && line.step == 1 && skips(line.data + first * tensor_.element_bytes(), size))
        continue;
      load(line, first, size, keys);
      for (int64_t i = 0; i < size; ++i) visit(first + i, keys[i]);
    }
  }

  template <typename Visit>
  void for_each_key(int64_t index, Visit visit) const {
    for_each_key(index, visit, [](const std::byte*, int64_t) { return false; });
  }

  /// The key of a dense chunk's greatest or least element, or of a NaN in it, at vector speed.
  Key extreme_key(const std::byte* chunk, int64_t size, bool greatest) const {
    Bits extreme = 0;
    (greatest ? find_greatest_ : find_least_)(&extreme, chunk, 1, size, 1);
    Key key = 0;
    load({reinterpret_cast<const std::byte*>(&extreme), tensor_.type, 1}, 0, 1, &key);
    return key;
  }

  /// Makes `width` results for each line with `fill(line, results, step)`.
  Tensor produce(int64_t width, FunctionRef<void(int64_t, int64_t*, int64_t)> fill) const {
    Dims shape = tensor_.shape;
    shape[dim_] = width;
    Tensor out = Tensor::allocate(shape, ScalarType::I64, tensor_.device());
    if (out.numel() == 0) return out;
    parallel_for(count(), kElementsPerTask / (length() + 1) + 1, [&](int64_t begin, int64_t end) {
      for (int64_t line = begin; line < end; ++line) {
        fill(line, out.data_as<int64_t>() + start_of(line, width), axis_.inner);
      }
    });
    throw_if_interrupted();
    return out;
  }

 private:
  int64_t start_of(int64_t line, int64_t length) const {
    return line / axis_.inner * length * axis_.inner + line % axis_.inner;
  }

  void load(const Line& line, int64_t first, int64_t count, Key* keys) const {
    switch (byte_size(line.type)) {
      case 1: return load_keys<uint8_t>(line, first, count, infinity_, keys);
      case 2: return load_keys<uint16_t>(line, first, count, infinity_, keys);
      case 4: return load_keys<uint32_t>(line, first, count, infinity_, keys);
      default: return load_keys<uint64_t>(line, first, count, infinity_, keys);
    }
  }

  Tensor tensor_;
  Axis axis_;
  Bits infinity_;
  int dim_;
  simd::AxisLoop find_greatest_ =
      simd::reduce_loop(logical_if_bool(BinaryOp::MaxPropagateNan, tensor_.type), tensor_.type);
  simd::AxisLoop find_least_ =
      simd::reduce_loop(logical_if_bool(BinaryOp::MinPropagateNan, tensor_.type), tensor_.type);
};

/// Larger for the element that wins.
Key merit(const Lines& lines, Key key, bool greatest) {
  return greatest || lines.is_nan(key) ? key : ~key;
}

/// A key, inverted for a descending order, and its position.
using Entry = std::pair<Key, int64_t>;

std::vector<Entry> select_few(const Lines& lines, int64_t line, size_t count, bool descending) {
  std::vector<Entry> heap;
  lines.for_each_key(line, [&](int64_t at, Key key) {
    const Entry entry{descending ? ~key : key, at};
    if (heap.size() == count) {
      if (entry.first >= heap.front().first) return;
      std::pop_heap(heap.begin(), heap.end());
      heap.pop_back();
    }
    heap.push_back(entry);
    std::push_heap(heap.begin(), heap.end());
  });
  std::sort_heap(heap.begin(), heap.end());
  return heap;
}

/// One stable pass for each byte in which the keys differ. An interrupt leaves it unfinished.
void radix_sort(std::vector<Entry>& entries) {
  Key differences = 0;
  for (const Entry& entry : entries) differences |= entry.first ^ entries.front().first;
  std::vector<Entry> moved(entries.size());
  for (int shift = 0; shift < 64 && !interrupt_requested(); shift += 8) {
    if ((differences >> shift & 0xFF) == 0) continue;
    size_t starts[257] = {};
    for (const Entry& entry : entries) ++starts[(entry.first >> shift & 0xFF) + 1];
    std::partial_sum(std::begin(starts), std::end(starts), starts);
    for (const Entry& entry : entries) moved[starts[entry.first >> shift & 0xFF]++] = entry;
    entries.swap(moved);
  }
}

std::vector<Entry> sort_all(const Lines& lines, int64_t line, bool descending) {
  std::vector<Entry> entries(lines.length());
  lines.for_each_key(line,
                     [&](int64_t at, Key key) { entries[at] = {descending ? ~key : key, at}; });
  if (lines.length() < kChunk) {
    std::sort(entries.begin(), entries.end());
  } else {
    radix_sort(entries);
  }
  return entries;
}

}  // namespace

Tensor sorted_positions(const Tensor& tensor, int dim, int64_t count, bool descending) {
  const Lines lines(tensor, dim);
  if (count < 0 || count > lines.length()) {
    throw Error("RuntimeError", "selected index k out of range");
  }
  return lines.produce(count, [&](int64_t line, int64_t* out, int64_t step) {
    const std::vector<Entry> entries = count * 16 < lines.length()
                                           ? select_few(lines, line, count, descending)
                                           : sort_all(lines, line, descending);
    for (int64_t i = 0; i < count; ++i) out[i * step] = entries[i].second;
  });
}

Tensor extreme_position(const Tensor& tensor, int dim, bool greatest) {
  const Lines lines(tensor, dim);
  if (lines.length() == 0) {
    throw error("IndexError", "Expected reduction dim {} to have non-zero size.", dim);
  }
  return lines.produce(1, [&](int64_t line, int64_t* out, int64_t) {
    Key best = 0;
    int64_t position = 0;
    lines.for_each_key(
        line,
        [&](int64_t at, Key key) {
          if (merit(lines, key, greatest) <= best) return;
          best = merit(lines, key, greatest);
          position = at;
        },
        [&](const std::byte* chunk, int64_t size) {
          return merit(lines, lines.extreme_key(chunk, size, greatest), greatest) <= best;
        });
    *out = position;
  });
}

Tensor running_extreme_position(const Tensor& tensor, int dim, bool greatest) {
  const Lines lines(tensor, dim);
  return lines.produce(lines.length(), [&](int64_t line, int64_t* out, int64_t step) {
    Key best = 0;
    lines.for_each_key(line, [&](int64_t at, Key key) {
      best = std::max(best, merit(lines, key, greatest));
      out[at * step] = merit(lines, key, greatest) == best ? at : out[(at - 1) * step];
    });
  });
}

Tensor search_sorted(const Tensor& sorted, const Tensor& values, bool after_equals) {
  check_same_device(sorted, values);
  if (sorted.rank() == 0 || values.rank() == 0 ||
      sorted.shape.slice(0, sorted.rank() - 1) != values.shape.slice(0, values.rank() - 1)) {
    throw error("RuntimeError",
                "torch.searchsorted(): all but the last dimension of the boundaries {} and the "
                "values {} must match",
                sorted.shape.str(), values.shape.str());
  }
  const ScalarType type = promote_types(sorted.type, values.type);
  const Lines haystacks(contiguous(sorted, type), sorted.rank() - 1);
  const Lines needles(contiguous(values, type), values.rank() - 1);
  return needles.produce(needles.length(), [&](int64_t line, int64_t* out, int64_t) {
    std::vector<Key> keys(haystacks.length());
    haystacks.for_each_key(line, [&](int64_t at, Key key) { keys[at] = key; });
    needles.for_each_key(line, [&](int64_t at, Key key) {
      const auto goes_before = [&](Key other) { return after_equals ? other <= key : other < key; };
      out[at] = std::partition_point(keys.begin(), keys.end(), goes_before) - keys.begin();
    });
  });
}

}  // namespace kp::tensor
