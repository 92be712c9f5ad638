// TMA: bulk copies of a box of a tensor, and the tensor maps that describe them.

#include <set>

#include "emulator/instructions/atomic.h"
#include "emulator/instructions/instruction_set.h"
#include "emulator/instructions/memory_modifiers.h"
#include "emulator/machine/block.h"
#include "emulator/machine/tensor_map.h"

namespace kp::emulator {
namespace {

constexpr uint32_t kLineBytes = RaceDetector::kLineBytes;
constexpr uint32_t kBoxAlignment = 128;

// Each address is two operands, a base and an offset.
constexpr size_t kMapOperand = 0;
constexpr size_t kBoxOperand = 2;
constexpr size_t kCornerOperand = 4;

Address address_in(const Instruction& instruction, const Warp& warp, size_t index, Space space) {
  return {instruction.operands[index], warp.read(instruction.operands[index + 1], 0), space};
}

void add_address(Decoder& decoder, std::vector<Operand>& operands, const Address& address) {
  operands.push_back(address.base);
  operands.push_back(decoder.assembler().constant(address.offset, true));
}

TensorMap read_map(Warp& warp, int lane, Address address) {
  TensorMap map;
  for (size_t at = 0; at < sizeof map; at += kLineBytes, address.offset += kLineBytes) {
    std::memcpy(reinterpret_cast<std::byte*>(&map) + at,
                Access(warp, address, kLineBytes).read(lane), kLineBytes);
  }
  return map;
}

/// One lane's copy. In shared memory the box is dense, but for its swizzle.
class Box {
 public:
  Box(const Instruction& instruction, Warp& warp, int lane)
      : warp_(warp),
        lane_(lane),
        map_(read_map(warp, lane,
                      address_in(instruction, warp, kMapOperand, instruction.modes.space))),
        shared_(warp.read(instruction.operands[kBoxOperand], lane) +
                warp.read(instruction.operands[kBoxOperand + 1], lane)) {
    for (int axis = 0; axis < instruction.modes.count; ++axis) {
      corner_[axis] = warp.read(instruction.operands[kCornerOperand + axis], lane);
    }
    require(map_.problem().empty(), kp::format("invalid tensor map: {}", map_.problem()));
    require(map_.last_axis + 1 == instruction.modes.count, "the tensor map has another rank");
    require(shared_ % kBoxAlignment == 0, "the shared address must be a multiple of 128");
    require(corner_[0] * int64_t{map_.type().bytes()} % kLineBytes == 0,
            "the box must start at a multiple of 16 bytes");
  }

  const TensorMap& map() const { return map_; }

  void require(bool holds, std::string_view message) const {
    if (!holds) throw warp_.fault(CUDA_ERROR_ILLEGAL_INSTRUCTION, lane_, message);
  }

  bool starts_outside() const { return std::ranges::min(corner_) < 0; }

  /// Gives `visit` each line of shared memory, and as much of it as lies within the tensor.
  template <typename Visit>
  void for_each_line(Visit visit) const {
    uint64_t bytes = map_.type().bytes();
    for (uint32_t axis = 0; axis <= map_.last_axis; ++axis) bytes *= map_.box[axis];
    std::set<Bits> sectors;
    for (uint32_t offset = 0; offset < bytes; offset += kLineBytes) {
      const auto [address, inside] = locate(offset);
      if (inside != 0) sectors.insert(address / kSectorBytes);
      visit(AsyncAccess(warp_, lane_, swizzled(shared_ + offset, map_.swizzle_width())),
            global_bytes(address, inside));
    }
    if (Tally* tally = warp_.tally()) tally->sectors += sectors.size();
  }

 private:
  /// The global address of a line of the box, and how many of its bytes the tensor has.
  std::pair<Bits, size_t> locate(uint32_t offset) const {
    const int element_bytes = map_.type().bytes();
    uint32_t rest = offset / element_bytes;
    Bits address = map_.address;
    size_t inside = 0;
    for (uint32_t axis = 0; axis <= map_.last_axis; rest /= map_.box[axis++]) {
      const int64_t index = int64_t{corner_[axis]} + rest % map_.box[axis];
      if (index < 0 || index >= map_.sizes[axis]) return {0, 0};
      if (axis == 0)
        inside = std::min<int64_t>(kLineBytes, (map_.sizes[0] - index) * element_bytes);
      address += index * (axis == 0 ? element_bytes : map_.strides[axis - 1]);
    }
    return {address, inside};
  }

