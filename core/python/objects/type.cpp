#include <algorithm>

#include "python/evaluator/evaluator.h"
#include "python/evaluator/importer.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/objects/attributes.h"
#include "python/objects/dunders.h"
#include "python/objects/instance.h"
#include "python/objects/type_hints.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

/// A look-up along a resolution order, remembered until any class changes.
struct CachedLookup {
  const Type* type;
  const Str* name;
  uint64_t version;
  const Value* member;
  const Value* override_member;
};

constexpr size_t kCachedLookups = 4096;
CachedLookup cached_lookups[kCachedLookups];

std::vector<Type*> prepared_native_types;

bool stands_for_hook(const Value& member, Name name) {
  const NativeFunction* native = member.as<NativeFunction>();
  return native != nullptr && native->role() == NativeFunction::Role::HookWrapper &&
         native->name() == name.text();
}

[[gnu::noinline]] CachedLookup search_mro(Type& type, Name name) {
  for (Type* base : type.mro()) {
    const Value* member = base->members().find(name);
    if (member == nullptr) continue;
    const bool is_hook = base->is_native() && stands_for_hook(*member, name);
    return {&type, name.str(), classes_version, member, is_hook ? nullptr : member};
  }
  return {&type, name.str(), classes_version, nullptr, nullptr};
}

const CachedLookup& cached_lookup(Type& type, Name name) {
  const uintptr_t mix = (reinterpret_cast<uintptr_t>(&type) >> 3) * 31 +
                        (reinterpret_cast<uintptr_t>(name.str()) >> 4);
  CachedLookup& entry = cached_lookups[mix % kCachedLookups];
  if (entry.type != &type || entry.name != name.str() || entry.version != classes_version) {
    entry = search_mro(type, name);
  }
  return entry;
}

/// The C3 linearisation of the bases.
std::vector<Type*> merge_orders(const std::vector<Value>& bases) {
  std::vector<Type*> direct;
  std::vector<std::span<Type* const>> orders;
  for (const Value& base : bases) {
    direct.push_back(base.as<Type>());
    orders.emplace_back(direct.back()->mro());
  }
  if (direct.size() == 1) return direct[0]->mro();
  orders.emplace_back(direct);

  std::vector<Type*> merged;
  const auto is_in_a_tail = [&](const Type* candidate) {
    return std::any_of(orders.begin(), orders.end(), [&](std::span<Type* const> order) {
      return std::find(order.begin() + 1, order.end(), candidate) != order.end();
    });
  };
  while (!orders.empty()) {
    throw_if_interrupted();
    const auto ready = std::find_if(orders.begin(), orders.end(),
                                    [&](auto order) { return !is_in_a_tail(order.front()); });
    if (ready == orders.end()) {
      std::vector<std::string_view> names;
      for (const Type* base : direct) names.push_back(base->name());
      throw error("TypeError",
                  "Cannot create a consistent method resolution order (MRO) for bases {}",
                  join(names));
    }
    merged.push_back(ready->front());
    for (auto& order : orders) order = order.subspan(order.front() == merged.back() ? 1 : 0);
    std::erase_if(orders, [](auto order) { return order.empty(); });
  }
  return merged;
}

/// The base whose C++ class suits all the others.
Type& most_specific_base(const std::vector<Value>& bases) {
  Type* best = &Object::py_type;
  for (const Value& base : bases) {
    Type& type = *base.as<Type>();
    if (type.has_layout_of(*best->layout())) {
      best = &type;
    } else if (!best->has_layout_of(*type.layout())) {
      throw Error("TypeError", "multiple bases have instance lay-out conflict");
    }
  }
  return *best;
}

}  // namespace

Type Type::py_type = Type::native<Type>("type", define_type);

Type::Type(const char* path, Define define, TypeOptions options, const Type* layout, uint32_t hooks)
    : Object(py_type),
      layout_(layout),
      hooks_(hooks),
      is_native_(true),
      options_(options),
      define_(define) {
  retain();
  const std::string_view whole = path;
  const size_t dot = whole.rfind('.');
  native_module_ = dot == std::string_view::npos ? "builtins" : whole.substr(0, dot);
  name_ = whole.substr(dot + 1);
  if (options_.base == nullptr && this != &Object::py_type) options_.base = &Object::py_type;
}

Type::Type(Type& metaclass, std::string_view name, std::vector<Value> bases, Ref<Dict> members)
    : Object(py_type),
      is_prepared_(true),
      options_{.has_attributes = true},
      name_(Name(name).text()),
      bases_(std::move(bases)) {
  if (bases_.empty()) bases_.emplace_back(&Object::py_type);
  const Type& base = most_specific_base(bases_);
  layout_ = base.layout_;
  hooks_ = base.hooks_;
  mro_ = merge_orders(bases_);
  mro_.insert(mro_.begin(), this);
  members_ = members.leak();
  change_type(metaclass);
  for (const Value& parent : bases_) parent.as<Type>()->subclasses_.push_back(this);
}

Type::~Type() {
  if (is_native_) return;
  ++classes_version;
  for (const Value& base : bases_) std::erase(static_cast<Type*>(base.object())->subclasses_, this);
  members_->release();
}

void Type::prepare() {
  if (is_prepared_) return;
  is_prepared_ = true;
  prepared_native_types.push_back(this);
  members_ = make<Dict>().leak();
  if (options_.base != nullptr) {
    bases_ = {options_.base};
    mro_ = options_.base->mro();
  }
  mro_.insert(mro_.begin(), this);
  // What a native base already answers for is inherited, along with any changes made to it there.
  add_hook_wrappers(*this, options_.base ? hooks_ & ~options_.base->hooks_ : kHooksOfEveryObject);
  Namespace members(*this);
  if (define_ != nullptr) define_(members);
}

