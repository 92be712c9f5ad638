#include "python/evaluator/evaluator.h"

#include "python/evaluator/generator.h"
#include "python/interpreter.h"
#include "python/objects/object_memory.h"
#include "python/objects/value_buffer.h"
#include "python/operations.h"
#include "support/cancellation.h"

namespace kp::py {
namespace {

/// An exception that is raised over and over stops gathering steps here. Those in libraries stop
/// half-way, which leaves room for the user's.
constexpr size_t kLongestPath = 2000;
/// A browser's stack is counted in levels of about half a kilobyte, and the way into the
/// instruction loop takes several.
constexpr int kLevelsOfAnEntry = sizeof(void*) == 4 ? 3 : 1;

Frame::Owner frame_for_call(Function& function, const Args& args) {
  Frame::Owner frame = Frame::create(function);
  const Signature& signature = function.signature();
  if (signature.matches_directly(args)) {
    std::copy_n(args.values, args.size(), frame->slots());
  } else {
    signature.bind(function.qualified_name.text(), args, frame->slots(),
                   frame->code.span.file->is_library());
  }
  return frame;
}

bool may_be_caught(Exception& exception) {
  if (!is_cancelled()) return true;
  if (exception.type().is_subclass_of(exception_type("KeyboardInterrupt"))) return false;
  // A launch that fails takes the pending interrupt with it.
  interrupt_flag = true;
  return true;
}

Ref<Exception> exception_for(const std::exception& failure) {
  if (const auto* known = dynamic_cast<const Error*>(&failure)) return to_exception(*known);
  if (dynamic_cast<const std::bad_alloc*>(&failure) ||
      dynamic_cast<const std::length_error*>(&failure)) {
    return to_exception(out_of_memory());
  }
  return to_exception(error("SystemError", "a fault in Kernelpad itself: {}", failure.what()));
}

/// A comprehension that runs at once is not a step of the call path of its own.
bool is_shown_by_callee(const Frame* callee) {
  return callee != nullptr && callee->code.kind == Code::Kind::Comprehension &&
         !callee->code.is_generator;
}

}  // namespace

Value Evaluator::call(Function& function, const Args& args) {
  Frame::Owner frame = frame_for_call(function, args);
  if (frame->code.is_generator) return make<Generator>(std::move(frame));
  return run(*frame);
}

Value Evaluator::run_body(Function& body, Dict& names) {
  const Frame::Owner frame = Frame::create(body);
  frame->names = &names;
  return run(*frame);
}

Value Evaluator::begin_call(const Value& callee, const Args& args) {
  if (Function* function = callee.as<Function>()) {
    Frame::Owner frame = frame_for_call(*function, args);
    if (frame->code.is_generator) return make<Generator>(std::move(frame));
    link(*frame);
    static_cast<void>(frame.release());
    return {};
  }
  const BoundMethod* bound = callee.as<BoundMethod>();
  const Value* method = bound ? &bound->function : type_of(callee).lookup_override("__call__"_n);
  if (method == nullptr || !method->as<Function>()) return py::call(callee, args);
  ValueBuffer values(bound ? bound->self : callee, args.all());
  return begin_call(*method, Args(values.span(), args.keywords));
}

void Evaluator::throw_too_deep() {
  throw Error("RecursionError", "maximum recursion depth exceeded")
      .note(
          kp::format("the recursion limit is {} calls", Interpreter::current().recursion_limit()));
}

Value Evaluator::run(Frame& entry, Ref<Exception> thrown) {
  const RecursionGuard guards[kLevelsOfAnEntry];
  link(entry);
  for (;;) {
    if (thrown) unwind(entry, std::exchange(thrown, nullptr));
    try {
      if (Value result = dispatch(entry)) return result;
      thrown = std::move(raised_);
    } catch (const std::exception& failure) {
      thrown = exception_for(failure);
    }
  }
}

void Evaluator::unwind(Frame& entry, const Ref<Exception>& exception) {
  Exception* handled = handled_exception();
  if (!exception->context && handled != exception.get()) exception->context = handled;
  std::vector<CallSite>& path = exception->details.path;
  // A frame that passes on what it caught is on the path already.
  bool is_on_path = current_->handled_exception() == exception.get();
  const bool is_catchable = may_be_caught(*exception);
  for (;;) {
    Frame& frame = *current_;
    const size_t room = frame.code.span.file->is_library() ? kLongestPath / 2 : kLongestPath;
    if (!is_on_path && path.size() < room) path.push_back(frame.call_site());
    frame.clear_stack();
    if (const Region* guard = is_catchable ? frame.guard() : nullptr) {
      frame.slots()[guard->slot] = exception;
      frame.next = &frame.code.instructions[guard->handler];
      return;
    }
    is_on_path = is_shown_by_callee(&frame);
    const bool is_entry = &frame == &entry;
    unlink(entry);
    if (is_entry) throw Raised(exception);
  }
}

Exception* Evaluator::handled_exception() const {
  for (Frame* frame = current_; frame != nullptr; frame = frame->caller) {
    if (Exception* exception = frame->handled_exception()) return exception;
  }
  return nullptr;
}

std::vector<CallSite> Evaluator::call_path() const {
  std::vector<CallSite> path;
  const Frame* callee = nullptr;
  for (const Frame* frame = current_; frame != nullptr; frame = (callee = frame)->caller) {
    if (!is_shown_by_callee(callee)) path.push_back(frame->call_site());
  }
  return path;
}

}  // namespace kp::py
