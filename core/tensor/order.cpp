#include "tensor/order.h"

#include <vector>

#include "support/threads.h"
#include "tensor/copy.h"
#include "tensor/dtype.h"
#include "tensor/reduce.h"

namespace kp::tensor {
namespace {

constexpr int64_t kElementsPerTask = 1 << 13;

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

  /// Calls `visit(position, key)` along a line.
  template <typename Visit>
  void for_each_key(int64_t index, Visit visit) const {
    constexpr int64_t kChunk = 256;
    Key keys[kChunk];
    const Line line{tensor_.data() + start_of(index, length()) * tensor_.element_bytes(),
                    tensor_.type, axis_.inner};
    for (int64_t first = 0; first < length(); first += kChunk) {
      const int64_t size = std::min(kChunk, length() - first);
      load(line, first, size, keys);
      for (int64_t i = 0; i < size; ++i) visit(first + i, keys[i]);
    }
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
};

/// Larger for the element that wins.
Key merit(const Lines& lines, Key key, bool greatest) {
  return greatest || lines.is_nan(key) ? key : ~key;
}

}  // namespace

Tensor sorted_positions(const Tensor& tensor, int dim, int64_t count, bool descending) {
  const Lines lines(tensor, dim);
  if (count < 0 || count > lines.length()) {
    throw Error("RuntimeError", "selected index k out of range");
  }
  return lines.produce(count, [&](int64_t line, int64_t* out, int64_t step) {
    std::vector<std::pair<Key, int64_t>> entries(lines.length());
    lines.for_each_key(line,
                       [&](int64_t at, Key key) { entries[at] = {descending ? ~key : key, at}; });
    const auto end = entries.begin() + static_cast<ptrdiff_t>(count);
    if (end != entries.end()) std::nth_element(entries.begin(), end, entries.end());
    std::sort(entries.begin(), end);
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
    lines.for_each_key(line, [&](int64_t at, Key key) {
      if (merit(lines, key, greatest) <= best) return;
      best = merit(lines, key, greatest);
      position = at;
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
