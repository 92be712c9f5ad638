#include "python/interpreter.h"

#include "python/evaluator/evaluator.h"
#include "python/evaluator/importer.h"
#include "python/library.h"
#include "python/native.h"
#include "python/numbers.h"
#include "python/objects/descriptors.h"
#include "python/objects/heap.h"
#include "python/objects/object_memory.h"
#include "support/cancellation.h"

namespace kp::py {
namespace {

/// Frames are on the heap, so this only makes endless recursion end soon.
constexpr int kHighestRecursionLimit = 1'000'000;

void define_builtins_module(Namespace& module) {
  for (Type* type :
       {&Object::py_type, &Type::py_type, &int_type, &bool_type, &float_type, &Str::py_type,
        &Bytes::py_type, &Bytes::bytearray_type, &Tuple::py_type, &List::py_type, &Dict::py_type,
        &Set::py_type, &Set::frozenset_type, &Slice::py_type, &Range::py_type, &Property::py_type,
        &StaticMethod::py_type, &ClassMethod::py_type, &Super::py_type}) {
    module.add(*type);
  }
  module.set("NotImplemented", NotImplemented);
  module.set("Ellipsis", Ellipsis);
  module.set("__debug__", true);
  define_builtin_exceptions(module);
  define_builtins(module);
}

int exit_status(Exception& exit, Console& console) {
  const Value code = get_attr(&exit, "code"_n);
  if (code.is_none()) return 0;
  if (is_integer(code)) return static_cast<uint8_t>(low_bits(code));
  try {
    console.write(Console::Stream::Err, describe(exit).message + "\n");
  } catch (Error& refusal) {
    refusal.diagnostic().path = exit.details.path;
    console.report(refusal.diagnostic());
  }
  return 1;
}

Frame* frame_at(const Evaluator& evaluator, size_t depth) {
  Frame* frame = evaluator.current_frame();
  for (; frame != nullptr && depth > 0; --depth) frame = frame->caller;
  return frame;
}

Value run_text(Interpreter& interpreter, Code::Kind kind, std::string text, Dict& globals,
               Dict& locals) {
  // Text that a library generates is no more the user's business than the library is.
  const auto origin = interpreter.evaluator().is_in_library() ? SourceFile::Origin::Library
                                                              : SourceFile::Origin::User;
  Program& program =
      interpreter.load(std::make_unique<SourceFile>("<string>", std::move(text), origin),
                       kind == Code::Kind::Expression);
  return interpreter.evaluator().run_body(*make<Function>(program.top_level(kind), globals),
                                          locals);
}

}  // namespace

Interpreter::Interpreter(Console& console, Options options)
    : console_(console),
      options_(std::move(options)),
      evaluator_(std::make_unique<Evaluator>()),
      importer_(std::make_unique<Importer>(*this)),
      modules_(make<Dict>()) {
  current_ = this;
  watch_object_memory();
  add_native_module("builtins", define_builtins_module);
  builtins_ = &import_module("builtins").object()->attributes();
  add_standard_modules(*this);
}

Interpreter::~Interpreter() {
  Heap::break_all_references();
  builtins_ = modules_ = nullptr;
  // Freeing one state's objects may bring another state back.
  while (!states_.empty()) std::exchange(states_, {}).clear();
  Heap::break_all_references();
  Type::reset_native_types();
  programs_.clear();
  Name::release_all();
  current_ = nullptr;
}

void Interpreter::add_native_module(std::string_view name, void (*define)(Namespace& module)) {
  importer_->add_native(name, define);
}

void Interpreter::add_library(std::span<const EmbeddedFile> files) {
  for (const EmbeddedFile& file : files) importer_->add_source(file);
}

int Interpreter::run_main(std::string path, std::string text) {
  const int status =
      run_reporting_errors([&] { run_module("__main__", std::move(path), std::move(text)); });
  if (modules_->find("atexit"_n) != nullptr && !is_cancelled()) {
    run_reporting_errors([] { call(import_from("atexit", "_run_exitfuncs"_n)); });
  }
  return status;
}

int Interpreter::run_reporting_errors(FunctionRef<void()> action) {
  try {
    action();
    Heap::do_pending_work();
    return 0;
  } catch (const Error& failure) {
    const Ref<Exception> exception = to_exception(failure);
    if (matches(failure, "SystemExit")) return exit_status(*exception, console_);
    console_.report(describe(*exception));
    return 1;
  } catch (const std::bad_alloc&) {
    console_.report(out_of_memory().diagnostic());
    return 1;
  }
}

Value Interpreter::run_module(std::string_view name, std::string path, std::string text) {
  importer_->set_script_path(path);
  return importer_->run_file(name, std::move(path), std::move(text));
}

void Interpreter::exec(std::string text, Dict& globals, Dict& locals) {
  run_text(*this, Code::Kind::Snippet, std::move(text), globals, locals);
}

Value Interpreter::eval(std::string text, Dict& globals, Dict& locals) {
  return run_text(*this, Code::Kind::Expression, std::move(text), globals, locals);
}

std::vector<CallSite> Interpreter::call_path() const { return evaluator_->call_path(); }

void Interpreter::warn(std::string kind, std::string message, std::string help) {
  console_.report({.kind = std::move(kind),
                   .message = std::move(message),
                   .help = std::move(help),
                   .path = call_path(),
                   .severity = Diagnostic::Severity::Warning});
}

Ref<Dict> Interpreter::frame_globals(size_t depth) const {
  const Frame* frame = frame_at(*evaluator_, depth);
  return frame ? &frame->globals() : nullptr;
}

Ref<Dict> Interpreter::frame_locals(size_t depth) const {
  Frame* frame = frame_at(*evaluator_, depth);
  return frame ? frame->locals() : nullptr;
}

Value Interpreter::handled_exception() const {
  Exception* exception = evaluator_->handled_exception();
  return exception ? exception : None;
}

int Interpreter::recursion_limit() const { return evaluator_->recursion_limit; }

void Interpreter::set_recursion_limit(int limit) {
  evaluator_->recursion_limit = std::min(limit, kHighestRecursionLimit);
}

size_t Interpreter::collect_garbage() { return Heap::collect(); }

Program& Interpreter::load(std::unique_ptr<SourceFile> file, bool is_expression) {
  return *programs_.emplace_back(std::make_unique<Program>(std::move(file), is_expression));
}

size_t Interpreter::next_state_index() {
  static size_t count = 0;
  return count++;
}

void Interpreter::add_state(size_t index, State state) {
  if (index >= states_.size()) states_.resize(index + 1);
  states_[index] = std::move(state);
}

}  // namespace kp::py