  std::span<std::byte> global_bytes(Bits address, size_t count) const {
    const DeviceMemory& memory = warp_.block().launch().memory;
    if (count == 0 || memory.find(address, count) != nullptr) return memory.view(address, count);
    throw warp_.fault(CUDA_ERROR_ILLEGAL_ADDRESS, lane_,
                      kp::format("out-of-bounds access through a tensor map at {:#x}: {}", address,
                                 memory.locate(address)));
  }

  Warp& warp_;
  int lane_;
  TensorMap map_;
  uint32_t shared_;
  int32_t corner_[kMostTensorAxes] = {};
};

using Line = std::array<std::byte, kLineBytes>;

Line padding_of(const TensorMap& map) {
  Line line{};
  if (map.fills_with_nan == 0) return line;
  const Bits nan = map.type().format->nan();
  for (size_t at = 0; at < kLineBytes; at += map.type().bytes()) {
    std::memcpy(&line[at], &nan, map.type().bytes());
  }
  return line;
}

/// The mbarrier's address follows the corner.
void load_box(const Instruction& instruction, Warp& warp, LaneMask active) {
  const size_t last = kCornerOperand + instruction.modes.count;
  Access signal(warp, address_in(instruction, warp, last, Space::Shared), sizeof(uint64_t));
  for_each_bit(active, [&](int lane) {
    const Box box(instruction, warp, lane);
    const Line padding = padding_of(box.map());
    std::vector<RaceDetector::Touch> lines;
    box.for_each_line([&](const AsyncAccess& shared, std::span<std::byte> global) {
      Line line = padding;
      std::ranges::copy(global, line.begin());
      shared.start_write(line.data());
      lines.push_back(shared.touch());
    });
    signal.mbarrier(lane).deliver(lines);
  });
}

void update_elements(const Type& type, Update update, std::span<std::byte> to,
                     const std::byte* from) {
  for (size_t at = 0; at < to.size(); at += type.bytes()) {
    Bits old = 0;
    Bits given = 0;
    std::memcpy(&old, &to[at], type.bytes());
    std::memcpy(&given, from + at, type.bytes());
    const Bits result = type.is_float() && update != Update::Exchange
                            ? updated_floats(type, update, old, given, Space::Generic)
                            : updated_integer(type, update, old, given, 0);
    std::memcpy(&to[at], &result, type.bytes());
  }
}

void store_box(const Instruction& instruction, Warp& warp, LaneMask active) {
  const auto update = static_cast<Update>(instruction.modes.variant);
  Warp::Copies& stores = warp.bulk_stores();
  for_each_bit(active, [&](int lane) {
    const Box box(instruction, warp, lane);
    const Type& type = box.map().type();
    box.require(!box.starts_outside(), "a stored box cannot have negative coordinates");
    box.require(!type.is_float() || update <= Update::Max || update == Update::Exchange,
                "floats have no such reduction");
    box.for_each_line([&](const AsyncAccess& shared, std::span<std::byte> global) {
      box.require(global.empty() || global.size() == kLineBytes,
                  "a GPU would store past the end of a row, up to a multiple of 16 bytes");
      update_elements(type, update, global, shared.start_read());
      stores.pending.push_back({shared.touch(), stores.groups_committed[lane]});
    });
  });
}

void commit_stores(const Instruction&, Warp& warp, LaneMask active) {
  warp.bulk_stores().commit(active);
}

void wait_for_stores(const Instruction& instruction, Warp& warp, LaneMask active) {
  warp.bulk_stores().wait(active, warp.read(instruction.operands[0], 0),
                          [&](const auto& line) { warp.block().races().finish_async_read(line); });
}

void decode_box_copy(Decoder& decoder) {
  decoder.need_index("tensor");
  const size_t rank = decoder.modes.count = 1 + decoder.need_index("1d 2d 3d 4d 5d");
  decoder.take("tile");
  decoder.need_index("shared::cta shared::cluster");
  decoder.need_index("global");
  const bool loads = decoder.need_index("bulk_group mbarrier::complete_tx::bytes") == 1;
  decoder.modes.is_strong = true;  // As every use of an mbarrier is.
  decoder.modes.variant = !loads && decoder.take("reduce") ? decoder.need_index(kReductions)
                                                           : static_cast<uint8_t>(Update::Exchange);
  if (take_cache_hint(decoder) != (loads ? 3 : 2)) throw decoder.refusal("wrong operands");

  const Term& place = decoder.term(loads ? 1 : 0);
  if (place.kind != Term::Kind::Box || place.items[1].items.size() != rank) {
    throw decoder.refusal(kp::format("needs a tensor map and {} coordinates", rank));
  }
  const Address map = decoder.address(place.items[0], Space::Generic);
  decoder.modes.space = map.space;
  std::vector<Operand> operands;
  add_address(decoder, operands, map);
  add_address(decoder, operands, decoder.address(loads ? 0 : 1, Space::Shared));
  for (const Term& index : place.items[1].items) operands.push_back(decoder.source(index, kS32));
  if (loads) add_address(decoder, operands, decoder.address(2, Space::Shared));
  decoder.emit(loads ? load_box : store_box, std::move(operands));
}

// ---- Tensor maps that a kernel makes

/// The operands are the field's value and the base of its address.
void replace_field(const Instruction& instruction, Warp& warp, LaneMask active) {
  const int bytes = instruction.modes.type->bytes();
  Access access(warp, instruction, instruction.operands[1], bytes);
  for_each_bit(active, [&](int lane) {
    const Bits value = warp.read(instruction.operands[0], lane);
    std::memcpy(access.write(lane, reinterpret_cast<const std::byte*>(&value)), &value, bytes);
  });
}

struct Field {
  std::string_view name;
  size_t offset;
  const Type* type;
  /// Zero unless it has one for each axis.
  size_t count;
};

constexpr Field kFields[] = {
    {"global_address", offsetof(TensorMap, address), &kB64, 0},
    {"global_stride", offsetof(TensorMap, strides), &kB64, kMostTensorAxes - 1},
    {"global_dim", offsetof(TensorMap, sizes), &kB32, kMostTensorAxes},
    {"box_dim", offsetof(TensorMap, box), &kB32, kMostTensorAxes},
    {"element_stride", offsetof(TensorMap, steps), &kB32, kMostTensorAxes},
    {"rank", offsetof(TensorMap, last_axis), &kB32, 0},
    {"elemtype", offsetof(TensorMap, element), &kB32, 0},
    {"interleave_layout", offsetof(TensorMap, interleave), &kB32, 0},
    {"swizzle_mode", offsetof(TensorMap, swizzle), &kB32, 0},
    {"fill_mode", offsetof(TensorMap, fills_with_nan), &kB32, 0},
};

void decode_replace(Decoder& decoder) {
  decoder.require_specific_target(90);
  decoder.need_index("tile");
  decoder.need_index("b1024");
  const Field* field =
      std::ranges::find_if(kFields, [&](const Field& each) { return decoder.take(each.name); });
  if (field == std::end(kFields)) throw decoder.refusal("unsupported field");
  const Type& type = decoder.need_type(field->type->name);
  const Bits axis = field->count == 0 ? 0 : decoder.integer(1);
  if (axis != 0 && axis >= field->count) throw decoder.refusal("there is no such axis");
  const Operand base = decoder.sole_address(0, decoder.take_space("global shared"));
  decoder.modes.type = &type;
  decoder.modes.offset += field->offset + axis * type.bytes();
  decoder.emit(replace_field, {decoder.source(field->count == 0 ? 1 : 2, type), base});
}

/// The operands are the shared address and the global one.
void publish_map(const Instruction& instruction, Warp& warp, LaneMask) {
  warp.block().races().synchronise_lanes(warp.index(), kAllLanes);
  const TensorMap map = read_map(warp, 0, address_in(instruction, warp, 0, Space::Shared));
  const auto* bytes = reinterpret_cast<const std::byte*>(&map);
  Access to(warp, address_in(instruction, warp, 2, Space::Global), sizeof map);
  std::memcpy(to.write(0, bytes), bytes, sizeof map);
}

void decode_tensor_map(Decoder& decoder) {
  if (decoder.need_index("cp_fenceproxy replace") == 1) return decode_replace(decoder);
  decoder.require_target(90);
  for (const std::string_view needed :
       {"global", "shared::cta", "tensormap::generic", "release", "sync", "aligned"}) {
    decoder.need_index(needed);
  }
  if (!take_scope(decoder)) throw decoder.refusal("needs a scope");
  if (decoder.integer(2) != sizeof(TensorMap)) throw decoder.refusal("the size must be 128");
  std::vector<Operand> operands;
  add_address(decoder, operands, decoder.address(1, Space::Shared));
  add_address(decoder, operands, decoder.address(0, Space::Global));
  decoder.emit_collective(publish_map, std::move(operands), decoder.constant(kAllLanes));
}

constexpr Definition kTensorMapInstructions[] = {{"tensormap", decode_tensor_map}};

}  // namespace

void decode_bulk_copy(Decoder& decoder) {
  decoder.require_target(90);
  if (decoder.take("commit_group")) {
    decoder.emit(commit_stores, {});
  } else if (decoder.take("wait_group")) {
    decoder.take("read");
    decoder.emit(wait_for_stores, {decoder.constant(decoder.integer(0))});
  } else {
    decode_box_copy(decoder);
  }
}

Definitions tensor_map_instructions() { return kTensorMapInstructions; }

}  // namespace kp::emulator
