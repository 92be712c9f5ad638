#include "python/evaluator/intrinsics.h"

#include "python/evaluator/evaluator.h"
#include "python/evaluator/importer.h"
#include "python/interpreter.h"
#include "python/library.h"
#include "python/module.h"
#include "python/numbers.h"
#include "python/objects/instance.h"
#include "python/operations.h"

namespace kp::py::intrinsics {
namespace {

constexpr size_t kLongestValueShown = 300;

/// Replaces the `count` items from `first` on with one list of them.
Ref<List> fold_items(std::vector<Value> items, size_t first, size_t count) {
  const auto begin = items.begin() + static_cast<ptrdiff_t>(first);
  const auto end = begin + static_cast<ptrdiff_t>(count);
  const Ref<List> middle = make<List>(std::vector<Value>(begin, end));
  items.insert(items.erase(begin, end), middle);
  return make<List>(std::move(items));
}

bool is_mapping(const Value& value) { return value.as<Dict>() || find_attr(value, "keys"_n); }

void set_new_keyword(Dict& keywords, const Value& name, const Value& value) {
  if (keywords.contains(name))
    throw error("TypeError", "got multiple values for keyword argument {}", repr(name));
  keywords.set(name, value);
}

/// With each stand-in such as `Generic[T]` replaced by the classes that it means.
Ref<Tuple> resolve_bases(const Ref<Tuple>& written) {
  const Ref<List> bases = make<List>();
  for (const Value& base : written->items()) {
    const Value resolve = base.as<Type>() ? Value() : find_attr(base, "__mro_entries__"_n);
    bases->extend(resolve ? call(resolve, {written}) : Tuple::of({base}));
  }
  const bool is_unchanged =
      std::equal(bases->items.begin(), bases->items.end(), written->items().begin(),
                 written->items().end(), [](auto& a, auto& b) { return a.is(b); });
  return is_unchanged ? written : Tuple::of(bases->items);
}

std::string brief_repr(const Value& value) {
  std::string text = repr(value);
  if (text.size() <= kLongestValueShown) return text;
  size_t cut = kLongestValueShown;
  while ((text[cut] & 0xC0) == 0x80) --cut;
  return text.substr(0, cut) + "...";
}

/// Whether it is registered with a class of `collections.abc`.
bool is_abstractly(const Value& subject, Name abstract_class) {
  return !type_of(subject).is_native() &&
         isinstance(subject, import_from("collections.abc", abstract_class));
}

/// Whether `cls(x)` in a pattern binds the whole subject.
bool matches_itself(Type& type) {
  for (Type* simple :
       {&int_type, &float_type, &Str::py_type, &Bytes::py_type, &Bytes::bytearray_type,
        &Tuple::py_type, &List::py_type, &Dict::py_type, &Set::py_type, &Set::frozenset_type}) {
    if (type.is_subclass_of(*simple)) return true;
  }
  return false;
}

}  // namespace

Value build_list(Frame& /*frame*/, Operands operands) {
  return make<List>(std::vector<Value>(operands.begin(), operands.end()));
}

Value append_item(Frame& /*frame*/, Operands operands) {
  operands[0].as<List>()->append(operands[1]);
  return operands[0];
}

Value extend_list(Frame& /*frame*/, Operands operands) {
  if (!is_iterable(operands[1])) {
    throw error("TypeError", "Value after * must be an iterable, not {}", type_name(operands[1]));
  }
  operands[0].as<List>()->extend(operands[1]);
  return operands[0];
}

Value list_to_tuple(Frame& /*frame*/, Operands operands) {
  return Tuple::of(operands[0].as<List>()->items);
}

Value list_to_set(Frame& /*frame*/, Operands operands) {
  const Ref<Set> set = make<Set>();
  set->update(operands[0]);
  return set;
}

Value add_to_set(Frame& /*frame*/, Operands operands) {
  operands[0].as<Set>()->add(operands[1]);
  return operands[0];
}

Value build_dict(Frame& /*frame*/, Operands /*operands*/) { return make<Dict>(); }

Value add_to_dict(Frame& /*frame*/, Operands operands) {
  operands[0].as<Dict>()->set(operands[1], operands[2]);
  return operands[0];
}

Value merge_dict(Frame& /*frame*/, Operands operands) {
  if (!is_mapping(operands[1]))
    throw error("TypeError", "'{}' object is not a mapping", type_name(operands[1]));
  operands[0].as<Dict>()->update(operands[1]);
  return operands[0];
}

Value add_keyword(Frame& /*frame*/, Operands operands) {
  set_new_keyword(*operands[0].as<Dict>(), operands[1], operands[2]);
  return operands[0];
}

Value merge_keywords(Frame& /*frame*/, Operands operands) {
  if (!is_mapping(operands[1])) {
    throw error("TypeError", "argument after ** must be a mapping, not {}", type_name(operands[1]));
  }
  Dict& keywords = *operands[0].as<Dict>();
  const Ref<Dict> added = keywords.size() == 0 ? &keywords : make<Dict>();
  added->update(operands[1]);
  if (added.get() != &keywords) {
    added->for_each(
        [&](const Value& name, const Value& value) { set_new_keyword(keywords, name, value); });
  }
  return operands[0];
}

Value build_slice(Frame& /*frame*/, Operands operands) {
  return make<Slice>(operands[0], operands[1], operands[2]);
}

Value format_field(Frame& /*frame*/, Operands operands) {
  Value value = operands[0];
  switch (operands[1].int_value()) {
    case 'r': value = repr(value); break;
    case 's': value = str(value); break;
    case 'a': value = ascii_repr(value); break;
    default: break;
  }
  return format_value(value, as_text(operands[2]));
}

Value join_strings(Frame& /*frame*/, Operands operands) {
  std::string text;
  for (const Value& part : operands) {
    check_size(static_cast<int64_t>(text.size() + as_text(part).size()), 1);
    text += as_text(part);
  }
  return text;
}

Value make_imaginary(Frame& /*frame*/, Operands operands) {
  return call(import_from("_complex", "imaginary"_n), {operands[0]});
}

Value gather_starred(Frame& /*frame*/, Operands operands) {
  if (!is_iterable(operands[0])) {
    throw error("TypeError", "cannot unpack non-iterable {} object", type_name(operands[0]));
  }
  std::vector<Value> items = to_vector(operands[0]);
  const size_t before = operands[1].int_value();
  const size_t least = before + operands[2].int_value();
  if (items.size() < least) {
    throw error("ValueError", "not enough values to unpack (expected at least {}, got {})", least,
                items.size());
  }
  const size_t count = items.size() - least;
  return fold_items(std::move(items), before, count);
}

Value annotate_function(Frame& /*frame*/, Operands operands) {
  Dict& annotations = operands[0].as<Function>()->annotations();
  for (size_t i = 1; i < operands.size(); i += 2) annotations.set(operands[i], operands[i + 1]);
  return operands[0];
}

Value annotate_variable(Frame& frame, Operands operands) {
  if (!frame.names->find("__annotations__"_n)) frame.names->set("__annotations__"_n, make<Dict>());
  set_item(Value(*frame.names->find("__annotations__"_n)), operands[0], operands[1]);
  return None;
}

Value from_typing(Frame& /*frame*/, Operands operands) {
  return import_from("typing", Name(as_text(operands[0])));
}

Value build_class(Frame& /*frame*/, Operands operands) {
  Function& body = *operands[0].as<Function>();
  Dict& options = *operands[2].as<Dict>();
  const Ref<Tuple> written = Tuple::of(operands[1].as<List>()->items);
  const Ref<Tuple> bases = resolve_bases(written);
  Value metaclass = options.remove("metaclass"_n.value());
  if (!metaclass) metaclass = &Type::py_type;
  for (const Value& base : bases->items()) {
    if (!base.as<Type>() && metaclass.is(&Type::py_type)) {
      throw error("TypeError", "a base must be a class, not {}", repr(base));
    }
  }
  if (Type* declared = metaclass.as<Type>())
    metaclass = &choose_metaclass(*declared, bases->items());

  Value arguments[] = {body.name.value(), bases, {}};
  const Value prepare = find_attr(metaclass, "__prepare__"_n);
  arguments[2] = prepare ? call(prepare, std::span(arguments, 2), options) : make<Dict>();
  Dict* members = arguments[2].as<Dict>();
  if (members == nullptr) throw unsupported("a __prepare__ that does not return a dict");
  const Value class_cell = Interpreter::current().evaluator().run_body(body, *members);
  if (bases != written) members->set("__orig_bases__"_n, written);
  Value type = call(metaclass, arguments, options);
  if (Cell* cell = class_cell.as<Cell>(); cell != nullptr && !cell->value) cell->value = type;
  return type;
}

Value import_absolute(Frame& /*frame*/, Operands operands) {
  return import_module(as_text(operands[0]));
}

Value import_source(Frame& frame, Operands operands) {
  const std::string name =
      absolute_name(as_text(operands[0]), operands[1].int_value(), frame.globals());
  return Interpreter::current().importer().import(name, as_text(operands[2]));
}

Value import_member(Frame& /*frame*/, Operands operands) {
  return Interpreter::current().importer().import_member(operands[0], Name(*operands[1].as<Str>()));
}

Value import_all(Frame& frame, Operands operands) {
  const Value& module = operands[0];
  const Value listed = find_attr(module, "__all__"_n);
  for (const Value& key : to_vector(listed ? listed : get_attr(module, "__dict__"_n))) {
    if (!listed && as_text(key).starts_with('_')) continue;
    const Name name(as_text(key));
    frame.names->set(name, Interpreter::current().importer().import_member(module, name));
  }
  return None;
}

Value failed_assertion(Frame& /*frame*/, Operands operands) {
  return call(&exception_type("AssertionError"), operands);
}

Value failed_comparison(Frame& /*frame*/, Operands operands) {
  const Ref<Exception> failure = instantiate_exception(&exception_type("AssertionError"));
  failure->details.notes.push_back(kp::format("this is false: {} {} {}", brief_repr(operands[0]),
                                              as_text(operands[2]), brief_repr(operands[1])));
  return failure;
}

Value active_exception(Frame& /*frame*/, Operands /*operands*/) {
  Exception* exception = Interpreter::current().evaluator().handled_exception();
  if (exception == nullptr) throw Error("RuntimeError", "No active exception to reraise");
  return exception;
}

Value with_cause(Frame& /*frame*/, Operands operands) {
  const Ref<Exception> exception = instantiate_exception(operands[0]);
  exception->cause = operands[1].is_none() ? nullptr : instantiate_exception(operands[1]);
  exception->suppresses_context = true;
  return exception;
}

Value exception_matches(Frame& /*frame*/, Operands operands) {
  Tuple* several = operands[1].as<Tuple>();
  bool is_match = false;
  for (const Value& option : several ? several->items() : operands.subspan(1)) {
    Type* type = option.as<Type>();
    if (type == nullptr || !type->is_subclass_of(Exception::py_type)) {
      throw Error("TypeError",
                  "catching classes that do not inherit from BaseException is not allowed");
    }
    is_match = is_match || is_instance(operands[0], *type);
  }
  return is_match;
}

Value enter_context(Frame& /*frame*/, Operands operands) {
  Type& type = type_of(operands[0]);
  if (!type.lookup("__enter__"_n) || !type.lookup("__exit__"_n)) {
    throw error("TypeError", "'{}' object does not support the context manager protocol{}",
                type.name(), type.lookup("__enter__"_n) ? " (missed __exit__ method)" : "");
  }
  return call_special(operands[0], "__enter__"_n);
}

Value exit_context(Frame& /*frame*/, Operands operands) {
  if (!type_of(operands[0]).lookup("__exit__"_n)) {
    throw error("TypeError", "'{}' lost its __exit__ method inside `with`", type_name(operands[0]));
  }
  if (operands.size() == 1) return call_special(operands[0], "__exit__"_n, {None, None, None});
  return call_special(operands[0], "__exit__"_n, {&type_of(operands[1]), operands[1], None});
}

Value match_sequence(Frame& /*frame*/, Operands operands) {
  const Value& subject = operands[0];
  const bool is_text = subject.as<Str>() || subject.as<Bytes>();
  if (is_text ||
      !(sequence_items(subject) || subject.as<Range>() || is_abstractly(subject, "Sequence"_n)))
    return {};
  const int64_t spare = len(subject) - operands[1].int_value();
  if (operands[2].is_none() ? spare != 0 : spare < -1) return {};
  if (operands[2].is_none()) return make<List>(unpack(subject, operands[1].int_value()));
  return fold_items(unpack(subject, operands[1].int_value() + spare), operands[2].int_value(),
                    spare + 1);
}

Value match_mapping(Frame& /*frame*/, Operands operands) {
  if (!operands[0].as<Dict>() && !is_abstractly(operands[0], "Mapping"_n)) return {};
  const Ref<Dict> copy = make<Dict>();
  copy->update(operands[0]);
  return copy;
}

Value match_key(Frame& /*frame*/, Operands operands) {
  return operands[0].as<Dict>()->remove(operands[1]);
}

Value match_class(Frame& /*frame*/, Operands operands) {
  Type* type = operands[1].as<Type>();
  if (type == nullptr) throw Error("TypeError", "called match pattern must be a class");
  if (!isinstance(operands[0], type)) return false;
  const Value names = find_attr(type, "__match_args__"_n);
  const int64_t accepted = names ? len(names) : matches_itself(*type) ? 1 : 0;
  if (operands[2].int_value() > accepted) {
    throw error("TypeError", "{}() accepts {} positional sub-pattern{} ({} given)", type->name(),
                accepted, accepted == 1 ? "" : "s", operands[2].int_value());
  }
  return true;
}

Value match_attribute(Frame& /*frame*/, Operands operands) {
  Value name = operands[2];
  if (name.is_small_int()) {
    const Value names = find_attr(operands[1], "__match_args__"_n);
    if (!names) return operands[0];
    name = get_item(names, name);
  }
  return find_attr(operands[0], Name(as_text(name)));
}

}  // namespace kp::py::intrinsics
