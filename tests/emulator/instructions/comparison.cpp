// Comparison and selection.

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

/// A comparison is the set of outcomes that make it true. That is its `variant`.
enum Outcome : uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

/// In the order of their sets, from one.
constexpr std::string_view kOrderedComparisons = "lt eq le gt ne ge";
constexpr std::string_view kFloatComparisons = "lt eq le gt ne ge num nan ltu equ leu gtu neu geu";

constexpr std::string_view kSelectedTypes = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
constexpr std::string_view kComparedTypes =
    "b16 b32 b64 u16 u32 u64 s16 s32 s64 f16 f16x2 bf16 bf16x2 f32 f64";

using Comparable = TypeList<uint16_t, uint32_t, uint64_t, int16_t, int32_t, int64_t, float, double>;

template <typename T>
bool holds(const Modes& modes, T a, T b) {
  const uint32_t outcome = a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered;
  return (outcome & modes.variant) != 0;
}

/// For any type, at more cost.
bool holds_for_element(const Modes& modes, Bits a, Bits b, int index) {
  const Type& type = *modes.source;
  if (type.is_signed()) return holds<int64_t>(modes, type.extended(a), type.extended(b));
  if (!type.is_float()) return holds(modes, type.extended(a), type.extended(b));
  const auto value = [&](Bits x) {
    const Bits code = type.element(x, index);
    return decode(*type.format, modes.ftz ? type.format->flushed(code) : code);
  };
  return holds(modes, value(a), value(b));
}

enum Combination : uint8_t { kAnd, kOr, kXor };

/// For the two elements of a pair; or else for the comparison and its opposite.
template <typename T>
std::pair<bool, bool> verdicts(const Modes& modes, T a, T b, bool c) {
  const auto combined = [&](bool x) {
    return modes.second_variant == kAnd ? x && c : modes.second_variant == kOr ? x || c : x != c;
  };
  const bool first = holds_for_element(modes, a, b, 0);
  const bool second = modes.source->count == 2 ? holds_for_element(modes, a, b, 1) : !first;
  return {combined(first), combined(second)};
}

template <typename T>
uint32_t verdict_value(const Modes& modes, T a, T b, bool c) {
  const auto [first, second] = verdicts(modes, a, b, c);
  const uint32_t truth = modes.type->is_float() ? encode(*modes.type->format, 1) : UINT32_MAX;
  if (modes.source->count == 1) return first ? truth : 0;
  return (first ? truth & 0xFFFF : 0) | (second ? truth << 16 : 0);
}

uint8_t take_comparison(Decoder& decoder, const Type& type) {
  if (type.is_float()) return decoder.need_index(kFloatComparisons) + 1;
  if (type.kind == Type::Kind::Untyped) {
    return decoder.need_index("eq ne") == 0 ? kEqual : kLess | kGreater;
  }
  if (const auto index = type.is_signed() ? std::nullopt : decoder.take_index("lo ls hi hs")) {
    return (*index < 2 ? kLess : kGreater) | (*index % 2 == 1 ? kEqual : 0);
  }
  return decoder.need_index(kOrderedComparisons) + 1;
}

/// Reads what `set` and `setp` share, and says whether the result is combined with a predicate.
bool take_test(Decoder& decoder) {
  const Type& type = decoder.need_type(kComparedTypes);
  if (type.format == &kBrainFloat) decoder.require_target(90);
  decoder.modes.source = &type;
  decoder.modes.variant = take_comparison(decoder, type);
  decoder.modes.ftz = (&type == &kF32 || type.format == &kHalf) && decoder.take("ftz");
  const auto combination = decoder.take_index("and or xor");
  decoder.modes.second_variant = combination.value_or(kAnd);
  return combination.has_value();
}

void emit_test(Decoder& decoder, Handler handler, std::vector<Operand> operands, bool combines) {
  const Type& type = *decoder.modes.source;
  operands.insert(operands.end(), {decoder.source(1, type), decoder.source(2, type),
                                   combines ? decoder.source(3, kPred) : decoder.constant(1)});
  decoder.emit(handler, std::move(operands));
}

bool holds_flushed(const Modes& modes, float a, float b) {
  return holds(modes, flushed(a), flushed(b));
}

void decode_set_predicate(Decoder& decoder) {
  const bool combines = take_test(decoder);
  const Type& type = *decoder.modes.source;
  const bool is_half = type.is_float() && type.element_bits() == 16;
  if (combines || is_half || decoder.term(0).kind == Term::Kind::Pair) {
    return emit_test(decoder, KP_LANEWISE_FOR(Words, type, verdicts),
                     decoder.destination_pair(0, kPred), combines);
  }
  decoder.compute(
      decoder.modes.ftz ? lanewise<holds_flushed> : KP_LANEWISE_FOR(Comparable, type, holds),
      {kPred, type, type});
}

void decode_set(Decoder& decoder) {
  const Type& result = decoder.need_type("u16 u32 s16 s32 f16 f16x2 bf16 bf16x2 f32");
  if (result.format == &kBrainFloat) decoder.require_target(90);
  decoder.modes.type = &result;
  const bool combines = take_test(decoder);
  emit_test(decoder, KP_LANEWISE_FOR(Words, *decoder.modes.source, verdict_value),
            {decoder.destination(0, result)}, combines);
}

template <typename T>
T selected(T a, T b, bool condition) {
  return condition ? a : b;
}

void decode_select(Decoder& decoder) {
  const Type& type = decoder.need_type(kSelectedTypes);
  decoder.compute(KP_LANEWISE_FOR(Words, type, selected), {type, type, type, kPred});
}

template <typename T>
T selected_by_sign(const Modes& modes, T a, T b, uint32_t c) {
  return holds_for_element(modes, c, 0, 0) ? a : b;
}

void decode_select_by_sign(Decoder& decoder) {
  const Type& type = decoder.need_type(kSelectedTypes);
  const Type& tested = decoder.need_type("s32 f32");
  decoder.modes.source = &tested;
  decoder.modes.variant = kGreater | kEqual;
  decoder.modes.ftz = tested.is_float() && decoder.take("ftz");
  decoder.compute(KP_LANEWISE_FOR(Words, type, selected_by_sign), {type, type, type, tested});
}

constexpr Definition kComparisonInstructions[] = {
    {"setp", decode_set_predicate},
    {"set", decode_set},
    {"selp", decode_select},
    {"slct", decode_select_by_sign},
};

}  // namespace

Definitions comparison_instructions() { return kComparisonInstructions; }

}  // namespace kp::emulator
