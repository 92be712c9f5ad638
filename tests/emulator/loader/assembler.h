#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "emulator/loader/module.h"

namespace kp::emulator {

/// Builds one kernel. It knows what names mean, and inlines calls.
class Assembler {
 public:
  struct Register {
    Operand operand;
    const Type* type;
  };

  struct Symbol {
    /// The parameters of functions that are not kernels are in `Local`.
    Space space;
    Bits address;
    /// The address counts from the start of dynamic shared memory.
    bool is_dynamic = false;
  };

  explicit Assembler(const Module& module) : module_(module) {}

  Kernel assemble(std::string_view name, const Function& entry) &&;

  const Target& target() const { return module_.source().target; }

  // Names, as the statement being assembled sees them.
  std::optional<Register> find_register(std::string_view name) const;
  std::optional<Operand> find_special(std::string_view name);
  std::optional<Symbol> find_symbol(std::string_view name);
  /// The index of a statement.
  std::optional<size_t> find_label(std::string_view name) const;
  const Function* find_function(std::string_view name) const;
  const Function& function() const { return frame_->function; }

  Operand new_register(bool is_wide);
  Operand constant(Bits value, bool is_wide);
  Operand address_of(const Symbol& symbol, bool is_wide);
  /// The flag that `add.cc` and its like pass on.
  Operand carry() const { return carry_; }

  Instruction& append(Instruction instruction);
  /// Makes the last instruction a branch to a statement; one past the last is the function's end.
  void aim_last_at(size_t statement);
  /// `bindings` has the caller's variable for each of the callee's parameters and results.
  void inline_call(const Function& callee, std::unordered_map<const Variable*, Symbol> bindings);
  bool is_running(const Function& function) const;

 private:
  /// One inlined copy of a function.
  struct Frame {
    const Function& function;
    const Frame* caller;
    uint32_t first_register;
    std::unordered_map<const Variable*, Symbol> variables;
    const Statement* statement = nullptr;
    /// Instructions whose target is still the index of a statement.
    std::vector<size_t> branches;
  };

  template <typename Find>
  auto search_scopes(Find find) const;
  std::unordered_map<const Variable*, Symbol> lay_out_parameters(const Function& entry);
  Symbol place(const Variable& variable);
  Operand new_constant(Bits value, bool is_wide);
  void fill_constant(Operand constant, Bits value);
  void place_dynamic_shared();

  const Module& module_;
  Kernel kernel_;
  Frame* frame_ = nullptr;
  uint32_t register_count_ = 0;
  Operand carry_ = new_register(false);
  /// By whether they are wide.
  std::unordered_map<Bits, Operand> constants_[2];
  std::map<std::string_view, Operand> specials_;
  std::map<const Variable*, Symbol> shared_;
  /// Constants that are addresses in dynamic shared memory, with their offsets.
  std::vector<std::pair<Operand, Bits>> dynamic_addresses_;
  size_t dynamic_alignment_ = 1;
};

}  // namespace kp::emulator
