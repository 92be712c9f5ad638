#pragma once

#include "python/compiler/code.h"

namespace kp::py {

/// Appends instructions to a `Code`, and keeps account of its jumps, stack, slots and regions.
class Assembler {
 public:
  struct Label {
    int32_t id;
  };

  /// A slot for the compiler's own use, until the end of the C++ scope.
  class Temporary {
   public:
    explicit Temporary(Assembler& assembler)
        : assembler_(assembler), slot_(assembler.take_slot()) {}
    ~Temporary() { assembler_.free_slots_.push_back(slot_); }
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;
    operator int32_t() const { return slot_; }

   private:
    Assembler& assembler_;
    int32_t slot_;
  };

  /// Instructions emitted while it lasts are blamed on `span`.
  class At {
   public:
    At(Assembler& assembler, Span span)
        : assembler_(assembler), outer_(std::exchange(assembler.span_, span)) {}
    ~At() { assembler_.span_ = outer_; }
    At(const At&) = delete;
    At& operator=(const At&) = delete;

   private:
    Assembler& assembler_;
    Span outer_;
  };

  explicit Assembler(Code& code);

  void emit(Op op, size_t a = 0, int32_t b = 0, uint8_t variant = 0);
  template <typename Operator>
  void emit_operator(Op op, Operator variant) {
    emit(op, 0, 0, static_cast<uint8_t>(variant));
  }
  void emit_binary(BinaryOperator op, bool is_inplace);
  void emit_named(Op op, Name name, int32_t b = 0);
  void emit_constant(Value value);
  void emit_intrinsic(Intrinsic intrinsic, size_t operand_count);
  /// The same, dropping its result.
  void emit_effect(Intrinsic intrinsic, size_t operand_count);
  void emit_call(Op op, size_t argument_count, std::vector<Name> keywords = {});
  void emit_clear(int32_t slot);
  void emit_jump(Op op, Label target, int32_t a = 0, uint8_t variant = 0);

  Label new_label();
  void bind(Label label);

  /// A slot that is not given back.
  int32_t take_slot();

  /// Exceptions from here on go to `handler`, with the exception in `slot`.
  void enter_guard(Label handler, int32_t slot);
  /// From here on the exception in `slot`, if any, is being handled.
  void enter_handler(int32_t slot);
  void leave_region() { region = code_.regions[region].parent; }

  /// Resolves the labels, and hands the instructions over.
  void finish();

  int32_t region = kNowhere;

 private:
  struct Target {
    int32_t position = kNowhere;
    int32_t depth = kNowhere;
  };

  Code& code_;
  std::vector<Instruction> instructions_;
  std::vector<Target> targets_;
  std::vector<size_t> jumps_;
  std::vector<int32_t> free_slots_;
  int32_t depth_ = 0;
  Span span_;
};

}  // namespace kp::py
