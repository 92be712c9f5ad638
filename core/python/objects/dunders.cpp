#include "python/objects/dunders.h"

#include <algorithm>
#include <array>

#include "python/native.h"
#include "python/objects/singletons.h"

namespace kp::py {
namespace {

constexpr const char* kBinaryStems[] = {"add",      "sub", "mul", "matmul", "truediv",
                                        "floordiv", "mod", "pow", "lshift", "rshift",
                                        "and",      "or",  "xor"};
constexpr size_t kBinaryCount = std::size(kBinaryStems);
constexpr OperatorForm kForms[] = {OperatorForm::Forward, OperatorForm::Reflected,
                                   OperatorForm::Inplace};

/// The instance whose hook a wrapper calls.
using Self = Ref<Object>;

}  // namespace

template <>
struct Convert<const Self&> {
  static Self from(const Value& value, ArgumentSite /*site*/) { return boxed(value); }
};

namespace {

Value or_not_implemented(const Value& result) { return result ? result : NotImplemented; }

class WrapperMaker {
 public:
  WrapperMaker(Type& type, uint32_t hooks) : type_(type), hooks_(hooks) {}

  void add_attribute_wrappers() const {
    add(Hook::GetAttr, "__getattribute__(self, name, /)", [](const Self& self, Str& name) {
      Value found = self->get_attr(Name(name));
      if (!found) throw self->missing_attr(Name(name));
      return found;
    });
    add(Hook::SetAttr, "__setattr__(self, name, value, /)",
        [](const Self& self, Str& name, Arg value) { self->set_attr(Name(name), value); });
    add(Hook::SetAttr, "__delattr__(self, name, /)",
        [](const Self& self, Str& name) { self->set_attr(Name(name), {}); });
    add(Hook::DescriptorGet, "__get__(self, instance, owner=None, /)",
        [](const Self& self, Arg instance, Type* owner) {
          return self->descriptor_get(instance.is_none() ? Value() : instance,
                                      owner ? *owner : type_of(instance));
        });
    add(Hook::DescriptorSet, "__set__(self, instance, value, /)",
        [](const Self& self, Arg instance, Arg value) { self->descriptor_set(instance, value); });
    add(Hook::DescriptorSet, "__delete__(self, instance, /)",
        [](const Self& self, Arg instance) { self->descriptor_set(instance, {}); });
    add(Hook::Call, "__call__", [](const Args& args) {
      if (args.size() == 0) throw Error("TypeError", "__call__() needs an instance");
      const RecursionGuard guard;
      return boxed(args[0])->call(args.drop(1));
    });
  }

  void add_operator_wrappers() const {
    for (size_t i = 0; i < kBinaryCount; ++i) {
      const auto op = static_cast<BinaryOperator>(i);
      for (const OperatorForm form : {OperatorForm::Forward, OperatorForm::Reflected}) {
        add(Hook::Binary, method_name(op, form), "(self, other, /)",
            [=](const Self& self, Arg other) {
              return or_not_implemented(self->binary(op, other, form == OperatorForm::Reflected));
            });
      }
      add(Hook::Inplace, method_name(op, OperatorForm::Inplace), "(self, other, /)",
          [=](const Self& self, Arg other) {
            return or_not_implemented(self->inplace(op, other));
          });
    }
    for (const auto op : {UnaryOperator::Plus, UnaryOperator::Minus, UnaryOperator::Invert}) {
      add(Hook::Unary, method_name(op), "(self, /)",
          [=](const Self& self) { return or_not_implemented(self->unary(op)); });
    }
    for (int i = 0; i <= static_cast<int>(CompareOperator::Ge); ++i) {
      const auto op = static_cast<CompareOperator>(i);
      add(Hook::Compare, method_name(op), "(self, other, /)", [=](const Self& self, Arg other) {
        return or_not_implemented(self->compare(op, other));
      });
    }
  }

