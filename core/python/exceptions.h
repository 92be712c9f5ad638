#pragma once

#include "python/containers.h"

/// Native code throws and catches `kp::Error`. One that comes out of Python code is a `Raised`, so
/// pass it on with `throw;`; what was added to its diagnostic meanwhile is kept.
namespace kp::py {

/// An instance of `BaseException`.
class Exception final : public Object {
 public:
  static Type py_type;

  explicit Exception(Ref<Tuple> args) : Object(py_type), args(std::move(args)) {}

  std::string repr() override;
  std::string str() override;
  void visit_references(Visitor& visit) override;

  Ref<Tuple> args;
  Ref<Exception> cause;
  Ref<Exception> context;
  bool suppresses_context = false;
  /// The help, the notes and the path so far. `describe` adds the kind and the message.
  Diagnostic details;
};

/// A Python exception on its way through C++.
class Raised : public Error {
 public:
  explicit Raised(Ref<Exception> exception);
  const Ref<Exception>& exception() const { return exception_; }

 private:
  Ref<Exception> exception_;
};

/// The class for an `Error`'s kind. An unknown kind becomes a new subclass of RuntimeError.
Type& exception_type(std::string_view kind);
/// Makes errors of the kind `type.name()` instances of `type`, for this run.
void register_exception_type(Type& type);
/// Creates and registers a class; `path` is as in "struct.error".
Type& define_exception_type(std::string_view path, std::string_view base_kind);

void define_builtin_exceptions(Namespace& builtins);

/// What `raise exception` raises.
Ref<Exception> instantiate_exception(const Value& exception);
/// Raises an instance, or a class without arguments.
[[noreturn]] void raise(const Value& exception);
[[noreturn]] void raise_key_error(const Value& key);
/// Whether `except kind` would catch it.
bool matches(const Error& error, std::string_view kind);
/// The object that a script would catch.
Ref<Exception> to_exception(const Error& error);
/// As it is reported when nothing catches it.
Diagnostic describe(Exception& exception);

}  // namespace kp::py
