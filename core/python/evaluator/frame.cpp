#include "python/evaluator/frame.h"

#include <algorithm>

namespace kp::py {

Frame* Frame::allocate(Code& code) {
  if (!code.is_compiled()) compile(code);
  auto* frame = new (::operator new(sizeof(Frame) + code.frame_size() * sizeof(Value))) Frame(code);
  std::uninitialized_default_construct_n(frame->slots(), code.frame_size());
  return frame;
}

void Frame::free_spares(Code& code) {
  while (Frame* frame = code.spare_frames) {
    code.spare_frames = frame->caller;
    ::operator delete(frame);
  }
}

const Origin& Frame::origin() const {
  return code.origins[std::max<ptrdiff_t>(next - code.instructions.data() - 1, 0)];
}

CallSite Frame::call_site() const {
  const bool is_top_level = code.name == "<module>"_n;
  return {{code.span.file, origin().begin, origin().end},
          std::string(is_top_level ? "" : code.name.text())};
}

const Region* Frame::guard() const {
  for (int32_t index = origin().region; index != kNowhere; index = code.regions[index].parent) {
    if (code.regions[index].handler != kNowhere) return &code.regions[index];
  }
  return nullptr;
}

Exception* Frame::handled_exception() {
  for (int32_t index = origin().region; index != kNowhere; index = code.regions[index].parent) {
    const Region& region = code.regions[index];
    Exception* exception = slots()[region.slot].as<Exception>();
    if (region.handler == kNowhere && exception != nullptr) return exception;
  }
  return nullptr;
}

Ref<Dict> Frame::locals() {
  if (!code.has_local_slots()) return names;
  // A comprehension shares the variables of the code that it is written in.
  const bool is_inline = code.kind == Code::Kind::Comprehension && !code.is_generator;
  Ref<Dict> variables = is_inline ? caller->locals()->copy() : make<Dict>();
  for (size_t slot = 0; slot < code.variables.size(); ++slot) {
    const Variable& variable = code.variables[slot];
    const Cell* cell = variable.is_cell ? slots()[slot].as<Cell>() : nullptr;
    const Value& value = cell ? cell->value : slots()[slot];
    if (variable.name && value && !variable.name.text().starts_with('<'))
      variables->set(variable.name, value);
  }
  return variables;
}

void Frame::clear_stack() {
  top = stack_bottom();
  for (Value& slot : std::span(top, code.stack_size)) slot = {};
}

void Frame::visit_references(Visitor& visit) {
  visit(function);
  for (Value& slot : std::span(slots(), code.frame_size())) visit(slot);
}

}  // namespace kp::py
