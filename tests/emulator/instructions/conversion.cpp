// `cvt`.

#include <algorithm>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

constexpr std::string_view kConvertedTypes =
    "u8 u16 u32 u64 s8 s16 s32 s64 f16 bf16 f32 f64 tf32 f16x2 bf16x2 "
    "e4m3x2 e5m2x2 e2m1x2 e2m3x2 e3m2x2 ue8m0x2";

// ---- The definition of every conversion. `modes.variant` says whether it rounds to an integer.

__int128 integer_value(const Type& type, Bits x) {
  if (type.is_signed()) return static_cast<int64_t>(type.extended(x));
  return type.extended(x);
}

Bits clamped_to(const Type& type, __int128 x) {
  const __int128 highest = low_bits(type.bits - type.is_signed());
  return static_cast<Bits>(std::clamp<__int128>(x, type.is_signed() ? -highest - 1 : 0, highest));
}

double whole_number(double x, Rounding rounding) {
  switch (rounding) {
    case Rounding::Zero: return std::trunc(x);
    case Rounding::Down: return std::floor(x);
    case Rounding::Up: return std::ceil(x);
    default: return std::nearbyint(x);
  }
}

constexpr int kScaleBias = 127;
constexpr Bits kScaleNan = 0xFF;

/// To ue8m0, up or towards zero.
Bits encode_scale(const Modes& modes, double x) {
  if (std::isnan(x)) return kScaleNan;
  const double magnitude = std::clamp(std::abs(x), 0x1p-127, 0x1p128);
  const int exponent = std::ilogb(magnitude);
  const bool rounds_up = modes.rounding == Rounding::Up && magnitude > std::ldexp(1, exponent);
  return std::min<Bits>(exponent + rounds_up + kScaleBias, kScaleNan - modes.satfinite);
}

double read_float(const Modes& modes, Bits x, int index) {
  const Type& type = *modes.source;
  const Bits code = type.element(x, index);
  if (type.format == nullptr) {
    return code == kScaleNan ? NAN : std::ldexp(1, static_cast<int>(code) - kScaleBias);
  }
  const double value =
      decode(*type.format, modes.ftz && &type == &kF32 ? kSingle.flushed(code) : code);
  return modes.variant != 0 ? whole_number(value, modes.rounding) : value;
}

Bits write_float(const Modes& modes, double value) {
  const FloatFormat* format = modes.type->format;
  if (format == nullptr) return encode_scale(modes, value);
  if (modes.sat) value = clamped_to_unit(value);
  if (modes.relu) value = rectified(value);
  const Bits code = encode(*format, value, modes.rounding, modes.satfinite);
  if (format == &kTensorFloat) return code << kTensorFloatPadding;
  return modes.ftz && format == &kSingle ? kSingle.flushed(code) : code;
}

Bits from_integer(const Modes& modes, __int128 x) {
  const Type& to = *modes.type;
  if (!to.is_float()) return modes.sat ? clamped_to(to, x) : to.extended(static_cast<Bits>(x));
  if (modes.sat) return write_float(modes, static_cast<double>(x));
  return encode_integer(*to.format, x < 0, static_cast<Bits>(x < 0 ? -x : x), modes.rounding);
}

Bits to_integer(const Modes& modes, double x) {
  const Type& to = *modes.type;
  if (!std::isnan(x)) return clamped_to(to, static_cast<__int128>(std::clamp(x, -0x1p64, 0x1p64)));
  return modes.source == &kF64 || to.bits == 64 ? to.extended(Bits{1} << (to.bits - 1)) : 0;
}

/// A pair comes from a pair, or from two operands of which the first goes to the upper half.
Bits converted(const Modes& modes, Bits first, Bits last) {
  const Type& to = *modes.type;
  if (!modes.source->is_float()) return from_integer(modes, integer_value(*modes.source, first));
  const double low = read_float(modes, last, 0);
  if (!to.is_float()) return to_integer(modes, low);
  if (to.count == 1) return write_float(modes, low);
  const double high = read_float(modes, first, modes.source->count - 1);
  return write_float(modes, high) << to.element_bits() | write_float(modes, low);
}

void convert(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto& operands = instruction.operands;
  for_each_bit(active, [&](int lane) {
    warp.write(operands[0], lane,
               converted(instruction.modes, warp.read(operands[1], lane),
                         warp.read(operands.back(), lane)));
  });
}

// ---- Quicker forms of the common ones.

template <typename To, typename From>
To resized(const Modes& modes, From x) {
  return modes.type->extended(modes.source->extended(x));
}

