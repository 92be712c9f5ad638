// The instruction loop, with the quick paths for numbers, lists and plain calls.

#include "python/evaluator/evaluator.h"
#include "python/evaluator/generator.h"
#include "python/evaluator/variables.h"
#include "python/native.h"
#include "python/objects/arithmetic.h"
#include "python/objects/attributes.h"
#include "python/objects/comparison.h"
#include "python/objects/heap.h"
#include "python/objects/iterators.h"
#include "python/objects/value_buffer.h"
#include "support/interrupt.h"

#define KP_INLINE [[gnu::always_inline]] inline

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

KP_INLINE void apply_binary(Stack& stack, const Instruction& instruction) {
  const auto op = static_cast<BinaryOperator>(instruction.variant);
  Value& left = stack[2];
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
  stack.replace(
      2, instruction.op == Op::Inplace ? inplace_op(op, left, right) : binary_op(op, left, right));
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

KP_INLINE Value load_item(const Value& object, const Value& key) {
  const Value* item = list_item(object, key);
  return item ? *item : get_item(object, key);
}

KP_INLINE void store_item(const Value& object, const Value& key, Value& value) {
  if (!value) return del_item(object, key);
  if (Value* item = list_item(object, key)) {
    *item = std::move(value);
  } else {
    set_item(object, key, value);
  }
}

KP_INLINE const Value& load_global(Frame& frame, Instruction& instruction) {
  const Name name = frame.code.names[instruction.a];
  int32_t hint = instruction.b;
  const Value* value = frame.globals().find(name, hint);
  if (value == nullptr) return load_builtin(frame, name, instruction.b);
  instruction.b = hint;
  return *value;
}

KP_INLINE void store_global(Frame& frame, Instruction& instruction, Value value) {
  const Name name = frame.code.names[instruction.a];
  if (!value) {
    frame.globals().remove(name.value());
  } else if (Value* variable = frame.globals().find(name, instruction.b)) {
    *variable = std::move(value);
  } else {
    frame.globals().set(name, std::move(value));
  }
}

KP_INLINE Value& cell_value(Value& slot) { return static_cast<Cell*>(slot.object())->value; }

KP_INLINE const Value& bound(const Value& variable, const Frame& frame, int32_t slot) {
  if (!variable) [[unlikely]]
    throw_unbound(frame, slot);
  return variable;
}

KP_INLINE void load_method(Stack& stack, Name name) {
  if (const Value* method = find_method(stack[1], name)) {
    stack.push(std::exchange(stack[1], *method));
  } else {
    Value attribute = get_attr(stack[1], name);
    stack[1] = {};
    stack.push(std::move(attribute));
  }
}

KP_INLINE Value next_item(const Value& iterator) {
  if (RangeIterator* range = exactly<RangeIterator>(iterator)) return range->next();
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

Value make_function(Frame& frame, Code& code, std::span<const Value> defaults) {
  std::vector<Value> cells;
  cells.reserve(code.closure_slots.size());
  for (const int32_t slot : code.closure_slots) cells.push_back(frame.slots()[slot]);
  return make<Function>(code, frame.globals(), defaults, std::move(cells));
}

}  // namespace

Value Evaluator::dispatch(Frame& entry) {
  Frame* frame = nullptr;
  Instruction* first = nullptr;
  Instruction* next = nullptr;
  Value* slots = nullptr;
  Stack stack{};
  const auto resume_current = [&]() __attribute__((always_inline)) {
    frame = current_;
    first = frame->code.instructions.data();
    next = frame->next;
    slots = frame->slots();
    stack.top = frame->top;
  };
  const auto finish_call = [&](int operand_count, Value result) __attribute__((always_inline)) {
    stack.drop(operand_count);
    if (result) return stack.push(std::move(result));
    frame->top = stack.top;
    resume_current();
  };

  resume_current();
  for (;;) {
    Instruction& instruction = *next++;
    frame->next = next;
    const int32_t a = instruction.a;
    switch (instruction.op) {
      case Op::LoadConstant: stack.push(frame->code.constants[a]); break;
      case Op::LoadSlot: stack.push(bound(slots[a], *frame, a)); break;
      case Op::StoreSlot: slots[a] = stack.pop(); break;
      case Op::LoadCell: stack.push(bound(cell_value(slots[a]), *frame, a)); break;
      case Op::StoreCell: cell_value(slots[a]) = stack.pop(); break;
      case Op::MakeCell: slots[a] = make<Cell>(slots[a]); break;
      case Op::LoadGlobal: stack.push(load_global(*frame, instruction)); break;
      case Op::StoreGlobal: store_global(*frame, instruction, stack.pop()); break;
      case Op::LoadName: stack.push(load_name(*frame, frame->code.names[a], instruction.b)); break;
      case Op::StoreName: store_name(*frame, frame->code.names[a], stack.pop()); break;
      case Op::LoadAttribute: stack[1] = get_attr(stack[1], frame->code.names[a]); break;
      case Op::StoreAttribute:
        set_attr(stack[1], frame->code.names[a], stack[2]);
        stack.drop(2);
        break;
      case Op::LoadMethod: load_method(stack, frame->code.names[a]); break;
      case Op::LoadItem: stack.replace(2, load_item(stack[2], stack[1])); break;
      case Op::StoreItem:
        store_item(stack[2], stack[1], stack[3]);
        stack.drop(3);
        break;

      case Op::Pop:
        stack.drop(1);
        pause();
        break;
      case Op::Copy: stack.push(stack[a]); break;
      case Op::Swap: std::swap(stack[1], stack[a]); break;

      case Op::Unary:
        stack[1] = unary_op(static_cast<UnaryOperator>(instruction.variant), stack[1]);
        break;
      case Op::Binary:
      case Op::Inplace: apply_binary(stack, instruction); break;
      case Op::Compare: stack.push(apply_compare(stack, instruction)); break;

      case Op::Loop: pause(); [[fallthrough]];
      case Op::Jump: next = first + instruction.b; break;
      case Op::JumpIf:
        if (is_true(stack.pop()) == (a != 0)) next = first + instruction.b;
        break;
      case Op::JumpIfCompare:
        if (is_true(apply_compare(stack, instruction)) == (a != 0)) next = first + instruction.b;
        break;
      case Op::JumpIfEmpty:
        if (!slots[a]) next = first + instruction.b;
        break;
      case Op::GetIterator: stack[1] = iter(stack[1]); break;
      case Op::ForEach:
        stack.push(next_item(slots[a]));
        if (stack[1]) break;
        --stack.top;
        next = first + instruction.b;
        break;
      case Op::CallFinally: slots[a] = std::exchange(next, first + instruction.b) - first; break;
      case Op::EndFinally:
        if (slots[a].is_small_int()) {
          next = first + slots[a].int_value();
          break;
        }
        raised_ = slots[a].as<Exception>();
        return {};
      case Op::Raise: raised_ = instantiate_exception(stack.pop()); return {};

      case Op::Call:
      case Op::CallMethod: {
        pause();
        const int operand_count = a + (instruction.op == Op::Call ? 1 : 2);
        // `LoadMethod` leaves the lower place empty when it has no instance to pass.
        const int count = stack[operand_count] ? operand_count - 1 : a;
        const Args args(stack.last(count), frame->code.keywords[instruction.b]);
        NativeFunction* native = exactly<NativeFunction>(stack[count + 1]);
        finish_call(operand_count,
                    native ? native->call(args) : begin_call(stack[count + 1], args));
        break;
      }
      case Op::CallSpread:
        pause();
        finish_call(
            3, begin_call(stack[3],
                          FlatArguments(stack[2].as<List>()->items, *stack[1].as<Dict>()).args()));
        break;
      case Op::MakeFunction:
        stack.replace(a,
                      make_function(*frame, *frame->code.children[instruction.b], stack.last(a)));
        break;
      case Op::Return:
      case Op::Yield: {
        Value result = stack.pop();
        frame->has_returned = instruction.op == Op::Return;
        frame->top = stack.top;
        const bool is_entry = frame == &entry;
        unlink(entry);
        if (is_entry) return result;
        resume_current();
        stack.push(std::move(result));
        break;
      }
      case Op::Delegate: {
        Generator::Step step = Generator::send_to(slots[a], stack[1]);
        stack[1] = std::move(step.value);
        if (step.is_result) next = first + instruction.b;
        break;
      }

      case Op::BuildTuple: stack.replace(a, Tuple::of(stack.last(a))); break;
      case Op::Unpack: stack.top = unpack_onto(stack, a); break;
      case Op::Append: slots[a].as<List>()->append(stack.pop()); break;
      case Op::Intrinsic:
        stack.replace(a, frame->code.intrinsics[instruction.b](*frame, stack.last(a)));
        break;
    }
  }
}

}  // namespace kp::py
