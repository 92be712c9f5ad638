#pragma once

#include <cstring>
#include <optional>

#include "python/containers.h"
#include "python/operations.h"
#include "python/signature.h"

/// Functions written in C++:
///
///     type.def("sum(self, dim=None, keepdim=False)",
///              [](Tensor& self, std::optional<int64_t> dim, bool keepdim) { return ...; });
///
/// The text is read by `Signature::parse`, and the C++ function takes one parameter for each name
/// in it, of any type that has a `Convert`. One that takes only `const Args&` gets the arguments
/// unbound. It returns void or anything that converts to a `Value`; an empty one becomes None. A
/// lambda may capture up to three words of plain data.
namespace kp::py {

class NativeFunction;

/// A parameter that takes any value.
using Arg = const Value&;

/// Says which argument is being converted.
struct ArgumentSite {
  NativeFunction& function;
  size_t index;

  /// Throws "f() argument 'x' must be <expected>, not <type>".
  [[noreturn]] void reject(std::string_view expected, const Value& given) const;
};

/// How an argument becomes a C++ parameter. Other layers may add their own.
template <typename T>
struct Convert;

template <>
struct Convert<const Value&> {
  static const Value& from(const Value& value, ArgumentSite /*site*/) { return value; }
};
/// By truth.
template <>
struct Convert<bool> {
  static bool from(const Value& value, ArgumentSite /*site*/) { return truthy(value); }
};
template <>
struct Convert<int64_t> {
  static int64_t from(const Value& value, ArgumentSite site);
};
template <>
struct Convert<double> {
  static double from(const Value& value, ArgumentSite site);
};
template <>
struct Convert<std::string_view> {
  static std::string_view from(const Value& value, ArgumentSite site);
};
/// An object of a native class: `Tuple&` for `*args`, `Dict&` for `**kwargs`.
template <std::derived_from<Object> T>
struct Convert<T&> {
  static T& from(const Value& value, ArgumentSite site) {
    T* object = value.as<T>();
    if (object == nullptr) site.reject(T::py_type.name(), value);
    return *object;
  }
};
/// Null for None or an empty value.
template <std::derived_from<Object> T>
struct Convert<T*> {
  static T* from(const Value& value, ArgumentSite site) {
    return !value || value.is_none() ? nullptr : &Convert<T&>::from(value, site);
  }
};
/// Nothing for None or an empty value.
template <typename T>
struct Convert<std::optional<T>> {
  static std::optional<T> from(const Value& value, ArgumentSite site) {
    if (!value || value.is_none()) return std::nullopt;
    return Convert<T>::from(value, site);
  }
};

/// A C++ function or lambda with its type erased.
class NativeCode {
 public:
  static constexpr int kUnbound = -1;

  NativeCode() = default;
  template <typename Callable>
    requires(!std::is_same_v<Callable, NativeCode>)
  NativeCode(Callable callable) {
    static_assert(std::is_trivially_copyable_v<Callable> && sizeof(Callable) <= sizeof(closure_));
    std::memcpy(closure_, &callable, sizeof(Callable));
    if constexpr (std::is_pointer_v<Callable>) {
      adopt<Callable>(callable);
    } else {
      adopt<Callable>(&Callable::operator());
    }
  }

  explicit operator bool() const { return invoke_ != nullptr; }
  /// The number of parameters, or `kUnbound`.
  int arity() const { return arity_; }
  Value operator()(NativeFunction& function, const Args& args) const {
    return invoke_(closure_, function, args);
  }

 private:
  template <typename Callable, typename Result, typename Indices, typename... Parameters>
  struct Thunk;
  template <typename Callable, typename Result, size_t... I, typename... Parameters>
  struct Thunk<Callable, Result, std::index_sequence<I...>, Parameters...> {
    static Value invoke(const void* closure, [[maybe_unused]] NativeFunction& function,
                        [[maybe_unused]] const Args& args) {
      const Callable& callable = *static_cast<const Callable*>(closure);
      if constexpr (std::is_void_v<Result>) {
        callable(argument<Parameters>(args, {function, I})...);
        return None;
      } else {
        return callable(argument<Parameters>(args, {function, I})...);
      }
    }
  };

  template <typename Parameter>
  static decltype(auto) argument(const Args& args, ArgumentSite site) {
    if constexpr (std::is_same_v<Parameter, const Args&>) {
      return args;
    } else {
      return Convert<Parameter>::from(args.values[site.index], site);
    }
  }

  template <typename Callable, typename Result, typename... Parameters>
  void adopt(Result (* /*function*/)(Parameters...)) {
    invoke_ =
        Thunk<Callable, Result, std::index_sequence_for<Parameters...>, Parameters...>::invoke;
    arity_ =
        (std::is_same_v<Parameters, const Args&> || ...) ? kUnbound : int{sizeof...(Parameters)};
  }
  template <typename Callable, typename Result, typename... Parameters>
  void adopt(Result (Callable::* /*method*/)(Parameters...) const) {
    adopt<Callable>(static_cast<Result (*)(Parameters...)>(nullptr));
  }

  alignas(8) unsigned char closure_[24]{};
  Value (*invoke_)(const void*, NativeFunction&, const Args&) = nullptr;
  int arity_ = 0;
};

class NativeFunction final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  enum class Role : uint8_t {
    Function,
    Method,       ///< Binds to an instance when it is found on a class.
    HookWrapper,  ///< A dunder method that stands for one of `Object`'s hooks.
  };

  /// `declaration` is "name(parameters)".
  NativeFunction(std::string_view declaration, NativeCode code, Role role = Role::Function);

  std::string_view name() const { return std::string_view(declaration_).substr(0, name_size_); }
  const Signature& signature();
  Role role() const { return role_; }

  Value call(const Args& args) override;
  Value descriptor_get(const Value& instance, Type& owner) override;
  std::string repr() override;

 private:
  std::string declaration_;
  size_t name_size_;
  NativeCode code_;
  Role role_;
  std::optional<Signature> signature_;  // Read on the first call.
};

/// Fills a native type or module. In a type, a dunder method may be defined like any other.
class Namespace {
 public:
  explicit Namespace(Object& type_or_module) : owner_(type_or_module) {}

  /// The type or module itself.
  Value owner() const { return &owner_; }
  void set(std::string_view name, const Value& value);
  /// Under its own name.
  void add(Type& type) { set(type.name(), &type); }
  /// A module's function, or a type's method, whose first parameter is the instance.
  void def(std::string_view declaration, NativeCode code);
  /// A second name for what is already defined.
  void alias(std::string_view name, std::string_view existing);

  // For types only.
  /// `getter` takes the instance, and `setter` the instance and the value.
  void property(std::string_view name, NativeCode getter, NativeCode setter = {});
  void static_method(std::string_view declaration, NativeCode code);
  /// The first parameter is the class.
  void class_method(std::string_view declaration, NativeCode code);
  /// Makes a plain instance; it is not given the class. For a subclass the result goes through
  /// `as_instance_of`. If the type also defines `__init__`, both get the same arguments.
  void constructor(std::string_view declaration, NativeCode code);

 private:
  Object& owner_;
};

}  // namespace kp::py
