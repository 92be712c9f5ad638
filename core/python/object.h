#pragma once

#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "python/value.h"
#include "support/diagnostic.h"
#include "syntax/ast.h"

namespace kp::py {

using syntax::BinaryOperator;
using syntax::CompareOperator;
using syntax::UnaryOperator;

class Dict;
class Namespace;
class Type;

/// The arguments of a call, borrowed from the caller.
struct Args {
  Args() = default;
  /// The last `keywords.size()` of `values` are passed by keyword.
  Args(std::span<const Value> values, std::span<const Name> keywords = {})
      : values(values.data()), count(values.size() - keywords.size()), keywords(keywords) {}

  /// The number of positional arguments.
  size_t size() const { return count; }
  const Value& operator[](size_t index) const { return values[index]; }
  std::span<const Value> positional() const { return {values, count}; }
  std::span<const Value> all() const { return {values, count + keywords.size()}; }
  const Value& keyword_value(size_t index) const { return values[count + index]; }
  /// Without the first `skipped` positional arguments.
  Args drop(size_t skipped) const { return {all().subspan(skipped), keywords}; }

  const Value* values = nullptr;
  size_t count = 0;
  std::span<const Name> keywords;
};

/// Is shown each reference that an object owns. The cycle collector uses it both to follow
/// references and, in garbage, to reset them.
class Visitor {
 public:
  virtual void operator()(Value& value) = 0;

  template <typename T>
  void operator()(Ref<T>& reference) {
    Value value = std::move(reference);
    (*this)(value);
    if (value) reference = static_cast<T*>(value.object());
  }
  void operator()(std::vector<Value>& values) {
    for (Value& value : values) (*this)(value);
  }

 protected:
  ~Visitor() = default;
};

/// Whatever lives on the Python heap. A native class looks like this:
///
///     class Point final : public Object {
///      public:
///       static Type py_type;
///       Point() : Object(py_type) {}
///       std::string repr() override;
///     };
///     Type Point::py_type = Type::native<Point>("geometry.Point", define_point);
///
/// The virtual hooks are its own behaviour. Overrides must be public: `Type::native` finds them
/// and gives the class the matching dunder methods. Use objects through python/operations.h, which
/// also heeds methods that Python code has overridden.
class Object : public Counted {
 public:
  static Type py_type;

  [[gnu::always_inline]] Type& type() const { return *type_; }
  /// The instance's `__dict__`, made on first use.
  Dict& attributes();
  Dict* attributes_if_any() const { return attributes_; }
  void replace_attributes(Dict& attributes);

  /// The whole look-up; empty if there is no such attribute. An override can ask this one first.
  /// Most classes want `Namespace::property` instead.
  virtual Value get_attr(Name name);
  /// An empty value deletes.
  virtual void set_attr(Name name, const Value& value);
  /// What is thrown when `get_attr` gives nothing.
  virtual Error missing_attr(Name name);
  /// `__get__`, for an object found on a class. `instance` is empty for access through the class.
  virtual Value descriptor_get(const Value& instance, Type& owner);
  /// `__set__`, or `__delete__` for an empty value.
  virtual void descriptor_set(const Value& instance, const Value& value);

  virtual Value call(const Args& args);

  // These four decline by giving an empty value.
  /// `self op other`, or `other op self` if `reflected`.
  virtual Value binary(BinaryOperator op, const Value& other, bool reflected);
  /// `self op= other`.
  virtual Value inplace(BinaryOperator op, const Value& other);
  /// Never given `Not`.
  virtual Value unary(UnaryOperator op);
  /// Given only `Eq` to `Ge`. Without an answer from either side, equality is identity.
  virtual Value compare(CompareOperator op, const Value& other);

  virtual Value get_item(const Value& key);
  /// An empty value deletes.
  virtual void set_item(const Value& key, const Value& value);
  virtual bool contains(const Value& item);
  virtual int64_t len();
  /// By default, an object that overrides `next` is its own iterator, and one that overrides
  /// `get_item` is indexed from 0 until an IndexError.
  virtual Value iter();
  /// Empty at the end.
  virtual Value next();

