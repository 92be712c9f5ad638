// Each operation asks a method that Python code has defined, if there is one, and else the hook.

#include "python/operations.h"

#include "python/exceptions.h"
#include "python/numbers.h"
#include "python/objects/arithmetic.h"
#include "python/objects/attributes.h"
#include "python/objects/object_memory.h"
#include "python/objects/singletons.h"
#include "python/objects/type_hints.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

const Value* override_of(const Value& value, Name method) {
  return value.is_object() ? value.object()->type().lookup_override(method) : nullptr;
}

/// Native loops come through these operations for each item, and never reach the evaluator's pause.
/// Shared parts can make even small data endless to walk.
void poll() {
  throw_if_interrupted();
  check_object_memory();
}

Error wrong_result(std::string_view method, std::string_view expected, const Value& result) {
  return error("TypeError", "{} returned non-{} (type {})", method, expected, type_name(result));
}

std::string text_result(std::string_view method, const Value& result) {
  const Str* text = result.as<Str>();
  if (text == nullptr) throw wrong_result(method, "string", result);
  return text->text();
}

Value integer_result(std::string_view method, const Value& result) {
  if (!is_integer(result)) throw wrong_result(method, "int", result);
  return result.is_bool() ? Value(result.int_value()) : unboxed(result);
}

/// Tries `test` on a class, or on each class in a tuple or union.
bool any_class(const Value& classes, FunctionRef<bool(const Value&)> test) {
  const UnionType* hint = classes.as<UnionType>();
  Tuple* options = hint ? hint->members.get() : classes.as<Tuple>();
  if (options == nullptr) return test(classes);
  poll();
  const RecursionGuard guard;
  for (const Value& option : options->items()) {
    if (any_class(option, test)) return true;
  }
  return false;
}

}  // namespace

Value get_item(const Value& object, const Value& key) {
  if (const Value* method = override_of(object, "__getitem__"_n)) {
    return call_member(*method, object, {key});
  }
  return boxed(object)->get_item(key);
}

void set_item(const Value& object, const Value& key, const Value& value) {
  if (const Value* method = override_of(object, "__setitem__"_n)) {
    call_member(*method, object, {key, value});
  } else {
    boxed(object)->set_item(key, value);
  }
}

void del_item(const Value& object, const Value& key) {
  if (const Value* method = override_of(object, "__delitem__"_n)) {
    call_member(*method, object, {key});
  } else {
    boxed(object)->set_item(key, {});
  }
}

bool contains(const Value& container, const Value& item) {
  if (const Value* method = override_of(container, "__contains__"_n)) {
    return truthy(call_member(*method, container, {item}));
  }
  return boxed(container)->contains(item);
}

int64_t len(const Value& object) {
  const Value* method = override_of(object, "__len__"_n);
  if (method == nullptr) return boxed(object)->len();
  const int64_t length = as_int(call_member(*method, object));
  if (length < 0) throw Error("ValueError", "__len__() should return >= 0");
  return length;
}

bool is_iterable(const Value& value) {
  Type& type = type_of(value);
  const Value* method = type.lookup("__iter__"_n);
  return method ? !method->is_none() : type.lookup("__getitem__"_n) != nullptr;
}

Value iter(const Value& iterable) {
  const Value* method = override_of(iterable, "__iter__"_n);
  if (method == nullptr) return boxed(iterable)->iter();
  if (method->is_none())
    throw error("TypeError", "'{}' object is not iterable", type_name(iterable));
  Value iterator = call_member(*method, iterable);
  if (type_of(iterator).lookup("__next__"_n) == nullptr) {
    throw error("TypeError", "iter() returned non-iterator of type '{}'", type_name(iterator));
  }
  return iterator;
}

Value next(const Value& iterator) {
  poll();
  const RecursionGuard guard;
  if (!iterator.is_object()) return boxed(iterator)->next();
  Type& type = iterator.object()->type();
  const bool is_plain = type.is_native() && type.has_hook(Hook::Next);
  const Value* method = is_plain ? nullptr : type.lookup_override("__next__"_n);
  if (method == nullptr) return iterator.object()->next();
  try {
    return call_member(*method, iterator);
  } catch (const Error& failure) {
    if (!matches(failure, "StopIteration")) throw;
    return {};
  }
}

void iterate(const Value& iterable, FunctionRef<void(const Value& item)> action) {
  const Value iterator = iter(iterable);
  while (const Value item = next(iterator)) action(item);
}

std::vector<Value> to_vector(const Value& iterable) {
  const Ref<List> list = make<List>();
  list->extend(iterable);
  return std::move(list->items);
}

std::vector<Value> unpack(const Value& iterable, size_t count) {
  if (!is_iterable(iterable)) {
    throw error("TypeError", "cannot unpack non-iterable {} object", type_name(iterable));
  }
  check_size(static_cast<int64_t>(count), sizeof(Value));
  std::vector<Value> items;
  items.reserve(count);
  iterate(iterable, [&](const Value& item) {
    if (items.size() == count) {
      throw error("ValueError", "too many values to unpack (expected {})", count);
    }
    items.push_back(item);
  });
  if (items.size() < count) {
    throw error("ValueError", "not enough values to unpack (expected {}, got {})", count,
                items.size());
  }
  return items;
}

