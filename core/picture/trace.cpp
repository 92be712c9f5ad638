#include "picture/trace.h"

#include <algorithm>
#include <unordered_map>

#include "ir/queries.h"
#include "support/addressed_allocations.h"
#include "support/interrupt.h"
#include "vm/faults.h"
#include "vm/memory.h"

namespace kp::picture {
namespace {

int64_t allocation_bytes(uint32_t id) {
  const Allocation* allocation = Allocation::find(first_byte_of(id));
  return allocation != nullptr ? static_cast<int64_t>(allocation->size()) : 0;
}

/// Lanes of an access that follow each other along one axis of its tile.
struct TileRow {
  Address address(int64_t lane) const { return addresses[lane * step]; }
  bool is_masked(int64_t lane) const {
    return mask != nullptr && mask[lane * step] == std::byte{0};
  }

  const Address* addresses;
  const std::byte* mask;  ///< Null if every lane is live.
  int64_t step;
  int64_t length;
};

/// Cuts a tile along the axis on which its pointers are contiguous, or else along its last.
void for_each_row(const vm::OpEvent& event, const vm::AccessShape& shape,
                  FunctionRef<void(const TileRow&)> visit) {
  const auto* addresses = reinterpret_cast<const Address*>(event.operand(0));
  const std::optional<size_t> mask_index = ir::mask_index(event.op());
  const std::byte* mask = mask_index ? event.operand(*mask_index) : nullptr;
  int64_t step = 1;
  int64_t length = shape.tile.rank() > 0 ? shape.tile[shape.tile.rank() - 1] : 1;
  int64_t lanes_apart = shape.lanes();
  for (const int32_t extent : shape.tile) {
    lanes_apart /= extent;
    if (extent == 1 || addresses[lanes_apart] != addresses[0] + shape.element_bytes()) continue;
    step = lanes_apart;
    length = extent;
  }
  for (int64_t block = 0; block < shape.lanes(); block += step * length) {
    for (int64_t lane = block; lane < block + step; ++lane) {
      visit({addresses + lane, mask != nullptr ? mask + lane : nullptr, step, length});
    }
  }
}

class Tracer final : public vm::Observer {
 public:
  Tracer(const ir::Kernel& kernel, std::span<const View> arguments, Trace& trace) : trace_(trace) {
    ir::for_each_program_op(kernel.body, [&](const ir::Op& op) {
      if (!ir::is_access(op)) return;
      site_numbers_.emplace(&op, trace.sites.size());
      trace.sites.push_back({op.kind, op.location, {kernel, op}});
    });
    for (const View& view : arguments) {
      const auto [entry, is_new] =
          trace.memories.try_emplace(view.allocation, allocation_bytes(view.allocation), view.type);
      if (is_new) entry->second.rows = Rows::of(view);
    }
  }

  Interest interest_in(const ir::Op& op) const override {
    return {.before = site_numbers_.contains(&op)};
  }

  void before(const vm::OpEvent& event) override {
    const vm::ProgramId& program = event.program();
    check_room(program);
    trace_.programs_seen = std::max(trace_.programs_seen, program.position + 1);
    touch_ = {.program = static_cast<uint32_t>(program.position),
              .access = ++access_counts_[program.position],
              .site = site_numbers_.at(&event.op())};
    const vm::AccessShape& shape = site().shape;
    const int64_t masked = shape.count_masked_lanes(event);
    if (masked > 0) {
      begin(Lane::Masked);
      for_each_row(event, shape, [&](const TileRow& row) { add_masked_lanes(row); });
    }
    begin(Lane::Live);
    if (masked + add_live_lanes(event) < shape.lanes()) {
      begin(Lane::Stray);
      for_each_row(event, shape, [&](const TileRow& row) { add_stray_lanes(row); });
    }
  }

  void end_program(const vm::ProgramId& program) override {
    access_counts_.erase(program.position);
  }

 private:
  const Site& site() const { return trace_.sites[touch_.site]; }

  void check_room(const vm::ProgramId& program) const {
    if (trace_.histories.size() <= kMostHistories && trace_.table_bytes() <= kMostTableBytes)
      return;
    throw error("MemoryError", "its accesses became too many to keep in {}", vm::describe(program));
  }

  void begin(Lane lane) {
    touch_.lane = lane;
    trace_.histories.begin(touch_, lane == Lane::Live && !site().reads());
  }

