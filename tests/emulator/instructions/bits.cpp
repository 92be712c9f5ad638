// Logic, shifts and bit fields.

#include <algorithm>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

template <typename T>
constexpr uint32_t kWidth = sizeof(T) * 8;

template <typename T>
T bit_and(T a, T b) {
  return a & b;
}

template <typename T>
T bit_or(T a, T b) {
  return a | b;
}

template <typename T>
T bit_xor(T a, T b) {
  return a ^ b;
}

template <typename T>
T bit_not(T a) {
  return ~a;
}

template <typename T>
T is_zero(T a) {
  return a == 0;
}

uint32_t table_logic(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row) {
    const uint32_t matches = (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    result |= matches & -(table >> row & 1);
  }
  return result;
}

template <typename T>
T shifted_left(T a, uint32_t count) {
  return count < kWidth<T> ? a << count : 0;
}

template <typename T>
T shifted_right(T a, uint32_t count) {
  return count < kWidth<T> ? a >> count : -T{a < 0};
}

enum Overflow : uint8_t { kClamp, kWrap };

uint32_t limited(const Modes& modes, uint32_t count) {
  return modes.variant == kClamp ? std::min(count, 32U) : count % 32;
}

uint32_t funnel_left(const Modes& modes, uint32_t low, uint32_t high, uint32_t count) {
  return (uint64_t{high} << 32 | low) << limited(modes, count) >> 32;
}

uint32_t funnel_right(const Modes& modes, uint32_t low, uint32_t high, uint32_t count) {
  return (uint64_t{high} << 32 | low) >> limited(modes, count);
}

uint32_t field_mask(const Modes& modes, uint32_t position, uint32_t length) {
  return low_bits(limited(modes, length)) << limited(modes, position);
}

template <typename T>
T ones(uint32_t count) {
  return ~shifted_left<T>(~T{0}, count);
}

template <typename T>
T extracted_field(T a, uint8_t position, uint8_t length) {
  const T field = shifted_right(a, position) & ones<T>(length);
  const bool extends = std::is_signed_v<T> && length != 0 && (shifted_right(field, length - 1) & 1);
  return extends ? field | ~ones<T>(length) : field;
}

template <typename T>
T extended_field(const Modes& modes, T a, uint32_t length) {
  return extracted_field(a, 0, limited(modes, length));
}

template <typename T>
T inserted_field(T field, T into, uint8_t position, uint8_t length) {
  const T mask = shifted_left(ones<T>(length), position);
  return (into & ~mask) | (shifted_left(field, position) & mask);
}

template <typename T>
uint32_t count_of_ones(T a) {
  return std::popcount(a);
}

template <typename T>
uint32_t leading_zeros(T a) {
  return std::countl_zero(a);
}

template <typename T>
T reversed(T a) {
  return __builtin_bitreverse64(a) >> (64 - kWidth<T>);
}

template <typename T>
uint32_t highest_bit(const Modes& modes, T a) {
  const int position = std::bit_width(static_cast<std::make_unsigned_t<T>>(a < 0 ? ~a : a)) - 1;
  const bool gives_shift = modes.variant != 0;
  return gives_shift && position >= 0 ? kWidth<T> - 1 - position : position;
}

uint32_t nth_set_bit(uint32_t mask, uint32_t base, int32_t offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : UINT32_MAX;
  const int step = offset > 0 ? 1 : -1;
  for (uint32_t position = base; position < 32; position += step) {
    if ((mask >> position & 1) && (offset -= step) == 0) return position;
  }
  return UINT32_MAX;
}

uint32_t permuted(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = 0;
  for (int i = 0; i < 4; ++i, selectors >>= 4) {
    const uint32_t byte = (selectors & 4 ? high : low) >> (selectors & 3) * 8 & 0xFF;
    result |= (selectors & 8 ? (byte >> 7) * 0xFF : byte) << i * 8;
  }
  return result;
}

constexpr std::string_view kPermutationModes = "f4e b4e rc8 ecl ecr rc16";

