// The `cvt` instruction.

#include <cmath>

#include "ir/ptx/float_modifiers.h"
#include "ir/ptx/instruction_set.h"
#include "support/number_formats.h"

namespace kp::ir::ptx {
namespace {

using enum ScalarType;

constexpr int kMantissaBits = 23;
constexpr int kBias = 127;
constexpr uint32_t kExponentMask = 0x7F800000;

/// A pair of floats too short for the IR to have a type for.
struct TinyPair {
  std::string_view name;
  FloatFormat format;
  int lane_width;
};

constexpr TinyPair kTinyPairs[] = {
    {"e2m1x2", {2, 1, 1, FloatFormat::Specials::None}, 4},
    {"e2m3x2", {2, 3, 1, FloatFormat::Specials::None}, 8},
    {"e3m2x2", {3, 2, 3, FloatFormat::Specials::None}, 8},
    {"ue8m0x2", {8, 0, kBias, FloatFormat::Specials::TopCodeIsNan}, 8}};

const TinyPair* find_tiny_pair(const DataType& type) {
  for (const TinyPair& pair : kTinyPairs) {
    if (pair.name == type.name) return &pair;
  }
  return nullptr;
}

bool is_power_of_two_format(const FloatFormat& format) { return format.mantissa_bits == 0; }

/// From a code in the low bits of a `U32` to fp32.
Value decode_tiny(const FloatFormat& format, Value code) {
  if (is_power_of_two_format(format)) {
    const Value exponent = code & 0xFF;
    const Value is_special = exponent.equals(0) | exponent.equals(0xFF);
    // The top mantissa bit makes the lowest code 2^-127, and the highest a NaN.
    return (exponent << kMantissaBits | is_special.to(U32) << (kMantissaBits - 1)).as(F32);
  }
  // As fp16 with the same fields it is off only by the bias, subnormals too.
  const FloatFormat half = float_format(F16);
  const Value fields = (code & (format.sign_bit() - 1))
                       << (half.mantissa_bits - format.mantissa_bits);
  const Value magnitude = fields.resized(F16).to(F32) * std::ldexp(1, half.bias - format.bias);
  return (code & format.sign_bit()).equals(0).select(magnitude, -magnitude);
}

/// From fp32, to nearest and saturating. A NaN gives the largest value.
Value encode_tiny(const FloatFormat& format, Value x) {
  const int dropped = kMantissaBits - format.mantissa_bits;
  const Value magnitude = x.abs().min(decode_float(format, format.sign_bit() - 1));
  const Value lowest_binade = x.like(std::ldexp(1, format.min_exponent())).bits();
  const Value binade = (magnitude.bits() & kExponentMask).max(lowest_binade);
  // Adding a power of two whose last place is that of the result does the rounding.
  const Value rounder = binade + (dropped << kMantissaBits);
  const Value code =
      (magnitude + rounder.as(F32)).bits() - rounder + ((binade - lowest_binade) >> dropped);
  return code | ((x.as(I32) < 0) & ~x.is_nan()).to(U32) * format.sign_bit();
}

class Conversion {
 public:
  explicit Conversion(Instruction& instruction)
      : instruction_(instruction), to_(instruction.type(0)), from_(instruction.type(1)) {}

  void translate() {
    instruction_.allow_wide_registers();
    if (to_.scalar == Bool || from_.scalar == Bool) throw instruction_.unsupported_form();
    Lanes lanes = read_source();
    if (is_integer(lanes[0].type())) {
      if (to_.lanes != 1 || find_tiny_pair(to_)) throw instruction_.unsupported_form();
      return instruction_.write(is_integer(to_.scalar) ? between_integers(lanes[0])
                                                       : from_integer(lanes[0]));
    }
    if (const TinyPair* pair = find_tiny_pair(to_))
      return instruction_.write(to_tiny_pair(*pair, lanes));
    if (is_integer(to_.scalar)) return instruction_.write(to_integer(lanes[0]));
    between_floats(lanes);
    instruction_.write(instruction_.registers().join(lanes));
  }

