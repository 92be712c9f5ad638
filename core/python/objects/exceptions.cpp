#include "python/exceptions.h"

#include <unordered_map>

#include "python/interpreter.h"
#include "python/native.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

constexpr int kMostCausesShown = 4;

struct Family {
  std::string_view base;
  std::string_view children;
};

/// Each base comes before its children.
constexpr Family kBuiltinFamilies[] = {
    {"BaseException", "Exception GeneratorExit KeyboardInterrupt SystemExit"},
    {"Exception",
     "ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError "
     "MemoryError NameError OSError ReferenceError RuntimeError StopAsyncIteration StopIteration "
     "SyntaxError SystemError TypeError ValueError Warning"},
    {"ArithmeticError", "FloatingPointError OverflowError ZeroDivisionError"},
    {"ImportError", "ModuleNotFoundError"},
    {"LookupError", "IndexError KeyError"},
    {"NameError", "UnboundLocalError"},
    {"OSError",
     "ConnectionError FileExistsError FileNotFoundError InterruptedError IsADirectoryError "
     "NotADirectoryError PermissionError TimeoutError"},
    {"ConnectionError", "BrokenPipeError"},
    {"RuntimeError", "NotImplementedError RecursionError"},
    {"SyntaxError", "IndentationError"},
    {"IndentationError", "TabError"},
    {"ValueError", "UnicodeError"},
    {"UnicodeError", "UnicodeDecodeError UnicodeEncodeError"},
    {"Warning",
     "BytesWarning DeprecationWarning FutureWarning ImportWarning PendingDeprecationWarning "
     "ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning"},
};

struct Registry {
  std::unordered_map<std::string_view, Ref<Type>> by_kind;
};

Registry& registry() { return Interpreter::current().state<Registry>(); }

/// An attribute that is one of the arguments, if there are at least `fewest`, until it is assigned.
void define_argument_view(std::string_view kind, Name name, size_t index, size_t fewest) {
  Namespace type(exception_type(kind));
  type.property(
      name.text(),
      [=](Exception& self) {
        if (const Value* assigned = self.attributes().find(name)) return *assigned;
        return self.args->size() >= fewest ? self.args->at(index) : None;
      },
      [name](Exception& self, Arg value) { self.attributes().set(name, value); });
}

void define_named_exception(std::string_view kind) {
  Namespace type(exception_type(kind));
  type.set("name", None);
  type.def("__init__(self, /, *args, name=None)", [](Exception& self, Tuple& args, Arg name) {
    self.args = &args;
    self.attributes().set("name"_n, name);
  });
}

std::string os_error_text(Exception& self) {
  const std::vector<Value> args = to_vector(self.args);
  if (args.size() < 2) return self.str();
  return kp::format("[Errno {}] {}{}", str(args[0]), str(args[1]),
                    args.size() > 2 ? ": " + repr(args[2]) : "");
}

void define_link(Namespace& type, std::string_view name, Ref<Exception> Exception::* link) {
  type.property(
      name, [link](Exception& self) { return self.*link; },
      [link](Exception& self, Exception* other) {
        self.*link = other;
        self.suppresses_context |= link == &Exception::cause;
      });
}

void add_note(Exception& self, Str& note) {
  if (!self.attributes().find("__notes__"_n)) self.attributes().set("__notes__"_n, make<List>());
  call_method(get_attr(&self, "__notes__"_n), "append"_n, {&note});
}

void define_base_exception(Namespace& type) {
  type.constructor("BaseException",
                   [](const Args& args) { return make<Exception>(Tuple::of(args.positional())); });
  type.def("__init__(self, /, *args, **keywords)",
           [](Exception& self, Tuple& args, Dict& keywords) {
             if (keywords.size() > 0)
               throw error("TypeError", "{}() takes no keyword arguments", self.type().name());
             self.args = &args;
           });
  type.property(
      "args", [](Exception& self) { return self.args; },
      [](Exception& self, Arg args) { self.args = Tuple::of(to_vector(args)); });
  define_link(type, "__cause__", &Exception::cause);
  define_link(type, "__context__", &Exception::context);
  type.property(
      "__suppress_context__", [](Exception& self) { return self.suppresses_context; },
      [](Exception& self, bool suppresses) { self.suppresses_context = suppresses; });
  type.set("__traceback__", None);
  type.def("with_traceback(self, traceback, /)", [](Arg self, Arg /*traceback*/) { return self; });
  type.def("add_note(self, note, /)", add_note);
}

std::string message_of(Exception& exception) {
  try {
    return str(&exception);
  } catch (const Error& failure) {
    // It was meant for the script.
    if (is_interrupt(failure.diagnostic())) interrupt_flag = true;
    return exception.args->size() == 1 && exception.args->at(0).as<Str>()
               ? exception.args->at(0).as<Str>()->text()
               : "<exception str() failed>";
  }
}

Diagnostic summarize(Exception& exception) {
  Diagnostic diagnostic = exception.details;
  diagnostic.kind = exception.type().name();
  diagnostic.message = message_of(exception);
  return diagnostic;
}

/// "Kind: message (FILE:LINE)".
std::string one_line(Exception& exception) {
  const Diagnostic diagnostic = summarize(exception);
  std::string text =
      diagnostic.kind + (diagnostic.message.empty() ? "" : ": " + diagnostic.message);
  const std::vector<CallSite> path = diagnostic.shown_path();
  if (path.empty()) return text;
  const Span& span = path[0].span;
  return kp::format("{} ({}:{})", text, span.file->name(), span.file->position(span.begin).line);
}

