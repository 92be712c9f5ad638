#include "vm/chains.h"

#include <bit>

#include "vm/access.h"
#include "vm/element_loops.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

constexpr int32_t kPiece = 1024;
constexpr int32_t kSmallestTile = 4 * kPiece;
constexpr int32_t kLongestChain = 32;

bool can_be_link(const Instruction& instruction) {
  return instruction.is_mapped() && instruction.out[0].count >= kSmallestTile;
}

/// A link's place in its chain follows from its register, as those are numbered in order.
bool follows(const Instruction& link, const Instruction& before) {
  return link.out[0].count == before.out[0].count && link.out[0].reg == before.out[0].reg + 1;
}

const Instruction* link_after(const Instruction& link) {
  return starts_fused_store(*link.next()) ? link.next()->next() : link.next();
}

/// Where the pieces of an array lie.
struct Pieces {
  std::byte* first = nullptr;
  /// The size of an element, or 0 if all pieces share one place.
  size_t advance = 0;
  bool repeats = false;

  std::byte* at(size_t start) const { return first + start * advance; }
};

class Chain {
 public:
  Chain(const Instruction& first, Frame& frame) : frame_(frame), first_register_(first.out[0].reg) {
    for (const Instruction* link = &first; count_ < first.chain_length && admit(*link);) {
      links_[count_++].instruction = link;
      link = link_after(*link);
    }
  }

  bool is_worthwhile() const { return count_ > 1; }

  const Instruction* run() {
    const Instruction& last = *links_[count_ - 1].instruction;
    const MemoryLine line = line_to_store_in(last);
    bool keeps_any = false;
    for (int i = 0; i < count_; ++i) {
      Link& link = links_[i];
      const bool is_stored = line.data != nullptr && i == count_ - 1;
      link.is_kept = !is_stored && link.instruction + link.instruction->last_reader > &last;
      keeps_any |= link.is_kept;
      place(link, is_stored ? line.data : nullptr);
    }
    const int32_t last_length = line.data != nullptr ? line.length : length_;
    for (int32_t start = 0; start < (keeps_any ? length_ : last_length); start += kPiece) {
      for (int i = 0; i < count_; ++i) {
        run_piece(links_[i], start, i == count_ - 1 ? last_length : length_);
      }
    }
    for (int i = 0; i < count_; ++i) {
      if (links_[i].is_kept) set_head(frame_, links_[i].instruction->out[0], length_);
    }
    return line.data != nullptr ? fused_store(last)->next() : last.next();
  }

 private:
  struct Link {
    const Instruction* instruction;
    Pieces in[3];
    Pieces out;
    bool is_kept;
    int slot;
  };

  const Link* maker_of(const Operand& operand) const {
    const uint32_t index = operand.reg - first_register_;
    return index < static_cast<uint32_t>(count_) ? &links_[index] : nullptr;
  }

  /// Whether its operands from outside the chain are uniform, or plain arrays of one length.
  bool admit(const Instruction& instruction) {
    bool varies = false;
    int32_t length = length_;
    for (const Operand& operand : instruction.in) {
      const Tile& tile = frame_[operand];
      if (maker_of(operand) == nullptr) {
        if (tile.form == Form::Uniform) continue;
        if (tile.form != Form::Head && !tile.is_dense(operand.count)) return false;
        if (length != 0 && tile.dense_count != length) return false;
        length = tile.dense_count;
      }
      varies = true;
    }
    length_ = length;
    return varies;
  }

  MemoryLine line_to_store_in(const Instruction& last) const {
    const Instruction* store = fused_store(last);
    if (store == nullptr) return {};
    const Access access = access_of(*store, frame_, last.out[0].size);
    const bool makes_addresses = maker_of(access.pointer_operand()) != nullptr ||
                                 (access.mask_operand && maker_of(*access.mask_operand) != nullptr);
    if (makes_addresses || access.has_no_live_lane()) return {};
    const MemoryLine line = find_line(access);
    if (line.data == nullptr || line.length > length_) return {};
    for (int i = 0; i < count_; ++i) {
      for (const Operand& operand : links_[i].instruction->in) {
        if (maker_of(operand) == nullptr &&
            is_disturbed(frame_[operand], operand, line, access.size)) {
          return {};
        }
      }
    }
    return line;
  }

  /// A result that only the chain reads gets a slot of scratch memory, for one piece.
  void place(Link& link, std::byte* memory) {
    const Instruction& instruction = *link.instruction;
    const Operand& result = instruction.out[0];
    uint32_t freed_later = 0;
    for (size_t i = 0; i < instruction.in.size(); ++i) {
      const Operand& operand = instruction.in[i];
      const Link* maker = maker_of(operand);
      link.in[i] = maker != nullptr ? maker->out : pieces_of(frame_[operand], operand.size);
      if (maker == nullptr ||
          maker->instruction + maker->instruction->last_reader != &instruction) {
        continue;
      }
      // Only a result of the same size may overwrite its operand as it goes.
      (operand.size == result.size ? free_slots_ : freed_later) |= 1U << maker->slot;
    }
    if (memory != nullptr || link.is_kept) {
      link.out = {memory != nullptr ? memory : frame_.buffer(result), result.size};
    } else {
      link.slot = std::countr_zero(free_slots_);
      free_slots_ &= ~(1U << link.slot);
      std::byte*& slot = slots_[link.slot];
      if (slot == nullptr) slot = frame_.scratch->take(kPiece * sizeof(Bits));
      link.out = {slot};
    }
    free_slots_ |= freed_later;
  }

  static Pieces pieces_of(Tile& tile, size_t size) {
    if (tile.form == Form::Uniform) return {reinterpret_cast<std::byte*>(&tile.base), 0, true};
    return {const_cast<std::byte*>(tile.data), size};
  }

  static void run_piece(const Link& link, int32_t start, int32_t length) {
    if (start >= length) return;
    simd::MapBlock block{link.out.at(start), 0, 1,
                         static_cast<size_t>(std::min(kPiece, length - start))};
    for (int i = 0; i < 3; ++i) block.in[i] = {link.in[i].at(start), 0, link.in[i].repeats};
    link.instruction->loop(block);
  }

  Frame& frame_;
  uint32_t first_register_;
  Link links_[kLongestChain];
  int count_ = 0;
  /// How many elements are computed: fewer than all if the operands are `Head` tiles.
  int32_t length_ = 0;
  std::byte* slots_[kLongestChain] = {};
  uint32_t free_slots_ = UINT32_MAX;
};

}  // namespace

void mark_chains(Bytecode& code) {
  std::vector<const Instruction*> last_readers(code.register_count);
  for (const Instruction& instruction : code.instructions) {
    for (const Operand& operand : instruction.in) last_readers[operand.reg] = &instruction;
  }
  for (auto link = code.instructions.rbegin(); link != code.instructions.rend(); ++link) {
    if (!can_be_link(*link)) continue;
    const Instruction* reader = last_readers[link->out[0].reg];
    link->last_reader = reader != nullptr ? static_cast<int32_t>(reader - &*link) : 0;
    const Instruction& next = *link_after(*link);
    const bool goes_on = next.chain_length > 0 && follows(next, *link);
    link->chain_length = goes_on ? std::min(next.chain_length + 1, kLongestChain) : 1;
  }
}

const Instruction* run_chain(const Instruction& first, Frame& frame) {
  Chain chain(first, frame);
  return chain.is_worthwhile() ? chain.run() : nullptr;
}

}  // namespace kp::vm
