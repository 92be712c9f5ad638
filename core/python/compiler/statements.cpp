#include "python/compiler/compiler.h"
#include "python/evaluator/intrinsics.h"

namespace kp::py {

using syntax::StmtKind;

void Compiler::block(syntax::Block body) {
  for (const syntax::Stmt* node : body.subspan(syntax::docstring(body) ? 1 : 0)) statement(*node);
}

void Compiler::statement(const syntax::Stmt& node) {
  const At at(out_, node.span);
  switch (node.kind) {
    case StmtKind::ExprStmt:
      expression(*node.as<syntax::ExprStmt>().value);
      return out_.emit(Op::Pop);
    case StmtKind::Assign: return assignment(node.as<syntax::Assign>());
    case StmtKind::AugAssign: return augmented_assignment(node.as<syntax::AugAssign>());
    case StmtKind::AnnAssign: return annotated_assignment(node.as<syntax::AnnAssign>());
    case StmtKind::Delete:
      for (const syntax::Expr* target : node.as<syntax::Delete>().targets) remove(*target);
      // Finalizers run at a `Pop`.
      out_.emit_constant(None);
      return out_.emit(Op::Pop);
    case StmtKind::Break: return loop_exit(/*is_break=*/true);
    case StmtKind::Continue: return loop_exit(/*is_break=*/false);
    case StmtKind::Return: return return_statement(node.as<syntax::Return>());
    case StmtKind::Raise: return raise(node.as<syntax::Raise>());
    case StmtKind::Assert: return assertion(node.as<syntax::Assert>());
    case StmtKind::Import: return import(node.as<syntax::Import>());
    case StmtKind::ImportFrom: return import_from(node.as<syntax::ImportFrom>());
    case StmtKind::Global:
      for (const syntax::Identifier& name : node.as<syntax::Global>().names)
        globals_.insert(name.text);
      return;
    case StmtKind::Nonlocal:
      for (const syntax::Identifier& name : node.as<syntax::Nonlocal>().names)
        declare_nonlocal(name);
      return;
    case StmtKind::TypeAlias:
      type_parameters(node.as<syntax::TypeAlias>().type_parameters);
      expression(*node.as<syntax::TypeAlias>().value);
      return store(node.as<syntax::TypeAlias>().name.text);
    case StmtKind::If: return branches(node.as<syntax::If>());
    case StmtKind::While: return while_loop(node.as<syntax::While>());
    case StmtKind::For: return for_loop(node.as<syntax::For>());
    case StmtKind::With: return with(node.as<syntax::With>().items, node.as<syntax::With>().body);
    case StmtKind::Try: return try_finally(node.as<syntax::Try>());
    case StmtKind::Match: return match(node.as<syntax::Match>());
    case StmtKind::FunctionDef: return function_definition(node.as<syntax::FunctionDef>());
    case StmtKind::ClassDef: return class_definition(node.as<syntax::ClassDef>());
    case StmtKind::Pass:
    case StmtKind::ErrorStmt: return;
  }
}

void Compiler::assignment(const syntax::Assign& node) {
  expression(*node.value);
  for (const syntax::Expr* target : node.targets) {
    if (target != node.targets.back()) out_.emit(Op::Copy, 1);
    assign(*target);
  }
}

void Compiler::augmented_assignment(const syntax::AugAssign& node) {
  const auto update = [&] {
    expression(*node.value);
    out_.emit_binary(node.op, /*is_inplace=*/true);
  };
  if (const auto* field = node.target->try_as<syntax::Attribute>()) {
    expression(*field->object);
    out_.emit(Op::Copy, 1);
    attribute(Op::LoadAttribute, *field);
    update();
    out_.emit(Op::Swap, 2);
    attribute(Op::StoreAttribute, *field);
  } else if (const auto* item = node.target->try_as<syntax::Subscript>()) {
    expression(*item->object);
    expression(*item->index);
    out_.emit(Op::Copy, 2);
    out_.emit(Op::Copy, 2);
    out_.emit(Op::LoadItem);
    update();
    out_.emit(Op::Swap, 3);
    out_.emit(Op::Swap, 2);
    out_.emit(Op::StoreItem);
  } else {
    expression(*node.target);
    update();
    assign(*node.target);
  }
}

void Compiler::annotated_assignment(const syntax::AnnAssign& node) {
  if (node.value != nullptr) {
    expression(*node.value);
    assign(*node.target);
  }
  const auto* name = node.target->try_as<syntax::Name>();
  if (name == nullptr || code_.has_local_slots()) return;
  out_.emit_constant(mangled(name->id).value());
  if (code_.program.has_text_annotations()) {
    out_.emit_constant(node.annotation->span.text());
  } else {
    expression(*node.annotation);
  }
  out_.emit_effect(intrinsics::annotate_variable, 2);
}

void Compiler::assertion(const syntax::Assert& node) {
  const Label passed = out_.new_label();
  const auto* test = node.condition->try_as<syntax::Compare>();
  if (node.message != nullptr || test == nullptr || test->comparisons.size() != 1) {
    jump_if(*node.condition, true, passed);
    if (node.message != nullptr) expression(*node.message);
    out_.emit_intrinsic(intrinsics::failed_assertion, node.message ? 1 : 0);
    out_.emit(Op::Raise);
    return out_.bind(passed);
  }
  // Both sides stay on the stack, for the error to show.
  const syntax::Comparison& link = test->comparisons[0];
  expression(*test->left);
  expression(*link.right);
  out_.emit(Op::Copy, 2);
  out_.emit(Op::Copy, 2);
  out_.emit_jump(Op::JumpIfCompare, passed, true, static_cast<uint8_t>(link.op));
  out_.emit_constant(syntax::spelling(link.op));
  out_.emit_intrinsic(intrinsics::failed_comparison, 3);
  out_.emit(Op::Raise);
  out_.bind(passed);
  out_.emit(Op::Pop);
  out_.emit(Op::Pop);
}

void Compiler::raise(const syntax::Raise& node) {
  if (node.exception != nullptr) {
    expression(*node.exception);
  } else {
    out_.emit_intrinsic(intrinsics::active_exception, 0);
  }
  if (node.cause != nullptr) {
    expression(*node.cause);
    out_.emit_intrinsic(intrinsics::with_cause, 2);
  }
  out_.emit(Op::Raise);
}

void Compiler::import(const syntax::Import& node) {
  const auto load_module = [&](std::string_view path) {
    out_.emit_constant(Name(path).value());
    out_.emit_intrinsic(intrinsics::import_absolute, 1);
  };
  for (const syntax::ImportName& item : node.names) {
    const At at(out_, item.name.span);
    load_module(item.name.text);
    if (const size_t dot = item.name.text.rfind('.'); dot != std::string_view::npos) {
      out_.emit(Op::Pop);
      load_module(item.alias.empty() ? bound_name(item) : item.name.text.substr(0, dot));
      // A package may hold something else under its module's name, such as its main function.
      if (!item.alias.empty()) {
        out_.emit_constant(Name(item.name.text.substr(dot + 1)).value());
        out_.emit_intrinsic(intrinsics::import_member, 2);
      }
    }
    store(bound_name(item));
  }
}

void Compiler::import_from(const syntax::ImportFrom& node) {
  if (node.module.text == "__future__") return;
  {
    const At at(out_, node.module.empty() ? node.span : node.module.span);
    out_.emit_constant(Name(node.module.text).value());
    out_.emit_constant(node.level);
    out_.emit_constant(Name(node.names[0].name.text).value());
    out_.emit_intrinsic(intrinsics::import_source, 3);
  }
  for (const syntax::ImportName& item : node.names) {
    const At at(out_, item.name.span);
    if (item.name.text == "*") {
      if (code_.kind >= Code::Kind::Class) {
        throw Error("SyntaxError", "import * only allowed at module level").at(item.name.span);
      }
      return out_.emit_effect(intrinsics::import_all, 1);
    }
    out_.emit(Op::Copy, 1);
    out_.emit_constant(Name(item.name.text).value());
    out_.emit_intrinsic(intrinsics::import_member, 2);
    store(bound_name(item));
  }
  out_.emit(Op::Pop);
}

void Compiler::branches(const syntax::If& node) {
  const Label done = out_.new_label();
  for (const syntax::Branch& branch : node.branches) {
    const Label otherwise = out_.new_label();
    jump_if(*branch.condition, false, otherwise);
    block(branch.body);
    if (&branch != &node.branches.back() || !node.else_body.empty()) out_.emit_jump(Op::Jump, done);
    out_.bind(otherwise);
  }
  block(node.else_body);
  out_.bind(done);
}

void Compiler::while_loop(const syntax::While& node) {
  const Label top = out_.new_label(), ended = out_.new_label(), done = out_.new_label();
  const At at(out_, node.condition->span);
  out_.bind(top);
  jump_if(*node.condition, false, ended);
  enclosed({.on_break = done, .on_continue = top}, [&] { block(node.body); });
  out_.emit_jump(Op::Loop, top);
  out_.bind(ended);
  block(node.else_body);
  out_.bind(done);
}

void Compiler::for_loop(const syntax::For& node) {
  const Label top = out_.new_label(), ended = out_.new_label(), done = out_.new_label();
  const At at(out_, node.iterable->span);
  const Temporary iterator(out_);
  expression(*node.iterable);
  out_.emit(Op::GetIterator);
  out_.emit(Op::StoreSlot, iterator);
  out_.bind(top);
  out_.emit_jump(Op::ForEach, ended, iterator);
  assign(*node.target);
  enclosed({.on_break = done, .on_continue = top}, [&] { block(node.body); });
  out_.emit_jump(Op::Loop, top);
  out_.bind(ended);
  block(node.else_body);
  out_.bind(done);
  out_.emit_clear(iterator);
}

void Compiler::enclosed(Enclosure enclosure, FunctionRef<void()> body) {
  enclosures_.push_back(enclosure);
  body();
  enclosures_.pop_back();
}

void Compiler::with_exit(int32_t outer_region, FunctionRef<void()> leave,
                         FunctionRef<void()> body) {
  enclosed({.leave = &leave, .outer_region = outer_region}, body);
}

void Compiler::leave_enclosures(size_t remaining) {
  const int32_t region = out_.region;
  for (size_t i = enclosures_.size(); i-- > remaining;) {
    if (enclosures_[i].leave == nullptr) continue;
    out_.region = enclosures_[i].outer_region;
    (*enclosures_[i].leave)();
  }
  out_.region = region;
}

void Compiler::loop_exit(bool is_break) {
  size_t loop = enclosures_.size() - 1;
  while (enclosures_[loop].leave != nullptr) --loop;
  leave_enclosures(loop);
  out_.emit_jump(is_break ? Op::Jump : Op::Loop,
                 is_break ? enclosures_[loop].on_break : enclosures_[loop].on_continue);
}

void Compiler::return_statement(const syntax::Return& node) {
  expression_or(node.value, None);
  if (out_.region != kNowhere) {
    // Not a temporary, which a `finally` block compiled later could use as well.
    const int32_t result = out_.take_slot();
    out_.emit(Op::StoreSlot, result);
    leave_enclosures(0);
    out_.emit(Op::LoadSlot, result);
  }
  out_.emit(Op::Return);
}

void Compiler::with(syntax::List<syntax::WithItem> items, syntax::Block body) {
  if (items.empty()) return block(body);
  const At at(out_, items[0].context->span);
  const Label failed = out_.new_label(), done = out_.new_label();
  const Temporary manager(out_), exception(out_);
  const auto exit_quietly = [&] {
    const At at_manager(out_, items[0].context->span);
    out_.emit(Op::LoadSlot, manager);
    out_.emit_clear(manager);
    out_.emit_effect(intrinsics::exit_context, 1);
  };
  expression(*items[0].context);
  out_.emit(Op::Copy, 1);
  out_.emit(Op::StoreSlot, manager);
  out_.emit_intrinsic(intrinsics::enter_context, 1);

  const int32_t outer_region = out_.region;
  out_.enter_guard(failed, exception);
  if (items[0].target != nullptr) {
    assign(*items[0].target);
  } else {
    out_.emit(Op::Pop);
  }
  with_exit(outer_region, exit_quietly, [&] { with(items.subspan(1), body); });
  out_.leave_region();
  exit_quietly();
  out_.emit_jump(Op::Jump, done);

  out_.bind(failed);
  out_.enter_handler(exception);
  out_.emit(Op::LoadSlot, manager);
  out_.emit(Op::LoadSlot, exception);
  out_.emit_intrinsic(intrinsics::exit_context, 2);
  out_.emit_jump(Op::JumpIf, done, true);
  out_.emit(Op::EndFinally, exception);
  out_.leave_region();
  out_.bind(done);
}

void Compiler::try_except(const syntax::Try& node) {
  if (node.handlers.empty()) return block(node.body);
  const Label failed = out_.new_label(), done = out_.new_label();
  const Temporary exception(out_);
  out_.enter_guard(failed, exception);
  block(node.body);
  out_.leave_region();
  block(node.else_body);
  out_.emit_jump(Op::Jump, done);

  out_.bind(failed);
  out_.enter_handler(exception);
  for (const syntax::Handler& handler : node.handlers) except_clause(handler, exception, done);
  out_.emit(Op::EndFinally, exception);
  out_.leave_region();
  out_.bind(done);
}

void Compiler::except_clause(const syntax::Handler& handler, int32_t exception, Label done) {
  const At at(out_, handler.span);
  const Label mismatch = out_.new_label();
  if (handler.type != nullptr) {
    out_.emit(Op::LoadSlot, exception);
    expression(*handler.type);
    out_.emit_intrinsic(intrinsics::exception_matches, 2);
    out_.emit_jump(Op::JumpIf, mismatch, false);
  }
  if (!handler.name.empty()) {
    out_.emit(Op::LoadSlot, exception);
    store(handler.name.text);
  }
  const auto forget = [&] {
    if (!handler.name.empty()) unbind(handler.name.text);
    out_.emit_clear(exception);
  };
  with_exit(out_.region, forget, [&] { block(handler.body); });
  forget();
  out_.emit_jump(Op::Jump, done);
  out_.bind(mismatch);
}

/// The `finally` block is a subroutine, so that nesting does not multiply the code.
void Compiler::try_finally(const syntax::Try& node) {
  if (node.finally_body.empty()) return try_except(node);
  const Label cleanup = out_.new_label(), done = out_.new_label();
  const Temporary continuation(out_);
  const auto run_cleanup = [&] { out_.emit_jump(Op::CallFinally, cleanup, continuation); };
  const int32_t outer_region = out_.region;
  out_.enter_guard(cleanup, continuation);
  with_exit(outer_region, run_cleanup, [&] { try_except(node); });
  out_.leave_region();
  run_cleanup();
  out_.emit_jump(Op::Jump, done);

  out_.bind(cleanup);
  out_.enter_handler(continuation);
  block(node.finally_body);
  out_.emit(Op::EndFinally, continuation);
  out_.leave_region();
  out_.bind(done);
}

}  // namespace kp::py
