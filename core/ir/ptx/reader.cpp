#include "ir/ptx/reader.h"

#include <array>
#include <set>

#include "ir/ptx/constraints.h"
#include "ir/ptx/instruction_set.h"

namespace kp::ir::ptx {
namespace {

constexpr size_t kMostCharacters = 100'000;

std::array<std::span<const Definition>, 4> instruction_groups() {
  return {integer_instructions(), float_instructions(), bit_instructions(),
          selection_instructions()};
}

Error unknown_instruction(std::string_view opcode) {
  std::set<std::string_view> names;
  for (const SupportedInstruction& instruction : supported_instructions())
    names.insert(instruction.name);
  return unsupported(kp::format("the PTX instruction `{}`", opcode))
      .help(kp::format(
          "inline assembly cannot branch, reach memory or talk to other threads; it has {}",
          join(names)));
}

const Definition& find_definition(std::string_view opcode) {
  const std::string_view name = opcode.substr(0, opcode.find('.'));
  const DataType* type = find_data_type(opcode.substr(opcode.rfind('.') + 1));
  const Definition* found = nullptr;
  // The integer definition comes first, and a float one takes its place.
  for (const std::span<const Definition> group : instruction_groups()) {
    for (const Definition& definition : group) {
      if (definition.name == name &&
          (found == nullptr || (type != nullptr && is_float(type->scalar))))
        found = &definition;
    }
  }
  // `bar.red` is the one form of those without effect that gives a result.
  if (found == nullptr || opcode.find(".red.") != std::string_view::npos)
    throw unknown_instruction(opcode);
  return *found;
}

/// Runs the statements in order; there are no branches.
class Translator {
 public:
  Translator(Registers& registers, std::string_view text) : registers_(registers), parser_(text) {}

  void run() {
    registers_.open_scope();
    registers_.declare(kCarryFlag, 1);
    const size_t outermost = registers_.depth();
    while (!parser_.at_end()) {
      if (parser_.accept("{")) {
        registers_.open_scope();
      } else if (registers_.depth() > outermost && parser_.accept("}")) {
        registers_.close_scope();
      } else if (!parser_.accept(";")) {
        quoted_statement();
      }
    }
    if (registers_.depth() > outermost) parser_.expect("}");
  }

 private:
  void quoted_statement() {
    const Parser start = parser_;
    try {
      parser_.accept(".reg") ? declaration() : instruction();
    } catch (Error& failure) {
      failure.diagnostic().notes.push_back(
          kp::format("in the PTX statement `{}`", start.statement()));
      throw;
    }
  }

  void declaration() {
    const std::string_view word = parser_.word();
    const DataType* type = word.starts_with('.') ? find_data_type(word.substr(1)) : nullptr;
    if (type == nullptr) throw unsupported(kp::format("a register of type `{}`", word));
    do {
      const std::string name(parser_.word());
      parser_.accept("<") ? declare_range(name, type->width())
                          : registers_.declare(name, type->width());
    } while (parser_.accept(","));
    parser_.expect(";");
  }

  /// `r<4>` stands for r0 to r3.
  void declare_range(const std::string& stem, int width) {
    const Bits count = parser_.integer();
    for (Bits i = 0; i < count; ++i) registers_.declare(kp::format("{}{}", stem, i), width);
    parser_.expect(">");
  }

  void instruction() {
    std::optional<Value> guard;
    if (parser_.accept("@"))
      guard = Instruction(registers_, "@", {parser_.operand()}, {}).read(0, ScalarType::Bool);
    const std::string_view opcode = parser_.word();
    if (opcode.ends_with(':'))
      throw unsupported(kp::format("the label `{}` in inline assembly", opcode));
    const Definition& definition = find_definition(opcode);
    if (definition.translate == nullptr) return parser_.skip_statement();
    Instruction instruction(registers_, opcode, parser_.operands(), guard);
    definition.translate(instruction);
    instruction.finish();
  }