template <typename To, typename From>
To cast(From x) {
  return static_cast<To>(x);
}

float half_to_single(uint16_t x) { return with_canonical_nan(from_half(x)); }
float brain_float_to_single(uint16_t x) { return with_canonical_nan(from_brain_float(x)); }

uint16_t to_half(float x) {
  return std::bit_cast<uint16_t>(static_cast<_Float16>(with_canonical_nan(x)));
}

uint16_t to_brain_float(float x) {
  const uint32_t bits = to_cell(x);
  return std::isnan(x) ? kBrainFloat.nan() : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

template <uint16_t (*kNarrow)(float)>
uint32_t to_pair(float high, float low) {
  return uint32_t{kNarrow(high)} << 16 | kNarrow(low);
}

constexpr std::pair<std::string_view, Handler> kQuickConversions[] = {
    {"cvt.f32.f16", lanewise<half_to_single>},
    {"cvt.f32.bf16", lanewise<brain_float_to_single>},
    {"cvt.rn.f16.f32", lanewise<to_half>},
    {"cvt.rn.bf16.f32", lanewise<to_brain_float>},
    {"cvt.rn.f16x2.f32", lanewise<to_pair<to_half>>},
    {"cvt.rn.bf16x2.f32", lanewise<to_pair<to_brain_float>>},
    {"cvt.rn.f32.s32", lanewise<cast<float, int32_t>>},
    {"cvt.rn.f32.u32", lanewise<cast<float, uint32_t>>},
    // These two keep the sign and payload of a NaN.
    {"cvt.rn.f32.f64", lanewise<cast<float, double>>},
    {"cvt.f64.f32", lanewise<cast<double, float>>},
};

Handler conversion_handler(const Decoder& decoder, Operand to, Operand from) {
  const Modes& modes = decoder.modes;
  if (!modes.type->is_float() && !modes.source->is_float() && !modes.sat) {
    if (to.is_wide) {
      return from.is_wide ? lanewise<resized<uint64_t, uint64_t>>
                          : lanewise<resized<uint64_t, uint32_t>>;
    }
    return from.is_wide ? lanewise<resized<uint32_t, uint64_t>>
                        : lanewise<resized<uint32_t, uint32_t>>;
  }
  if (to.is_wide != (modes.type->bits == 64) || from.is_wide != (modes.source->bits == 64))
    return convert;
  const std::string spelling = spelling_of(decoder.statement());
  for (const auto& [name, handler] : kQuickConversions) {
    if (name == spelling) return handler;
  }
  return convert;
}

// ---- Which forms exist.

bool is_tiny(const Type& type) { return type.is_float() && type.element_bits() <= 8; }

/// The roundings of which the conversion needs one, and otherwise nothing.
std::string_view needed_roundings(const Type& to, const Type& from) {
  if (!to.is_float()) return from.is_float() ? "rni rzi rmi rpi" : "";
  if (to.format == nullptr) return "rz rp";
  if (is_tiny(to) || is_tiny(from)) return "rn";
  if (to.format == &kTensorFloat) return "rn rz rna";
  if (to.count == 2) return "rn rz";
  return !from.is_float() || to.bits < from.bits ? "rn rz rm rp" : "";
}

void take_conversion_rounding(Decoder& decoder, const Type& to, const Type& from) {
  Modes& modes = decoder.modes;
  std::string_view choices = needed_roundings(to, from);
  const bool is_optional = choices.empty();
  if (is_optional && to.is_float() && (to.bits == from.bits || from.format == &kBrainFloat)) {
    choices = &to == &from ? "rni rzi rmi rpi" : "rn rz rm rp";
  }
  const auto index = is_optional ? decoder.take_index(choices) : decoder.need_index(choices);
  if (!index) return;
  modes.variant = choices.starts_with("rni");
  modes.rounding = static_cast<Rounding>(*index);
  if (to.is_float() && to.format == nullptr)
    modes.rounding = *index ? Rounding::Up : Rounding::Zero;
  if (to.format == &kTensorFloat && *index == 2) modes.rounding = Rounding::NearestAway;
}

bool can_saturate(const Type& to, const Type& from) {
  if (to.format == &kBrainFloat || from.format == &kBrainFloat) return false;
  if (to.is_float() || from.is_float()) return true;
  return (from.is_signed() && !to.is_signed()) ||
         from.bits - from.is_signed() > to.bits - to.is_signed();
}

void take_conversion_limits(Decoder& decoder, const Type& to, const Type& from) {
  Modes& modes = decoder.modes;
  const bool is_plain = to.count == 1 && to.format != &kTensorFloat;
  modes.ftz = is_plain && (&to == &kF32 || &from == &kF32) && decoder.take("ftz");
  modes.sat = is_plain && can_saturate(to, from) && decoder.take("sat");

  const bool is_directed = modes.rounding == Rounding::Down || modes.rounding == Rounding::Up;
  const bool narrows = is_tiny(to) || (&from == &kF32 && to.is_float() && !is_directed &&
                                       to.format->mantissa_bits < kSingle.mantissa_bits);
  const bool has_signs = to.format != nullptr && from.format != nullptr;
  modes.satfinite = narrows && decoder.take("satfinite");
  modes.relu = (narrows || is_tiny(from)) && has_signs && modes.rounding != Rounding::NearestAway &&
               decoder.take("relu");
  if (is_tiny(to) && has_signs && !modes.satfinite) {
    throw decoder.refusal("needs the modifier .satfinite");
  }
}

bool is_convertible(const Type& to, const Type& from) {
  const auto is_pair_of = [](const Type& type, const FloatFormat& format) {
    return type.count == 2 && type.format == &format;
  };
  if (from.format == &kTensorFloat) return false;
  if (to.count + from.count == 2 && std::min(to.bits, from.bits) == 8) {
    return to.format != &kBrainFloat && from.format != &kBrainFloat && to.format != &kTensorFloat;
  }
  if (is_tiny(from)) return is_pair_of(to, from.format == nullptr ? kBrainFloat : kHalf);
  if (is_tiny(to)) {
    return &from == &kF32 || is_pair_of(from, to.format == nullptr ? kBrainFloat : kHalf);
  }
  return to.count == 2 || to.format == &kTensorFloat ? &from == &kF32 : from.count == 1;
}

void require_conversion_target(Decoder& decoder, const Type& to, const Type& from) {
  for (const Type* type : {&to, &from}) {
    if (is_among(type->name, "e4m3x2 e5m2x2")) {
      decoder.require_target(89);
    } else if (is_tiny(*type)) {
      decoder.require_specific_target(100);
    } else if (type->format == &kBrainFloat) {
      const bool is_from_sm80 = type == &to ? &from == &kF32 : &to == &kF32 && !decoder.modes.ftz;
      decoder.require_target(is_from_sm80 ? 80 : 90);
    }
  }
  if (to.format == &kTensorFloat && decoder.modes.rounding != Rounding::NearestAway) {
    decoder.require_target(decoder.modes.satfinite ? 100 : 90);
  }
}

/// `cvt.pack`: two saturated integers, below the low bits of a third operand.
uint32_t packed_integers(const Modes& modes, int32_t a, int32_t b, uint32_t rest) {
  const Type& type = *modes.type;
  const auto field = [&](int32_t x) { return type.element(clamped_to(type, x), 0); };
  return (Bits{rest} << type.bits | field(a)) << type.bits | field(b);
}

void decode_pack_integers(Decoder& decoder) {
  decoder.need_index("sat");
  decoder.modes.type = &decoder.need_type("u4 s4 u8 s8 u16 s16");
  decoder.need_type("s32");
  const bool has_rest = decoder.modes.type->bits < 16;
  decoder.emit(lanewise<packed_integers>,
               {decoder.destination(0, kU32), decoder.source(1, kS32), decoder.source(2, kS32),
                has_rest ? decoder.source(3, decoder.need_type("b32")) : decoder.constant(0)});
}

void decode_conversion(Decoder& decoder) {
  if (decoder.take("pack")) return decode_pack_integers(decoder);
  const Type& to = decoder.need_type(kConvertedTypes);
  const Type& from = decoder.need_type(kConvertedTypes);
  if (!is_convertible(to, from)) throw decoder.refusal("there is no such conversion");
  Modes& modes = decoder.modes;
  modes.type = &to;
  modes.source = &from;
  take_conversion_rounding(decoder, to, from);
  take_conversion_limits(decoder, to, from);
  require_conversion_target(decoder, to, from);

  std::vector<Operand> operands{decoder.destination(decoder.term(0), to, Decoder::Fit::OrWider),
                                decoder.source(decoder.term(1), from, Decoder::Fit::OrWider)};
  if (to.count > from.count) operands.push_back(decoder.source(2, from));
  const Handler handler = conversion_handler(decoder, operands[0], operands[1]);
  decoder.emit(handler, std::move(operands));
}

constexpr Definition kConversionInstructions[] = {{"cvt", decode_conversion}};

}  // namespace

Definitions conversion_instructions() { return kConversionInstructions; }

}  // namespace kp::emulator