  /// By default, whether `len` is not 0, if there is one.
  virtual bool truthy();
  /// By identity unless overridden.
  virtual int64_t hash();
  virtual std::string repr();
  virtual std::string str();
  virtual std::string format(std::string_view spec);
  /// `__index__`, `__int__` and `__float__`. The first two give an `int` of any size.
  virtual Value to_index();
  virtual Value to_int();
  virtual double to_float();

  /// Shows every owned `Value` and `Ref` that can be part of a cycle, each exactly once.
  virtual void visit_references(Visitor& /*visit*/) {}
  /// Redefine as true in a class that holds no references, to hide it from the cycle collector.
  static constexpr bool kIsLeaf = false;

 protected:
  explicit Object(Type& type) : type_(&type) {}
  ~Object() override;
  void change_type(Type& type);

 private:
  friend class Heap;
  friend Value as_instance_of(Type& type, Value fresh);

  uint32_t heap_index_ : 30 = 0;  // 0 while the collector does not know it.
  uint32_t owns_type_ : 1 = 0;
  uint32_t is_finalized_ : 1 = 0;
  Type* type_;
  Dict* attributes_ = nullptr;
};

/// Which of `Object`'s hooks a native class overrides.
// clang-format off
enum class Hook : uint8_t {
  GetAttr, SetAttr, DescriptorGet, DescriptorSet, Call, Binary, Inplace, Unary, Compare, GetItem,
  SetItem, Contains, Len, Iter, Next, Truthy, Hash, Repr, Str, Format, ToIndex, ToInt, ToFloat,
};
// clang-format on

struct TypeOptions {
  /// The native base class; `object` if null.
  Type* base = nullptr;
  /// Whether plain instances take new attributes. Those of a script's subclass always do.
  bool has_attributes = false;
};

/// A class. A native one is a static object, whose contents are made afresh in each run on first
/// use; embedded Python may add to them by assignment.
class Type final : public Object {
 public:
  static Type py_type;
  using Define = void (*)(Namespace& type);

  /// `path` is the module and the name, as in "torch.Tensor". Several types may share a C++ class.
  template <typename T>
  static Type native(const char* path, Define define = nullptr, TypeOptions options = {});
  /// What a `class` statement makes, before `__set_name__` and `__init_subclass__` are called.
  Type(Type& metaclass, std::string_view name, std::vector<Value> bases, Ref<Dict> members);
  ~Type() override;

  std::string_view name() const { return name_; }
  std::string_view qualified_name() const { return qualname_.empty() ? name_ : qualname_; }
  std::string module_name();
  bool is_native() const { return is_native_; }
  /// The first of the native types that share the C++ class of this type's instances.
  [[gnu::always_inline]] const Type* layout() const { return layout_; }
  /// Whether instances are of the C++ class of `native`, or of one derived from it.
  bool has_layout_of(const Type& native) const;
  /// Whether that C++ class overrides the hook.
  bool has_hook(Hook hook) const { return (hooks_ >> static_cast<int>(hook) & 1) != 0; }
  bool has_attributes() const { return options_.has_attributes; }

  bool is_subclass_of(Type& other);
  const std::vector<Value>& bases();
  /// The method resolution order, from this class to `object`.
  const std::vector<Type*>& mro();
  /// The live classes that scripts have derived directly from this one.
  const std::vector<Type*>& subclasses() const { return subclasses_; }
  /// What the class itself defines. Change it only through `set_member`.
  Dict& members();
  /// An empty value removes the member.
  void set_member(Name name, const Value& value);
  /// The first member of that name along the resolution order, or null. It is borrowed: copy it
  /// before running any Python.
  const Value* lookup(Name name);
  /// The same, but null too if the member merely stands for a hook.
  const Value* lookup_override(Name name);

