#pragma once

#include <initializer_list>

#include "python/object.h"
#include "support/function_ref.h"

/// What Python's syntax and basic builtins do, for any value. All may run Python code and throw.
namespace kp::py {

Value call(const Value& callee, const Args& args = {});
Value call(const Value& callee, std::initializer_list<Value> arguments);
/// `callee(*arguments, **keywords)`.
Value call(const Value& callee, std::span<const Value> arguments, Dict& keywords);
/// `callee(first, *args)`.
Value call_with_first(const Value& callee, const Value& first, const Args& args);
Value call_method(const Value& object, Name name, std::initializer_list<Value> arguments = {});
/// Calls a method that is looked up on the type alone, as dunder methods are. Empty if it has none.
Value call_special(const Value& object, Name name, std::initializer_list<Value> arguments = {});
bool is_callable(const Value& value);

Value get_attr(const Value& object, Name name);
/// Empty instead of an AttributeError.
Value find_attr(const Value& object, Name name);
void set_attr(const Value& object, Name name, const Value& value);
void del_attr(const Value& object, Name name);
/// The names that the default `dir` lists, unsorted and perhaps repeated.
std::vector<std::string_view> attribute_names(const Value& object);

Value binary_op(BinaryOperator op, const Value& left, const Value& right);
Value inplace_op(BinaryOperator op, const Value& left, const Value& right);
Value unary_op(UnaryOperator op, const Value& operand);
Value compare_op(CompareOperator op, const Value& left, const Value& right);
/// As containers compare their items: `left is right or left == right`.
bool equals(const Value& left, const Value& right);
bool less_than(const Value& left, const Value& right);

Value get_item(const Value& object, const Value& key);
void set_item(const Value& object, const Value& key, const Value& value);
void del_item(const Value& object, const Value& key);
bool contains(const Value& container, const Value& item);
int64_t len(const Value& object);

bool is_iterable(const Value& value);
Value iter(const Value& iterable);
/// Empty at the end.
Value next(const Value& iterator);
/// Polls for interrupts.
void iterate(const Value& iterable, FunctionRef<void(const Value& item)> action);
std::vector<Value> to_vector(const Value& iterable);
/// Exactly `count` items, with the errors of `a, b = iterable`.
std::vector<Value> unpack(const Value& iterable, size_t count);

bool truthy(const Value& value);
int64_t hash(const Value& value);
std::string repr(const Value& value);
std::string str(const Value& value);
/// `format(value, spec)`.
std::string format_value(const Value& value, std::string_view spec);

/// Whether it is an integer or has `__index__`.
bool has_index(const Value& value);
/// `operator.index`: an exact `int` of any size.
Value to_index(const Value& value);
/// `int(value)` for anything but text.
Value to_int(const Value& value);
/// `to_index`, with an OverflowError beyond 64 bits.
int64_t as_int(const Value& value);
/// `float(value)` for anything but text.
double as_double(const Value& value);
/// The text of a `str`, borrowed from it.
std::string_view as_text(const Value& value);

/// By the resolution order alone.
bool is_instance(const Value& value, Type& type);
/// The builtins: with tuples, unions, `__instancecheck__` and `__subclasscheck__`.
bool isinstance(const Value& value, const Value& classes);
bool issubclass(const Value& type, const Value& classes);

/// Put one in any C++ function that can recurse as deep as a script's data or calls go. It throws a
/// RecursionError before the stack runs out.
class RecursionGuard {
 public:
  RecursionGuard();
  ~RecursionGuard();
  RecursionGuard(const RecursionGuard&) = delete;
  RecursionGuard& operator=(const RecursionGuard&) = delete;
};

}  // namespace kp::py
