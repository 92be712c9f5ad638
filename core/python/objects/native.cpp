#include "python/native.h"

#include "python/function.h"
#include "python/objects/descriptors.h"
#include "python/objects/value_buffer.h"

namespace kp::py {
namespace {

/// The `__new__` of a native type.
class Constructor final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  Constructor(Type& owner, Ref<NativeFunction> function)
      : Object(py_type), owner_(owner), function_(std::move(function)) {}

  Value call(const Args& args) override {
    Type* type = args.size() > 0 ? args[0].as<Type>() : nullptr;
    if (type == nullptr || !type->is_subclass_of(owner_)) {
      throw error("TypeError", "{0}.__new__() needs a subtype of {0}", owner_.name());
    }
    Value instance = function_->call(args.drop(1));
    return type == &owner_ ? std::move(instance) : as_instance_of(*type, std::move(instance));
  }

  const Ref<NativeFunction>& function() const { return function_; }

 private:
  Type& owner_;
  Ref<NativeFunction> function_;
};

void define_native_function(Namespace& type) {
  type.property("__name__", [](NativeFunction& self) { return self.name(); });
  type.alias("__qualname__", "__name__");
  type.set("__module__", "builtins");
}

void add_function(Namespace& owner, const Ref<NativeFunction>& function) {
  owner.set(function->name(), function);
}

}  // namespace

Type Constructor::py_type = Type::native<Constructor>("builtin_constructor", [](Namespace& type) {
  type.property("__wrapped__", [](Constructor& self) { return self.function(); });
});
Type NativeFunction::py_type =
    Type::native<NativeFunction>("builtin_function_or_method", define_native_function);

void ArgumentSite::reject(std::string_view expected, const Value& given) const {
  throw error("TypeError", "{}() argument '{}' must be {}, not {}", function.name(),
              function.signature().parameters()[index].name, expected, type_name(given));
}

int64_t Convert<int64_t>::from(const Value& value, ArgumentSite site) {
  if (!has_index(value)) site.reject("int", value);
  return as_int(value);
}

double Convert<double>::from(const Value& value, ArgumentSite site) {
  if (value.is_float()) return value.float_value();
  if (!has_index(value) && !type_of(value).lookup("__float__"_n)) site.reject("a number", value);
  return as_double(value);
}

std::string_view Convert<std::string_view>::from(const Value& value, ArgumentSite site) {
  return Convert<Str&>::from(value, site).text();
}

NativeFunction::NativeFunction(std::string_view declaration, NativeCode code, Role role)
    : Object(py_type),
      declaration_(declaration),
      name_size_(std::min(declaration.find('('), declaration.size())),
      code_(code),
      role_(role) {}

const Signature& NativeFunction::signature() {
  if (signature_) return *signature_;
  const std::string_view list = std::string_view(declaration_).substr(name_size_);
  Signature parsed = Signature::parse(list.empty() ? list : list.substr(1, list.size() - 2));
  if (code_.arity() != NativeCode::kUnbound &&
      parsed.size() != static_cast<size_t>(code_.arity())) {
    throw error("SystemError", "the C++ function behind {} takes {} parameters", declaration_,
                code_.arity());
  }
  return signature_.emplace(std::move(parsed));
}

Value NativeFunction::call(const Args& args) {
  Value result;
  if (code_.arity() == NativeCode::kUnbound || signature().matches_directly(args)) {
    result = code_(*this, args);
  } else {
    ValueBuffer slots(signature_->size());
    signature_->bind(name(), args, slots.data(), /*is_library=*/true);
    result = code_(*this, slots.span());
  }
  if (!result) result = None;
  return result;
}

Value NativeFunction::descriptor_get(const Value& instance, Type& /*owner*/) {
  if (!instance || role_ == Role::Function) return this;
  return make<BoundMethod>(this, instance);
}

std::string NativeFunction::repr() {
  return kp::format("<built-in {} {}>", role_ == Role::Function ? "function" : "method", name());
}

void Namespace::set(std::string_view name, const Value& value) {
  if (Type* type = owner().as<Type>()) return type->set_member(Name(name), value);
  owner_.attributes().set(Name(name), value);
}

void Namespace::def(std::string_view declaration, NativeCode code) {
  using Role = NativeFunction::Role;
  const Role role = owner().as<Type>() ? Role::Method : Role::Function;
  add_function(*this, make<NativeFunction>(declaration, code, role));
}

void Namespace::alias(std::string_view name, std::string_view existing) {
  Type* type = owner().as<Type>();
  const Value* value =
      type ? type->lookup(Name(existing)) : owner_.attributes().find(Name(existing));
  if (value == nullptr) throw error("SystemError", "{} is not defined before its alias", existing);
  set(name, Value(*value));
}

void Namespace::property(std::string_view name, NativeCode getter, NativeCode setter) {
  const auto accessor = [&](std::string_view parameters, NativeCode code) -> Value {
    if (!code) return None;
    return make<NativeFunction>(std::string(name).append(parameters), code);
  };
  set(name, make<Property>(accessor("(self)", getter), accessor("(self, value)", setter)));
}

void Namespace::static_method(std::string_view declaration, NativeCode code) {
  add_function(*this, make<NativeFunction>(declaration, code));
}

void Namespace::class_method(std::string_view declaration, NativeCode code) {
  const Ref<NativeFunction> function = make<NativeFunction>(declaration, code);
  set(function->name(), make<ClassMethod>(function));
}

void Namespace::constructor(std::string_view declaration, NativeCode code) {
  set("__new__", make<Constructor>(*owner().as<Type>(), make<NativeFunction>(declaration, code)));
}

}  // namespace kp::py
