// Float arithmetic. An approximate instruction gives the C library's result.

#include <cfenv>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

// ---- Operations, on `float` or `double`. Those on halves are done in `double` and rounded again.

constexpr auto kAdd = [](const Modes&, auto a, auto b) { return a + b; };
constexpr auto kSubtract = [](const Modes&, auto a, auto b) { return a - b; };
constexpr auto kMultiply = [](const Modes&, auto a, auto b) { return a * b; };
constexpr auto kDivide = [](const Modes&, auto a, auto b) { return a / b; };
constexpr auto kReciprocal = [](const Modes&, auto a) { return 1 / a; };
constexpr auto kSquareRoot = [](const Modes&, auto a) { return std::sqrt(a); };
constexpr auto kSine = [](const Modes&, auto a) { return std::sin(a); };
constexpr auto kCosine = [](const Modes&, auto a) { return std::cos(a); };
constexpr auto kLog2 = [](const Modes&, auto a) { return std::log2(a); };
constexpr auto kExp2 = [](const Modes&, auto a) { return std::exp2(a); };
constexpr auto kTanh = [](const Modes&, auto a) { return std::tanh(a); };
constexpr auto kFusedMultiplyAdd = [](const Modes&, auto a, auto b, auto c) {
  return std::fma(a, b, c);
};

constexpr auto kReciprocalRoot = [](const Modes&, auto a) -> decltype(a) {
  return 1 / std::sqrt(static_cast<double>(a));
};

/// It multiplies by a reciprocal, which is zero where it would be subnormal.
constexpr auto kDivideRoughly = [](const Modes&, float a, float b) {
  return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b;
};

/// For halves, whose product is exact. An inexact sum is made odd, which rounds right once more.
constexpr auto kFusedToOdd = [](const Modes&, double a, double b, double c) {
  const double product = a * b;
  const double total = product + c;
  const double c_part = total - product;
  const double error = (product - (total - c_part)) + (c - c_part);
  if (!std::isfinite(total) || error == 0 || std::bit_cast<Bits>(total) % 2 == 1) return total;
  return std::nextafter(total, error * INFINITY);
};

constexpr auto kExtreme = [](const Modes& modes, auto a, auto b) {
  const bool greatest = modes.variant != 0;
  if (!modes.abs) return extreme(greatest, a, b, modes.nan);
  const auto result = extreme(greatest, std::abs(a), std::abs(b), modes.nan);
  return modes.xorsign && std::signbit(a) != std::signbit(b) ? -result : result;
};

constexpr auto kExtremeOfThree = [](const Modes& modes, float a, float b, float c) {
  return kExtreme(modes, kExtreme(modes, a, b), c);
};

// ---- The same on each type, with `.ftz`, `.sat` and `.relu`.

template <size_t, typename T>
using Repeated = T;

template <auto kOperation, typename Indices>
struct OnEachType;

template <auto kOperation, size_t... kIndex>
struct OnEachType<kOperation, std::index_sequence<kIndex...>> {
  static double on_double(const Modes& modes, Repeated<kIndex, double>... x) {
    return kOperation(modes, x...);
  }

  static float on_plain_single(const Modes& modes, Repeated<kIndex, float>... x) {
    return with_canonical_nan(kOperation(modes, x...));
  }

  static float on_single(const Modes& modes, Repeated<kIndex, float>... x) {
    const auto flush = [&](float value) { return modes.ftz ? flushed(value) : value; };
    const float result = flush(on_plain_single(modes, flush(x)...));
    return modes.sat ? clamped_to_unit(result) : result;
  }

  static uint64_t on_two_singles(const Modes& modes, Repeated<kIndex, uint64_t>... x) {
    const auto element = [&](int shift) {
      return uint64_t{to_cell(on_single(modes, from_cell<float>(x >> shift)...))} << shift;
    };
    return element(0) | element(32);
  }

  static uint32_t on_halves(const Modes& modes, Repeated<kIndex, uint32_t>... x) {
    const FloatFormat& format = *modes.type->format;
    const auto flush = [&](Bits code) { return modes.ftz ? format.flushed(code) : code; };
    uint32_t results = 0;
    for (int shift = 0; shift < modes.type->bits; shift += 16) {
      double result = kOperation(modes, decode(format, flush(x >> shift))...);
      if (modes.sat) result = clamped_to_unit(result);
      if (modes.relu) result = rectified(result);
      results |= flush(encode(format, result)) << shift;
    }
    return results;
  }
};

template <auto kOperation, size_t kSources>
using Forms = OnEachType<kOperation, std::make_index_sequence<kSources>>;

