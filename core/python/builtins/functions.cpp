// The builtin functions, but for those on iterators.

#include "python/builtins/arithmetic.h"
#include "python/builtins/format_spec.h"
#include "python/builtins/iteration.h"
#include "python/builtins/sorting.h"
#include "python/builtins/text.h"
#include "python/interpreter.h"
#include "python/library.h"
#include "python/module.h"

namespace kp::py {
namespace {

using OptionalText = std::optional<std::string_view>;

/// What a script has put in place of `sys.stdout`, or None.
Value redirected_output() {
  const Value* found = Interpreter::current().modules().find("sys"_n);
  if (found == nullptr) return None;
  const Value sys = *found;
  const Value stream = get_attr(sys, "stdout"_n);
  return stream.is(get_attr(sys, "__stdout__"_n)) ? None : stream;
}

void print(Tuple& values, OptionalText separator, OptionalText end, Arg file, bool flushes) {
  std::string line;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i > 0) line += separator.value_or(" ");
    line += str(values.at(i));
    check_size(static_cast<int64_t>(line.size()), 1);
  }
  line += end.value_or("\n");
  const Value stream = file.is_none() ? redirected_output() : file;
  if (stream.is_none()) return Interpreter::current().console().write(Console::Stream::Out, line);
  call_method(stream, "write"_n, {std::move(line)});
  if (flushes) call_method(stream, "flush"_n);
}

int64_t ordinal(Text text) {
  if (text.length() != 1) {
    throw error("TypeError", "ord() expected a character, but string of length {} found",
                text.length());
  }
  size_t offset = 0;
  return text.is_str() ? text.read(offset) : static_cast<unsigned char>(text.data()[0]);
}

void define_conversions(Namespace& module) {
  module.def("print(*values, sep=None, end=None, file=None, flush=False)", print);
  module.def("repr(object, /)", [](Arg object) { return repr(object); });
  module.def("ascii(object, /)", ascii_repr);
  module.def("format(value, format_spec='', /)", format_value);
  module.def("chr(code, /)", character_text);
  module.def("ord(character, /)", ordinal);
  for (const auto& [declaration, type] :
       {std::pair{"bin(number, /)", 'b'}, {"oct(number, /)", 'o'}, {"hex(number, /)", 'x'}}) {
    module.def(declaration, [type](Arg number) {
      return format_integer(to_index(number), {.is_alternate = true, .type = type});
    });
  }
}

Value absolute(Arg number) {
  if (Value result = call_special(number, "__abs__"_n)) return result;
  throw error("TypeError", "bad operand type for abs(): '{}'", type_name(number));
}

Value rounded(Arg number, Arg digits) {
  const Name method = "__round__"_n;
  if (Value result =
          digits.is_none() ? call_special(number, method) : call_special(number, method, {digits}))
    return result;
  throw error("TypeError", "type {} doesn't define __round__ method", type_name(number));
}

Value quotient_and_remainder(Arg left, Arg right) {
  const auto is_answer = [](const Value& result) { return result && !result.is_not_implemented(); };
  if (Value result = call_special(left, "__divmod__"_n, {right}); is_answer(result)) return result;
  if (Value result = call_special(right, "__rdivmod__"_n, {left}); is_answer(result)) return result;
  return Tuple::of({floor_divide(left, right), modulo(left, right)});
}

Value raised(Arg base, Arg exponent, Arg modulus) {
  if (modulus.is_none()) return power(base, exponent);
  if (!is_number(base)) return call_method(base, "__pow__"_n, {exponent, modulus});
  if (!is_integer(base) || !is_integer(exponent) || !is_integer(modulus)) {
    throw error("TypeError", "pow() 3rd argument not allowed unless all arguments are integers");
  }
  return modular_power(base, exponent, modulus);
}

void define_arithmetic(Namespace& module) {
  module.def("abs(number, /)", absolute);
  module.def("round(number, ndigits=None)", rounded);
  module.def("divmod(a, b, /)", quotient_and_remainder);
  module.def("pow(base, exp, mod=None)", raised);
}

Value identity(Arg value) {
  if (value.is_object()) return reinterpret_cast<uintptr_t>(value.object());
  // Odd, so that it is no object's address.
  const Value bits = value.tag() < Value::Tag::Bool ? 0 : static_cast<uint64_t>(value.int_value());
  return add(shift_left(bits, 4), static_cast<int>(value.tag()) * 2 + 1);
}

Value attribute_or(Arg object, Str& name, Arg fallback) {
  if (!fallback) return get_attr(object, Name(name));
  const Value value = find_attr(object, Name(name));
  return value ? value : fallback;
}

Value variables(Arg object) {
  if (!object) return Interpreter::current().frame_locals();
  if (Value attributes = find_attr(object, "__dict__"_n)) return attributes;
  throw error("TypeError", "vars() argument must have __dict__ attribute");
}