  Registers& registers_;
  Parser parser_;
};

std::string operand_name(size_t index) { return kp::format("${}", index); }

/// Declares the numbered registers for the results or the inputs.
void declare_operands(Registers& registers, std::string_view role, size_t first,
                      std::span<const Slot> slots, std::span<const Constraint> constraints,
                      int pack) {
  if (slots.size() != constraints.size()) {
    throw error("ValueError",
                "the constraints name {} registers for the {}, which need {} with pack={}",
                constraints.size(), role, slots.size(), pack)
        .help(
            "each takes one register for each of its `pack` elements, but narrow elements share 32 "
            "bits");
  }
  for (size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].width() > constraints[i].width) {
      throw error("ValueError", "the constraint of `{}` gives it {} bits, too few for {} of {}",
                  operand_name(first + i), constraints[i].width, slots[i].lanes,
                  to_string(slots[i].element))
          .help("`h` gives 16 bits, `r` and `f` 32, `l` and `d` 64");
    }
    registers.declare(operand_name(first + i), constraints[i].width);
  }
}

void write_inputs(Registers& registers, const Constraints& constraints, std::span<const Slot> slots,
                  std::span<const ValueId> arguments) {
  Builder& builder = registers.builder();
  for (size_t i = 0; i < slots.size(); ++i) {
    const ElementType element = slots[i].element;
    Lanes lanes;
    for (const ValueId argument : arguments.first(slots[i].lanes)) {
      lanes.emplace_back(builder, element.is_pointer()
                                      ? builder.bitcast(argument, {element.storage()})
                                      : argument);
    }
    arguments = arguments.subspan(lanes.size());
    const Constraint& constraint = constraints.inputs[i];
    Value whole = registers.join(lanes);
    if (whole.width() != constraint.width) whole = whole.resized(unsigned_type(constraint.width));
    registers.write(operand_name(constraints.results.size() + i), whole);
    if (constraint.tied_result) registers.write(operand_name(*constraint.tied_result), whole);
  }
}

Values read_results(Registers& registers, std::span<const Slot> slots) {
  Values results;
  for (size_t i = 0; i < slots.size(); ++i) {
    const ElementType element = slots[i].element;
    for (const Value lane :
         registers.split(registers.read(operand_name(i)), element.storage(), slots[i].lanes)) {
      results.push_back(element.is_pointer() ? registers.builder().bitcast(lane.id(), element)
                                             : lane.id());
    }
  }
  return results;
}

}  // namespace

Values read_inline_assembly(Builder& builder, const MapAttr& assembly,
                            std::span<const ValueId> arguments,
                            std::span<const ElementType> results) {
  if (assembly.assembly.size() + assembly.constraints.size() > kMostCharacters) {
    throw error("ValueError", "inline assembly has at most {} characters", kMostCharacters);
  }
  std::vector<ElementType> operands;
  for (size_t i = 0; i < arguments.size(); i += assembly.pack)
    operands.push_back(builder.type(arguments[i]).element);
  const std::vector<Slot> input_slots = slots_for(operands, assembly.pack);
  const std::vector<Slot> result_slots = slots_for(results, assembly.pack);
  const Constraints constraints = parse_constraints(assembly.constraints);

  Registers registers(builder);
  registers.open_scope();
  declare_operands(registers, "results", 0, result_slots, constraints.results, assembly.pack);
  declare_operands(registers, "inputs", result_slots.size(), input_slots, constraints.inputs,
                   assembly.pack);
  write_inputs(registers, constraints, input_slots, arguments);
  Translator(registers, assembly.assembly).run();
  return read_results(registers, result_slots);
}

std::vector<SupportedInstruction> supported_instructions() {
  std::vector<SupportedInstruction> instructions;
  for (const std::span<const Definition> group : instruction_groups()) {
    for (const Definition& definition : group)
      instructions.push_back({definition.name, definition.summary});
  }
  return instructions;
}

}  // namespace kp::ir::ptx