bool truthy(const Value& value) {
  if (value.is_bool() || value.is_small_int()) return value.int_value() != 0;
  if (value.is_float()) return value.float_value() != 0;
  if (!value.is_object()) return value && !value.is_none();
  const Value* method = override_of(value, "__bool__"_n);
  if (method == nullptr) return value.object()->truthy();
  const Value result = call_member(*method, value);
  if (result.is_bool()) return result.bool_value();
  throw error("TypeError", "__bool__ should return bool, returned {}", type_name(result));
}

int64_t hash(const Value& value) {
  if (!value.is_object()) return is_number(value) ? number_hash(value) : boxed(value)->hash();
  if (&value.object()->type() == &Str::py_type) return value.as<Str>()->text_hash();
  poll();
  const RecursionGuard guard;
  const Value* method = override_of(value, "__hash__"_n);
  if (method == nullptr) return value.object()->hash();
  if (method->is_none()) throw error("TypeError", "unhashable type: '{}'", type_name(value));
  const Value result = call_member(*method, value);
  if (!is_integer(result)) throw Error("TypeError", "__hash__ method should return an integer");
  return result.is_small_int() && result.int_value() != -1 ? result.int_value()
                                                           : number_hash(unboxed(result));
}

std::string repr(const Value& value) {
  if (value.is_small_int()) return integer_text(value);
  poll();
  const RecursionGuard guard;
  const Value* method = override_of(value, "__repr__"_n);
  return method ? text_result("__repr__", call_member(*method, value)) : boxed(value)->repr();
}

std::string str(const Value& value) {
  if (!value.is_object()) return repr(value);
  check_object_memory();
  const RecursionGuard guard;
  const Value* method = override_of(value, "__str__"_n);
  return method ? text_result("__str__", call_member(*method, value)) : value.object()->str();
}

std::string format_value(const Value& value, std::string_view spec) {
  poll();
  const Value* method = override_of(value, "__format__"_n);
  if (method != nullptr) return text_result("__format__", call_member(*method, value, {spec}));
  return !value.is_object() && spec.empty() ? repr(value) : boxed(value)->format(spec);
}

bool has_index(const Value& value) {
  return value.is_small_int() || type_of(value).lookup("__index__"_n) != nullptr;
}

Value to_index(const Value& value) {
  if (value.is_small_int()) return value;
  const Value* method = override_of(value, "__index__"_n);
  return integer_result("__index__",
                        method ? call_member(*method, value) : boxed(value)->to_index());
}

Value to_int(const Value& value) {
  if (value.is_small_int()) return value;
  if (value.is_float()) return integer_from_double(value.float_value());
  const Value* method = override_of(value, "__int__"_n);
  return integer_result("__int__", method ? call_member(*method, value) : boxed(value)->to_int());
}

int64_t as_int(const Value& value) {
  if (value.is_small_int()) return value.int_value();
  const Value index = to_index(value);
  if (index.is_small_int()) return index.int_value();
  throw Error("OverflowError", "Python int too large to convert to a 64-bit integer");
}

double as_double(const Value& value) {
  if (value.is_float()) return value.float_value();
  if (value.is_small_int()) return static_cast<double>(value.int_value());
  const Value* method = override_of(value, "__float__"_n);
  if (method == nullptr) return boxed(value)->to_float();
  const Value result = call_member(*method, value);
  if (!unboxed(result).is_float()) throw wrong_result("__float__", "float", result);
  return unboxed(result).float_value();
}

std::string_view as_text(const Value& value) {
  const Str* text = value.as<Str>();
  if (text == nullptr) throw error("TypeError", "expected a str, not {}", type_name(value));
  return text->text();
}

bool is_instance(const Value& value, Type& type) { return type_of(value).is_subclass_of(type); }

bool isinstance(const Value& value, const Value& classes) {
  return any_class(classes, [&](const Value& option) {
    Type* type = option.as<Type>();
    if (type != nullptr && (&type->type() == &Type::py_type || type == &type_of(value))) {
      return is_instance(value, *type);
    }
    if (const Value answer = call_special(option, "__instancecheck__"_n, {value})) {
      return truthy(answer);
    }
    throw Error("TypeError",
                option.as<GenericAlias>()
                    ? "isinstance() argument 2 cannot be a parameterized generic"
                    : "isinstance() arg 2 must be a type, a tuple of types, or a union");
  });
}

bool issubclass(const Value& type, const Value& classes) {
  if (!type.as<Type>()) throw Error("TypeError", "issubclass() arg 1 must be a class");
  return any_class(classes, [&](const Value& option) {
    if (const Value answer = call_special(option, "__subclasscheck__"_n, {type})) {
      return truthy(answer);
    }
    throw Error("TypeError", "issubclass() arg 2 must be a class, a tuple of classes, or a union");
  });
}

}  // namespace kp::py
