// Cuts a product into blocks that fit the caches, and packs each for the kernels.

#include "simd/gemm.h"

#include <algorithm>
#include <memory>

#include "simd/copy.h"
#include "simd/element.h"
#include "simd/gemm_kernels.h"
#include "simd/map.h"

namespace kp::simd {
namespace {

constexpr size_t kLineBytes = 64;
/// A multiple of every kernel's height.
constexpr size_t kBlockRows = 72;
/// The width of a block of B, which with its depth makes half of a small second-level cache.
constexpr size_t kBlockRowBytes = 768;
/// Rows that lie further apart than this crowd into too few sets of the cache.
constexpr ptrdiff_t kNarrowRowBytes = 256;

struct Workspace {
  alignas(kLineBytes) std::byte a[kBlockRows * kPackedAStride * sizeof(Bits)];
  alignas(kLineBytes) std::byte b[kPackedDepth * (kBlockRowBytes + kLineBytes)];
  /// An operand that has been made row-major, but not yet converted. It may be twice as wide.
  alignas(kLineBytes) std::byte gathered[2 * kPackedDepth * kBlockRowBytes];
  /// The columns of the result that do not fill a vector.
  alignas(kLineBytes) std::byte edge[kBlockRows * kLineBytes];
};

Workspace& thread_workspace() {
  thread_local const auto workspace = std::make_unique_for_overwrite<Workspace>();
  return *workspace;
}

/// Part of an axis.
struct Range {
  size_t first;
  size_t count;
};

Range block_at(size_t first, size_t most, size_t total) {
  return {first, std::min(most, total - first)};
}

size_t round_up(size_t value, size_t multiple) { return (value + multiple - 1) & ~(multiple - 1); }

MatrixView transposed(const MatrixView& view) {
  return {view.data, view.type, view.column_stride, view.row_stride};
}

class Multiplier {
 public:
  explicit Multiplier(const Gemm& problem)
      : problem_(problem),
        kernels_(gemm_kernels(problem.out_type)),
        bytes_(static_cast<ptrdiff_t>(byte_size(problem.out_type))),
        workspace_(thread_workspace()) {}

  void run() {
    const size_t block_columns = kBlockRowBytes / bytes_;
    for (size_t column = 0; column < problem_.n; column += block_columns) {
      // With no depth at all, one pass still writes the addend or zeros.
      for (size_t done = 0; done == 0 || done < problem_.k; done += kPackedDepth) {
        multiply_blocks(block_at(column, block_columns, problem_.n),
                        block_at(done, kPackedDepth, problem_.k));
      }
    }
  }

 private:
  /// Whether B is a narrow tile that the kernels can read as it lies.
  bool b_is_ready() const {
    const MatrixView& b = problem_.b;
    return b.type == problem_.out_type && !problem_.tf32 && b.column_stride == 1 &&
           b.row_stride == static_cast<ptrdiff_t>(problem_.n) &&
           b.row_stride * bytes_ <= kNarrowRowBytes && (problem_.n & (kernels_.lanes - 1)) == 0;
  }

  void multiply_blocks(Range columns, Range depth) {
    const bool one_column = problem_.n == 1;
    PackedProduct product{.a = workspace_.a,
                          .b = workspace_.b,
                          .out_stride = problem_.out_row_stride,
                          .n = columns.count,
                          .k = depth.count,
                          .adds_last = problem_.sums_in_runs};
    if (one_column) {
      pack(workspace_.b, 0, transposed(problem_.b), columns, depth, true);
    } else if (b_is_ready()) {
      product.b_stride = problem_.b.row_stride;
      product.b = offset_by(problem_.b.data,
                            static_cast<ptrdiff_t>(depth.first) * product.b_stride * bytes_);
    } else {
      // An odd number of cache lines a row spreads a strip of B over the whole cache.
      product.b_stride =
          static_cast<ptrdiff_t>(round_up(columns.count * bytes_, kLineBytes) | kLineBytes) /
          bytes_;
      pack(workspace_.b, product.b_stride, problem_.b, depth, columns, true);
    }
    const void* addend = depth.first == 0 ? problem_.addend : problem_.out;
    for (size_t row = 0; row < problem_.m; row += kBlockRows) {
      const Range rows = block_at(row, kBlockRows, problem_.m);
      pack(workspace_.a, kPackedAStride, problem_.a, rows, depth, one_column);
      const ptrdiff_t offset = (static_cast<ptrdiff_t>(row) * product.out_stride +
                                static_cast<ptrdiff_t>(columns.first)) *
                               bytes_;
      product.m = rows.count;
      product.out = offset_by(problem_.out, offset);
      product.addend = addend == nullptr ? nullptr : offset_by(addend, offset);
      one_column ? kernels_.multiply_column(product) : multiply_packed(product);
    }
  }

