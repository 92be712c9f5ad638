// Chooses each reduction and scan. Types narrower than 32 bits are widened a block at a time.

#include "simd/reduce.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "simd/bind.h"
#include "simd/element.h"
#include "simd/map.h"
#include "simd/vector/loops.h"
#include "simd/widening.h"

namespace kp::simd {
namespace {

/// Holds a widened element, integer or float.
using Wide = uint32_t;

constexpr size_t kBlockElements = 4096;
constexpr size_t kMostColumns = 128;

/// Moves rectangles between a narrow array, whose rows have `inner` elements, and dense wide ones.
class Widener {
 public:
  Widener(ScalarType type, size_t inner)
      : widen_(convert_loop(type, widened(type))),
        narrow_(convert_loop(widened(type), type)),
        bytes_(static_cast<ptrdiff_t>(byte_size(type))),
        inner_(inner) {}

  void read(Wide* to, const void* array, size_t first, size_t rows, size_t columns) const {
    join_if_dense(rows, columns);
    widen_({to,
            wide_row_bytes(columns),
            rows,
            columns,
            {{offset_by(array, offset(first)), offset(inner_)}}});
  }

  void write(void* array, size_t first, const Wide* from, size_t rows, size_t columns) const {
    join_if_dense(rows, columns);
    narrow_({offset_by(array, offset(first)),
             offset(inner_),
             rows,
             columns,
             {{from, wide_row_bytes(columns)}}});
  }

 private:
  static ptrdiff_t wide_row_bytes(size_t columns) {
    return static_cast<ptrdiff_t>(columns * sizeof(Wide));
  }
  ptrdiff_t offset(size_t elements) const { return static_cast<ptrdiff_t>(elements) * bytes_; }
  void join_if_dense(size_t& rows, size_t& columns) const {
    if (columns == inner_) columns *= std::exchange(rows, 1);
  }

  MapLoop widen_;
  MapLoop narrow_;
  ptrdiff_t bytes_;
  size_t inner_;
};

/// One call of an `AxisLoop` on a narrow type.
struct NarrowJob {
  AxisLoop wide_loop;
  Widener widener;
  void* out;
  const void* in;
  size_t outer, length, inner;

  /// For when a block holds one or more whole [length, inner] slabs.
  void run_on_whole_slabs(size_t out_length) const {
    Wide block[kBlockElements];
    Wide result[kBlockElements];
    const size_t step = kBlockElements / (length * inner);
    for (size_t slab = 0; slab < outer; slab += step) {
      const size_t slabs = std::min(step, outer - slab);
      widener.read(block, in, slab * length * inner, slabs * length, inner);
      wide_loop(result, block, slabs, length, inner);
      widener.write(out, slab * out_length * inner, result, slabs * out_length, inner);
    }
  }

  /// Reduces each block of rows, then those partial results.
  void reduce_columns(size_t slab, size_t column, size_t columns) const {
    Wide block[kBlockElements];
    const size_t step = kBlockElements / columns;
    const size_t blocks = (length + step - 1) / step;
    std::vector<Wide> partial(blocks * columns);
    for (size_t i = 0; i < blocks; ++i) {
      const size_t rows = std::min(step, length - i * step);
      widener.read(block, in, (slab * length + i * step) * inner + column, rows, columns);
      wide_loop(&partial[i * columns], block, 1, rows, columns);
    }
    wide_loop(block, partial.data(), 1, blocks, columns);
    widener.write(out, slab * inner + column, block, 1, columns);
  }

  /// Each block after the first starts with the last row of the result so far.
  void scan_columns(size_t slab, size_t column, size_t columns) const {
    Wide block[kBlockElements];
    Wide result[kBlockElements];
    const size_t step = kBlockElements / columns - 1;
    for (size_t row = 0; row < length; row += step) {
      const size_t rows = std::min(step, length - row);
      const size_t carried = row == 0 ? 0 : 1;
      const size_t first = (slab * length + row) * inner + column;
      widener.read(block + carried * columns, in, first, rows, columns);
      wide_loop(result, block, 1, carried + rows, columns);
      widener.write(out, first, result + carried * columns, rows, columns);
      std::copy_n(result + (carried + rows - 1) * columns, columns, block);
    }
  }
};

enum class Kind : uint8_t { Reduce, Scan };

template <Kind kKind>
AxisLoop vector_loop(BinaryOp op, ScalarType type) {
  return kKind == Kind::Reduce ? vector::reduce(op, type) : vector::scan(op, type);
}

template <Kind kKind>
void run_widened(BinaryOp op, ScalarType type, void* out, const void* in, size_t outer,
                 size_t length, size_t inner) {
  if (inner == 0) return;
  const AxisLoop loop =
      vector_loop<kKind>(type == ScalarType::Bool ? on_one_bit(op) : op, widened(type));
  const NarrowJob job{loop, {type, inner}, out, in, outer, length, inner};
  if (length * inner <= kBlockElements)
    return job.run_on_whole_slabs(kKind == Kind::Scan ? length : 1);
  constexpr auto kRunColumns =
      kKind == Kind::Scan ? &NarrowJob::scan_columns : &NarrowJob::reduce_columns;
  for (size_t slab = 0; slab < outer; ++slab) {
    for (size_t column = 0; column < inner; column += kMostColumns) {
      (job.*kRunColumns)(slab, column, std::min(kMostColumns, inner - column));
    }
  }
}

template <Kind kKind>
AxisLoop axis_loop(BinaryOp op, ScalarType type) {
  const AxisLoop loop = vector_loop<kKind>(op, widened(type));
  if (loop == nullptr || widened(type) == type) return loop;
  return Binder<run_widened<kKind>, BinaryOp::Xor>::bind(op, type);
}

}  // namespace

AxisLoop reduce_loop(BinaryOp op, ScalarType type) { return axis_loop<Kind::Reduce>(op, type); }
AxisLoop scan_loop(BinaryOp op, ScalarType type) { return axis_loop<Kind::Scan>(op, type); }

}  // namespace kp::simd
