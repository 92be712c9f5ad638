#include <algorithm>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/shapes.h"
#include "frontend/values/composite.h"
#include "frontend/values/dtype.h"
#include "frontend/walker/carried.h"
#include "frontend/walker/walker.h"
#include "python/numbers.h"
#include "python/operations.h"

namespace kp::frontend {
namespace {

using py::Value;

/// From a loop's keyword to the end of `last`.
Span header_of(const syntax::Stmt& statement, const syntax::Expr& last) {
  return {statement.span.file, statement.span.begin, last.span.end};
}

void reject_else(syntax::Block else_body) {
  if (else_body.empty()) return;
  throw not_in_kernels("`else` after a loop", else_body[0]->span, "put this code after the loop");
}

std::string_view counter_name(const syntax::For& statement) {
  return statement.target->as<syntax::Name>().id;
}

/// Triton does not follow these through a branch.
bool is_untracked(const Value& value) { return value.is_none() || value.as<DType>() != nullptr; }

/// The three bounds of a `For` op, which counts upwards. As in Triton, it compares them as signed
/// even where the user's counter is not.
struct Bounds {
  Bounds(Emitter& emitter, const LoopRange& range)
      : is_descending(py::is_integer(range.step) && py::integer_sign(range.step) < 0) {
    const Value stride =
        is_descending ? py::unary_op(py::UnaryOperator::Minus, range.step) : range.step;
    const Operand given[] = {*as_operand(is_descending ? range.end : range.start),
                             *as_operand(is_descending ? range.start : range.end),
                             *as_operand(stride)};
    for (const Operand& bound : given) type = promote_integers(type, type_of(bound).element.scalar);
    const ir::Type compared{{integer_type(bit_width(type), true)}};
    lower = full(emitter, given[0], compared);
    upper = full(emitter, given[1], compared);
    step = full(emitter, given[2], compared);
  }

  /// What the user's counter is when the op's counter is `rising`.
  Tile counter(Emitter& emitter, const Tile& rising) const {
    if (!is_descending) return cast(emitter, rising, {type});
    const Tile left = subtract(emitter, upper, rising, Overflow::Wraps);
    return cast(emitter, add(emitter, left, lower, Overflow::Wraps), {type});
  }

  /// The user's counter in the last pass.
  Tile last_counter(Emitter& emitter) const {
    const Tile highest = subtract(emitter, upper, Literal::of_int(1), Overflow::Wraps);
    const Tile excess =
        remainder(emitter, subtract(emitter, highest, lower, Overflow::Wraps), step);
    return counter(emitter, subtract(emitter, highest, excess, Overflow::Wraps));
  }

