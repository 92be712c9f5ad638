#include "python/objects/type_hints.h"

#include "python/native.h"
#include "python/objects/comparison.h"
#include "python/objects/instance.h"

namespace kp::py {
namespace {

std::string hint_text(const Value& hint) {
  if (hint.is_ellipsis()) return "...";
  Type* type = hint.as<Type>();
  return type ? full_name(*type) : repr(hint);
}

/// False if `hint` cannot be part of a union.
bool add_union_members(List& members, const Value& hint) {
  if (const UnionType* nested = hint.as<UnionType>()) {
    for (const Value& member : nested->members->items()) add_union_members(members, member);
    return true;
  }
  if (!hint.is_none() && !hint.as<Type>() && !hint.as<GenericAlias>()) return false;
  const Value member = hint.is_none() ? &none_type : hint;
  if (!members.contains(member)) members.append(member);
  return true;
}

Ref<Set> member_set(const UnionType& hint) {
  Ref<Set> members = make<Set>(/*is_frozen=*/true);
  members->update(hint.members);
  return members;
}

void define_generic_alias(Namespace& type) {
  type.constructor("GenericAlias(origin, arguments, /)",
                   [](Arg origin, Arg arguments) { return make<GenericAlias>(origin, arguments); });
  type.property("__origin__", [](GenericAlias& self) { return self.origin; });
  type.property("__args__", [](GenericAlias& self) { return self.arguments; });
  type.def("__mro_entries__(self, bases, /)",
           [](GenericAlias& self, Arg /*bases*/) { return Tuple::of({self.origin}); });
}

void define_union(Namespace& type) {
  type.property("__args__", [](UnionType& self) { return self.members; });
}

}  // namespace

Type GenericAlias::py_type = Type::native<GenericAlias>("types.GenericAlias", define_generic_alias);
Type UnionType::py_type = Type::native<UnionType>("types.UnionType", define_union);

Value union_operator(BinaryOperator op, const Value& self, const Value& other, bool reflected) {
  if (op != BinaryOperator::Or) return {};
  const Ref<List> members = make<List>();
  if (!add_union_members(*members, reflected ? other : self) ||
      !add_union_members(*members, reflected ? self : other)) {
    return {};
  }
  if (members->items.size() == 1) return members->items[0];
  return make<UnionType>(Tuple::of(members->items));
}

GenericAlias::GenericAlias(Value origin, const Value& arguments)
    : Object(py_type),
      origin(std::move(origin)),
      arguments(arguments.as<Tuple>() ? arguments.as<Tuple>() : Tuple::of({arguments})) {}

Value GenericAlias::get_attr(Name name) {
  const RecursionGuard guard;
  Value own = Object::get_attr(name);
  return own ? own : find_attr(origin, name);
}

Value GenericAlias::call(const Args& args) { return py::call(origin, args); }

Value GenericAlias::binary(BinaryOperator op, const Value& other, bool reflected) {
  return union_operator(op, this, other, reflected);
}

Value GenericAlias::compare(CompareOperator op, const Value& other) {
  const GenericAlias* alias = other.as<GenericAlias>();
  if (alias == nullptr || !is_equality(op)) return {};
  return answer_equality(op, equals(origin, alias->origin) && equals(arguments, alias->arguments));
}

int64_t GenericAlias::hash() { return py::hash(origin) ^ py::hash(arguments); }

std::string GenericAlias::repr() {
  std::vector<std::string> parts;
  for (const Value& argument : arguments->items()) parts.push_back(hint_text(argument));
  return kp::format("{}[{}]", hint_text(origin), parts.empty() ? "()" : join(parts));
}

void GenericAlias::visit_references(Visitor& visit) {
  visit(origin);
  visit(arguments);
}

Value UnionType::binary(BinaryOperator op, const Value& other, bool reflected) {
  return union_operator(op, this, other, reflected);
}

Value UnionType::compare(CompareOperator op, const Value& other) {
  const UnionType* hint = other.as<UnionType>();
  if (hint == nullptr || !is_equality(op)) return {};
  return answer_equality(op, equals(member_set(*this), member_set(*hint)));
}

int64_t UnionType::hash() { return member_set(*this)->hash(); }

std::string UnionType::repr() {
  std::vector<std::string> parts;
  for (const Value& member : members->items()) {
    parts.push_back(member.is(&none_type) ? "None" : hint_text(member));
  }
  return join(parts, " | ");
}

}  // namespace kp::py
