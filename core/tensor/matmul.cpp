#include "tensor/matmul.h"

#include <vector>

#include "simd/gemm.h"
#include "support/interrupt.h"
#include "support/threads.h"
#include "tensor/cast.h"
#include "tensor/dtype.h"
#include "tensor/views.h"

namespace kp::tensor {
namespace {

constexpr int64_t kTileRows = 384;
constexpr int64_t kTileColumns = 512;
constexpr int64_t kProductsPerTask = 1 << 19;
/// A multiple of the depth that `gemm` packs, so that cutting there does not change the sums.
constexpr int64_t kDepthStep = 512;
/// Up to here the sums are those of a kernel's loop over `tl.dot`, bit for bit.
constexpr size_t kDeepestInOrder = 8192;

ScalarType accumulator_for(ScalarType type) {
  if (is_float(type)) return working_type(type);
  return byte_size(type) == 8 ? ScalarType::I64 : ScalarType::I32;
}

void check_operands(const Tensor& a, const Tensor& b) {
  if (a.rank() == 0 || b.rank() == 0) {
    throw error("RuntimeError",
                "both arguments to matmul need to be at least 1D, but they are {}D and {}D",
                a.rank(), b.rank());
  }
  check_same_device(a, b);
  if (a.type != b.type) {
    throw error("RuntimeError", "expected mat1 and mat2 to have the same dtype, but got: {} != {}",
                dtype_name(a.type), dtype_name(b.type))
        .help("convert one side with `.to(dtype)`");
  }
  if (a.type == ScalarType::Bool) throw not_implemented_for("matmul", a.type);
}

/// The matrix number `index` of a stack of them, from a row and a column on.
simd::MatrixView matrix_at(const Tensor& stack, int64_t index, int64_t row, int64_t column) {
  const int rows = stack.rank() - 2;
  int64_t offset = row * stack.strides[rows] + column * stack.strides[rows + 1];
  for (int dim = rows - 1; dim >= 0; --dim) {
    offset += index % stack.shape[dim] * stack.strides[dim];
    index /= stack.shape[dim];
  }
  return {stack.data() + offset * stack.element_bytes(), stack.type,
          static_cast<ptrdiff_t>(stack.strides[rows]),
          static_cast<ptrdiff_t>(stack.strides.back())};
}

/// Multiplies a stretch of the depth at a time, and gives up as soon as the run is to stop.
bool multiply_unless_interrupted(simd::Gemm part) {
  const size_t depth = part.k;
  part.sums_in_runs = depth > kDeepestInOrder;
  const size_t step = kDepthStep * (kTileRows / part.m);
  const auto advance = [](simd::MatrixView& side, ptrdiff_t elements) {
    side.data =
        static_cast<const std::byte*>(side.data) + elements * ptrdiff_t(byte_size(side.type));
  };
  for (size_t done = 0; !interrupt_requested(); done += step) {
    part.k = std::min(step, depth - done);
    simd::gemm(part);
    if (done + part.k == depth) return true;
    part.addend = part.out;
    advance(part.a, ptrdiff_t(step) * part.a.column_stride);
    advance(part.b, ptrdiff_t(step) * part.b.row_stride);
  }
  return false;
}

/// All three are stacks of the same leading shape, and none is empty.
void multiply_stacks(const Tensor& out, const Tensor& a, const Tensor& b) {
  const int64_t m = out.shape[out.rank() - 2];
  const int64_t n = out.shape.back();
  const int64_t k = a.shape.back();
  const int64_t down = (m - 1) / kTileRows + 1;
  const int64_t across = (n - 1) / kTileColumns + 1;
  const int64_t tile_elements = std::min(m, kTileRows) * std::min(n, kTileColumns);
  const ScalarType accumulator = accumulator_for(out.type);
  const bool staged = accumulator != out.type;
  const Cast narrow(accumulator, out.type);
  const auto out_bytes = static_cast<ptrdiff_t>(out.element_bytes());

  const auto multiply = [&](int64_t begin, int64_t end) {
    std::vector<Bits> sums(staged ? (tile_elements * byte_size(accumulator) + 7) / 8 : 0);
    for (int64_t task = begin; task < end; ++task) {
      const int64_t index = task / across / down;
      const int64_t row = task / across % down * kTileRows;
      const int64_t column = task % across * kTileColumns;
      const auto rows = static_cast<size_t>(std::min(kTileRows, m - row));
      const auto columns = static_cast<ptrdiff_t>(std::min(kTileColumns, n - column));
      void* target = out.data() + ((index * m + row) * n + column) * out_bytes;
      const bool finished = multiply_unless_interrupted(
          {matrix_at(a, index, row, 0), matrix_at(b, index, 0, column), accumulator,
           staged ? sums.data() : target, nullptr, staged ? columns : ptrdiff_t(n), rows,
           size_t(columns), size_t(k)});
      if (!finished) return;
      if (!staged) continue;
      const simd::MapInput tile{sums.data(), columns * ptrdiff_t(byte_size(accumulator)), false};
      narrow({target, ptrdiff_t(n) * out_bytes, rows, size_t(columns), {tile}});
    }
  };
  parallel_for(out.numel() / (m * n) * down * across, kProductsPerTask / (tile_elements * k) + 1,
               multiply);
  throw_if_interrupted();
}

Dims stack_shape(Dims batch, int64_t rows, int64_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

Tensor multiply_matrices(const Tensor& a, const Tensor& b) {
  const int64_t m = a.shape[a.rank() - 2];
  const int64_t k = a.shape.back();
  const int64_t n = b.shape.back();
  if (b.shape[b.rank() - 2] != k) {
    throw error("RuntimeError", "mat1 and mat2 shapes cannot be multiplied ({}x{} and {}x{})", m, k,
                b.shape[b.rank() - 2], n);
  }
  const Dims batch =
      broadcast_shapes(a.shape.slice(0, a.rank() - 2), b.shape.slice(0, b.rank() - 2));
  Tensor out = Tensor::allocate(stack_shape(batch, m, n), a.type, a.device(),
                                k == 0 ? Allocation::Fill::Zero : Allocation::Fill::Unspecified);
  if (out.numel() == 0 || k == 0) return out;
  if (b.rank() == 2 && a.is_contiguous()) {
    // As one tall matrix, the stack shares the cost of packing `b`.
    multiply_stacks(view(out, {-1, n}), view(a, {-1, k}), b);
  } else {
    multiply_stacks(out, expand(a, stack_shape(batch, m, k)), expand(b, stack_shape(batch, k, n)));
  }
  return out;
}

}  // namespace

Tensor matmul(const Tensor& a, const Tensor& b) {
  check_operands(a, b);
  Tensor out =
      multiply_matrices(a.rank() == 1 ? unsqueeze(a, 0) : a, b.rank() == 1 ? unsqueeze(b, 1) : b);
  if (a.rank() == 1) out = select(out, out.rank() - 2, 0);
  if (b.rank() == 1) out = select(out, out.rank() - 1, 0);
  return out;
}

}  // namespace kp::tensor