/// Runs a handler with the processor set to round as the instruction says.
template <Handler kHandler>
void with_rounding(const Instruction& instruction, Warp& warp, LaneMask active) {
  static constexpr int kDirections[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  // A call that the compiler cannot see into keeps the arithmetic between the two changes.
  const volatile Handler opaque = kHandler;
  std::fesetround(kDirections[static_cast<int>(instruction.modes.rounding)]);
  opaque(instruction, warp, active);
  std::fesetround(FE_TONEAREST);
}

template <auto kFunction>
Handler rounding_as(const Modes& modes) {
  return modes.rounding == Rounding::Nearest ? lanewise<kFunction>
                                             : with_rounding<lanewise<kFunction>>;
}

template <auto kOperation, size_t kSources>
Handler single_handler(const Modes& modes) {
  using Form = Forms<kOperation, kSources>;
  return modes.ftz || modes.sat ? rounding_as<Form::on_single>(modes)
                                : rounding_as<Form::on_plain_single>(modes);
}

template <auto kOperation, size_t kSources>
Handler single_or_double_handler(const Modes& modes) {
  return modes.type == &kF64 ? rounding_as<Forms<kOperation, kSources>::on_double>(modes)
                             : single_handler<kOperation, kSources>(modes);
}

// ---- Decoding

constexpr std::string_view kScalarsAndHalves = "f16 f16x2 bf16 bf16x2 f32 f64";

bool is_half(const Type& type) { return type.element_bits() == 16; }

const Type& take_float_type(Decoder& decoder, std::string_view choices) {
  const Type& type = decoder.need_type(choices);
  decoder.modes.type = &type;
  decoder.modes.ftz = (type.format == &kSingle || type.format == &kHalf) && decoder.take("ftz");
  if (type.format == &kSingle && type.count == 2) decoder.require_target(100);
  return type;
}

template <auto kOperation, size_t kSources, auto kOnHalves = kOperation>
void decode_arithmetic(Decoder& decoder) {
  constexpr bool kIsFused = kSources == 3;
  const bool is_mad = decoder.statement().opcode == "mad";
  const Type& type =
      take_float_type(decoder, is_mad ? "f32 f64" : "f16 f16x2 bf16 bf16x2 f32 f32x2 f64");
  Modes& modes = decoder.modes;
  const bool names_rounding =
      is_half(type) ? decoder.take("rn") : decoder.take_rounding().has_value();
  if (kIsFused && !names_rounding) throw decoder.refusal("needs a rounding modifier");
  modes.sat = (&type == &kF32 || type.format == &kHalf) && decoder.take("sat");
  modes.relu = kIsFused && is_half(type) && !modes.sat && decoder.take("relu");
  if (type.format == &kBrainFloat) decoder.require_target(kIsFused ? 80 : 90);
  decoder.compute(is_half(type) ? lanewise<Forms<kOnHalves, kSources>::on_halves>
                  : type.count == 2
                      ? rounding_as<Forms<kOperation, kSources>::on_two_singles>(modes)
                      : single_or_double_handler<kOperation, kSources>(modes),
                  type, kSources);
}

void need_rounding(Decoder& decoder) {
  if (!decoder.take_rounding()) throw decoder.refusal("needs .approx or a rounding modifier");
}

void decode_float_divide(Decoder& decoder) {
  const Type& type = take_float_type(decoder, "f32 f64");
  if (&type == &kF32 && decoder.take("approx")) {
    return decoder.compute(single_handler<kDivideRoughly, 2>(decoder.modes), type, 2);
  }
  if (&type != &kF32 || !decoder.take("full")) need_rounding(decoder);
  decoder.compute(single_or_double_handler<kDivide, 2>(decoder.modes), type, 2);
}

/// `rcp.approx.ftz.f64` and `rsqrt.approx.ftz.f64` read and write only the upper 32 bits.
template <auto kOperation>
uint64_t on_upper_word(const Modes& modes, uint64_t x) {
  const auto upper = [](Bits code) { return kDouble.flushed(code) >> 32 << 32; };
  return upper(encode(kDouble, kOperation(modes, decode(kDouble, upper(x)))));
}

template <auto kOperation>
void decode_root_or_reciprocal(Decoder& decoder) {
  const std::string_view opcode = decoder.statement().opcode;
  const Type& type = take_float_type(decoder, "f32 f64");
  if (&type == &kF64 && opcode != "sqrt" && decoder.take("ftz")) {
    decoder.need_index("approx");
    return decoder.compute(lanewise<on_upper_word<kOperation>>, type, 1);
  }
  if (opcode == "rsqrt") {
    decoder.need_index("approx");
  } else if (&type == &kF64 || !decoder.take("approx")) {
    need_rounding(decoder);
  }
  decoder.compute(single_or_double_handler<kOperation, 1>(decoder.modes), type, 1);
}

template <auto kOperation>
void decode_function(Decoder& decoder) {
  const std::string_view opcode = decoder.statement().opcode;
  const bool has_halves = opcode == "ex2" || opcode == "tanh";
  const Type& type = decoder.need_type(has_halves ? "f16 f16x2 bf16 bf16x2 f32" : "f32");
  decoder.modes.type = &type;
  decoder.modes.ftz = opcode != "tanh" && type.format != &kHalf && decoder.take("ftz");
  decoder.need_index("approx");
  if (type.format == &kBrainFloat) decoder.require_target(90);
  if (type.format == &kBrainFloat && opcode == "ex2" && !decoder.modes.ftz) {
    throw decoder.refusal("needs the modifier .ftz");
  }
  using Form = Forms<kOperation, 1>;
  decoder.compute(is_half(type) ? lanewise<Form::on_halves> : lanewise<Form::on_single>, type, 1);
}

void decode_float_extreme(Decoder& decoder) {
  const Type& type = take_float_type(decoder, kScalarsAndHalves);
  Modes& modes = decoder.modes;
  modes.variant = decoder.statement().opcode == "max";
  modes.nan = &type != &kF64 && decoder.take("NaN");
  if (&type == &kF32 && decoder.operand_count() == 4) {
    decoder.require_target(100);
    modes.abs = decoder.take("abs");
    return decoder.compute(lanewise<Forms<kExtremeOfThree, 3>::on_single>, type, 3);
  }
  if (&type != &kF64 && decoder.take("xorsign")) {
    decoder.require_target(86);
    decoder.need_index("abs");
    modes.xorsign = modes.abs = true;
  }
  decoder.compute(is_half(type) ? lanewise<Forms<kExtreme, 2>::on_halves>
                                : single_or_double_handler<kExtreme, 2>(modes),
                  type, 2);
}

/// `abs` and `neg` change only the sign bits, of a NaN too.
template <typename T>
T with_changed_signs(const Modes& modes, T x) {
  const Type& type = *modes.type;
  const auto change = [&](T code) -> T {
    const auto sign = static_cast<T>(type.format->sign_bit());
    if (modes.ftz) code = type.format->flushed(code);
    return modes.abs ? code & ~sign : code ^ sign;
  };
  return type.count == 1 ? change(x) : change(x & 0xFFFF) | change(x >> 16) << 16;
}

void decode_sign_change(Decoder& decoder) {
  const Type& type = take_float_type(decoder, kScalarsAndHalves);
  decoder.modes.abs = decoder.statement().opcode == "abs";
  decoder.compute(KP_LANEWISE_FOR(Words, type, with_changed_signs), type, 1);
}

template <typename Float>
Float with_sign_of(Float sign, Float magnitude) {
  return std::copysign(magnitude, sign);
}

void decode_copy_sign(Decoder& decoder) {
  const Type& type = decoder.need_type("f32 f64");
  decoder.compute(&type == &kF32 ? lanewise<with_sign_of<float>> : lanewise<with_sign_of<double>>,
                  type, 2);
}

constexpr std::string_view kProperties = "finite infinite number notanumber normal subnormal";

template <typename Float>
bool has_property(const Modes& modes, Float x) {
  const bool is_subnormal = std::fpclassify(x) == FP_SUBNORMAL;
  const bool answers[] = {std::isfinite(x),
                          std::isinf(x),
                          !std::isnan(x),
                          std::isnan(x),
                          std::isfinite(x) && !is_subnormal,
                          is_subnormal};
  return answers[modes.variant];
}

void decode_property_test(Decoder& decoder) {
  decoder.modes.variant = decoder.need_index(kProperties);
  const Type& type = decoder.need_type("f32 f64");
  decoder.compute(&type == &kF32 ? lanewise<has_property<float>> : lanewise<has_property<double>>,
                  {kPred, type});
}

constexpr Definition kFloatInstructions[] = {
    {"add", decode_arithmetic<kAdd, 2>},
    {"sub", decode_arithmetic<kSubtract, 2>},
    {"mul", decode_arithmetic<kMultiply, 2>},
    {"fma", decode_arithmetic<kFusedMultiplyAdd, 3, kFusedToOdd>},
    {"mad", decode_arithmetic<kFusedMultiplyAdd, 3, kFusedToOdd>},
    {"div", decode_float_divide},
    {"rcp", decode_root_or_reciprocal<kReciprocal>},
    {"sqrt", decode_root_or_reciprocal<kSquareRoot>},
    {"rsqrt", decode_root_or_reciprocal<kReciprocalRoot>},
    {"sin", decode_function<kSine>},
    {"cos", decode_function<kCosine>},
    {"lg2", decode_function<kLog2>},
    {"ex2", decode_function<kExp2>},
    {"tanh", decode_function<kTanh>},
    {"min", decode_float_extreme},
    {"max", decode_float_extreme},
    {"abs", decode_sign_change},
    {"neg", decode_sign_change},
    {"copysign", decode_copy_sign},
    {"testp", decode_property_test},
};

}  // namespace

Definitions float_instructions() { return kFloatInstructions; }

}  // namespace kp::emulator