uint32_t permuted_by_mode(const Modes& modes, uint32_t low, uint32_t high, uint32_t choice) {
  static constexpr uint16_t kSelectors[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  return permuted(low, high, kSelectors[modes.variant][choice % 4]);
}

void decode_logic(Decoder& decoder) {
  const std::string_view opcode = decoder.statement().opcode;
  const Type& type = decoder.need_type("pred b16 b32 b64");
  if (opcode == "not") return decoder.compute(KP_LANEWISE_FOR(Words, type, bit_not), type, 1);
  decoder.compute(opcode == "and"  ? KP_LANEWISE_FOR(Words, type, bit_and)
                  : opcode == "or" ? KP_LANEWISE_FOR(Words, type, bit_or)
                                   : KP_LANEWISE_FOR(Words, type, bit_xor),
                  type, 2);
}

void decode_is_zero(Decoder& decoder) {
  const Type& type = decoder.need_type("b16 b32 b64");
  decoder.compute(KP_LANEWISE_FOR(TypeList<uint16_t>, type, is_zero), type, 1);
}

void decode_table_logic(Decoder& decoder) {
  decoder.integer(4);
  decoder.compute(lanewise<table_logic>, decoder.need_type("b32"), 4);
}

void decode_shift_left(Decoder& decoder) {
  const Type& type = decoder.need_type("b16 b32 b64");
  decoder.compute(KP_LANEWISE_FOR(Words, type, shifted_left), {type, type, kU32});
}

void decode_shift_right(Decoder& decoder) {
  const Type& type = decoder.need_type("b16 b32 b64 u16 u32 u64 s16 s32 s64");
  decoder.compute(KP_LANEWISE_FOR(Integers, type, shifted_right), {type, type, kU32});
}

void decode_funnel_shift(Decoder& decoder) {
  const bool leftwards = decoder.need_index("l r") == 0;
  decoder.modes.variant = decoder.need_index("clamp wrap");
  decoder.compute(leftwards ? lanewise<funnel_left> : lanewise<funnel_right>,
                  decoder.need_type("b32"), 3);
}

void decode_field_mask(Decoder& decoder) {
  decoder.modes.variant = decoder.need_index("clamp wrap");
  decoder.compute(lanewise<field_mask>, decoder.need_type("b32"), 2);
}

void decode_extract(Decoder& decoder) {
  const Type& type = decoder.need_type("u32 u64 s32 s64");
  decoder.compute(KP_LANEWISE_FOR(LongIntegers, type, extracted_field), {type, type, kU32, kU32});
}

void decode_extend(Decoder& decoder) {
  decoder.modes.variant = decoder.need_index("clamp wrap");
  const Type& type = decoder.need_type("u32 s32");
  decoder.compute(
      type.is_signed() ? lanewise<extended_field<int32_t>> : lanewise<extended_field<uint32_t>>,
      type, 2);
}

void decode_insert(Decoder& decoder) {
  const Type& type = decoder.need_type("b32 b64");
  decoder.compute(KP_LANEWISE_FOR(Words, type, inserted_field), {type, type, type, kU32, kU32});
}

void decode_bit_count(Decoder& decoder) {
  const Type& type = decoder.need_type("b32 b64");
  decoder.compute(decoder.statement().opcode == "popc"
                      ? KP_LANEWISE_FOR(Words, type, count_of_ones)
                      : KP_LANEWISE_FOR(Words, type, leading_zeros),
                  {kU32, type});
}

void decode_reverse(Decoder& decoder) {
  const Type& type = decoder.need_type("b32 b64");
  decoder.compute(KP_LANEWISE_FOR(Words, type, reversed), type, 1);
}

void decode_highest_bit(Decoder& decoder) {
  decoder.modes.variant = decoder.take("shiftamt");
  const Type& type = decoder.need_type("u32 u64 s32 s64");
  decoder.compute(KP_LANEWISE_FOR(LongIntegers, type, highest_bit), {kU32, type});
}

void decode_nth_set_bit(Decoder& decoder) {
  decoder.compute(lanewise<nth_set_bit>, decoder.need_type("b32"), 3);
}

void decode_permute(Decoder& decoder) {
  const auto mode = decoder.take_index(kPermutationModes);
  decoder.modes.variant = mode.value_or(0);
  decoder.compute(mode ? lanewise<permuted_by_mode> : lanewise<permuted>, decoder.need_type("b32"),
                  3);
}

constexpr Definition kBitInstructions[] = {
    {"and", decode_logic},       {"or", decode_logic},          {"xor", decode_logic},
    {"not", decode_logic},       {"cnot", decode_is_zero},      {"lop3", decode_table_logic},
    {"shl", decode_shift_left},  {"shr", decode_shift_right},   {"shf", decode_funnel_shift},
    {"bmsk", decode_field_mask}, {"bfe", decode_extract},       {"szext", decode_extend},
    {"bfi", decode_insert},      {"popc", decode_bit_count},    {"clz", decode_bit_count},
    {"brev", decode_reverse},    {"bfind", decode_highest_bit}, {"fns", decode_nth_set_bit},
    {"prmt", decode_permute},
};

}  // namespace

Definitions bit_instructions() { return kBitInstructions; }

}  // namespace kp::emulator
