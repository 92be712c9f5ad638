// What `type` offers to scripts: making classes, and asking about them.

#include <algorithm>

#include "python/function.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/objects/descriptors.h"
#include "python/objects/dunders.h"
#include "python/objects/instance.h"

namespace kp::py {
namespace {

std::vector<Value> checked_bases(Tuple& bases) {
  std::vector<Value> checked;
  for (const Value& base : bases.items()) {
    Type* type = base.as<Type>();
    if (type == nullptr) throw error("TypeError", "bases must be types, not {}", type_name(base));
    for (Type* sealed : {&bool_type, &none_type, &not_implemented_type, &ellipsis_type,
                         &Range::py_type, &Slice::py_type, &Function::py_type}) {
      if (type == sealed) {
        throw error("TypeError", "type '{}' is not an acceptable base type", type->name());
      }
    }
    if (std::any_of(checked.begin(), checked.end(), [&](Arg seen) { return seen.is(base); })) {
      throw error("TypeError", "duplicate base class {}", type->name());
    }
    checked.push_back(base);
  }
  return checked;
}

template <typename Wrapper>
void wrap_function(Dict& members, Name name) {
  Value* member = members.find(name);
  if (member != nullptr && member->as<Function>()) *member = make<Wrapper>(*member);
}

void add_implicit_members(Dict& members) {
  wrap_function<StaticMethod>(members, "__new__"_n);
  wrap_function<ClassMethod>(members, "__init_subclass__"_n);
  wrap_function<ClassMethod>(members, "__class_getitem__"_n);
  if (members.find("__eq__"_n) && !members.find("__hash__"_n)) members.set("__hash__"_n, None);
  if (!members.find("__doc__"_n)) members.set("__doc__"_n, None);
  if (members.find("__module__"_n)) return;
  if (const Ref<Dict> globals = Interpreter::current().frame_globals()) {
    if (const Value* module = globals->find("__name__"_n)) members.set("__module__"_n, *module);
  }
}

Value new_class(Type& declared, std::string_view name, Tuple& bases, Dict& body, Dict& options) {
  if (declared.layout() != &Type::py_type) {
    throw error("TypeError", "{} is not a subtype of type", declared.name());
  }
  std::vector<Value> parents = checked_bases(bases);
  Type& metaclass = choose_metaclass(declared, parents);
  const Ref<Dict> members = body.copy();
  const Value qualified_name = members->remove("__qualname__"_n.value());
  const Value class_cell = members->remove("__classcell__"_n.value());
  add_implicit_members(*members);

  const Ref<Type> type = make<Type>(metaclass, name, std::move(parents), members);
  if (qualified_name) type->set_qualified_name(as_text(qualified_name));
  if (Cell* cell = class_cell.as<Cell>()) cell->value = type;
  members->copy()->for_each(
      [&](Arg key, Arg member) { call_special(member, "__set_name__"_n, {type, key}); });
  call(get_attr(make<Super>(type, type), "__init_subclass__"_n), {}, options);
  return type;
}

Ref<List> list_of(const std::vector<Type*>& types) {
  return make<List>(std::vector<Value>(types.begin(), types.end()));
}

Type& renameable(Type& type) {
  if (type.is_native()) throw error("TypeError", "cannot rename type '{}'", type.name());
  return type;
}

void define_names(Namespace& type) {
  type.property(
      "__name__", [](Type& self) { return self.name(); },
      [](Type& self, std::string_view name) {
        renameable(self).set_qualified_name(self.qualified_name());
        self.set_name(name);
      });
  type.property(
      "__qualname__", [](Type& self) { return self.qualified_name(); },
      [](Type& self, std::string_view name) { renameable(self).set_qualified_name(name); });
  type.property(
      "__module__", [](Type& self) { return self.module_name(); },
      [](Type& self, Arg module) { self.set_member("__module__"_n, module); });
}

Value own_annotations(Type& type) {
  const Value* own = type.members().find("__annotations__"_n);
  if (own != nullptr && own->as<Dict>()) return *own;
  const Ref<Dict> annotations = make<Dict>();
  if (!type.is_native()) type.set_member("__annotations__"_n, annotations);
  return annotations;
}

}  // namespace

Type& choose_metaclass(Type& declared, std::span<const Value> bases) {
  Type* chosen = &declared;
  for (const Value& base : bases) {
    Type& candidate = type_of(base);
    if (chosen->is_subclass_of(candidate)) continue;
    if (!candidate.is_subclass_of(*chosen)) {
      throw Error("TypeError",
                  "metaclass conflict: the metaclass of a derived class must be a (non-strict) "
                  "subclass of the metaclasses of all its bases");
    }
    chosen = &candidate;
  }
  return *chosen;
}

void define_type(Namespace& type) {
  keep_operators(type, {BinaryOperator::Or});
  type.set("__getitem__", {});
  type.static_method("__new__(metaclass, name, bases, namespace, /, **options)", new_class);
  type.def("__init__", [](const Args& /*args*/) {});
  type.class_method("__prepare__", [](const Args& /*args*/) { return make<Dict>(); });
  type.def("__instancecheck__(self, instance, /)",
           [](Type& self, Arg instance) { return is_instance(instance, self); });
  type.def("__subclasscheck__(self, subclass, /)",
           [](Type& self, Type& subclass) { return subclass.is_subclass_of(self); });
  type.def("__subclasses__(self)", [](Type& self) { return list_of(self.subclasses()); });
  type.def("mro(self)", [](Type& self) { return list_of(self.mro()); });
  define_names(type);
  type.property("__mro__", [](Type& self) { return Tuple::of(list_of(self.mro())->items); });
  type.property("__bases__", [](Type& self) { return Tuple::of(self.bases()); });
  type.property("__base__",
                [](Type& self) { return self.bases().empty() ? None : self.bases()[0]; });
  type.property("__dict__", [](Type& self) { return self.members().copy(); });
  type.property("__annotations__", own_annotations, [](Type& self, Arg annotations) {
    self.set_member("__annotations__"_n, annotations);
  });
}

}  // namespace kp::py