void Type::reset_native_types() {
  ++classes_version;
  for (Type* type : std::exchange(prepared_native_types, {})) {
    type->is_prepared_ = false;
    type->bases_.clear();
    type->mro_.clear();
    std::exchange(type->members_, nullptr)->release();
  }
}

std::string Type::module_name() {
  if (is_native_) return std::string(native_module_);
  const Value* module = members_->find("__module__"_n);
  return module != nullptr && module->as<Str>() ? module->as<Str>()->text() : "builtins";
}

bool Type::has_layout_of(const Type& native) const {
  for (const Type* type = layout_; type != nullptr; type = type->options_.base) {
    if (type->layout_ == &native) return true;
  }
  return false;
}

bool Type::is_subclass_of(Type& other) {
  return this == &other || std::find(mro().begin(), mro().end(), &other) != mro().end();
}

const std::vector<Value>& Type::bases() {
  prepare();
  return bases_;
}

const std::vector<Type*>& Type::mro() {
  prepare();
  return mro_;
}

Dict& Type::members() {
  prepare();
  return *members_;
}

void Type::set_member(Name name, const Value& value) {
  // The old value goes last, when no cached look-up points at it any more.
  const Value* slot = members().find(name);
  const Value old = slot ? *slot : Value();
  if (value) {
    members_->set(name, value);
  } else {
    members_->remove(name.value());
  }
  ++classes_version;
}

const Value* Type::lookup(Name name) { return cached_lookup(*this, name).member; }

const Value* Type::lookup_override(Name name) { return cached_lookup(*this, name).override_member; }

void Type::refresh_traits() {
  has_plain_reads_ = !has_hook(Hook::GetAttr) && !lookup_override("__getattribute__"_n) &&
                     !lookup("__getattr__"_n);
  has_plain_writes_ = !has_hook(Hook::SetAttr) && !lookup_override("__setattr__"_n) &&
                      !lookup_override("__delattr__"_n);
  traits_version_ = classes_version;
}

bool Type::has_plain_reads() {
  if (traits_version_ != classes_version) refresh_traits();
  return has_plain_reads_;
}

bool Type::has_plain_writes() {
  if (traits_version_ != classes_version) refresh_traits();
  return has_plain_writes_;
}

Value Type::get_attr(Name name) {
  const Value* meta = type().lookup(name);
  if (meta == nullptr || !is_data_descriptor(*meta)) {
    if (const Value* member = lookup(name)) return bind_member(*member, {}, *this);
  }
  return meta ? bind_member(*meta, this, type()) : Value();
}

void Type::set_attr(Name name, const Value& value) {
  // The libraries add to the built-in types, but C++ counts on what those have.
  if (native_module_ == "builtins" &&
      !(value && Interpreter::current().evaluator().is_in_library())) {
    throw error("TypeError", "cannot set '{}' attribute of immutable type '{}'", name, name_);
  }
  const Value* meta = type().lookup(name);
  if (meta != nullptr && is_data_descriptor(*meta)) return assign_member(*meta, this, value);
  if (!value && members().find(name) == nullptr) throw missing_attr(name);
  set_member(name, value);
}

Error Type::missing_attr(Name name) {
  const std::string missing = kp::format("type object '{}' has no attribute '{}'", name_, name);
  return Interpreter::current().importer().is_library(*this)
             ? unsupported_attribute(this, name, missing, name_)
             : attribute_error(this, name, missing);
}

Value Type::call(const Args& args) {
  if (this == &py_type && args.all().size() == 1) return &type_of(args.all()[0]);
  const Value* maker = lookup("__new__"_n);
  const bool has_init = lookup("__init__"_n) != Object::py_type.lookup("__init__"_n);
  const bool is_plain = has_init && maker == Object::py_type.lookup("__new__"_n);
  Value instance = is_plain ? new_plain_instance(*this)
                            : call_with_first(bind_member(*maker, {}, *this), this, args);
  Type& made = type_of(instance);
  if (&made == this ? !has_init : !made.is_subclass_of(*this)) return instance;
  const Value result = call_member(*made.lookup("__init__"_n), instance, args);
  if (!result.is_none()) {
    throw error("TypeError", "__init__() should return None, not '{}'", type_name(result));
  }
  return instance;
}

Value Type::binary(BinaryOperator op, const Value& other, bool reflected) {
  return union_operator(op, this, other, reflected);
}

Value Type::get_item(const Value& key) {
  if (const Value* custom = lookup("__class_getitem__"_n)) {
    return py::call(bind_member(*custom, {}, *this), {key});
  }
  for (Type* generic : {&Tuple::py_type, &List::py_type, &Dict::py_type, &Set::py_type,
                        &Set::frozenset_type, &py_type}) {
    if (is_subclass_of(*generic)) return make<GenericAlias>(this, key);
  }
  throw error("TypeError", "type '{}' is not subscriptable", name_);
}

std::string Type::repr() { return kp::format("<class '{}'>", full_name(*this)); }

void Type::visit_references(Visitor& visit) {
  // Copies, since a class keeps these until it is destroyed. Its cycles end in dictionaries.
  for (Value base : bases_) visit(base);
  Value members = members_;
  visit(members);
}

std::string full_name(Type& type) {
  const std::string module = type.module_name();
  return module == "builtins" ? std::string(type.qualified_name())
                              : kp::format("{}.{}", module, type.qualified_name());
}

}  // namespace kp::py
