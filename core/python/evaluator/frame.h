#pragma once

#include "python/compiler/code.h"
#include "python/exceptions.h"
#include "python/function.h"

namespace kp::py {

/// One run of a `Code`. Its slots and then its stack follow it in memory. Nothing above the top of
/// the stack owns a reference, so the stack can be cleared without knowing where the top is.
class alignas(Value) Frame {
 public:
  struct Recycle {
    void operator()(Frame* frame) const;
  };
  using Owner = std::unique_ptr<Frame, Recycle>;

  /// With the closure in place, but no arguments.
  static Owner create(Function& function);
  static void free_spares(Code& code);

  [[gnu::always_inline]] Value* slots() { return reinterpret_cast<Value*>(this + 1); }
  Value* stack_bottom() { return slots() + code.variables.size(); }
  Dict& globals() const { return function->globals(); }

  /// Of the instruction that is running.
  const Origin& origin() const;
  CallSite call_site() const;
  /// The innermost guarded region around that instruction, or null.
  const Region* guard() const;
  /// The exception that this frame is handling, or null.
  Exception* handled_exception();
  /// As `locals()` gives them.
  Ref<Dict> locals();
  void clear_stack();
  void visit_references(Visitor& visit);

  Code& code;
  Ref<Function> function;
  /// The variables of code without local slots.
  Ref<Dict> names;
  Frame* caller = nullptr;
  /// The instruction after the one that is running.
  const Instruction* next = nullptr;
  /// Up to date only while the frame waits for a callee or is suspended.
  Value* top = nullptr;
  bool has_returned = false;

 private:
  explicit Frame(Code& code) : code(code) {}
  static Frame* allocate(Code& code);
};

inline Frame::Owner Frame::create(Function& function) {
  Code& code = function.code();
  Frame* frame = code.spare_frames ? code.spare_frames : allocate(code);
  code.spare_frames = frame->caller;
  frame->function = &function;
  frame->next = code.instructions.data();
  frame->top = frame->stack_bottom();
  frame->has_returned = false;
  Value* slot = frame->slots() + code.signature.size();
  for (const Value& cell : function.cells()) *slot++ = cell;
  return Owner(frame);
}

inline void Frame::Recycle::operator()(Frame* frame) const {
  Code& code = frame->code;
  for (Value& slot : std::span(frame->slots(), code.variables.size())) slot = {};
  if (!frame->has_returned) frame->clear_stack();
  frame->function = nullptr;
  frame->names = nullptr;
  frame->caller = std::exchange(code.spare_frames, frame);
}

}  // namespace kp::py
