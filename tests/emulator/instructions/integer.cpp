// Integer arithmetic. Signed overflow wraps, as this library is built with -fwrapv.

#include <algorithm>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

constexpr std::string_view kIntegerTypes = "u16 u32 u64 s16 s32 s64";
constexpr std::string_view kIntegerTypesAndPairs = "u16 u32 u64 s16 s32 s64 u16x2 s16x2";
constexpr std::string_view kCarryTypes = "u32 u64 s32 s64";

using ShortIntegers = TypeList<uint16_t, uint32_t, int16_t, int32_t>;

template <typename T, typename Signed, typename Unsigned>
using BySign = std::conditional_t<std::is_signed_v<T>, Signed, Unsigned>;

/// Holds any product of two `T`.
template <typename T>
using Twice = std::conditional_t<sizeof(T) == 2, BySign<T, int32_t, uint32_t>,
                                 std::conditional_t<sizeof(T) == 4, BySign<T, int64_t, uint64_t>,
                                                    BySign<T, __int128, unsigned __int128>>>;

template <typename T>
T sum(T a, T b) {
  return a + b;
}

template <typename T>
T difference(T a, T b) {
  return a - b;
}

template <typename T>
T high_product(T a, T b) {
  return Twice<T>(a) * b >> sizeof(T) * 8;
}

template <typename T>
T low_product_sum(T a, T b, T c) {
  return a * b + c;
}

template <typename T>
T high_product_sum(T a, T b, T c) {
  return high_product(a, b) + c;
}

template <typename T>
Twice<T> wide_product_sum(T a, T b, Twice<T> c) {
  return Twice<T>(a) * b + c;
}

int32_t clamped_to_s32(int64_t x) { return std::clamp<int64_t>(x, INT32_MIN, INT32_MAX); }
int32_t saturated_sum(int32_t a, int32_t b) { return clamped_to_s32(int64_t{a} + b); }
int32_t saturated_difference(int32_t a, int32_t b) { return clamped_to_s32(int64_t{a} - b); }

int32_t saturated_high_product_sum(int32_t a, int32_t b, int32_t c) {
  return saturated_sum(high_product(a, b), c);
}

/// PTX leaves division by zero open. Here the quotient and the remainder have all bits set.
template <typename T>
T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  if (std::is_signed_v<T> && b == static_cast<T>(-1)) return -a;
  // Exact, and unlike integer division it vectorises.
  if constexpr (sizeof(T) < 8) return static_cast<T>(static_cast<double>(a) / b);
  return a / b;
}

template <typename T>
T remainder_of(T a, T b) {
  return b == 0 ? static_cast<T>(-1) : a - quotient(a, b) * b;
}

template <typename T>
T negative(T a) {
  return -a;
}

template <typename T>
T magnitude(T a) {
  return a < 0 ? -a : a;
}

template <typename T>
T distance_sum(T a, T b, T c) {
  return c + (a < b ? b - a : a - b);
}

template <typename T>
T least(const Modes& modes, T a, T b) {
  return modes.relu && (a < 0 || b < 0) ? 0 : std::min(a, b);
}

template <typename T>
T greatest(const Modes& modes, T a, T b) {
  return modes.relu && a < 0 && b < 0 ? 0 : std::max(a, b);
}

int32_t sum_of_halves(const Modes&, int32_t a, int32_t b) { return a + b; }

/// Applies a function to each half of a `.u16x2` or `.s16x2`.
template <int32_t (*kFunction)(const Modes&, int32_t, int32_t)>
uint32_t on_halves(const Modes& modes, uint32_t a, uint32_t b) {
  const auto half = [&](int shift) {
    const auto result =
        kFunction(modes, modes.type->extended(a >> shift), modes.type->extended(b >> shift));
    return uint32_t{static_cast<uint16_t>(result)} << shift;
  };
  return half(0) | half(16);
}

enum Part : uint8_t { kLow, kHigh, kWide };

uint32_t product24_sum(const Modes& modes, uint32_t a, uint32_t b, int32_t c) {
  const auto operand = [&](uint32_t x) -> int64_t {
    if (modes.type->is_signed()) return static_cast<int32_t>(x << 8) >> 8;
    return x & 0xFFFFFF;
  };
  const auto part =
      static_cast<int32_t>(operand(a) * operand(b) >> (modes.variant == kHigh ? 16 : 0));
  return modes.sat ? saturated_sum(part, c) : part + c;
}

