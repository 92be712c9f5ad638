// `mov`, and the conversion of addresses.

#include <chrono>

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"

namespace kp::emulator {
namespace {

template <typename T>
T copy_of(T x) {
  return x;
}

template <typename Whole>
void pack(const Instruction& instruction, Warp& warp, LaneMask active) {
  const int bits = instruction.modes.source->bits;
  const auto mask = static_cast<uint32_t>(low_bits(bits));
  Whole wholes[kLanes] = {};
  for (int i = 0; i < instruction.modes.count; ++i) {
    const uint32_t* parts = warp.cells<uint32_t>(instruction.operands[1 + i]);
    for (int lane = 0; lane < kLanes; ++lane) wholes[lane] |= Whole{parts[lane] & mask} << i * bits;
  }
  warp.store(instruction.operands[0], wholes, active);
}

template <typename Whole>
void unpack(const Instruction& instruction, Warp& warp, LaneMask active) {
  const Whole* wholes = warp.cells<Whole>(instruction.operands.back());
  for (int i = 0; i < instruction.modes.count; ++i) {
    const int shift = i * instruction.modes.source->bits;
    uint32_t parts[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) parts[lane] = wholes[lane] >> shift;
    warp.store(instruction.operands[i], parts, active);
  }
}

/// All of the GPU's clocks count the host's nanoseconds.
void read_clock(const Instruction& instruction, Warp& warp, LaneMask active) {
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  for_each_bit(active, [&](int lane) { warp.write(instruction.operands[0], lane, now.count()); });
}

void decode_vector_move(Decoder& decoder, const Type& type, bool packs) {
  const size_t count = decoder.term(packs ? 1 : 0).items.size();
  if (type.kind != Type::Kind::Untyped || (count != 2 && count != 4) ||
      std::cmp_less(type.bytes(), count)) {
    throw decoder.refusal("the vector does not make up the type");
  }
  const Type& part = integer_type(Type::Kind::Untyped, type.bits / static_cast<int>(count));
  decoder.modes.source = &part;
  decoder.modes.count = count;
  std::vector<Operand> operands;
  if (packs) {
    operands.push_back(decoder.destination(0, type));
    decoder.add_sources(operands, 1, count, part);
    decoder.emit(type.bits == 64 ? pack<uint64_t> : pack<uint32_t>, std::move(operands));
  } else {
    decoder.add_destinations(operands, 0, count, part);
    operands.push_back(decoder.source(1, type));
    decoder.emit(type.bits == 64 ? unpack<uint64_t> : unpack<uint32_t>, std::move(operands));
  }
}

void decode_move(Decoder& decoder) {
  const Type& type = decoder.need_type("pred b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64");
  if (decoder.term(1).items.size() > 1) return decode_vector_move(decoder, type, true);
  if (decoder.term(0).items.size() > 1) return decode_vector_move(decoder, type, false);
  const std::string_view name = decoder.term(1).name;
  if (!name.empty() && is_among(name, "%clock %clock64 %globaltimer %globaltimer_lo")) {
    decoder.emit(read_clock, {decoder.destination(0, type)});
  } else {
    decoder.compute(KP_LANEWISE_FOR(Words, type, copy_of), type, 1);
  }
}

Space need_space(Decoder& decoder) {
  decoder.modes.space = decoder.take_space("global shared local const param");
  if (decoder.modes.space == Space::Generic) throw decoder.refusal("needs a state space");
  return decoder.modes.space;
}

uint64_t moved_address(const Modes& modes, uint64_t address) { return address + modes.offset; }

void decode_convert_address(Decoder& decoder) {
  const Bits base = generic_base(need_space(decoder));
  decoder.modes.offset = decoder.take("to") ? -base : base;
  decoder.compute(lanewise<moved_address>, decoder.need_type("u64"), 1);
}

bool is_in_space(const Modes& modes, uint64_t address) {
  return space_of_generic(address) == modes.space;
}

void decode_space_test(Decoder& decoder) {
  if (need_space(decoder) == Space::Const) throw decoder.refusal("unsupported modifier .const");
  decoder.compute(lanewise<is_in_space>, {kPred, kB64});
}

/// There are no caches, so every policy is the same.
void decode_create_policy(Decoder& decoder) {
  decoder.need_index("fractional");
  decoder.need_index("L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged");
  decoder.take_index("L2::evict_first L2::evict_unchanged");
  if (decoder.operand_count() > 1) decoder.term(1);
  decoder.emit(lanewise<copy_of<uint64_t>>, {decoder.destination(0, decoder.need_type("b64")),
                                             decoder.assembler().constant(0, true)});
}

constexpr Definition kMoveInstructions[] = {
    {"mov", decode_move},
    {"cvta", decode_convert_address},
    {"isspacep", decode_space_test},
    {"createpolicy", decode_create_policy},
};

}  // namespace

Definitions move_instructions() { return kMoveInstructions; }

}  // namespace kp::emulator