  void add_container_wrappers() const {
    add(Hook::GetItem, "__getitem__(self, key, /)",
        [](const Self& self, Arg key) { return self->get_item(key); });
    add(Hook::SetItem, "__setitem__(self, key, value, /)",
        [](const Self& self, Arg key, Arg value) { self->set_item(key, value); });
    add(Hook::SetItem, "__delitem__(self, key, /)",
        [](const Self& self, Arg key) { self->set_item(key, {}); });
    add(Hook::Contains, "__contains__(self, item, /)",
        [](const Self& self, Arg item) { return self->contains(item); });
    add(Hook::Len, "__len__(self, /)", [](const Self& self) { return self->len(); });
    add(type_.has_hook(Hook::Next) ? Hook::Next : Hook::Iter, "__iter__(self, /)",
        [](const Self& self) { return self->iter(); });
    add(Hook::Next, "__next__(self, /)", [](const Self& self) {
      Value item = self->next();
      if (!item) throw Error("StopIteration", "");
      return item;
    });
  }

  void add_conversion_wrappers() const {
    add(Hook::Truthy, "__bool__(self, /)", [](const Self& self) { return self->truthy(); });
    // A class may borrow these from `object` to set aside those of its native base.
    const bool is_root = &type_ == &Object::py_type;
    add(Hook::Hash, "__hash__(self, /)",
        [=](const Self& self) { return is_root ? self->Object::hash() : self->hash(); });
    add(Hook::Repr, "__repr__(self, /)",
        [=](const Self& self) { return is_root ? self->Object::repr() : self->repr(); });
    add(Hook::Str, "__str__(self, /)",
        [=](const Self& self) { return is_root ? self->Object::str() : self->str(); });
    add(Hook::Format, "__format__(self, spec, /)",
        [](const Self& self, std::string_view spec) { return self->format(spec); });
    add(Hook::ToIndex, "__index__(self, /)", [](const Self& self) { return self->to_index(); });
    add(Hook::ToInt, "__int__(self, /)", [](const Self& self) { return self->to_int(); });
    add(Hook::ToFloat, "__float__(self, /)", [](const Self& self) { return self->to_float(); });
  }

 private:
  void add(Hook hook, std::string_view declaration, NativeCode code) const {
    if ((hooks_ & hook_bit(hook)) == 0) return;
    const auto wrapper = make<NativeFunction>(declaration, code, NativeFunction::Role::HookWrapper);
    type_.set_member(Name(wrapper->name()), wrapper);
  }
  void add(Hook hook, Name name, std::string_view parameters, NativeCode code) const {
    if ((hooks_ & hook_bit(hook)) != 0)
      add(hook, std::string(name.text()).append(parameters), code);
  }

  Type& type_;
  uint32_t hooks_;
};

}  // namespace

Name method_name(BinaryOperator op, OperatorForm form) {
  static const auto names = [] {
    std::array<std::array<Name, std::size(kForms)>, kBinaryCount> table;
    for (size_t i = 0; i < kBinaryCount; ++i) {
      const auto with = [&](const char* prefix) {
        return Name::permanent(kp::format("__{}{}__", prefix, kBinaryStems[i]));
      };
      table[i] = {with(""), with("r"), with("i")};
    }
    return table;
  }();
  return names[static_cast<size_t>(op)][static_cast<size_t>(form)];
}

Name method_name(UnaryOperator op) {
  static const Name names[] = {"__pos__"_n, "__neg__"_n, "__invert__"_n};
  return names[static_cast<size_t>(op)];
}

Name method_name(CompareOperator op) {
  static const Name names[] = {"__eq__"_n, "__ne__"_n, "__lt__"_n,
                               "__le__"_n, "__gt__"_n, "__ge__"_n};
  return names[static_cast<size_t>(op)];
}

void add_hook_wrappers(Type& type, uint32_t hooks) {
  const WrapperMaker maker(type, hooks);
  maker.add_attribute_wrappers();
  maker.add_operator_wrappers();
  maker.add_container_wrappers();
  maker.add_conversion_wrappers();
}

void keep_operators(Namespace& type, std::initializer_list<BinaryOperator> kept) {
  Type& owner = *type.owner().as<Type>();
  for (size_t i = 0; i < kBinaryCount; ++i) {
    const auto op = static_cast<BinaryOperator>(i);
    if (std::find(kept.begin(), kept.end(), op) != kept.end()) continue;
    for (const OperatorForm form : kForms) owner.set_member(method_name(op, form), {});
  }
}

}  // namespace kp::py
