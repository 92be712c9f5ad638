#include "vm/lanes.h"

#include "ir/queries.h"
#include "simd/copy.h"
#include "vm/element_loops.h"

namespace kp::vm {

class LaneProgram::Compiler {
 public:
  Compiler(const ir::Kernel& kernel, LaneProgram& program) : kernel_(kernel), program_(program) {}

  bool compile(const ir::Region& region) {
    for (const ir::ValueId argument : region.arguments) define(argument);
    program_.argument_count_ = region.arguments.size();
    if (!add_ops(region)) return false;
    for (const ir::ValueId yielded : region.yields) {
      uint32_t slot = slot_of(yielded);
      if (slot < program_.argument_count_) {
        // It is copied, since an earlier yield may overwrite this argument.
        const ScalarType type = storage_of(yielded);
        const uint32_t copy = new_slot(yielded);
        program_.operations_.push_back({simd::convert_loop(type, type), nullptr, {slot}, copy});
        slot = copy;
      }
      program_.yields_.push_back(slot);
    }
    return true;
  }

 private:
  ScalarType storage_of(ir::ValueId value) const { return kernel_.type(value).element.storage(); }

  uint32_t new_slot(ir::ValueId like) {
    program_.sizes_.push_back(byte_size(storage_of(like)));
    return static_cast<uint32_t>(program_.sizes_.size() - 1);
  }

  uint32_t define(ir::ValueId value) { return slots_[value] = new_slot(value); }

  uint32_t slot_of(ir::ValueId value) {
    if (!slots_.contains(value)) {
      program_.captured_.push_back(value);
      program_.captured_slots_.push_back(define(value));
    }
    return slots_[value];
  }

  bool add_ops(const ir::Region& region) {
    return std::all_of(region.ops.begin(), region.ops.end(),
                       [this](const ir::Op& op) { return add(op); });
  }

  bool add(const ir::Op& op) {
    if (op.kind == ir::OpKind::If) return add_branch(op);
    if (op.kind == ir::OpKind::Map) return add_nested_map(op);
    if (op.results.size() != 1 || !kernel_.type(op.results[0]).is_scalar()) return false;
    if (op.kind == ir::OpKind::Constant) {
      program_.constants_.emplace_back(define(op.results[0]), op.get<ir::ConstantAttr>().bits);
      return true;
    }
    if (!is_elementwise(op.kind)) return false;
    Operation operation{element_loop(kernel_, op)};
    if (op.kind == ir::OpKind::Extern) operation.function = &extern_function(op);
    for (const ir::ValueId operand : op.operands) operation.in.push_back(slot_of(operand));
    operation.out = define(op.results[0]);
    program_.operations_.push_back(std::move(operation));
    return true;
  }

  bool add_branch(const ir::Op& op) {
    if (!add_ops(op.regions[0]) || !add_ops(op.regions[1])) return false;
    for (size_t i = 0; i < op.results.size(); ++i) {
      if (!kernel_.type(op.results[i]).is_scalar()) return false;
      program_.operations_.push_back({simd::select_loop(byte_size(storage_of(op.results[i]))),
                                      nullptr,
                                      {slot_of(op.operands[0]), slot_of(op.regions[0].yields[i]),
                                       slot_of(op.regions[1].yields[i])},
                                      define(op.results[i])});
    }
    return true;
  }

  /// Such as inline assembly in a combine function.
  bool add_nested_map(const ir::Op& op) {
    const ir::Region& body = op.regions[0];
    if (op.get<ir::MapAttr>().pack != 1 || !kernel_.type(op.results[0]).is_scalar()) return false;
    for (size_t i = 0; i < op.operands.size(); ++i)
      slots_[body.arguments[i]] = slot_of(op.operands[i]);
    if (!add_ops(body)) return false;
    for (size_t i = 0; i < op.results.size(); ++i) slots_[op.results[i]] = slot_of(body.yields[i]);
    return true;
  }

  const ir::Kernel& kernel_;
  LaneProgram& program_;
  std::unordered_map<ir::ValueId, uint32_t> slots_;
};

std::shared_ptr<const LaneProgram> LaneProgram::compile(const ir::Kernel& kernel,
                                                        const ir::Region& region) {
  auto program = std::make_shared<LaneProgram>();
  return Compiler(kernel, *program).compile(region) ? program : nullptr;
}

LaneProgram::Runner::Runner(const LaneProgram& program, Frame& frame,
                            std::span<const Operand> captured)
    : program_(program),
      slots_(reinterpret_cast<std::byte**>(
          frame.scratch->take(program.sizes_.size() * sizeof(std::byte*)))) {
  const size_t padded_bytes = program.argument_count_ * kFewestLanes * sizeof(Bits);
  padded_arguments_ = frame.scratch->take(padded_bytes);
  std::memset(padded_arguments_, 0, padded_bytes);
  for (size_t slot = program.argument_count_; slot < program.sizes_.size(); ++slot) {
    slots_[slot] = frame.scratch->take(kChunk * program.sizes_[slot]);
  }
  const auto fill = [&](uint32_t slot, Bits bits) {
    simd::iota(slots_[slot], static_cast<int64_t>(bits), 0, kChunk, program.sizes_[slot]);
  };
  for (const auto& [slot, bits] : program.constants_) fill(slot, bits);
  for (size_t i = 0; i < captured.size(); ++i) {
    fill(program.captured_slots_[i], frame[captured[i]].base);
  }
}

void LaneProgram::Runner::operator()(std::span<std::byte* const> arguments,
                                     std::span<std::byte* const> yields, size_t count) const {
  const std::vector<size_t>& sizes = program_.sizes_;
  for (size_t first = 0; first < count; first += kChunk) {
    const size_t lanes = std::min(kChunk, count - first);
    const size_t padded = std::max(lanes, kFewestLanes);
    for (size_t i = 0; i < arguments.size(); ++i) {
      slots_[i] = arguments[i] + first * sizes[i];
      if (lanes == padded) continue;
      std::byte* copy = padded_arguments_ + i * kFewestLanes * sizeof(Bits);
      slots_[i] = static_cast<std::byte*>(std::memcpy(copy, slots_[i], lanes * sizes[i]));
    }
    for (const Operation& operation : program_.operations_) {
      const std::byte* in[4] = {};
      for (size_t i = 0; i < operation.in.size(); ++i) in[i] = slots_[operation.in[i]];
      if (operation.loop != nullptr) {
        operation.loop({slots_[operation.out], 0, 1, padded, {{in[0]}, {in[1]}, {in[2]}}});
      } else {
        call_for_each(*operation.function, slots_[operation.out], in, lanes);
      }
    }
    for (size_t i = 0; i < yields.size(); ++i) {
      const uint32_t slot = program_.yields_[i];
      std::memcpy(yields[i] + first * sizes[slot], slots_[slot], lanes * sizes[slot]);
    }
  }
}

}  // namespace kp::vm
