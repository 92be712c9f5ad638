#include "python/containers.h"
#include "python/function.h"
#include "python/objects/attributes.h"
#include "python/objects/singletons.h"
#include "python/objects/value_buffer.h"
#include "python/operations.h"

namespace kp::py {
namespace {

/// A browser's call stack is small and cannot be measured, so there the levels are counted.
/// Chromium gives a worker 500 KB, of which these take up to about 300.
constexpr int kMostLevels = sizeof(void*) == 4 ? 500 : 4000;
constexpr uintptr_t kMostStackBytes = uintptr_t{5} << 20;

int levels = 0;
uintptr_t outermost_frame = 0;

}  // namespace

RecursionGuard::RecursionGuard() {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (levels == 0) outermost_frame = here;
  if (levels == kMostLevels || here + kMostStackBytes < outermost_frame) {
    throw Error("RecursionError", "maximum recursion depth exceeded")
        .note(kp::format("nested data, generators and calls through special methods go at most {} "
                         "levels deep, whatever the recursion limit",
                         kMostLevels));
  }
  ++levels;
}

RecursionGuard::~RecursionGuard() { --levels; }

Value call(const Value& callee, const Args& args) {
  if (!callee.is_object()) return boxed(callee)->call(args);
  if (const Value* method = callee.object()->type().lookup_override("__call__"_n)) {
    return call_member(*method, callee, args);
  }
  // The call may replace it in the place that it was read from.
  const Ref<Object> held = callee.object();
  // The evaluator counts these itself.
  if (Function* function = callee.as<Function>()) return function->call(args);
  const RecursionGuard guard;
  return held->call(args);
}

Value call(const Value& callee, std::initializer_list<Value> arguments) {
  return call(callee, Args(std::span(arguments.begin(), arguments.size())));
}

Value call(const Value& callee, std::span<const Value> arguments, Dict& keywords) {
  const FlatArguments flat(arguments, keywords);
  return call(callee, flat.args());
}

FlatArguments::FlatArguments(std::span<const Value> positional, Dict& keywords) {
  values_.reserve(positional.size() + keywords.size());
  values_.assign(positional.begin(), positional.end());
  for (const Dict::Entry& entry : keywords.entries()) {
    if (!entry.key) continue;
    Str* name = entry.key.as<Str>();
    if (name == nullptr) throw Error("TypeError", "keywords must be strings");
    names_.emplace_back(*name);
    values_.push_back(entry.value);
  }
}

Value call_with_first(const Value& callee, const Value& first, const Args& args) {
  if (args.all().empty()) return call(callee, Args(std::span(&first, 1)));
  ValueBuffer values(first, args.all());
  return call(callee, Args(values.span(), args.keywords));
}

Value call_method(const Value& object, Name name, std::initializer_list<Value> arguments) {
  if (const Value* method = find_method(object, name)) {
    return call_member(*method, object, arguments);
  }
  return call(get_attr(object, name), arguments);
}

Value call_special(const Value& object, Name name, std::initializer_list<Value> arguments) {
  const Value* method = type_of(object).lookup(name);
  return method ? call_member(*method, object, arguments) : Value();
}

bool is_callable(const Value& value) { return type_of(value).lookup("__call__"_n) != nullptr; }

}  // namespace kp::py
