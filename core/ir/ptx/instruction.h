#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ir/ptx/parser.h"
#include "ir/ptx/registers.h"
#include "support/function_ref.h"

namespace kp::ir::ptx {

/// A type of PTX. Those that the IR lacks, such as `e2m1x2`, are held as their bits.
struct DataType {
  std::string_view name;
  ScalarType scalar;
  int lanes = 1;

  int width() const { return bit_width(scalar) * lanes; }
};

/// For a name without its dot, such as "f16x2".
const DataType* find_data_type(std::string_view name);

/// One instruction as it is translated. Its meaning takes the modifiers and operands that it
/// knows, and `finish` rejects whatever is left, so that nothing is ever ignored.
class Instruction {
 public:
  /// `opcode` is such as "add.sat.s32". Results are written only where `guard` holds.
  Instruction(Registers& registers, std::string_view opcode, std::vector<Operand> operands,
              std::optional<Value> guard);

  Registers& registers() const { return registers_; }
  std::string_view opcode() const { return opcode_; }

  /// Whether the modifier, written without its dot, is there.
  bool take(std::string_view modifier);
  /// The place in `choices` of the one that is there.
  std::optional<size_t> take_one_of(std::span<const std::string_view> choices);
  /// Likewise, but one must be there.
  size_t require_one_of(std::span<const std::string_view> choices);

  /// The types in the opcode count from 0.
  const DataType& type(size_t index = 0);
  /// The first type, which must be one of `names`.
  const DataType& type_among(std::initializer_list<std::string_view> names);
  Error unsupported_form() const;

  size_t operand_count() const { return operands_.size(); }
  const Operand& operand(size_t index);
  /// For `cvt`, whose registers may be wider than its types.
  void allow_wide_registers() { allows_wide_ = true; }

  Lanes read_lanes(const Operand& operand, const DataType& type);
  Value read(size_t index, ScalarType type) { return read_lanes(operand(index), {{}, type})[0]; }
  void write(const Operand& operand, Value value);
  void write(Value value) { write(operand(0), value); }
  /// Writes `compute` of the `arity` operands after the first, for each lane of the first type.
  void for_each_lane(size_t arity, FunctionRef<Value(const Lanes&)> compute);

  void finish() const;

 private:
  Value read_whole(const Operand& operand, const DataType& type);
  Value read_immediate(const Operand& operand, const DataType& type) const;
  void check_width(const std::string& name, int width) const;

  Registers& registers_;
  std::string_view opcode_;
  std::vector<std::string_view> modifiers_;
  std::vector<const DataType*> types_;
  std::vector<Operand> operands_;
  std::optional<Value> guard_;
  size_t types_used_ = 0;
  size_t operands_used_ = 0;
  bool allows_wide_ = false;
};

}  // namespace kp::ir::ptx
