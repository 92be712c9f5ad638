#include <unordered_set>

#include "python/evaluator/importer.h"
#include "python/exceptions.h"
#include "python/function.h"
#include "python/interpreter.h"
#include "python/stdlib/modules.h"

namespace kp::py {
namespace {

Interpreter& interpreter() { return Interpreter::current(); }

/// (name, kind, has default, default) for each parameter, or None if it is no plain function.
Value parameters_of(Arg callable) {
  const Function* function = callable.as<Function>();
  NativeFunction* native = callable.as<NativeFunction>();
  if (!function && !native) return None;
  const Ref<List> rows = make<List>();
  for (const Signature::Parameter& parameter :
       (function ? function->signature() : native->signature()).parameters()) {
    rows->append(
        Tuple::of({parameter.name.value(), static_cast<int>(parameter.kind), parameter.is_optional,
                   parameter.default_value ? parameter.default_value : None}));
  }
  return rows;
}

/// (file name, first line's number, whole lines), from the first decorator on.
Value source_of(Function& function) {
  const Span span = function.span();
  const syntax::FunctionDef* definition = function.definition();
  const bool is_decorated = definition && !definition->decorators.empty();
  const uint32_t first =
      span.file->position(is_decorated ? definition->decorators[0]->span.begin : span.begin).line;
  const Ref<List> lines = make<List>();
  for (uint32_t line = first; line <= span.file->position(span.end).line; ++line) {
    lines->append(kp::format("{}\n", span.file->line(line)));
  }
  return Tuple::of({span.file->name(), first, lines});
}

/// (file name, line's number, function, line) for each step in the user's files, outermost first.
Value steps_of(const Diagnostic& diagnostic) {
  const std::vector<CallSite> path = diagnostic.user_path();
  const Ref<List> steps = make<List>();
  for (auto site = path.rbegin(); site != path.rend(); ++site) {
    const SourceFile& file = *site->span.file;
    const uint32_t line = file.position(site->span.begin).line;
    steps->append(
        Tuple::of({file.name(), line, site->function.empty() ? "<module>" : site->function,
                   file.line(line)}));
  }
  return steps;
}

/// An error that passed through none of the user's lines is placed at `subject`, if that is a
/// function, or else where it is reported.
void report(Exception& exception, Arg subject) {
  Diagnostic diagnostic = describe(exception);
  if (diagnostic.shown_path().empty()) {
    const Function* function = subject.as<Function>();
    diagnostic.path = function && function->definition()
                          ? std::vector<CallSite>{{.span = function->definition()->name.span}}
                          : interpreter().call_path();
  }
  interpreter().console().report(diagnostic);
}

Value read_file(std::string_view path) {
  const auto& read = interpreter().options().read_file;
  const std::optional<std::string> text = read ? read(std::string(path)) : std::nullopt;
  return text ? Value(*text) : None;
}

}  // namespace

void define_interpreter_services(Namespace& module) {
  module.def("write(text, is_error)", [](std::string_view text, bool is_error) {
    interpreter().console().write(is_error ? Console::Stream::Err : Console::Stream::Out, text);
  });
  module.def("warn(kind, message, help='')", [](Str& kind, Str& message, Str& help) {
    interpreter().warn(kind.text(), message.text(), help.text());
  });
  module.def("notice(message, help='')", [](Str& message, Str& help) {
    struct Given : std::unordered_set<std::string> {};
    if (!interpreter().state<Given>().insert(message.text()).second) return;
    interpreter().console().report({.kind = "Notice",
                                    .message = message.text(),
                                    .help = help.text(),
                                    .path = interpreter().call_path(),
                                    .severity = Diagnostic::Severity::Note});
  });
  module.def("report(exception, subject=None)", report);
  module.def("reject(what, help='')",
             [](std::string_view what, Str& help) { throw unsupported(what).help(help.text()); });
  module.def("exception_steps(exception)",
             [](Exception& exception) { return steps_of(exception.details); });
  module.def("call_steps()", [] { return steps_of({.path = interpreter().call_path()}); });
  module.def("frame_globals(depth)",
             [](int64_t depth) { return interpreter().frame_globals(static_cast<size_t>(depth)); });
  module.def("parameters_of(function)", parameters_of);
  module.def("source_of(function)", source_of);
  module.def("read_file(path)", read_file);
  module.def("run_module(name, path, text)", [](std::string_view name, Str& path, Str& text) {
    return interpreter().run_module(name, path.text(), text.text());
  });
  module.def("library_names()",
             [] { return make<List>(interpreter().importer().library_names()); });
  module.def("collect_garbage()", [] { return interpreter().collect_garbage(); });
}

}  // namespace kp::py