/// `dp4a` and `dp2a`: the parts of `a` times as many bytes of `b`.
uint32_t dot_product(const Modes& modes, uint32_t a, uint32_t b, uint32_t c) {
  const int step = modes.source->bits;
  if (modes.variant == kHigh) b >>= 16;
  for (int i = 0; i < 32 / step; ++i) {
    c += modes.source->extended(a >> i * step) * modes.second_source->extended(b >> i * 8);
  }
  return c;
}

template <typename T>
std::pair<T, bool> carrying_sum(T a, T b, bool carry) {
  const T total = a + b + carry;
  return {total, total < a || (carry && total == a)};
}

template <typename T>
std::pair<T, bool> borrowing_difference(T a, T b, bool borrow) {
  return {a - b - borrow, a < b || (borrow && a == b)};
}

template <typename T>
std::pair<T, bool> carrying_product_sum(const Modes& modes, T a, T b, T c, bool carry) {
  return carrying_sum<std::make_unsigned_t<T>>(modes.variant == kHigh ? high_product(a, b) : a * b,
                                               c, carry);
}

/// `addc` and its like read the carry flag, and `.cc` sets it.
void emit_with_carry(Decoder& decoder, Handler handler, bool sets_carry, size_t sources) {
  Assembler& assembler = decoder.assembler();
  std::vector<Operand> operands{
      decoder.destination(0, *decoder.modes.type),
      Decoder::written(sets_carry ? assembler.carry() : assembler.new_register(false))};
  for (size_t i = 1; i <= sources; ++i) operands.push_back(decoder.source(i, *decoder.modes.type));
  const bool reads_carry = decoder.statement().opcode.ends_with('c');
  operands.push_back(reads_carry ? assembler.carry() : decoder.constant(0));
  decoder.emit(handler, std::move(operands));
}

const Type& take_integer_type(Decoder& decoder, std::string_view choices) {
  const Type& type = decoder.need_type(choices);
  if (type.count == 2) decoder.require_target(90);
  decoder.modes.type = &type;
  return type;
}

void decode_integer_add(Decoder& decoder) {
  const bool adds = decoder.statement().opcode.starts_with("add");
  const bool sets_carry = decoder.take("cc");
  if (sets_carry || decoder.statement().opcode.ends_with('c')) {
    const Type& type = take_integer_type(decoder, kCarryTypes);
    return emit_with_carry(decoder,
                           adds ? KP_LANEWISE_FOR(Words, type, carrying_sum)
                                : KP_LANEWISE_FOR(Words, type, borrowing_difference),
                           sets_carry, 2);
  }
  const Type& type = take_integer_type(decoder, adds ? kIntegerTypesAndPairs : kIntegerTypes);
  Handler handler =
      adds ? KP_LANEWISE_FOR(Words, type, sum) : KP_LANEWISE_FOR(Words, type, difference);
  if (type.count == 2) handler = lanewise<on_halves<sum_of_halves>>;
  if (&type == &kS32 && decoder.take("sat")) {
    handler = adds ? lanewise<saturated_sum> : lanewise<saturated_difference>;
  }
  decoder.compute(handler, type, 2);
}

/// `mul` is a `mad` that adds zero.
void emit_product_sum(Decoder& decoder, Handler handler, const Type& result) {
  const Type& type = *decoder.modes.type;
  const bool adds = decoder.statement().opcode.starts_with("mad");
  decoder.emit(
      handler,
      {decoder.destination(0, result), decoder.source(1, type), decoder.source(2, type),
       adds ? decoder.source(3, result) : decoder.assembler().constant(0, result.bits == 64)});
}