 private:
  /// A pair comes from a pair, or from two operands of which the first goes to the upper half.
  Lanes read_source() {
    const size_t wanted = find_tiny_pair(to_) ? 2 : to_.lanes;
    Lanes lanes = instruction_.read_lanes(instruction_.operand(1), from_);
    if (const TinyPair* pair = find_tiny_pair(from_)) {
      const Value codes = lanes[0].to(U32);
      lanes = {decode_tiny(pair->format, codes),
               decode_tiny(pair->format, codes >> pair->lane_width)};
    } else if (wanted == 2 && from_.name == "f32") {
      lanes.insert(lanes.begin(), instruction_.read(2, F32));
    }
    if (lanes.size() != wanted) throw instruction_.unsupported_form();
    flushes_ = instruction_.take("ftz");
    for (Value& lane : lanes) lane = flushes_ && lane.type() == F32 ? flushed(lane) : lane;
    return lanes;
  }

  Value between_integers(Value x) {
    if (!instruction_.take("sat")) return x.to(to_.scalar);
    const auto value_bits = [](ScalarType type) {
      return bit_width(type) - is_signed_integer(type);
    };
    const bool narrows = value_bits(to_.scalar) < value_bits(x.type());
    const Bits highest = ~Bits{0} >> (64 - value_bits(to_.scalar));
    if (narrows) x = x.min(highest);
    if (is_signed_integer(x.type())) {
      x = !is_signed_integer(to_.scalar) ? x.max(0) : narrows ? x.max(~highest) : x;
    }
    return x.to(to_.scalar);
  }

  Value from_integer(Value x) {
    const auto direction = static_cast<Direction>(instruction_.require_one_of(kDirections));
    const Value result = direction == Direction::Nearest
                             ? x.to(to_.scalar)
                             : narrowed(to_double(x, direction), direction);
    return instruction_.take("sat") ? saturated(result) : result;
  }

  /// Rounding twice in one direction is as good as once.
  static Value to_double(Value integer, Direction direction) {
    if (integer.width() < 64) return integer.to(F64);
    return integer.call(
        kp::format("__nv_{}2double{}", integer.type() == I64 ? "ll" : "ull", suffix_of(direction)),
        F64);
  }

  static constexpr std::string_view kWholeRoundings[] = {"rni", "rzi", "rmi", "rpi"};

  static Value to_whole_number(Value x, size_t rounding) {
    constexpr UnaryOp kOps[] = {UnaryOp::RoundEven, UnaryOp::Trunc, UnaryOp::Floor, UnaryOp::Ceil};
    return x.apply(kOps[rounding]);
  }

  Value to_integer(Value x) {
    if (to_.lanes != 1) throw instruction_.unsupported_form();
    instruction_.take("sat");
    const Value result =
        to_whole_number(x, instruction_.require_one_of(kWholeRoundings)).to(to_.scalar);
    if (x.width() < 64 && result.width() < 64) return result;
    return x.is_nan().select(result.like(Bits{1} << (result.width() - 1)), result);
  }

  Value narrowed(Value x, Direction direction) const {
    if (direction == Direction::Nearest || x.type() == to_.scalar) return x.to(to_.scalar);
    // fp16 and bf16 have one width, and meet in fp32.
    if (x.width() <= bit_width(to_.scalar)) x = x.to(to_.scalar == F64 ? F64 : F32);
    if (x.type() == to_.scalar) return x;
    const Value truncated = x.to(to_.scalar, Rounding::TowardZero);
    if (direction == Direction::TowardZero) return truncated;
    const Value back = truncated.to(x.type());
    const Value falls_short = direction == Direction::Up ? back < x : back > x;
    return (truncated.bits() + falls_short.to(truncated.bits().type())).as(to_.scalar);
  }

