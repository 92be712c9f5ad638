#include "python/compiler/compiler.h"
#include "python/evaluator/intrinsics.h"

namespace kp::py {

using syntax::PatternKind;

void Compiler::match(const syntax::Match& node) {
  const Temporary subject(out_);
  const Label done = out_.new_label();
  expression(*node.subject);
  out_.emit(Op::StoreSlot, subject);
  for (const syntax::MatchCase& option : node.cases) {
    const Label mismatch = out_.new_label();
    pattern(*option.pattern, subject, mismatch);
    if (option.guard != nullptr) jump_if(*option.guard, false, mismatch);
    block(option.body);
    out_.emit_jump(Op::Jump, done);
    out_.bind(mismatch);
  }
  out_.bind(done);
  out_.emit_clear(subject);
}

void Compiler::pattern(const syntax::Pattern& node, int32_t subject, Label mismatch) {
  const At at(out_, node.span);
  switch (node.kind) {
    case PatternKind::ValuePattern: {
      const syntax::Expr& value = *node.as<syntax::ValuePattern>().value;
      const auto test = value.is<syntax::Constant>() ? CompareOperator::Is : CompareOperator::Eq;
      out_.emit(Op::LoadSlot, subject);
      expression(value);
      return out_.emit_jump(Op::JumpIfCompare, mismatch, false, static_cast<uint8_t>(test));
    }
    case PatternKind::CapturePattern: {
      const auto& capture = node.as<syntax::CapturePattern>();
      if (capture.pattern != nullptr) pattern(*capture.pattern, subject, mismatch);
      return capture_subject(capture.name, subject);
    }
    case PatternKind::StarPattern:
      return capture_subject(node.as<syntax::StarPattern>().name, subject);
    case PatternKind::SequencePattern:
      return sequence_pattern(node.as<syntax::SequencePattern>(), subject, mismatch);
    case PatternKind::MappingPattern:
      return mapping_pattern(node.as<syntax::MappingPattern>(), subject, mismatch);
    case PatternKind::ClassPattern:
      return class_pattern(node.as<syntax::ClassPattern>(), subject, mismatch);
    case PatternKind::OrPattern: return or_pattern(node.as<syntax::OrPattern>(), subject, mismatch);
  }
}

/// Tests the value on the stack, which is empty if the subject has no such part.
void Compiler::part_pattern(const syntax::Pattern& node, Label mismatch) {
  const Temporary part(out_);
  out_.emit(Op::StoreSlot, part);
  out_.emit_jump(Op::JumpIfEmpty, mismatch, part);
  pattern(node, part, mismatch);
}

void Compiler::capture_subject(const syntax::Identifier& name, int32_t subject) {
  if (name.empty()) return;
  out_.emit(Op::LoadSlot, subject);
  store(name.text);
}

void Compiler::sequence_pattern(const syntax::SequencePattern& node, int32_t subject,
                                Label mismatch) {
  Value star = None;
  for (size_t i = 0; i < node.items.size(); ++i) {
    if (node.items[i]->is<syntax::StarPattern>()) star = i;
  }
  const Temporary parts(out_);
  out_.emit(Op::LoadSlot, subject);
  out_.emit_constant(node.items.size());
  out_.emit_constant(star);
  out_.emit_intrinsic(intrinsics::match_sequence, 3);
  out_.emit(Op::StoreSlot, parts);
  out_.emit_jump(Op::JumpIfEmpty, mismatch, parts);
  for (size_t i = 0; i < node.items.size(); ++i) {
    out_.emit(Op::LoadSlot, parts);
    out_.emit_constant(i);
    out_.emit(Op::LoadItem);
    part_pattern(*node.items[i], mismatch);
  }
}

void Compiler::mapping_pattern(const syntax::MappingPattern& node, int32_t subject,
                               Label mismatch) {
  const Temporary rest(out_);
  out_.emit(Op::LoadSlot, subject);
  out_.emit_intrinsic(intrinsics::match_mapping, 1);
  out_.emit(Op::StoreSlot, rest);
  out_.emit_jump(Op::JumpIfEmpty, mismatch, rest);
  for (size_t i = 0; i < node.keys.size(); ++i) {
    out_.emit(Op::LoadSlot, rest);
    expression(*node.keys[i]);
    out_.emit_intrinsic(intrinsics::match_key, 2);
    part_pattern(*node.values[i], mismatch);
  }
  capture_subject(node.rest, rest);
}

void Compiler::class_pattern(const syntax::ClassPattern& node, int32_t subject, Label mismatch) {
  const Temporary type(out_);
  expression(*node.type);
  out_.emit(Op::StoreSlot, type);
  const auto apply = [&](Intrinsic intrinsic, Value which) {
    out_.emit(Op::LoadSlot, subject);
    out_.emit(Op::LoadSlot, type);
    out_.emit_constant(std::move(which));
    out_.emit_intrinsic(intrinsic, 3);
  };
  apply(intrinsics::match_class, node.positional.size());
  out_.emit_jump(Op::JumpIf, mismatch, false);
  for (size_t i = 0; i < node.positional.size(); ++i) {
    apply(intrinsics::match_attribute, i);
    part_pattern(*node.positional[i], mismatch);
  }
  for (size_t i = 0; i < node.keyword_names.size(); ++i) {
    apply(intrinsics::match_attribute, node.keyword_names[i].text);
    part_pattern(*node.keyword_values[i], mismatch);
  }
}

void Compiler::or_pattern(const syntax::OrPattern& node, int32_t subject, Label mismatch) {
  const Label matched = out_.new_label();
  for (const syntax::Pattern* alternative : node.alternatives) {
    const Label next = out_.new_label();
    pattern(*alternative, subject, next);
    out_.emit_jump(Op::Jump, matched);
    out_.bind(next);
  }
  out_.emit_jump(Op::Jump, mismatch);
  out_.bind(matched);
}

}  // namespace kp::py
