// Barriers, and what the lanes of a warp do together. The member mask is the last operand of each.

#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/lanewise.h"
#include "emulator/machine/block.h"

namespace kp::emulator {
namespace {

/// Gives each active lane the value of `compute(lane, its fellow members)`.
template <typename Compute>
void for_each_member(const Instruction& instruction, Warp& warp, LaneMask active, Compute compute) {
  const LaneMask* members = warp.cells<LaneMask>(instruction.operands.back());
  uint32_t results[kLanes];
  for_each_bit(active, [&](int lane) { results[lane] = compute(lane, members[lane] & active); });
  warp.store(instruction.operands[0], results, active);
}

// ---- Barriers

enum class BarrierForm : uint8_t { Sync, Arrive, Reduce };

/// The operands are the barrier's number, its thread count, and each lane's vote.
void arrive(const Instruction& instruction, Warp& warp, LaneMask active) {
  const int lane = std::countr_zero(active);
  const auto count = [](LaneMask lanes) -> uint32_t { return std::popcount(lanes); };
  warp.block().arrive(
      warp, {.barrier = warp.cells<uint32_t>(instruction.operands[0])[lane],
             .threads = warp.cells<uint32_t>(instruction.operands[1])[lane],
             .waits = static_cast<BarrierForm>(instruction.modes.variant) != BarrierForm::Arrive,
             .votes = {count(warp.true_lanes(instruction.operands[2]) & active), count(active)}});
}

constexpr std::string_view kTallies = "popc and or";

void read_tally(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto [in_favour, cast] = warp.votes();
  const uint32_t tallies[] = {in_favour, in_favour == cast, in_favour != 0};
  for_each_bit(active, [&](int lane) {
    warp.write(instruction.operands[0], lane, tallies[instruction.modes.second_variant]);
  });
}

void synchronise_lanes(const Instruction& instruction, Warp& warp, LaneMask active) {
  const LaneMask* members = warp.cells<LaneMask>(instruction.operands.back());
  while (active != 0) {
    const LaneMask group = members[std::countr_zero(active)];
    warp.block().races().synchronise_lanes(warp.index(), group);
    active &= ~group;
  }
}

void decode_barrier(Decoder& decoder) {
  const bool is_bar = decoder.statement().opcode == "bar";
  if (is_bar && decoder.take("warp")) {
    decoder.need_index("sync");
    return decoder.emit_collective(synchronise_lanes, {}, decoder.source(0, kB32));
  }
  decoder.take("cta");
  Modes& modes = decoder.modes;
  modes.skips_exited = !is_bar && !decoder.take("aligned");
  modes.variant = decoder.need_index("sync arrive red");
  const auto form = static_cast<BarrierForm>(modes.variant);
  const bool reduces = form == BarrierForm::Reduce;
  const size_t first = reduces ? 1 : 0;
  const bool has_count = form == BarrierForm::Arrive || decoder.operand_count() > 2 * first + 1;
  decoder.emit_collective(
      arrive,
      {decoder.source(first, kU32),
       has_count ? decoder.source(first + 1, kU32) : decoder.constant(0),
       reduces ? decoder.source(has_count ? 3 : 2, kPred) : decoder.constant(0)},
      decoder.constant(kAllLanes));
  if (!reduces) return;
  modes.second_variant = decoder.need_index(kTallies);
  const Type& result = decoder.need_type(modes.second_variant == 0 ? "u32" : "pred");
  decoder.emit(read_tally, {decoder.destination(0, result)});
}

// ---- Shuffles

enum class Shuffle : uint8_t { Up, Down, Butterfly, Index };

/// The lane to read, or -1 if that is out of range.
template <Shuffle kMode>
int source_lane(int lane, int b, uint32_t c) {
  const auto segment = static_cast<int>(c >> 8 & 31);
  const int limit = (lane & segment) | (static_cast<int>(c & 31) & ~segment);
  if (kMode == Shuffle::Up) return lane - b >= limit ? lane - b : -1;
  const int source = kMode == Shuffle::Down        ? lane + b
                     : kMode == Shuffle::Butterfly ? lane ^ b
                                                   : (lane & segment) | (b & ~segment);
  return source <= limit ? source : -1;
}

template <Shuffle kMode>
void shuffle(const Instruction& instruction, Warp& warp, LaneMask active) {
  constexpr uint32_t kJunk = kJunkByte * 0x01010101U;
  const auto cells = [&](int index) { return warp.cells<uint32_t>(instruction.operands[index]); };
  const uint32_t* values = cells(2);
  const uint32_t* selectors = cells(3);
  const uint32_t* limits = cells(4);
  const LaneMask* members = cells(5);
  LaneResults<std::pair<uint32_t, bool>> results;
  for (int lane = 0; lane < kLanes; ++lane) {
    const int source = source_lane<kMode>(lane, selectors[lane] % kLanes, limits[lane]);
    const int read = source < 0 ? lane : source;
    const uint32_t value = values[read];
    results.set(lane, {(members[lane] & active) >> read & 1 ? value : kJunk, source >= 0});
  }
  results.store(warp, instruction.operands.data(), active);
}

void decode_shuffle(Decoder& decoder) {
  constexpr Handler kHandlers[] = {shuffle<Shuffle::Up>, shuffle<Shuffle::Down>,
                                   shuffle<Shuffle::Butterfly>, shuffle<Shuffle::Index>};
  decoder.need_index("sync");
  const Handler handler = kHandlers[decoder.need_index("up down bfly idx")];
  std::vector<Operand> operands = decoder.destination_pair(0, decoder.need_type("b32"));
  for (size_t i = 1; i <= 3; ++i) operands.push_back(decoder.source(i, kB32));
  decoder.emit_collective(handler, std::move(operands), decoder.source(4, kB32));
}

// ---- Votes and reductions

constexpr std::string_view kVotes = "ballot all any uni";

void vote(const Instruction& instruction, Warp& warp, LaneMask active) {
  const LaneMask in_favour = warp.true_lanes(instruction.operands[1]);
  for_each_member(instruction, warp, active, [&](int, LaneMask members) {
    const LaneMask ballot = in_favour & members;
    const uint32_t results[] = {ballot, ballot == members, ballot != 0,
                                ballot == members || ballot == 0};
    return results[instruction.modes.variant];
  });
}

void decode_vote(Decoder& decoder) {
  decoder.need_index("sync");
  decoder.modes.variant = decoder.need_index(kVotes);
  const Type& result = decoder.need_type(decoder.modes.variant == 0 ? "b32" : "pred");
  decoder.emit_collective(vote, {decoder.destination(0, result), decoder.source(1, kPred)},
                          decoder.source(2, kB32));
}

void match(const Instruction& instruction, Warp& warp, LaneMask active) {
  const bool needs_all = instruction.modes.variant != 0;
  const Operand values = instruction.operands[2];
  uint32_t all_agree[kLanes];
  for_each_member(instruction, warp, active, [&](int lane, LaneMask members) {
    LaneMask same = 0;
    for_each_bit(members, [&](int other) {
      same |= LaneMask{warp.read(values, other) == warp.read(values, lane)} << other;
    });
    all_agree[lane] = same == members;
    return needs_all && same != members ? 0 : same;
  });
  warp.store(instruction.operands[1], all_agree, active);
}

void decode_match(Decoder& decoder) {
  decoder.need_index("sync");
  decoder.modes.variant = decoder.need_index("any all");
  std::vector<Operand> operands = decoder.destination_pair(0, kB32);
  operands.push_back(decoder.source(1, decoder.need_type("b32 b64")));
  decoder.emit_collective(match, std::move(operands), decoder.source(2, kB32));
}

enum class Reduction : uint8_t { Min, Max, Add, And, Or, Xor };

uint32_t reduced(const Modes& modes, uint32_t a, uint32_t b) {
  const auto reduction = static_cast<Reduction>(modes.variant);
  if (modes.type->is_float()) {
    const auto value = [&](uint32_t x) {
      return from_cell<float>(modes.abs ? x & kSingle.nan() : x);
    };
    return to_cell(
        with_canonical_nan(extreme(reduction == Reduction::Max, value(a), value(b), modes.nan)));
  }
  const bool is_less =
      modes.type->is_signed() ? static_cast<int32_t>(a) < static_cast<int32_t>(b) : a < b;
  const uint32_t results[] = {is_less ? a : b, is_less ? b : a, a + b, a & b, a | b, a ^ b};
  return results[modes.variant];
}

void reduce(const Instruction& instruction, Warp& warp, LaneMask active) {
  const uint32_t* values = warp.cells<uint32_t>(instruction.operands[1]);
  LaneMask known_members = 0;
  uint32_t total = 0;
  for_each_member(instruction, warp, active, [&](int, LaneMask members) {
    if (members == known_members) return total;
    known_members = members;
    total = values[std::countr_zero(members)];
    // A float meets itself too, which gives a lone one its `.abs`.
    const LaneMask rest = instruction.modes.type->is_float() ? members : members & (members - 1);
    for_each_bit(rest, [&](int lane) { total = reduced(instruction.modes, total, values[lane]); });
    return total;
  });
}

void decode_reduce(Decoder& decoder) {
  decoder.need_index("sync");
  decoder.require_target(80);
  Modes& modes = decoder.modes;
  modes.variant = decoder.need_index("min max add and or xor");
  const auto reduction = static_cast<Reduction>(modes.variant);
  const Type& type = decoder.need_type(reduction < Reduction::Add    ? "u32 s32 f32"
                                       : reduction == Reduction::Add ? "u32 s32"
                                                                     : "b32");
  modes.type = &type;
  if (type.is_float()) {
    decoder.require_specific_target(100);
    modes.abs = decoder.take("abs");
    modes.nan = decoder.take("NaN");
  }
  decoder.emit_collective(reduce, {decoder.destination(0, type), decoder.source(1, type)},
                          decoder.source(2, kB32));
}

void elect(const Instruction& instruction, Warp& warp, LaneMask active) {
  uint32_t is_leader[kLanes];
  for_each_member(instruction, warp, active, [&](int lane, LaneMask members) {
    is_leader[lane] = lane == std::countr_zero(members);
    return std::countr_zero(members);
  });
  warp.store(instruction.operands[1], is_leader, active);
}

void decode_elect(Decoder& decoder) {
  decoder.need_index("sync");
  decoder.require_target(90);
  decoder.emit_collective(elect, decoder.destination_pair(0, kB32), decoder.source(1, kB32));
}

void read_active_mask(const Instruction& instruction, Warp& warp, LaneMask active) {
  for_each_bit(active, [&](int lane) { warp.write(instruction.operands[0], lane, active); });
}

void decode_active_mask(Decoder& decoder) {
  decoder.compute(read_active_mask, decoder.need_type("b32"), 0);
}

constexpr Definition kCollectiveInstructions[] = {
    {"bar", decode_barrier},  {"barrier", decode_barrier},
    {"shfl", decode_shuffle}, {"vote", decode_vote},
    {"match", decode_match},  {"redux", decode_reduce},
    {"elect", decode_elect},  {"activemask", decode_active_mask},
};

}  // namespace

Definitions collective_instructions() { return kCollectiveInstructions; }

}  // namespace kp::emulator