/// Whether it arose and was caught inside a library, where it was a mere step of the work.
bool is_internal(const Exception& exception) {
  const std::vector<CallSite> path = exception.details.user_path();
  return !path.empty() && path[0].span.file->is_library();
}

}  // namespace

Type Exception::py_type =
    Type::native<Exception>("BaseException", define_base_exception, {.has_attributes = true});

std::string Exception::repr() {
  return kp::format("{}{}", type().name(),
                    args->size() == 1 ? "(" + py::repr(args->at(0)) + ")" : py::repr(args));
}

std::string Exception::str() {
  if (args->size() != 1) return args->size() == 0 ? "" : py::repr(args);
  const Value argument = args->at(0);
  return type().is_subclass_of(exception_type("KeyError")) ? py::repr(argument) : py::str(argument);
}

void Exception::visit_references(Visitor& visit) {
  visit(args);
  visit(cause);
  visit(context);
}

Raised::Raised(Ref<Exception> exception)
    : Error(summarize(*exception)), exception_(std::move(exception)) {}

void define_builtin_exceptions(Namespace& builtins) {
  register_exception_type(Exception::py_type);
  builtins.add(Exception::py_type);
  for (auto [base, children] : kBuiltinFamilies) {
    while (!children.empty()) {
      const std::string_view name = children.substr(0, children.find(' '));
      builtins.add(define_exception_type(name, base));
      children.remove_prefix(std::min(name.size() + 1, children.size()));
    }
  }
  builtins.alias("IOError", "OSError");
  builtins.alias("EnvironmentError", "OSError");
  define_argument_view("StopIteration", "value"_n, 0, 1);
  define_argument_view("SystemExit", "code"_n, 0, 1);
  define_argument_view("OSError", "errno"_n, 0, 2);
  define_argument_view("OSError", "strerror"_n, 1, 2);
  define_argument_view("OSError", "filename"_n, 2, 3);
  Namespace(exception_type("OSError")).def("__str__(self)", os_error_text);
  for (const char* kind : {"AttributeError", "ImportError", "NameError"})
    define_named_exception(kind);
}

Type& exception_type(std::string_view kind) {
  const auto found = registry().by_kind.find(kind);
  return found != registry().by_kind.end() ? *found->second
                                           : define_exception_type(kind, "RuntimeError");
}

void register_exception_type(Type& type) { registry().by_kind[Name(type.name()).text()] = &type; }

Type& define_exception_type(std::string_view path, std::string_view base_kind) {
  const size_t dot = path.rfind('.');
  const Ref<Dict> members = make<Dict>();
  members->set("__module__"_n,
               dot == std::string_view::npos ? "builtins"_n.value() : path.substr(0, dot));
  const Ref<Type> type = make<Type>(Type::py_type, path.substr(dot + 1),
                                    std::vector<Value>{&exception_type(base_kind)}, members);
  register_exception_type(*type);
  return *type;
}

Ref<Exception> instantiate_exception(const Value& exception) {
  Type* type = exception.as<Type>();
  const Value instance =
      type != nullptr && type->is_subclass_of(Exception::py_type) ? call(exception) : exception;
  if (!instance.as<Exception>())
    throw Error("TypeError", "exceptions must derive from BaseException");
  return instance.as<Exception>();
}

void raise(const Value& exception) { throw Raised(instantiate_exception(exception)); }

void raise_key_error(const Value& key) { raise(call(&exception_type("KeyError"), {key})); }

bool matches(const Error& error, std::string_view kind) {
  const auto* raised = dynamic_cast<const Raised*>(&error);
  Type& type = raised ? raised->exception()->type() : exception_type(error.diagnostic().kind);
  return type.is_subclass_of(exception_type(kind));
}

Ref<Exception> to_exception(const Error& error) {
  const Diagnostic& diagnostic = error.diagnostic();
  Ref<Exception> exception;
  if (const auto* raised = dynamic_cast<const Raised*>(&error)) {
    exception = raised->exception();
  } else {
    exception = make<Exception>(diagnostic.message.empty() ? Tuple::with_size(0)
                                                           : Tuple::of({diagnostic.message}));
    as_instance_of(exception_type(diagnostic.kind), exception);
  }
  exception->details = diagnostic;
  return exception;
}

Diagnostic describe(Exception& exception) {
  Diagnostic diagnostic = summarize(exception);
  if (const Value* notes = exception.attributes().find("__notes__"_n)) {
    for (const Value& note : sequence_items(*notes).value_or(std::span<const Value>())) {
      if (const Str* text = note.as<Str>()) diagnostic.notes.push_back(text->text());
    }
  }
  Ref<Exception> later = &exception;
  for (int shown = 0; shown < kMostCausesShown; ++shown) {
    const Ref<Exception> earlier =
        later->cause || later->suppresses_context ? later->cause : later->context;
    if (!earlier || earlier.get() == &exception || (!later->cause && is_internal(*earlier))) break;
    diagnostic.notes.push_back((later->cause ? "caused by " : "raised while handling ") +
                               one_line(*earlier));
    later = earlier;
  }
  return diagnostic;
}

}  // namespace kp::py
