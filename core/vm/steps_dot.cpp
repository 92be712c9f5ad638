#include "simd/gemm.h"
#include "vm/materialize.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

simd::MatrixView matrix_of(const View& view, const Operand& operand, int32_t batch) {
  const int rows = operand.rank() - 2;
  return {view.data + batch * view.strides[0], operand.type, view.strides[rows] / operand.size,
          view.strides[rows + 1] / operand.size};
}

/// The accumulator as a dense array of `type`, or null if it is zero.
const std::byte* addend_of(Frame& frame, const Operand& accumulator, ScalarType type) {
  const Tile& tile = frame[accumulator];
  if (tile.form == Form::Uniform && tile.base == 0) return nullptr;
  return dense_data_as(frame, accumulator, type);
}

const Instruction* dot(const Instruction& instruction, Frame& frame) {
  // Unrolled code has no loop that would ask.
  frame.run->check_may_go_on(frame.program);
  const Operand& result = instruction.out[0];
  const bool is_narrow = is_float(result.type) && result.size < sizeof(float);
  const ScalarType type = is_narrow ? ScalarType::F32 : result.type;
  std::byte* sums =
      is_narrow ? frame.scratch->take(result.count * sizeof(float)) : frame.buffer(result);
  const std::byte* addend = addend_of(frame, instruction.in[2], type);

  View sides[2];
  for (int side = 0; side < 2; ++side) {
    sides[side] = view_of(frame, instruction.in[side]);
    // The accumulator is updated in place, and may be a factor too.
    if (lies_within(sides[side].data, sums, result.bytes())) {
      sides[side] = compact_copy(frame, sides[side], instruction.in[side]);
    }
  }

  const int rank = result.rank();
  const size_t m = result.shape[rank - 2];
  const size_t n = result.shape[rank - 1];
  for (int32_t batch = 0; batch < (rank == 3 ? result.shape[0] : 1); ++batch) {
    const size_t start = batch * m * n * byte_size(type);
    simd::gemm({.a = matrix_of(sides[0], instruction.in[0], batch),
                .b = matrix_of(sides[1], instruction.in[1], batch),
                .out_type = type,
                .out = sums + start,
                .addend = addend != nullptr ? addend + start : nullptr,
                .out_row_stride = static_cast<ptrdiff_t>(n),
                .m = m,
                .n = n,
                .k = static_cast<size_t>(instruction.in[0].shape[rank - 1]),
                .tf32 = instruction.immediate != 0 && frame.run->launch().tf32});
  }
  if (is_narrow) convert_array(type, sums, result.type, frame.buffer(result), result.count);
  set_dense(frame, result);
  return instruction.next();
}

}  // namespace

void prepare_dot(Instruction& instruction) {
  const bool allows_tf32 =
      instruction.in[0].type == ScalarType::F32 &&
      instruction.op->get<ir::DotAttr>().precision == ir::DotAttr::Precision::Tf32;
  instruction.immediate = allows_tf32 ? 1 : 0;
  instruction.step = dot;
}

}  // namespace kp::vm