Value directory(Arg object) {
  Value names = object ? call_special(object, "__dir__"_n) : variables(object);
  if (!names) {
    const Ref<Set> distinct = make<Set>();
    for (const std::string_view name : attribute_names(object)) distinct->add(name);
    names = distinct;
  }
  const Ref<List> list = make<List>(to_vector(names));
  sort_list(*list, None, /*is_reversed=*/false);
  return list;
}

void define_introspection(Namespace& module) {
  module.def("len(object, /)", [](Arg object) { return len(object); });
  module.def("hash(object, /)", [](Arg object) { return hash(object); });
  module.def("id(object, /)", identity);
  module.def("callable(object, /)", is_callable);
  module.def("isinstance(object, classes, /)", isinstance);
  module.def("issubclass(cls, classes, /)", issubclass);
  module.def("getattr(object, name, default=?, /)", attribute_or);
  module.def("hasattr(object, name, /)",
             [](Arg object, Str& name) { return bool(find_attr(object, Name(name))); });
  module.def("setattr(object, name, value, /)",
             [](Arg object, Str& name, Arg value) { set_attr(object, Name(name), value); });
  module.def("delattr(object, name, /)",
             [](Arg object, Str& name) { del_attr(object, Name(name)); });
  module.def("vars(object=?, /)", variables);
  module.def("dir(object=?, /)", directory);
  module.def("globals()", [] { return Interpreter::current().frame_globals(); });
  module.def("locals()", [] { return Interpreter::current().frame_locals(); });
}

/// The namespaces of `exec` and `eval`, which are the caller's unless they are given.
struct Scopes {
  Scopes(Dict* given_globals, Dict* given_locals)
      : globals(given_globals), locals(given_locals ? given_locals : given_globals) {
    if (!globals) globals = Interpreter::current().frame_globals();
    if (!locals) locals = Interpreter::current().frame_locals();
    if (!globals || !locals)
      throw error("RuntimeError", "there is no frame to take variables from");
  }

  Ref<Dict> globals;
  Ref<Dict> locals;
};

Value import_by_name(std::string_view name, Arg /*globals*/, Arg /*locals*/, bool has_from_list,
                     int64_t level) {
  if (level != 0)
    throw unsupported("`__import__` with a level").help("use `importlib.import_module`");
  const Value module = import_module(name);
  return has_from_list ? module : import_module(name.substr(0, name.find('.')));
}

void define_execution(Namespace& module) {
  module.def("exec(source, /, globals=None, locals=None)",
             [](std::string_view source, Dict* globals, Dict* locals) {
               const Scopes scopes(globals, locals);
               Interpreter::current().exec(std::string(source), *scopes.globals, *scopes.locals);
             });
  module.def("eval(source, /, globals=None, locals=None)", [](std::string_view source,
                                                              Dict* globals, Dict* locals) {
    const Scopes scopes(globals, locals);
    return Interpreter::current().eval(std::string(source), *scopes.globals, *scopes.locals);
  });
  module.def("__import__(name, globals=None, locals=None, fromlist=(), level=0)", import_by_name);
  module.def("exit(code=None)", [](Arg code) { call(import_from("sys", "exit"_n), {code}); });
  module.alias("quit", "exit");
}

struct Absence {
  const char* declaration;
  const char* what;
  const char* help;
};

constexpr Absence kAbsentFunctions[] = {
    {"open()", "`open`",
     "scripts write no files; on the command line, `pathlib.Path(...).read_text()` reads one"},
    {"input()", "`input`", "scripts have no standard input; put the value in the script"},
    {"compile()", "`compile`", "pass the text itself to `exec` or `eval`"},
    {"breakpoint()", "`breakpoint`", "print the values that you want to see"},
    {"help()", "`help`", "print the object's `__doc__`, or `dir(object)`"},
};

/// A class without instances, so that `isinstance` can still ask about it.
class MemoryView final : public Object {
 public:
  static Type py_type;
};

Type MemoryView::py_type = Type::native<MemoryView>("memoryview", [](Namespace& type) {
  type.constructor("new()", [](const Args&) { throw unsupported("`memoryview`"); });
});

/// The module `_complex` adds the arithmetic, when the first number is made.
class Complex final : public Object {
 public:
  static Type py_type;

  Complex() : Object(py_type) {}

  static void define(Namespace& type) {
    type.constructor("complex(real=0, imag=0)", [](Arg real, Arg imag) {
      const Value number = make<Complex>();
      py::call(import_from("_complex", "set_parts"_n), {number, real, imag});
      return number;
    });
  }
};

Type Complex::py_type = Type::native<Complex>("complex", define, {.has_attributes = true});

}  // namespace

void define_builtins(Namespace& module) {
  define_conversions(module);
  define_arithmetic(module);
  define_introspection(module);
  define_execution(module);
  define_iterators(module);
  define_reductions(module);
  for (const Absence& absence : kAbsentFunctions) {
    module.def(absence.declaration,
               [&absence](const Args&) { throw unsupported(absence.what).help(absence.help); });
  }
  module.add(Complex::py_type);
  module.add(MemoryView::py_type);
}

}  // namespace kp::py