  /// Whether instances' attributes are read, or written, by `Object`'s own rules alone.
  bool has_plain_reads();
  bool has_plain_writes();
  void set_name(std::string_view name) { name_ = Name(name).text(); }
  void set_qualified_name(std::string_view name) { qualname_ = Name(name).text(); }

  /// Empties every native type, at the end of a run.
  static void reset_native_types();

  Value get_attr(Name name) override;
  void set_attr(Name name, const Value& value) override;
  Error missing_attr(Name name) override;
  Value call(const Args& args) override;
  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value get_item(const Value& key) override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

 private:
  Type(const char* path, Define define, TypeOptions options, const Type* layout, uint32_t hooks);
  void prepare();
  void refresh_traits();

  const Type* layout_ = nullptr;
  uint32_t hooks_ = 0;
  bool is_native_ = false;
  bool is_prepared_ = false;
  bool has_plain_reads_ = false;
  bool has_plain_writes_ = false;
  uint64_t traits_version_ = 0;
  TypeOptions options_;
  Define define_ = nullptr;
  /// Literals or interned, so that a view of one outlasts a renaming.
  std::string_view name_;
  std::string_view qualname_;
  std::string_view native_module_;
  std::vector<Value> bases_;
  std::vector<Type*> mro_;
  std::vector<Type*> subclasses_;
  Dict* members_ = nullptr;
};

template <typename T>
Type Type::native(const char* path, Define define, TypeOptions options) {
#define KP_HOOK(hook, method) \
  (uint32_t{!std::is_same_v<decltype(&T::method), decltype(&Object::method)>} << int(Hook::hook))
  // clang-format off
  constexpr uint32_t hooks =
      KP_HOOK(GetAttr, get_attr) | KP_HOOK(SetAttr, set_attr) | KP_HOOK(Call, call) |
      KP_HOOK(DescriptorGet, descriptor_get) | KP_HOOK(DescriptorSet, descriptor_set) |
      KP_HOOK(Binary, binary) | KP_HOOK(Inplace, inplace) | KP_HOOK(Unary, unary) |
      KP_HOOK(Compare, compare) | KP_HOOK(GetItem, get_item) | KP_HOOK(SetItem, set_item) |
      KP_HOOK(Contains, contains) | KP_HOOK(Len, len) | KP_HOOK(Iter, iter) | KP_HOOK(Next, next) |
      KP_HOOK(Truthy, truthy) | KP_HOOK(Hash, hash) | KP_HOOK(Repr, repr) | KP_HOOK(Str, str) |
      KP_HOOK(Format, format) | KP_HOOK(ToIndex, to_index) | KP_HOOK(ToInt, to_int) |
      KP_HOOK(ToFloat, to_float);
  // clang-format on
#undef KP_HOOK
  return Type(path, define, options, &T::py_type, hooks);
}

/// Makes an object known to the cycle collector.
void track(Object& object);

/// The way to create an object.
template <typename T, typename... Arguments>
Ref<T> make(Arguments&&... arguments) {
  Ref<T> object = new T(std::forward<Arguments>(arguments)...);
  if constexpr (!T::kIsLeaf) track(*object);
  return object;
}

/// Turns a native value that nobody else holds yet into an instance of a subclass of its type.
Value as_instance_of(Type& type, Value fresh);

inline Object* Value::object() const { return static_cast<Object*>(payload_.object); }

template <typename T>
T* Value::as() const {
  if (!is_object()) return nullptr;
  const Type& type = object()->type();
  const bool fits =
      type.layout() == &T::py_type || (!std::is_final_v<T> && type.has_layout_of(T::py_type));
  return fits ? static_cast<T*>(object()) : nullptr;
}

/// The types of the values that are not objects.
extern Type none_type, not_implemented_type, ellipsis_type, bool_type, int_type, float_type;

Type& type_of(const Value& value);
inline std::string_view type_name(const Value& value) { return type_of(value).name(); }

}  // namespace kp::py
