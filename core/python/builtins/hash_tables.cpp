// The constructors and methods of `dict`, `set` and `frozenset`.

#include "python/exceptions.h"
#include "python/library.h"
#include "python/native.h"

namespace kp::py {
namespace {

/// The receiver of a method that `frozenset` lacks.
struct MutableSet {
  Set& set;
};

}  // namespace

template <>
struct Convert<MutableSet> {
  static MutableSet from(const Value& value, ArgumentSite site) {
    Set* set = value.as<Set>();
    if (!set || set->is_frozen) site.reject("set", value);
    return {*set};
  }
};

namespace {

void update_dict(Dict& self, Arg source, Arg keywords) {
  if (source) self.update(source);
  self.update(keywords);
}

Value pop_key(Dict& self, Arg key, Arg fallback) {
  if (Value value = self.remove(key)) return value;
  if (!fallback) raise_key_error(key);
  return fallback;
}

Value from_keys(Arg type, Arg keys, Arg value) {
  Value mapping = call(type);
  iterate(keys, [&](const Value& key) { set_item(mapping, key, value); });
  return mapping;
}

Ref<Set> set_of(const Value& iterable, bool is_frozen = false) {
  Ref<Set> set = make<Set>(is_frozen);
  set->update(iterable);
  return set;
}

Value as_set(const Value& iterable) {
  return iterable.as<Set>() ? iterable : Value(set_of(iterable));
}

struct SetOperation {
  const char* method;
  const char* updating_method;
  BinaryOperator op;
};

constexpr SetOperation kSetOperations[] = {
    {"union(self, *others)", "update(self, *others)", BinaryOperator::Or},
    {"intersection(self, *others)", "intersection_update(self, *others)", BinaryOperator::And},
    {"difference(self, *others)", "difference_update(self, *others)", BinaryOperator::Sub},
    {"symmetric_difference(self, *others)", "symmetric_difference_update(self, *others)",
     BinaryOperator::Xor},
};

void apply(Set& set, BinaryOperator op, Tuple& others) {
  if (op == BinaryOperator::Xor && others.size() != 1) {
    throw error("TypeError", "a symmetric difference takes exactly one argument ({} given)",
                others.size());
  }
  for (const Value& other : others.items()) {
    if (op == BinaryOperator::Or) {
      set.update(other);
    } else {
      set.inplace(op, as_set(other));
    }
  }
}

void define_set_queries(Namespace& type) {
  for (const SetOperation& operation : kSetOperations) {
    type.def(operation.method, [op = operation.op](Set& self, Tuple& others) {
      const Ref<Set> result = set_of(&self);
      apply(*result, op, others);
      return self.is_frozen ? set_of(result, /*is_frozen=*/true) : result;
    });
  }
  type.def("copy(self)", [](Set& self) { return set_of(&self, self.is_frozen); });
  type.def("issubset(self, other, /)",
           [](Set& self, Arg other) { return self.compare(CompareOperator::Le, as_set(other)); });
  type.def("issuperset(self, other, /)",
           [](Set& self, Arg other) { return self.compare(CompareOperator::Ge, as_set(other)); });
  type.def("isdisjoint(self, other, /)", [](Set& self, Arg other) {
    return !truthy(self.binary(BinaryOperator::And, as_set(other), false));
  });
}

}  // namespace

void define_dict(Namespace& type) {
  type.constructor("dict()", [](const Args&) { return make<Dict>(); });
  type.def("__init__(self, source=?, /, **kwargs)", update_dict);
  type.def("update(self, source=?, /, **kwargs)", update_dict);
  type.def("get(self, key, default=None, /)", [](Dict& self, Arg key, Arg fallback) {
    const Value* value = self.find(key);
    return value ? *value : fallback;
  });
  type.def("setdefault(self, key, default=None, /)", [](Dict& self, Arg key, Arg fallback) {
    if (const Value* value = self.find(key)) return *value;
    self.set(key, fallback);
    return fallback;
  });
  type.def("pop(self, key, default=?, /)", pop_key);
  type.def("popitem(self)", [](Dict& self) {
    if (self.size() == 0) raise_key_error("popitem(): dictionary is empty");
    const Dict::Entry entry = self.pop_last();
    return Tuple::of({entry.key, entry.value});
  });
  type.def("keys(self)", [](Dict& self) { return make<DictView>(&self, DictView::Part::Keys); });
  type.def("values(self)",
           [](Dict& self) { return make<DictView>(&self, DictView::Part::Values); });
  type.def("items(self)", [](Dict& self) { return make<DictView>(&self, DictView::Part::Items); });
  type.def("clear(self)", [](Dict& self) { self.clear(); });
  type.def("copy(self)", [](Dict& self) { return self.copy(); });
  type.def("__reversed__(self)", [](Dict& self) {
    return call_special(make<DictView>(&self, DictView::Part::Keys), "__reversed__"_n);
  });
  type.class_method("fromkeys(cls, iterable, value=None, /)", from_keys);
}

void define_set(Namespace& type) {
  type.constructor("set()", [](const Args&) { return make<Set>(); });
  type.def("__init__(self, iterable=(), /)", [](MutableSet self, Arg items) {
    self.set.clear();
    self.set.update(items);
  });
  define_set_queries(type);
  for (const SetOperation& operation : kSetOperations) {
    type.def(operation.updating_method,
             [op = operation.op](MutableSet self, Tuple& others) { apply(self.set, op, others); });
  }
  type.def("add(self, item, /)", [](MutableSet self, Arg item) { self.set.add(item); });
  type.def("discard(self, item, /)", [](MutableSet self, Arg item) { self.set.remove(item); });
  type.def("remove(self, item, /)", [](MutableSet self, Arg item) {
    if (!self.set.remove(item)) raise_key_error(item);
  });
  type.def("pop(self)", [](MutableSet self) {
    if (self.set.size() == 0) raise_key_error("pop from an empty set");
    return self.set.pop();
  });
  type.def("clear(self)", [](MutableSet self) { self.set.clear(); });
}

void define_frozenset(Namespace& type) {
  type.constructor("frozenset(iterable=(), /)",
                   [](Arg items) { return set_of(items, /*is_frozen=*/true); });
  define_set_queries(type);
}

}  // namespace kp::py