void decode_integer_multiply(Decoder& decoder) {
  const std::string_view opcode = decoder.statement().opcode;
  const bool sets_carry = opcode != "mul" && decoder.take("cc");
  if (sets_carry || opcode == "madc") {
    decoder.modes.variant = decoder.need_index("lo hi");
    const Type& type = take_integer_type(decoder, kCarryTypes);
    return emit_with_carry(decoder, KP_LANEWISE_FOR(LongIntegers, type, carrying_product_sum),
                           sets_carry, 3);
  }
  const uint8_t part = decoder.need_index("lo hi wide");
  const Type& type = take_integer_type(decoder, part == kWide ? "u16 u32 s16 s32" : kIntegerTypes);
  if (part == kWide) {
    const Handler handler = choose_by_type(ShortIntegers{}, type, []<typename T>(T) {
      return lanewise<wide_product_sum<std::conditional_t<sizeof(T) == 8, uint32_t, T>>>;
    });
    return emit_product_sum(decoder, handler, integer_type(type.kind, type.bits * 2));
  }
  const bool saturates = opcode == "mad" && part == kHigh && &type == &kS32 && decoder.take("sat");
  emit_product_sum(decoder,
                   saturates       ? lanewise<saturated_high_product_sum>
                   : part == kHigh ? KP_LANEWISE_FOR(Integers, type, high_product_sum)
                                   : KP_LANEWISE_FOR(Words, type, low_product_sum),
                   type);
}

void decode_multiply24(Decoder& decoder) {
  decoder.modes.variant = decoder.need_index("lo hi");
  const Type& type = take_integer_type(decoder, "u32 s32");
  decoder.modes.sat = decoder.modes.variant == kHigh && type.is_signed() && decoder.take("sat");
  emit_product_sum(decoder, lanewise<product24_sum>, type);
}

void decode_integer_divide(Decoder& decoder) {
  const Type& type = decoder.need_type(kIntegerTypes);
  decoder.compute(KP_LANEWISE_FOR(Integers, type, quotient), type, 2);
}

void decode_remainder(Decoder& decoder) {
  const Type& type = decoder.need_type(kIntegerTypes);
  decoder.compute(KP_LANEWISE_FOR(Integers, type, remainder_of), type, 2);
}

void decode_integer_negate(Decoder& decoder) {
  const Type& type = decoder.need_type("s16 s32 s64");
  decoder.compute(KP_LANEWISE_FOR(Words, type, negative), type, 1);
}

void decode_integer_abs(Decoder& decoder) {
  const Type& type = decoder.need_type("s16 s32 s64");
  decoder.compute(KP_LANEWISE_FOR(Integers, type, magnitude), type, 1);
}

void decode_distance_sum(Decoder& decoder) {
  const Type& type = decoder.need_type(kIntegerTypes);
  decoder.compute(KP_LANEWISE_FOR(Integers, type, distance_sum), type, 3);
}

void decode_integer_extreme(Decoder& decoder) {
  const Type& type = take_integer_type(decoder, kIntegerTypesAndPairs);
  decoder.modes.relu = type.is_signed() && type.bits == 32 && decoder.take("relu");
  if (decoder.modes.relu) decoder.require_target(90);
  const bool is_max = decoder.statement().opcode == "max";
  if (type.count == 2) {
    return decoder.compute(
        is_max ? lanewise<on_halves<greatest<int32_t>>> : lanewise<on_halves<least<int32_t>>>, type,
        2);
  }
  decoder.compute(
      is_max ? KP_LANEWISE_FOR(Integers, type, greatest) : KP_LANEWISE_FOR(Integers, type, least),
      type, 2);
}

void decode_dot_product(Decoder& decoder) {
  const bool of_halves = decoder.statement().opcode == "dp2a";
  if (of_halves) decoder.modes.variant = decoder.need_index("lo hi");
  decoder.modes.source = &integer_type(decoder.need_type("u32 s32").kind, of_halves ? 16 : 8);
  decoder.modes.second_source = &integer_type(decoder.need_type("u32 s32").kind, 8);
  decoder.compute(lanewise<dot_product>, kU32, 3);
}

constexpr Definition kIntegerInstructions[] = {
    {"add", decode_integer_add},       {"addc", decode_integer_add},
    {"sub", decode_integer_add},       {"subc", decode_integer_add},
    {"mul", decode_integer_multiply},  {"mad", decode_integer_multiply},
    {"madc", decode_integer_multiply}, {"mul24", decode_multiply24},
    {"mad24", decode_multiply24},      {"div", decode_integer_divide},
    {"rem", decode_remainder},         {"neg", decode_integer_negate},
    {"abs", decode_integer_abs},       {"sad", decode_distance_sum},
    {"min", decode_integer_extreme},   {"max", decode_integer_extreme},
    {"dp4a", decode_dot_product},      {"dp2a", decode_dot_product},
};

}  // namespace

Definitions integer_instructions() { return kIntegerInstructions; }

}  // namespace kp::emulator
