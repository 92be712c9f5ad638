#include "ir/fp8_arithmetic.h"

#include <bit>
#include <cmath>

#include "support/number_formats.h"

namespace kp::ir {
namespace {

constexpr int kFp32MantissaBits = 23;
constexpr int kFp32Bias = 127;
constexpr uint32_t kFp32Magnitude = 0x7FFFFFFF;
constexpr uint32_t kFp32Infinity = 0x7F800000;
constexpr uint32_t kFp32Nan = 0x7FC00000;
constexpr uint32_t kSign = 0x80;
constexpr uint32_t kSignShift = 24;

bool has_one_zero(const FloatFormat& format) {
  return format.specials == FloatFormat::Specials::MinusZeroIsNan;
}

/// Element-wise uint32 arithmetic against constants.
struct Words {
  Builder& builder;
  Shape shape;

  ValueId word(uint32_t bits) const { return builder.constant({{ScalarType::U32}, shape}, bits); }
  ValueId apply(BinaryOp op, ValueId a, ValueId b) const { return builder.binary({op}, a, b); }
  ValueId apply(BinaryOp op, ValueId a, uint32_t b) const { return apply(op, a, word(b)); }

  ValueId where(CompareOp op, ValueId a, uint32_t b, ValueId then, ValueId otherwise) const {
    return builder.select(builder.compare(op, a, word(b)), then, otherwise);
  }

  /// Reads `bits` as fp32 and multiplies it by a power of two.
  ValueId scaled(ValueId bits, int exponent) const {
    const Bits factor = std::bit_cast<uint32_t>(std::ldexp(1.0F, exponent));
    return apply(BinaryOp::Mul, builder.bitcast(bits, {ScalarType::F32}),
                 builder.constant({{ScalarType::F32}, shape}, factor));
  }
};

ValueId normal_code(const Words& words, ValueId magnitude, const FloatFormat& format,
                    Rounding rounding) {
  const uint32_t dropped = kFp32MantissaBits - format.mantissa_bits;
  const uint32_t half = 1U << (dropped - 1);
  const uint32_t bias_gap = static_cast<uint32_t>(kFp32Bias - format.bias) << kFp32MantissaBits;
  ValueId bits = words.apply(BinaryOp::Sub, magnitude, bias_gap);
  if (rounding == Rounding::NearestEven) {
    const ValueId tie_goes_up =
        format.ties_away
            ? words.word(1)
            : words.apply(BinaryOp::And, words.apply(BinaryOp::Shr, bits, dropped), 1U);
    bits = words.apply(BinaryOp::Add, words.apply(BinaryOp::Add, bits, half - 1), tie_goes_up);
  }
  return words.apply(BinaryOp::Min, words.apply(BinaryOp::Shr, bits, dropped),
                     format.largest_code());
}

/// Counts steps of the smallest subnormal.
ValueId subnormal_code(const Words& words, ValueId magnitude, const FloatFormat& format,
                       Rounding rounding) {
  ValueId steps = words.scaled(magnitude, format.bias - 1 + format.mantissa_bits);
  if (rounding == Rounding::NearestEven) {
    steps = words.builder.call_extern(format.ties_away ? "__nv_roundf" : "__nv_rintf", {steps},
                                      ScalarType::F32);
  }
  return words.builder.convert(steps, ScalarType::U32);
}

}  // namespace

ValueId decode_fp8(Builder& builder, ValueId fp8) {
  const Type type = builder.type(fp8);
  const FloatFormat format = float_format(type.element.scalar);
  const Words words{builder, type.shape};
  const ValueId code = builder.convert(builder.bitcast(fp8, {ScalarType::U8}), ScalarType::U32);
  const ValueId sign =
      words.apply(BinaryOp::Shl, words.apply(BinaryOp::And, code, kSign), kSignShift);
  const ValueId fields = words.apply(BinaryOp::Shl, words.apply(BinaryOp::And, code, kSign - 1),
                                     kFp32MantissaBits - format.mantissa_bits);
  ValueId bits = words.apply(BinaryOp::Or, sign, fields);
  if (has_one_zero(format)) {
    bits = words.where(CompareOp::Eq, code, kSign, words.word(kFp32Nan), bits);
  }
  return words.scaled(bits, kFp32Bias - format.bias);
}

ValueId encode_fp8(Builder& builder, ValueId fp32, ScalarType to, Rounding rounding) {
  const FloatFormat format = float_format(to);
  const Words words{builder, builder.type(fp32).shape};
  const ValueId bits = builder.bitcast(fp32, {ScalarType::U32});
  const ValueId magnitude = words.apply(BinaryOp::And, bits, kFp32Magnitude);
  const ValueId sign =
      words.apply(BinaryOp::And, words.apply(BinaryOp::Shr, bits, kSignShift), kSign);
  const uint32_t least_normal = static_cast<uint32_t>(kFp32Bias + 1 - format.bias)
                                << kFp32MantissaBits;
  const ValueId subnormal = subnormal_code(words, magnitude, format, rounding);
  const ValueId normal = normal_code(words, magnitude, format, rounding);
  ValueId code = words.where(CompareOp::Lt, magnitude, least_normal, subnormal, normal);
  code = words.apply(BinaryOp::Or, code, sign);
  if (has_one_zero(format)) code = words.where(CompareOp::Eq, code, kSign, words.word(0), code);
  // Where a NaN becomes a number, its arbitrary sign must not show.
  const ValueId nan = format.specials == FloatFormat::Specials::None
                          ? words.word(format.nan_code())
                          : words.apply(BinaryOp::Or, sign, format.nan_code());
  code = words.where(CompareOp::Gt, magnitude, kFp32Infinity, nan, code);
  return builder.bitcast(builder.convert(code, ScalarType::U8), {to});
}

}  // namespace kp::ir