  void multiply_packed(PackedProduct product) {
    const size_t ragged = product.n & (kernels_.lanes - 1);
    product.n -= ragged;
    kernels_.multiply(product);
    if (ragged != 0) multiply_edge(product, ragged);
  }

  /// Computes the `columns` columns that follow those of `whole`.
  void multiply_edge(const PackedProduct& whole, size_t columns) {
    const ptrdiff_t offset = static_cast<ptrdiff_t>(whole.n) * bytes_;
    const Steps out_steps{whole.out_stride * bytes_, bytes_};
    const Steps edge_steps{static_cast<ptrdiff_t>(kernels_.lanes) * bytes_, bytes_};
    PackedProduct edge = whole;
    edge.b = offset_by(whole.b, offset);
    edge.out = workspace_.edge;
    edge.n = kernels_.lanes;
    edge.out_stride = static_cast<ptrdiff_t>(kernels_.lanes);
    if (whole.addend != nullptr) {
      copy_2d(edge.out, edge_steps, offset_by(whole.addend, offset), out_steps, whole.m, columns,
              bytes_);
      edge.addend = edge.out;
    }
    kernels_.multiply(edge);
    copy_2d(offset_by(whole.out, offset), out_steps, edge.out, edge_steps, whole.m, columns,
            bytes_);
  }

  /// Converts a block to dense rows, `stride` elements apart, which `padded` fills with zeros up
  /// to a whole number of vectors.
  void pack(void* to, ptrdiff_t stride, const MatrixView& from, Range rows, Range columns,
            bool padded) {
    const auto size = static_cast<ptrdiff_t>(byte_size(from.type));
    const Steps steps{from.row_stride * size, from.column_stride * size};
    const void* first =
        offset_by(from.data, static_cast<ptrdiff_t>(rows.first) * steps.row +
                                 static_cast<ptrdiff_t>(columns.first) * steps.column);
    const Steps packed{stride * bytes_, bytes_};
    MapBlock block{to, packed.row, rows.count, columns.count, {{first, steps.row}}};
    if (from.type == problem_.out_type) {
      copy_2d(to, packed, first, steps, rows.count, columns.count, size);
    } else {
      if (from.column_stride != 1) {
        block.in[0] = {workspace_.gathered, static_cast<ptrdiff_t>(columns.count) * size};
        copy_2d(workspace_.gathered, {block.in[0].row_bytes, size}, first, steps, rows.count,
                columns.count, size);
      }
      convert_loop(from.type, problem_.out_type)(block);
    }
    if (problem_.tf32 && from.type == ScalarType::F32 && problem_.out_type == ScalarType::F32)
      cut_to_tf32(block);
    if (const size_t padding = round_up(columns.count, kernels_.lanes) - columns.count;
        padded && padding != 0) {
      constexpr Bits kZero = 0;
      copy_2d(offset_by(to, static_cast<ptrdiff_t>(columns.count) * bytes_), packed, &kZero, {0, 0},
              rows.count, padding, bytes_);
    }
  }

  static void cut_to_tf32(MapBlock block) {
    constexpr uint32_t kKeptBits = 0xFFFFE000;
    block.in[0] = {block.out, block.out_row_bytes};
    block.in[1] = {&kKeptBits, 0, true};
    binary_loop(BinaryOp::And, ScalarType::U32)(block);
  }

  const Gemm& problem_;
  GemmKernels kernels_;
  ptrdiff_t bytes_;
  Workspace& workspace_;
};

}  // namespace

void gemm(const Gemm& problem) {
  // A product of one row or one column is turned over if that spares transposing its matrix.
  const bool row_by_columns =
      problem.m == 1 && problem.b.row_stride == 1 && problem.b.column_stride != 1;
  const bool columns_by_column = problem.n == 1 && problem.a.row_stride == 1 &&
                                 problem.a.column_stride != 1 && problem.out_row_stride == 1;
  if (!row_by_columns && !columns_by_column) return Multiplier(problem).run();
  Gemm turned = problem;
  turned.a = transposed(problem.b);
  turned.b = transposed(problem.a);
  turned.m = problem.n;
  turned.n = problem.m;
  turned.out_row_stride = 1;
  Multiplier(turned).run();
}

}  // namespace kp::simd