  /// Only a live lane adds an allocation that is no argument. May be null.
  Memory* memory_at(Address address) {
    const uint32_t id = allocation_id(address);
    if (latest_ != nullptr && id == latest_id_) return latest_;
    auto entry = trace_.memories.find(id);
    if (entry == trace_.memories.end()) {
      if (touch_.lane != Lane::Live || trace_.memories.size() >= kMostAllocations) return nullptr;
      entry = trace_.memories.try_emplace(id, allocation_bytes(id), site().shape.element).first;
    }
    latest_id_ = id;
    return latest_ = &entry->second;
  }

  void add(Address address, int64_t bytes) {
    Memory* memory = memory_at(address);
    const int64_t offset = allocation_offset(address);
    if (memory != nullptr) memory->cells.extend(offset, offset + bytes, trace_.histories);
  }

  /// Gives how many there are.
  int64_t add_live_lanes(const vm::OpEvent& event) {
    const int64_t size = site().shape.element_bytes();
    int64_t count = 0;
    for (const vm::MemorySpan& span : event.spans()) {
      count += span.length;
      if (span.stride == size) {
        add(span.address, span.length * size);
        continue;
      }
      for (int32_t lane = 0; lane < span.length; ++lane)
        add(span.address + lane * span.stride, size);
    }
    return count;
  }

  void add_masked_lanes(TileRow row) {
    const int64_t size = site().shape.element_bytes();
    row.length -= add_fringe(row);
    for (int64_t lane = 0; lane < row.length;) {
      const int64_t first = lane++;
      if (!row.is_masked(first)) continue;
      while (lane < row.length && row.is_masked(lane) &&
             row.address(lane) == row.address(lane - 1) + size) {
        ++lane;
      }
      add(row.address(first), (lane - first) * size);
    }
  }

  /// If all of its lanes past the end of a tensor's row are masked, takes them and gives how many.
  int64_t add_fringe(const TileRow& row) {
    const int64_t size = site().shape.element_bytes();
    Memory* memory = memory_at(row.address(0));
    const bool is_contiguous =
        row.address(row.length - 1) == row.address(0) + (row.length - 1) * size;
    if (memory == nullptr || !memory->rows || !is_contiguous) return 0;
    const int64_t offset = allocation_offset(row.address(0));
    const int64_t row_start = memory->rows->start_of_row_at(offset);
    const int64_t inside = std::max<int64_t>(0, (row_start + memory->rows->length - offset) / size);
    if (inside == 0 || inside >= row.length) return 0;
    for (int64_t lane = inside; lane < row.length; ++lane) {
      if (!row.is_masked(lane)) return 0;
    }
    if (!memory->fringe) memory->fringe.emplace(memory->bytes, memory->cells.cell_bytes());
    const int64_t bytes = std::min((row.length - inside) * size, memory->rows->pitch);
    memory->fringe->extend(row_start, row_start + bytes, trace_.histories);
    return row.length - inside;
  }

  void add_stray_lanes(const TileRow& row) {
    const int64_t size = site().shape.element_bytes();
    for (int64_t lane = 0; lane < row.length; ++lane) {
      const Address address = row.address(lane);
      if (row.is_masked(lane) ||
          vm::locate_element(address, static_cast<size_t>(size)) != nullptr) {
        continue;
      }
      ++trace_.strays.try_emplace(uint32_t{touch_.site}, touch_, address).first->second.lanes;
      add(address, size);
    }
  }

  Trace& trace_;
  std::unordered_map<const ir::Op*, uint32_t> site_numbers_;
  /// For each program that has not ended.
  std::map<int64_t, uint32_t> access_counts_;
  Touch touch_;
  Memory* latest_ = nullptr;
  uint32_t latest_id_ = 0;
};

}  // namespace

size_t Trace::table_bytes() const {
  size_t bytes = 0;
  for (const auto& [id, memory] : memories) {
    bytes += memory.cells.memory_bytes() + (memory.fringe ? memory.fringe->memory_bytes() : 0);
  }
  return bytes;
}

Trace trace_launch(const ir::Kernel& kernel, std::span<const View> arguments, Run run) {
  Trace trace;
  Tracer tracer(kernel, arguments, trace);
  try {
    run(tracer);
  } catch (const Error& problem) {
    trace.problem = problem.what();
    trace.was_stopped = is_interrupt(problem.diagnostic());
  }
  return trace;
}

}  // namespace kp::picture
