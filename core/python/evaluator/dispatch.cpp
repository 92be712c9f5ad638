// The instruction loop, with the quick paths for numbers, lists and plain calls.

#include "python/evaluator/evaluator.h"
#include "python/evaluator/generator.h"
#include "python/evaluator/variables.h"
#include "python/module.h"
#include "python/native.h"
#include "python/objects/arithmetic.h"
#include "python/objects/attributes.h"
#include "python/objects/comparison.h"
#include "python/objects/heap.h"
#include "python/objects/iterators.h"
#include "python/objects/value_buffer.h"
#include "support/interrupt.h"

#define KP_INLINE [[gnu::always_inline]] inline
#define KP_INLINE_LAMBDA __attribute__((always_inline))

namespace kp::py {
namespace {

/// A frame's stack while it runs.
struct Stack {
  Value* top;

  KP_INLINE Value& operator[](int from_top) const { return top[-from_top]; }
  KP_INLINE void push(Value value) { new (top++) Value(std::move(value)); }
  KP_INLINE Value pop() { return std::move(*--top); }
  KP_INLINE void drop(int count) {
    for (; count > 0; --count) pop();
  }
  KP_INLINE std::span<const Value> last(int count) const { return {top - count, top}; }
  KP_INLINE void replace(int count, Value result) {
    drop(count);
    push(std::move(result));
  }
};

template <typename T>
KP_INLINE T* exactly(const Value& value) {
  const bool fits = value.is_object() && &value.object()->type() == &T::py_type;
  return fits ? static_cast<T*>(value.object()) : nullptr;
}

KP_INLINE void pause() {
  if (interrupt_requested() || Heap::has_pending_work()) [[unlikely]] {
    throw_if_interrupted();
    Heap::do_pending_work();
  }
}

KP_INLINE bool is_true(const Value& value) {
  return value.is_bool() ? value.bool_value() : truthy(value);
}

KP_INLINE bool is_real(const Value& value) { return value.is_float() || value.is_small_int(); }

KP_INLINE double real_value(const Value& value) {
  return value.is_float() ? value.float_value() : static_cast<double>(value.int_value());
}

/// `op` is the instruction's own; the commonest instructions pass it as a constant.
KP_INLINE void apply_binary(Stack& stack, BinaryOperator op, bool is_inplace) {
  const Value& left = stack[2];
  const Value& right = stack[1];
  if (left.is_small_int() && right.is_small_int()) {
    if (int64_t result = 0; try_small_binary(op, left.int_value(), right.int_value(), result)) {
      stack.top -= 2;
      return stack.push(result);
    }
  } else if (is_real(left) && is_real(right)) {
    if (double result = 0; try_float_binary(op, real_value(left), real_value(right), result)) {
      stack.top -= 2;
      return stack.push(result);
    }
  }
  stack.replace(2, is_inplace ? inplace_op(op, left, right) : binary_op(op, left, right));
}

/// Does `text += suffix` without a copy, if only the variable about to be assigned shares `text`.
bool append_in_place(Frame& frame, Str& text, const Value& suffix) {
  const Instruction& store = *frame.next;
  const Value* variable = nullptr;
  if (store.op == Op::StoreSlot) variable = &frame.slots()[store.a];
  if (store.op == Op::StoreGlobal) variable = frame.globals().find(frame.code.names[store.a].name);
  if (variable == nullptr || text.reference_count() != 2 || variable->as<Str>() != &text ||
      !exactly<Str>(suffix))
    return false;
  text.append(*suffix.as<Str>());
  return true;
}

/// Pops both operands.
KP_INLINE Value apply_compare(Stack& stack, const Instruction& instruction) {
  const auto op = static_cast<CompareOperator>(instruction.variant);
  const Value& left = stack[2];
  const Value& right = stack[1];
  if (op <= CompareOperator::Ge && left.tag() == right.tag() && is_real(left)) {
    stack.top -= 2;
    return left.is_float() ? holds(op, left.float_value(), right.float_value())
                           : holds(op, left.int_value(), right.int_value());
  }
  Value result = compare_op(op, left, right);
  stack.drop(2);
  return result;
}

/// Null unless `key` is a small index within a plain list.
KP_INLINE Value* list_item(const Value& object, const Value& key) {
  List* list = exactly<List>(object);
  if (list == nullptr || !key.is_small_int()) return nullptr;
  const auto index = static_cast<uint64_t>(key.int_value());
  return index < list->items.size() ? &list->items[index] : nullptr;
}

/// Empty for a key that a plain dictionary lacks, which is too common to throw for.
KP_INLINE Value load_item(const Value& object, const Value& key) {
  if (const Value* item = list_item(object, key)) return *item;
  if (Tuple* tuple = exactly<Tuple>(object);
      tuple && key.is_small_int() && static_cast<uint64_t>(key.int_value()) < tuple->size()) {
    return tuple->at(key.int_value());
  }
  Dict* dict = exactly<Dict>(object);
  if (dict == nullptr) return get_item(object, key);
  const Value* value = dict->find(key);
  return value ? *value : Value();
}

KP_INLINE void store_item(const Value& object, const Value& key, Value& value) {
  if (!value) return del_item(object, key);
  if (Value* item = list_item(object, key)) {
    *item = std::move(value);
  } else {
    set_item(object, key, value);
  }
}

KP_INLINE const Value& load_global(Frame& frame, NameSite& site) {
  int32_t hint = site.hint;
  const Value* value = frame.globals().find(site.name, hint);
  if (value == nullptr) return load_builtin(frame, site.name, site.hint);
  site.hint = hint;
  return *value;
}

KP_INLINE void store_global(Frame& frame, NameSite& site, Value value) {
  if (!value) {
    frame.globals().remove(site.name.value());
  } else if (Value* variable = frame.globals().find(site.name, site.hint)) {
    *variable = std::move(value);
  } else {
    frame.globals().set(site.name, std::move(value));
  }
}

KP_INLINE Value& cell_value(Value& slot) { return static_cast<Cell*>(slot.object())->value; }

KP_INLINE const Value& bound(const Value& variable, const Frame& frame, int32_t slot) {
  if (!variable) [[unlikely]]
    throw_unbound(frame, slot);
  return variable;
}

[[gnu::noinline]] bool learn_class(NameSite& site, Type& type) {
  const bool is_plain = type.has_plain_reads() && type.has_plain_writes();
  if (!is_plain && &type != &Module::py_type) return false;
  const Value* member = type.lookup(site.name);
  if (member != nullptr && is_data_descriptor(*member)) return false;
  site.type = &type;
  site.version = classes_version;
  site.method = member != nullptr && is_plain_method(*member) ? member : nullptr;
  return true;
}

/// Whether `site` now describes the class of `object`.
KP_INLINE bool knows_class(NameSite& site, const Value& object) {
  if (!object.is_object()) return false;
  Type& type = object.object()->type();
  return (site.type == &type && site.version == classes_version) || learn_class(site, type);
}

KP_INLINE Value* own_attribute(NameSite& site, const Value& object) {
  Dict* attributes = object.object()->attributes_if_any();
  return attributes ? attributes->find(site.name, site.hint) : nullptr;
}

KP_INLINE Value load_attribute(NameSite& site, const Value& object) {
  const Value* own = knows_class(site, object) ? own_attribute(site, object) : nullptr;
  return own ? *own : get_attr(object, site.name);
}

KP_INLINE void store_attribute(NameSite& site, const Value& object, Value& value) {
  if (!value || !knows_class(site, object) || !site.type->has_attributes())
    return set_attr(object, site.name, value);
  if (Value* own = own_attribute(site, object)) {
    *own = std::move(value);
  } else {
    object.object()->attributes().set(site.name, std::move(value));
  }
}

KP_INLINE void load_method(Stack& stack, NameSite& site) {
  const bool is_known = knows_class(site, stack[1]);
  const Value* own = is_known ? own_attribute(site, stack[1]) : nullptr;
  const Value* method = own ? nullptr : is_known ? site.method : find_method(stack[1], site.name);
  if (method != nullptr) return stack.push(std::exchange(stack[1], *method));
  Value attribute = own ? *own : get_attr(stack[1], site.name);
  stack[1] = {};
  stack.push(std::move(attribute));
}

KP_INLINE Value next_item(const Value& iterator) {
  if (RangeIterator* range = exactly<RangeIterator>(iterator)) return range->next();
  if (Cursor* cursor = exactly<Cursor>(iterator)) return cursor->next();
  return next(iterator);
}

/// Gives the new top of the stack.
Value* unpack_onto(Stack stack, size_t count) {
  const Value source = stack.pop();
  std::vector<Value> copied;
  std::optional<std::span<const Value>> items = sequence_items(source);
  if (!items || items->size() != count || !source.object()->type().is_native()) {
    items = copied = unpack(source, count);
  }
  for (size_t i = count; i-- > 0;) stack.push((*items)[i]);
  return stack.top;
}

/// Whether the arguments can move straight into a frame that runs at once.
KP_INLINE bool takes_directly(const Function& function, const Args& args) {
  const Code& code = function.code();
  return code.is_compiled() && !code.is_generator && function.signature().matches_directly(args);
}

FlatArguments spread_arguments(const Value& list, const Value& dict) {
  return {list.as<List>()->items, *dict.as<Dict>()};
}

/// Replaces what is sent with the answer, and says whether that is the final result.
bool delegate(const Value& iterator, Value& exchanged) {
  Generator::Step step = Generator::send_to(iterator, exchanged);
  exchanged = std::move(step.value);
  return step.is_result;
}

Value make_function(Frame& frame, int32_t child, std::span<const Value> defaults) {
  Code& code = *frame.code.children[child];
  std::vector<Value> cells;
  cells.reserve(code.closure_slots.size());
  for (const int32_t slot : code.closure_slots) cells.push_back(frame.slots()[slot]);
  return make<Function>(code, frame.globals(), defaults, std::move(cells));
}

}  // namespace

// Natively each instruction ends in its own jump to the next, which processors predict far better
// than one shared jump. WebAssembly has only the switch.
#ifdef __wasm__
#define KP_CASE(name) case Op::name
#define KP_NEXT() continue
#else
#define KP_CASE(name) \
  case Op::name: run_##name
#define KP_NEXT() goto* kTargets[static_cast<size_t>(fetch())]
#endif

Value Evaluator::dispatch(Frame& entry) {
#ifndef __wasm__
  static const void* const kTargets[] = {
#define KP_OP(name, pushed, popped_per_a) &&run_##name,
#include "python/compiler/bytecode.def"
#undef KP_OP
  };
#endif
  Frame* frame = nullptr;
  const Instruction* next = nullptr;
  Stack stack{};

  const auto fetch = [&]() KP_INLINE_LAMBDA {
    frame->next = ++next;
    return next[-1].op;
  };
  const auto slot = [&]() KP_INLINE_LAMBDA -> Value& { return frame->slots()[next[-1].a]; };
  const auto site = [&]() KP_INLINE_LAMBDA -> NameSite& { return frame->code.names[next[-1].a]; };
  const auto load_slot = [&]() KP_INLINE_LAMBDA { stack.push(bound(slot(), *frame, next[-1].a)); };
  const auto jump_if = [&](bool condition) KP_INLINE_LAMBDA {
    if (condition) next = frame->code.instructions.data() + next[-1].b;
  };
  const auto resume_current = [&]() KP_INLINE_LAMBDA {
    frame = current_;
    next = frame->next;
    stack.top = frame->top;
  };
  const auto finish_call = [&](int operand_count, Value result) KP_INLINE_LAMBDA {
    stack.drop(operand_count);
    if (result) return stack.push(std::move(result));
    frame->top = stack.top;
    resume_current();
  };
  const auto call = [&](int operand_count) KP_INLINE_LAMBDA {
    pause();
    // `LoadMethod` leaves the lower place empty when it has no instance to pass.
    const int count = stack[operand_count] ? operand_count - 1 : next[-1].a;
    const Value& callee = stack[count + 1];
    const Args args(stack.last(count), frame->code.keywords[next[-1].b]);
    if (Function* function = exactly<Function>(callee);
        function && takes_directly(*function, args)) {
      Frame::Owner inner = Frame::create(*function);
      link(*inner);
      std::uninitialized_move_n(stack.top -= count, count, inner.release()->slots());
      return finish_call(operand_count - count, {});
    }
    NativeFunction* native = exactly<NativeFunction>(callee);
    finish_call(operand_count, native ? native->call(args) : begin_call(callee, args));
  };

  resume_current();
  for (;;) {
    // clang-format off
    switch (fetch()) {
      KP_CASE(LoadSlotAndConstant): load_slot(); fetch(); [[fallthrough]];
      KP_CASE(LoadConstant): stack.push(frame->code.constants[next[-1].a]); KP_NEXT();
      KP_CASE(LoadTwoSlots): load_slot(); fetch(); [[fallthrough]];
      KP_CASE(LoadSlot): load_slot(); KP_NEXT();
      KP_CASE(StoreSlot): slot() = stack.pop(); KP_NEXT();
      KP_CASE(LoadCell): stack.push(bound(cell_value(slot()), *frame, next[-1].a)); KP_NEXT();
      KP_CASE(StoreCell): cell_value(slot()) = stack.pop(); KP_NEXT();
      KP_CASE(MakeCell): slot() = make<Cell>(slot()); KP_NEXT();
      KP_CASE(LoadGlobal): stack.push(load_global(*frame, site())); KP_NEXT();
      KP_CASE(StoreGlobal): store_global(*frame, site(), stack.pop()); KP_NEXT();
      KP_CASE(LoadName): stack.push(load_name(*frame, site().name, next[-1].b)); KP_NEXT();
      KP_CASE(StoreName): store_name(*frame, site().name, stack.pop()); KP_NEXT();
      KP_CASE(LoadAttribute): stack[1] = load_attribute(site(), stack[1]); KP_NEXT();
      KP_CASE(StoreAttribute):
        store_attribute(site(), stack[1], stack[2]);
        stack.drop(2);
        KP_NEXT();
      KP_CASE(LoadMethod): load_method(stack, site()); KP_NEXT();
      KP_CASE(LoadItem):
        stack[2] = load_item(stack[2], stack[1]);
        if (!stack[2]) return signal(py::call(&exception_type("KeyError"), stack.last(1)));
        stack.drop(1);
        KP_NEXT();
      KP_CASE(StoreItem): store_item(stack[2], stack[1], stack[3]); stack.drop(3); KP_NEXT();

      KP_CASE(Pop): stack.drop(1); pause(); KP_NEXT();
      KP_CASE(Copy): stack.push(stack[next[-1].a]); KP_NEXT();
      KP_CASE(Swap): std::swap(stack[1], stack[next[-1].a]); KP_NEXT();

      KP_CASE(Unary): stack[1] = unary_op(UnaryOperator{next[-1].variant}, stack[1]); KP_NEXT();
      KP_CASE(Binary): apply_binary(stack, BinaryOperator{next[-1].variant}, next[-1].a); KP_NEXT();
      KP_CASE(Add):
        if (Str* text = exactly<Str>(stack[2]); text && append_in_place(*frame, *text, stack[1])) {
          stack.drop(1);
        } else {
          apply_binary(stack, BinaryOperator::Add, next[-1].a);
        }
        KP_NEXT();
      KP_CASE(Subtract): apply_binary(stack, BinaryOperator::Sub, next[-1].a); KP_NEXT();
      KP_CASE(Multiply): apply_binary(stack, BinaryOperator::Mul, next[-1].a); KP_NEXT();
      KP_CASE(Compare): stack.push(apply_compare(stack, next[-1])); KP_NEXT();

      KP_CASE(Loop): pause(); [[fallthrough]];
      KP_CASE(Jump): jump_if(true); KP_NEXT();
      KP_CASE(JumpIf): jump_if(is_true(stack.pop()) == (next[-1].a != 0)); KP_NEXT();
      KP_CASE(JumpIfCompare):
        jump_if(is_true(apply_compare(stack, next[-1])) == (next[-1].a != 0));
        KP_NEXT();
      KP_CASE(JumpIfEmpty): jump_if(!slot()); KP_NEXT();
      KP_CASE(GetIterator): stack[1] = iter(stack[1]); KP_NEXT();
      KP_CASE(ForEach):
        stack.push(next_item(slot()));
        if (stack[1]) KP_NEXT();
        --stack.top;
        jump_if(true);
        KP_NEXT();
      KP_CASE(CallFinally):
        slot() = next - frame->code.instructions.data();
        jump_if(true);
        KP_NEXT();
      KP_CASE(EndFinally):
        if (!slot().is_small_int()) return signal(slot());
        next = frame->code.instructions.data() + slot().int_value();
        KP_NEXT();
      KP_CASE(Raise): return signal(stack[1]);

      KP_CASE(Call): call(next[-1].a + 1); KP_NEXT();
      KP_CASE(CallMethod): call(next[-1].a + 2); KP_NEXT();
      KP_CASE(CallSpread):
        pause();
        finish_call(3, begin_call(stack[3], spread_arguments(stack[2], stack[1]).args()));
        KP_NEXT();
      KP_CASE(MakeFunction):
        stack.replace(next[-1].a, make_function(*frame, next[-1].b, stack.last(next[-1].a)));
        KP_NEXT();
      KP_CASE(Return): frame->has_returned = true; [[fallthrough]];
      KP_CASE(Yield):
        frame->top = stack.top - 1;
        if (frame == &entry) {
          unlink(entry);
          return stack.pop();
        }
        new (frame->caller->top++) Value(stack.pop());
        unlink(entry);
        resume_current();
        KP_NEXT();
      KP_CASE(Delegate): jump_if(delegate(slot(), stack[1])); KP_NEXT();

      KP_CASE(BuildTuple): stack.replace(next[-1].a, Tuple::of(stack.last(next[-1].a))); KP_NEXT();
      KP_CASE(Unpack): stack.top = unpack_onto(stack, next[-1].a); KP_NEXT();
      KP_CASE(Append): slot().as<List>()->append(stack.pop()); KP_NEXT();
      KP_CASE(Intrinsic):
        stack.replace(next[-1].a, frame->code.intrinsics[next[-1].b](*frame, stack.last(next[-1].a)));
        KP_NEXT();
    }
    // clang-format on
  }
}

}  // namespace kp::py
