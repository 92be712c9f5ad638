// Chooses each element-wise loop: vector code where there is some, else vector code for a wider
// type between two conversions, else the scalar definition.

#include "simd/map.h"

#include "simd/bind.h"
#include "simd/by_element.h"
#include "simd/copy.h"
#include "simd/element.h"
#include "simd/scalar.h"
#include "simd/staging.h"
#include "simd/vector/loops.h"
#include "simd/widening.h"
#include "support/element_op_kinds.h"
#include "support/number_formats.h"

namespace kp::simd {
namespace {

using enum ScalarType;

Stage conversion(ScalarType from, ScalarType to, Rounding rounding = Rounding::NearestEven) {
  return {convert_loop(from, to, rounding), byte_size(to)};
}

void run_widened(const MapBlock& block, int arity, ScalarType type, ScalarType wide, MapLoop loop) {
  run_pipeline({arity,
                byte_size(type),
                conversion(type, wide),
                {loop, byte_size(wide)},
                conversion(wide, type)},
               block);
}

void run_unary(UnaryOp op, ScalarType type, const MapBlock& block) {
  // A change of sign must keep an fp8 infinity, which narrowing would saturate.
  if (is_narrow_float(type) && is_only_for_floats(op)) {
    return run_widened(block, 1, type, F32, vector::unary(op, F32));
  }
  run_by_element(block, 1, type, type,
                 [&](const Bits* x) { return scalar::unary(op, type, x[0]); });
}

bool survives_widening(BinaryOp op, ScalarType type) {
  if (op == BinaryOp::MulHigh || type == Bool) return false;
  // An extreme gives an operand back, and two fp8 formats have values that narrowing would
  // saturate.
  return !(is_extreme(op) && (type == F8E5 || type == F8E4B15));
}

void run_binary(BinaryOp op, ScalarType type, const MapBlock& block) {
  const MapLoop wide = survives_widening(op, type) ? vector::binary(op, widened(type)) : nullptr;
  if (wide != nullptr) return run_widened(block, 2, type, widened(type), wide);
  run_by_element(block, 2, type, type,
                 [&](const Bits* x) { return scalar::binary(op, type, x[0], x[1]); });
}

void run_compare(CompareOp op, ScalarType type, const MapBlock& block) {
  const ScalarType wide = widened(type);
  run_pipeline({2, byte_size(type), conversion(type, wide), {vector::compare(op, wide), 1}}, block);
}

/// Fills the place of the operation in a `Binder` that has only one.
enum class Fused : uint8_t { MultiplyAdd };

void run_fma(Fused, ScalarType type, const MapBlock& block) {
  if (is_narrow_float(type)) return run_widened(block, 3, type, F64, vector::fma_rounding_to_odd());
  run_by_element(block, 3, type, type,
                 [&](const Bits* x) { return scalar::fma(type, x[0], x[1], x[2]); });
}

template <size_t kBytes>
void run_copy(const MapBlock& block) {
  const MapInput& in = block.in[0];
  if (in.data == block.out && !in.repeats) return;
  constexpr ptrdiff_t kStep = kBytes;
  copy_2d(block.out, {block.out_row_bytes, kStep}, in.data, {in.row_bytes, in.repeats ? 0 : kStep},
          block.rows, block.columns, kBytes);
}

MapLoop copy_loop(size_t bytes) {
  switch (bytes) {
    case 1: return run_copy<1>;
    case 2: return run_copy<2>;
    case 4: return run_copy<4>;
    default: return run_copy<8>;
  }
}

void run_test_for_nonzero(ScalarType type, const MapBlock& block) {
  constexpr Bits kZero = 0;
  MapBlock against_zero = block;
  against_zero.in[1] = {&kZero, 0, true};
  compare_loop(CompareOp::Ne, type)(against_zero);
}

/// A type by way of which a conversion rounds only once, or `from` if there is none.
ScalarType stopover(ScalarType from, ScalarType to) {
  if (widened(from) != from) return widened(from);
  if (is_float(from)) return from == F32 ? F64 : from;
  // An integer too long for fp32 is beyond the range of these.
  if (to == F16 || is_fp8(to)) return F32;
  return byte_size(from) == 4 ? F64 : from;
}

template <Rounding kRounding>
void run_convert(ScalarType from, ScalarType to, const MapBlock& block) {
  if (to == Bool) return run_test_for_nonzero(from, block);
  if (from == F64 && is_narrow_float(to)) {
    const Stage to_odd{vector::narrow_rounding_to_odd(), byte_size(F32)};
    return run_pipeline({1, byte_size(F64), to_odd, conversion(F32, to, kRounding)}, block);
  }
  if (const ScalarType via = stopover(from, to); via != from) {
    return run_pipeline({1, byte_size(from), conversion(from, via), conversion(via, to, kRounding)},
                        block);
  }
  run_by_element(block, 1, from, to,
                 [&](const Bits* x) { return scalar::convert(from, to, x[0], kRounding); });
}

/// `Bool` is the byte 0 or 1, so only `Not` differs from the byte's own operation.
void run_logical_not(const MapBlock& block) {
  constexpr Bits kOne = 1;
  MapBlock against_one = block;
  against_one.in[1] = {&kOne, 0, true};
  vector::binary(BinaryOp::Xor, U8)(against_one);
}

}  // namespace

MapLoop unary_loop(UnaryOp op, ScalarType type) {
  if (is_float(type) ? op == UnaryOp::Not : is_only_for_floats(op)) return nullptr;
  if (type == Bool) return op == UnaryOp::Not ? run_logical_not : copy_loop(1);
  if (op == UnaryOp::Abs && is_unsigned_integer(type)) return copy_loop(byte_size(type));
  if (const MapLoop loop = vector::unary(op, type)) return loop;
  return Binder<run_unary, kLastUnaryOp>::bind(op, type);
}

MapLoop binary_loop(BinaryOp op, ScalarType type) {
  if (is_float(type) && is_only_for_integers(op)) return nullptr;
  if (const MapLoop loop = vector::binary(type == Bool ? on_one_bit(op) : op, type)) return loop;
  return Binder<run_binary, kLastBinaryOp>::bind(op, type);
}

MapLoop compare_loop(CompareOp op, ScalarType type) {
  if (const MapLoop loop = vector::compare(op, type)) return loop;
  return Binder<run_compare, CompareOp::Ge>::bind(op, type);
}

MapLoop select_loop(size_t element_bytes) { return vector::select(element_bytes); }

MapLoop fma_loop(ScalarType type) {
  if (const MapLoop loop = vector::fma(type)) return loop;
  return Binder<run_fma, Fused::MultiplyAdd>::bind(Fused::MultiplyAdd, type);
}

MapLoop convert_loop(ScalarType from, ScalarType to, Rounding rounding) {
  const bool same_bits =
      is_integer(from) && is_integer(to) && to != Bool && byte_size(from) == byte_size(to);
  if (from == to || same_bits) return copy_loop(byte_size(to));
  if (is_integer(from) || is_integer(to)) rounding = Rounding::NearestEven;
  if (const MapLoop loop = vector::convert(from, to, rounding)) return loop;
  return rounding == Rounding::NearestEven
             ? Binder<run_convert<Rounding::NearestEven>, F64>::bind(from, to)
             : Binder<run_convert<Rounding::TowardZero>, F64>::bind(from, to);
}

}  // namespace kp::simd
