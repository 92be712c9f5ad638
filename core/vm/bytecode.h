#pragma once

#include <memory>
#include <vector>

#include "ir/ir.h"
#include "ir/queries.h"
#include "simd/libdevice.h"
#include "simd/map.h"
#include "simd/reduce.h"
#include "vm/scratch.h"
#include "vm/tile.h"

namespace kp::vm {

class LaneProgram;
class RunState;
struct Frame;
struct Instruction;

/// A register as one instruction sees it.
struct Operand {
  uint32_t reg = 0;
  ScalarType type = ScalarType::I32;  ///< `I64` for pointers.
  uint8_t size = 0;                   ///< Of one element.
  int32_t count = 1;
  /// For a result: where in the frame it may keep data, with room for every element.
  size_t buffer = 0;
  ir::Shape shape;

  int rank() const { return shape.rank(); }
  size_t bytes() const { return static_cast<size_t>(count) * size; }
};

/// Runs an instruction and gives the next, or null when the program ends or suspends.
using Step = const Instruction* (*)(const Instruction&, Frame&);

struct Instruction {
  Step step = nullptr;
  std::vector<Operand> in;
  std::vector<Operand> out;
  simd::MapLoop loop = nullptr;
  simd::AxisLoop axis_loop = nullptr;
  /// A constant, an axis, a scale or the distance of a jump, as the step reads it.
  int64_t immediate = 0;
  /// How many element-wise instructions from this one on may run as a chain, and the distance to
  /// the last instruction that reads this one's result.
  int32_t chain_length = 0;
  int32_t last_reader = 0;
  const ir::Op* op = nullptr;
  const simd::LibdeviceFunction* function = nullptr;
  std::shared_ptr<const LaneProgram> lanes;
  Observer* observer = nullptr;

  /// Whether `loop` computes its result element by element.
  bool is_mapped() const { return loop != nullptr && is_elementwise(op->kind); }
  const Instruction* next() const { return this + 1; }
  const Instruction* target() const { return this + immediate; }
};

struct Bytecode {
  /// A prologue that is the same for every program, then from `body_start` the program itself.
  std::vector<Instruction> instructions;
  size_t body_start = 0;
  std::vector<Operand> parameters;
  size_t register_count = 0;
  size_t buffer_bytes = 0;
  /// Roughly how many elements one program touches, which decides whether threads pay.
  double cost = 0;
  /// It prints or is observed, so it runs on one thread.
  bool is_ordered = false;
};

struct LoweringOptions {
  /// Each op that it asks for runs in its place, and keeps its operands whole until it was told.
  Observer* observer = nullptr;
  /// For a `GroupCode`: no tensor is both read and written, and a fault is never shown.
  bool is_group = false;
};

/// `kernel` and the observer must outlive the result.
Bytecode lower(const ir::Kernel& kernel, const LoweringOptions& options);

/// All the state of one program. It lives on the heap, so the program can be suspended.
struct Frame {
  std::vector<Tile> registers;
  AlignedBytes buffers;
  Scratch* scratch = nullptr;
  RunState* run = nullptr;
  ProgramId program;
  /// It runs a `GroupCode`, from `program` on.
  bool is_group = false;
  /// The group stopped part of the way, and its programs are to run alone.
  bool has_retreated = false;
  /// Where a suspended program goes on; null otherwise.
  const Instruction* resume = nullptr;
  /// Counts down in loops that may be waiting for another program; at 0 this one suspends.
  int64_t patience = 0;

  Tile& operator[](const Operand& operand) { return registers[operand.reg]; }
  std::byte* buffer(const Operand& result) const { return buffers.data() + result.buffer; }

  /// Runs until an instruction gives null. An `Error` leaves with the kernel's call path.
  void execute(const Instruction* first);
};

}  // namespace kp::vm