  bool is_descending;
  ScalarType type = ScalarType::I8;
  Tile lower, upper, step;
};

}  // namespace

std::variant<bool, Tile> Walker::evaluate_condition(const syntax::Expr& expression) {
  const Value value = evaluate(expression);
  focus(expression.span);
  auto* object = value.as<TileObject>();
  if (object == nullptr) {
    if (value.is_none() || py::is_integer(value)) return py::truthy(value);
    throw error("TypeError", "a condition must be a bool, an int or None, but got {}",
                describe_value(value))
        .help("compare it with something, using `==`, `!=` or `is not None`");
  }
  const Tile tile = object->tile();
  if (tile.shape().element_count() > 1) {
    throw error("TypeError", "a condition must be one value, but got {}", describe(tile))
        .help(kp::format("choose for each element with `tl.where({0}, a, b)` or a `mask=`; to test "
                         "whether any is true, write `tl.max({0}) != 0`",
                         text_of(tile.source, "condition")));
  }
  return cast(compilation_, reshape(compilation_, tile, {}), {ScalarType::Bool});
}

void Walker::execute_if(const syntax::If& statement, size_t first_branch) {
  const py::RecursionGuard guard;
  for (size_t index = first_branch; index < statement.branches.size(); ++index) {
    const syntax::Branch& branch = statement.branches[index];
    probe(branch.condition->span);
    const std::variant<bool, Tile> condition = evaluate_condition(*branch.condition);
    if (const bool* is_taken = std::get_if<bool>(&condition)) {
      if (*is_taken) return execute(branch.body);
      continue;
    }
    if (compilation_.has_specialized_one) release_specialized_ones(assigned_names(statement));
    const Fork fork(compilation_, std::get<Tile>(condition));
    Arm then_arm = walk_arm([&] { execute(branch.body); });
    Arm else_arm = walk_arm([&] { execute_if(statement, index + 1); });
    focus(branch.condition->span);
    check_arms(locals(), then_arm.outcome, else_arm.outcome);
    return path_->continue_after(fork, std::move(then_arm), std::move(else_arm));
  }
  execute(statement.else_body);
}

Arm Walker::walk_arm(FunctionRef<void()> walk) {
  Arm arm;
  arm.outcome = walk_region(arm.region, locals(), walk);
  return arm;
}

void Walker::check_arms(const Scope& before, Outcome& then_outcome, Outcome& else_outcome) {
  for (const Variable& old : before.variables()) {
    const auto changed_in = [&](const Outcome& outcome) {
      const Variable* now = outcome.locals ? outcome.locals->find_live(old.name) : nullptr;
      return now != nullptr && old.value && changes_type(old, *now) ? now : nullptr;
    };
    const Variable* in_then = changed_in(then_outcome);
    const Variable* in_else = changed_in(else_outcome);
    if (in_then == nullptr && in_else == nullptr) continue;
    if (in_then != nullptr && in_else != nullptr && in_then->value.is(in_else->value)) continue;
    const Variable& now = in_then != nullptr ? *in_then : *in_else;
    if (!is_untracked(old.value)) {
      throw error("TypeError", "`{}` {} before a run-time `if`, but {} inside it", old.name,
                  state_text(old.value), state_text(now.value))
          .help(type_change_advice(old, now))
          .at(now.assignment);
    }
    if (in_then != nullptr && in_else != nullptr) continue;
    compilation_.warn(error("UserWarning", "`{}` is {} again after this run-time `if`", old.name,
                            type_text(old.value))
                          .help(type_change_advice(old, now)));
    (in_then != nullptr ? then_outcome : else_outcome).locals->set(old);
  }
}

Value Walker::evaluate_conditional(const syntax::Conditional& expression) {
  const std::variant<bool, Tile> condition = evaluate_condition(*expression.condition);
  if (const bool* is_true = std::get_if<bool>(&condition)) {
    return evaluate(*(*is_true ? expression.if_true : expression.if_false));
  }
  focus(expression.span);
  const Fork fork(compilation_, std::get<Tile>(condition));
  const auto walk = [&](const syntax::Expr& side) {
    const py::RecursionGuard guard;
    Arm arm;
    compilation_.builder.append_to(
        arm.region, [&] { arm.outcome.result = decay(evaluate(side), Origin::Computed); });
    return arm;
  };
  Arm then_arm = walk(*expression.if_true);
  Arm else_arm = walk(*expression.if_false);
  focus(expression.span);
  if (!have_same_type(then_arm.outcome.result, else_arm.outcome.result)) {
    throw error("TypeError", "a run-time choice needs one type, but {} is {} and {} is {}",
                quoted(expression.if_true->span, "one side"), type_text(then_arm.outcome.result),
                quoted(expression.if_false->span, "the other"), type_text(else_arm.outcome.result))
        .help("`tl.where(condition, a, b)` promotes and broadcasts its sides");
  }
  return merge(compilation_, fork, std::move(then_arm), std::move(else_arm)).result;
}

void Walker::execute_for(const syntax::For& statement) {
  reject_else(statement.else_body);
  probe(header_of(statement, *statement.iterable));
  const Value iterable = evaluate(*statement.iterable);
  const auto* range = iterable.as<LoopRange>();
  if (range == nullptr) {
    throw not_in_kernels(kp::format("a loop over {}", describe_value(iterable)),
                         statement.iterable->span,
                         "loop over `range`, `tl.range` or `tl.static_range`; for a tuple, write "
                         "`for i in tl.static_range(len(items))`");
  }
  if (!statement.target->is<syntax::Name>()) {
    throw not_in_kernels("this kind of loop counter", statement.target->span, "use one name");
  }
  focus(header_of(statement, *statement.iterable));
  if (range->is_unrolled()) return unroll(statement, *range);
  emit_loop(statement, *range);
}

void Walker::unroll(const syntax::For& statement, const LoopRange& range) {
  const Value counters = py::iter(
      py::make<py::Range>(py::as_int(range.start), py::as_int(range.end), py::as_int(range.step)));
  while (const Value counter = py::next(counters)) {
    bind(counter_name(statement), counter, statement.target->span);
    execute(statement.body);
    if (path_->has_returned()) return;
    compilation_.builder.append_to(path_->tail(),
                                   [&] { probe(header_of(statement, *statement.iterable)); });
  }
}

void Walker::emit_loop(const syntax::For& statement, const LoopRange& range) {
  ir::Builder& builder = compilation_.builder;
  const Bounds bounds(compilation_, range);
  Variable lost_counter{
      counter_name(statement), {}, statement.target->span, Variable::Loss::LoopCounter};
  locals().set(lost_counter);
  std::vector<std::string_view> assigned = assigned_names(statement);
  release_specialized_ones(assigned);
  CarriedVariables carried(compilation_, locals(), std::move(assigned));

  ir::Region body = builder.make_region({bounds.lower.type});
  Scope start = carried.enter(body);
  builder.append_to(body, [&] {
    const Tile counter = bounds.counter(compilation_, compilation_.tile(body.arguments[0]));
    builder.info(counter.id).name = lost_counter.name;
    start.set({lost_counter.name, wrap(counter), lost_counter.assignment});
  });
  const Scope end = walk_loop_body(body, std::move(start), statement.body,
                                   header_of(statement, *statement.iterable));

  focus(header_of(statement, *statement.iterable));
  const ir::Values initial = carried.leave(end);
  locals() = carried.after(end, builder.for_loop(bounds.lower.id, bounds.upper.id, bounds.step.id,
                                                 initial, std::move(body), {range.num_stages}));
  lost_counter.last_count = wrap(bounds.last_counter(compilation_));
  locals().set(lost_counter);
}

void Walker::execute_while(const syntax::While& statement) {
  reject_else(statement.else_body);
  std::vector<std::string_view> assigned = assigned_names(statement);
  const Span header = header_of(statement, *statement.condition);
  probe(header);
  focus(header);
  release_specialized_ones(assigned);
  CarriedVariables carried(compilation_, locals(), std::move(assigned));

  ir::Region test;
  walk_region(test, carried.enter(test), [&] {
    const std::variant<bool, Tile> condition = evaluate_condition(*statement.condition);
    if (const bool* holds = std::get_if<bool>(&condition)) {
      compilation_.warn(
          error("UserWarning", "real Triton rejects `while` with a constant condition")
              .help("test a variable that the loop's body changes"));
      test.yields = {to_tile(compilation_, Literal::of_bool(*holds)).id};
      return;
    }
    require_boolean("the condition of `while`", *as_operand(compilation_.notes.back().value));
    test.yields = {std::get<Tile>(condition).id};
  });
  ir::Region body;
  const Scope end = walk_loop_body(body, carried.enter(body), statement.body, header);

  focus(header);
  ir::Values initial = carried.leave(end);
  locals() = carried.after(
      end, compilation_.builder.while_loop(std::move(initial), std::move(test), std::move(body)));
}

Scope Walker::walk_loop_body(ir::Region& region, Scope start, syntax::Block body, Span header) {
  // A loop takes twice the stack of other levels.
  const py::RecursionGuard guard;
  ++loop_depth_;
  Outcome outcome = walk_region(region, std::move(start), [&] {
    execute(body);
    probe(header);
  });
  --loop_depth_;
  return std::move(*outcome.locals);
}

void Walker::release_specialized_ones(const std::vector<std::string_view>& assigned) {
  for (const std::string_view name : assigned) {
    const Variable* variable = locals().find_live(name);
    if (variable == nullptr || !variable->is_specialized_one) continue;
    bind(name, unspecialize(kp::format("`{}`", name)), variable->assignment);
  }
}

}  // namespace kp::frontend
