#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "support/format.h"

namespace kp::py {

class Object;
class Str;

/// The part of an `Object` that `Ref` and `Value` need. Only the script's thread may touch it.
class Counted {
 public:
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;

  [[gnu::always_inline]] void retain() { ++references_; }
  [[gnu::always_inline]] void release() {
    if (--references_ == 0) destroy();
  }
  uint32_t reference_count() const { return references_; }

 protected:
  Counted() = default;
  virtual ~Counted() = default;

 private:
  void destroy();

  uint32_t references_ = 0;
};

/// An owning pointer to an object, or null. It may be made from a plain pointer at any time.
template <typename T>
class Ref {
 public:
  Ref() = default;
  Ref(T* object) : object_(object) {
    if (object_) object_->retain();
  }
  Ref(const Ref& other) : Ref(other.object_) {}
  Ref(Ref&& other) noexcept : object_(other.leak()) {}
  template <std::derived_from<T> U>
  Ref(Ref<U> other) : object_(other.leak()) {}
  ~Ref() {
    if (object_) object_->release();
  }
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }

  [[gnu::always_inline]] T* get() const { return object_; }
  [[gnu::always_inline]] T* operator->() const { return object_; }
  [[gnu::always_inline]] T& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }
  bool operator==(const Ref&) const = default;
  /// Gives up the reference without releasing it.
  T* leak() { return std::exchange(object_, nullptr); }

 private:
  T* object_ = nullptr;
};

/// Any Python value, or "empty", which scripts never see and which stands for absent or declined.
/// C++ bools, integers, floats, strings and object pointers convert to it.
class Value {
 public:
  enum class Tag : uint8_t { Empty, None, NotImplemented, Ellipsis, Bool, Int, Float, Object };

  [[gnu::always_inline]] constexpr Value() = default;
  constexpr explicit Value(Tag singleton) : tag_(singleton) {}
  template <std::integral T>
  [[gnu::always_inline]] constexpr Value(T number)
      : payload_{.integer = static_cast<int64_t>(number)},
        tag_(std::same_as<T, bool> ? Tag::Bool : Tag::Int) {
    if constexpr (std::unsigned_integral<T> && sizeof(T) == 8) {
      if (payload_.integer < 0) widen_unsigned();
    }
  }
  [[gnu::always_inline]] constexpr Value(double number)
      : payload_{.real = number}, tag_(Tag::Float) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  /// A null pointer gives an empty value.
  [[gnu::always_inline]] Value(Counted* object)
      : payload_{.object = object}, tag_(object ? Tag::Object : Tag::Empty) {
    if (object) object->retain();
  }
  template <typename T>
  Value(Ref<T> object) : tag_(object ? Tag::Object : Tag::Empty) {
    payload_.object = object.leak();
  }

  [[gnu::always_inline]] Value(const Value& other) : payload_(other.payload_), tag_(other.tag_) {
    if (is_object()) payload_.object->retain();
  }
  [[gnu::always_inline]] Value(Value&& other) noexcept
      : payload_(other.payload_), tag_(other.tag_) {
    other.tag_ = Tag::Empty;
  }
  [[gnu::always_inline]] constexpr ~Value() {
    if (tag_ == Tag::Object) payload_.object->release();
  }
  [[gnu::always_inline]] Value& operator=(Value other) noexcept {
    const Payload payload = payload_;
    const Tag tag = tag_;
    payload_ = other.payload_;
    tag_ = other.tag_;
    other.payload_ = payload;
    other.tag_ = tag;
    return *this;
  }

  [[gnu::always_inline]] Tag tag() const { return tag_; }
  /// Whether it is not empty. This is not Python's truth: see `truthy`.
  [[gnu::always_inline]] explicit operator bool() const { return tag_ != Tag::Empty; }
  [[gnu::always_inline]] bool is_none() const { return tag_ == Tag::None; }
  bool is_not_implemented() const { return tag_ == Tag::NotImplemented; }
  bool is_ellipsis() const { return tag_ == Tag::Ellipsis; }
  [[gnu::always_inline]] bool is_bool() const { return tag_ == Tag::Bool; }
  /// Exactly an `int` that fits 64 bits. Bools, big ints and subclasses need `is_integer`.
  [[gnu::always_inline]] bool is_small_int() const { return tag_ == Tag::Int; }
  /// Exactly a `float`.
  [[gnu::always_inline]] bool is_float() const { return tag_ == Tag::Float; }
  [[gnu::always_inline]] bool is_object() const { return tag_ == Tag::Object; }

  // These do not check the tag.
  [[gnu::always_inline]] bool bool_value() const { return payload_.integer != 0; }
  /// Also 0 or 1 for a bool.
  [[gnu::always_inline]] int64_t int_value() const { return payload_.integer; }
  [[gnu::always_inline]] double float_value() const { return payload_.real; }
  [[gnu::always_inline]] inline Object* object() const;

  /// The object if it is a `T` or an instance of a script's subclass of one, else null.
  template <typename T>
  T* as() const;

  /// Python's `is`.
  [[gnu::always_inline]] bool is(const Value& other) const {
    return tag_ == other.tag_ &&
           (is_object() ? payload_.object == other.payload_.object
                        : tag_ < Tag::Bool || int_value() == other.int_value());
  }

 private:
  union Payload {
    int64_t integer;
    double real;
    Counted* object;
  };

  void widen_unsigned();

  Payload payload_{};
  Tag tag_ = Tag::Empty;
};

inline constexpr Value None{Value::Tag::None};
inline constexpr Value NotImplemented{Value::Tag::NotImplemented};
inline constexpr Value Ellipsis{Value::Tag::Ellipsis};

/// An interned string, compared by address. Write a constant one as `"shape"_n`.
class Name {
 public:
  Name() = default;
  /// It lasts until the end of the run.
  explicit Name(std::string_view text);
  explicit Name(Str& text);
  /// One that outlives runs.
  static Name permanent(std::string_view text);
  /// Forgets all but the permanent ones, at the end of a run.
  static void release_all();

  std::string_view text() const;
  [[gnu::always_inline]] Str* str() const { return str_; }
  /// As a Python `str`.
  Value value() const;
  explicit operator bool() const { return str_ != nullptr; }
  bool operator==(const Name&) const = default;
  bool operator==(std::string_view other) const { return text() == other; }

 private:
  Str* str_ = nullptr;
};

template <size_t N>
struct NameLiteral {
  consteval NameLiteral(const char (&literal)[N]) {
    for (size_t i = 0; i < N; ++i) text[i] = literal[i];
  }
  char text[N]{};
};

inline namespace literals {
template <NameLiteral Literal>
Name operator""_n() {
  static const Name name = Name::permanent(Literal.text);
  return name;
}
}  // namespace literals

}  // namespace kp::py

template <>
struct fmt::formatter<kp::py::Name> {
  constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  auto format(kp::py::Name name, fmt::format_context& context) const {
    auto out = context.out();
    for (const char byte : name.text()) *out++ = byte;
    return out;
  }
};
