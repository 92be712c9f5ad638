#include "python/evaluator/generator.h"

#include "python/evaluator/evaluator.h"
#include "python/interpreter.h"
#include "python/native.h"

namespace kp::py {
namespace {

Value item_or_stop(Generator::Step step) {
  if (!step.is_result) return std::move(step.value);
  const Value stop = &exception_type("StopIteration");
  raise(step.value.is_none() ? stop : call(stop, {step.value}));
}

/// Runs a method of an iterator that is not a generator.
Generator::Step step_through(FunctionRef<Value()> advance) {
  try {
    return {advance(), false};
  } catch (const Error& failure) {
    if (!matches(failure, "StopIteration")) throw;
    return {get_attr(to_exception(failure), "value"_n), true};
  }
}

}  // namespace

Type Generator::py_type = Type::native<Generator>("generator", define);

void Generator::define(Namespace& type) {
  type.def("__next__(self)", [](Generator& self) { return item_or_stop(self.send(None)); });
  type.def("send(self, value, /)",
           [](Generator& self, Arg sent) { return item_or_stop(self.send(sent)); });
  type.def("throw(self, exception, value=None, traceback=None, /)",
           [](Generator& self, Arg exception, Arg value, Arg /*traceback*/) {
             const Value thrown = value.is_none()         ? exception
                                  : value.as<Exception>() ? value
                                                          : py::call(exception, {value});
             return item_or_stop(self.inject(instantiate_exception(thrown)));
           });
  type.def("close(self)", [](Generator& self) { return self.close(); });
  type.alias("__del__", "close");
  type.property("__name__", [](Generator& self) { return self.code_.name.value(); });
  type.property("__qualname__", [](Generator& self) { return self.code_.qualified_name.value(); });
  type.property("gi_running", [](Generator& self) { return self.is_running_; });
}

Generator::Step Generator::send_to(const Value& iterator, const Value& sent) {
  if (Generator* generator = iterator.as<Generator>()) return generator->send(sent);
  if (sent.is_none() && type_of(iterator).is_native()) {
    Value item = py::next(iterator);
    return item ? Step{std::move(item), false} : Step{None, true};
  }
  return step_through([&] {
    if (Value item = sent.is_none() ? call_special(iterator, "__next__"_n) : Value()) return item;
    return call_method(iterator, "send"_n, {sent});
  });
}

void Generator::check_not_running() const {
  if (is_running_) throw Error("ValueError", "generator already executing");
}

Generator::Step Generator::send(const Value& sent) {
  check_not_running();
  if (!frame_) return {None, true};
  if (has_started()) {
    *frame_->top++ = sent;
  } else if (!sent.is_none()) {
    throw Error("TypeError", "can't send non-None value to a just-started generator");
  }
  return resume(nullptr);
}

Generator::Step Generator::inject(const Ref<Exception>& exception) {
  const RecursionGuard guard;
  check_not_running();
  if (!frame_ || !has_started()) {
    frame_.reset();
    raise(exception);
  }
  const bool is_delegating = frame_->next[-1].variant != 0;
  return is_delegating ? inject_into_delegate(frame_->next[-2], exception) : resume(exception);
}

Generator::Step Generator::inject_into_delegate(const Instruction& delegation,
                                                const Ref<Exception>& exception) {
  const bool is_closing = is_instance(exception, exception_type("GeneratorExit"));
  Ref<Exception> thrown = exception;
  Step step{};
  is_running_ = true;
  try {
    const Value method =
        find_attr(frame_->slots()[delegation.a], is_closing ? "close"_n : "throw"_n);
    if (method && is_closing) py::call(method);
    if (method && !is_closing) step = step_through([&] { return py::call(method, {exception}); });
  } catch (const Error& failure) {
    thrown = to_exception(failure);
  }
  is_running_ = false;
  if (!step.value) return resume(thrown);
  if (!step.is_result) return step;
  frame_->next = &code_.instructions[delegation.b];
  return send(step.value);
}

Generator::Step Generator::resume(Ref<Exception> thrown) {
  is_running_ = true;
  try {
    Value value = Interpreter::current().evaluator().run(*frame_, std::move(thrown));
    is_running_ = false;
    if (frame_->has_returned) frame_.reset();
    return {std::move(value), !frame_};
  } catch (const Error& failure) {
    is_running_ = false;
    frame_.reset();
    if (!matches(failure, "StopIteration")) throw;
    Error replacement("RuntimeError", "generator raised StopIteration");
    replacement.diagnostic().path = failure.diagnostic().path;
    throw std::move(replacement);
  }
}

Value Generator::close() {
  try {
    Step step = inject(instantiate_exception(&exception_type("GeneratorExit")));
    if (step.is_result) return std::move(step.value);
  } catch (const Error& failure) {
    if (!matches(failure, "GeneratorExit")) throw;
    return None;
  }
  throw Error("RuntimeError", "generator ignored GeneratorExit");
}

Value Generator::next() {
  Step step = send(None);
  return step.is_result ? Value() : std::move(step.value);
}

std::string Generator::repr() {
  return kp::format("<generator object {} at {}>", code_.qualified_name,
                    static_cast<const void*>(this));
}

void Generator::visit_references(Visitor& visit) {
  if (frame_ && !is_running_) frame_->visit_references(visit);
}

}  // namespace kp::py