  static Value to_tf32(Value x, Direction direction, bool ties_away) {
    constexpr int kDropped = 13;
    constexpr uint32_t kHalf = 1 << (kDropped - 1);
    const Value bits = x.bits();
    const Value carried = ties_away ? bits + kHalf
                          : direction == Direction::Nearest
                              ? bits + (kHalf - 1) + (bits >> kDropped & 1)
                              : bits;
    return x.is_nan().select(x.like(NAN), (carried >> kDropped << kDropped).as(F32));
  }

  Value largest_finite(Value like) const {
    FloatFormat format = float_format(to_.scalar);
    if (to_.name == "tf32") format.mantissa_bits = 10;
    return like.like(decode_float(format, format.largest_code()));
  }

  void between_floats(Lanes& lanes) {
    const bool is_tf32 = to_.name == "tf32";
    const std::optional<size_t> whole = instruction_.take_one_of(kWholeRoundings);
    const bool ties_away = is_tf32 && instruction_.take("rna");
    const Direction direction = take_direction(instruction_);
    const bool stays_finite = instruction_.take("satfinite");
    const bool rectifies = instruction_.take("relu");
    const bool saturates = instruction_.take("sat");
    if ((is_tf32 && (from_.name != "f32" || direction > Direction::TowardZero)) ||
        (stays_finite && to_.scalar == F64)) {
      throw instruction_.unsupported_form();
    }
    if (is_fp8(to_.scalar) && !stays_finite)
      throw error("ValueError", "`{}` needs the modifier .satfinite", instruction_.opcode());
    for (Value& x : lanes) {
      if (whole) x = to_whole_number(x, *whole);
      if (rectifies) x = rectified(x);
      if (saturates) x = saturated(x);
      x = is_tf32 ? to_tf32(x, direction, ties_away) : narrowed(x, direction);
      if (flushes_ && x.type() == F32) x = flushed(x);
      if (stays_finite && !is_fp8(to_.scalar)) {
        const Value limit = largest_finite(x);
        x = x.apply(BinaryOp::MinPropagateNan, limit).apply(BinaryOp::MaxPropagateNan, -limit);
      }
    }
  }

  Value to_tiny_pair(const TinyPair& pair, Lanes lanes) {
    const bool scales = is_power_of_two_format(pair.format);
    const Direction direction = take_direction(instruction_);
    const bool stays_finite = instruction_.take("satfinite");
    const bool rectifies = !scales && instruction_.take("relu");
    if (scales ? direction != Direction::TowardZero && direction != Direction::Up
               : direction != Direction::Nearest || !stays_finite) {
      throw instruction_.unsupported_form();
    }
    for (Value& x : lanes) {
      x = x.to(F32);
      x = scales ? encode_scale(x, direction, stays_finite)
                 : encode_tiny(pair.format, rectifies ? rectified(x) : x);
    }
    return (lanes[0] | lanes[1] << pair.lane_width).to(to_.scalar);
  }

  /// The biased exponent, rounded up or towards zero.
  static Value encode_scale(Value x, Direction direction, bool stays_finite) {
    constexpr uint32_t kNanCode = 0xFF;
    const Value magnitude = x.abs();
    Value code = magnitude.bits() >> kMantissaBits;
    if (direction == Direction::Up) {
      const Value rounded_up = (magnitude.bits() + ((1 << kMantissaBits) - 1)) >> kMantissaBits;
      code = (magnitude > 0x1p-127).select(rounded_up, code);
    }
    return x.is_nan().select(code.like(kNanCode), code.min(stays_finite ? kNanCode - 1 : kNanCode));
  }

  Instruction& instruction_;
  const DataType& to_;
  const DataType& from_;
  bool flushes_ = false;
};

}  // namespace

void translate_conversion(Instruction& instruction) { Conversion(instruction).translate(); }

}  // namespace kp::ir::ptx
