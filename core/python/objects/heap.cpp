#include "python/objects/heap.h"

#include <algorithm>

#include "python/evaluator/generator.h"
#include "python/interpreter.h"
#include "python/objects/object_memory.h"
#include "python/operations.h"
#include "support/allocation.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

constexpr size_t kFewestObjectsToCollect = 20'000;
constexpr size_t kFewestBytesToCollect = size_t{32} << 20;
/// Destructors nest no deeper than this, however long a chain of objects is.
constexpr int kMostNestedDestructors = 24;

size_t bytes_in_use() { return Allocation::live_bytes() + object_bytes(); }

struct State {
  std::vector<Object*> tracked{nullptr};  // Index 0 stands for "not tracked".
  std::vector<Object*> postponed;
  std::vector<Ref<Object>> awaiting_finalizer;
  int nested_destructors = 0;
  size_t object_threshold = kFewestObjectsToCollect;
  /// The least memory seen since the last collection.
  size_t byte_floor = 0;

  bool should_collect() {
    const size_t bytes = bytes_in_use();
    byte_floor = std::min(byte_floor, bytes);
    return tracked.size() > object_threshold ||
           bytes - byte_floor > std::max(kFewestBytesToCollect, byte_floor / 2);
  }
};

State state;

template <typename Action>
class VisitorOf final : public Visitor {
 public:
  explicit VisitorOf(Action action) : action_(action) {}
  void operator()(Value& value) override {
    if (value.is_object()) action_(value);
  }

 private:
  Action action_;
};

}  // namespace

void Counted::destroy() { Heap::destroy(static_cast<Object&>(*this)); }

void track(Object& object) { Heap::track(object); }

size_t Heap::tracked_count() { return state.tracked.size() - 1; }

void Heap::track(Object& object) {
  if (object.heap_index_ != 0) return;
  state.tracked.push_back(&object);
  object.heap_index_ = state.tracked.size() - 1;
  if (state.should_collect()) has_pending_work_ = true;
}

void Heap::untrack(Object& object) {
  if (object.heap_index_ == 0) return;
  Object* last = state.tracked.back();
  last->heap_index_ = object.heap_index_;
  state.tracked[object.heap_index_] = last;
  state.tracked.pop_back();
}

bool Heap::needs_finalizer(Object& object) {
  if (object.is_finalized_) return false;
  if (object.owns_type_) return object.type().lookup("__del__"_n) != nullptr;
  return &object.type() == &Generator::py_type && static_cast<Generator&>(object).has_cleanup();
}

void Heap::destroy(Object& object) {
  if (needs_finalizer(object)) {
    object.is_finalized_ = true;
    state.awaiting_finalizer.emplace_back(&object);
    has_pending_work_ = true;
    return;
  }
  if (state.nested_destructors == kMostNestedDestructors) return state.postponed.push_back(&object);
  ++state.nested_destructors;
  delete &object;
  while (state.nested_destructors == 1 && !state.postponed.empty()) {
    Object* next = state.postponed.back();
    state.postponed.pop_back();
    delete next;
  }
  --state.nested_destructors;
}

void Heap::run_finalizers() {
  while (!state.awaiting_finalizer.empty()) {
    throw_if_interrupted();
    for (const Ref<Object>& object : std::exchange(state.awaiting_finalizer, {})) {
      try {
        call_special(object, "__del__"_n);
      } catch (const Error& failure) {
        const Diagnostic& problem = failure.diagnostic();
        if (is_interrupt(problem)) throw;
        Interpreter::current().warn(
            "RuntimeWarning", kp::format("ignored while a '{}' object was freed: {}: {}",
                                         object->type().name(), problem.kind, problem.message));
      }
    }
  }
}

void Heap::do_pending_work() {
  has_pending_work_ = false;
  run_finalizers();
  if (state.should_collect()) collect();
  check_object_memory();
}

void Heap::visit(Object& object, Visitor& visitor) {
  // Copies, since an object keeps these two until it is destroyed.
  Value attributes = object.attributes_;
  Value type = object.owns_type_ ? object.type_ : nullptr;
  visitor(attributes);
  visitor(type);
  object.visit_references(visitor);
}

std::vector<Ref<Object>> Heap::find_garbage() {
  const std::vector<Object*>& tracked = state.tracked;
  // What is left after taking off the references between objects comes from frames or from C++.
  std::vector<uint32_t> outside(tracked.size());
  for (size_t i = 1; i < tracked.size(); ++i) outside[i] = tracked[i]->reference_count();
  VisitorOf subtract([&](Value& value) { --outside[value.object()->heap_index_]; });
  for (size_t i = 1; i < tracked.size(); ++i) visit(*tracked[i], subtract);

  std::vector<uint32_t> reached;
  for (uint32_t i = 1; i < tracked.size(); ++i) {
    if (outside[i] != 0) reached.push_back(i);
  }
  outside[0] = 1;
  VisitorOf mark([&](Value& value) {
    const uint32_t index = value.object()->heap_index_;
    if (std::exchange(outside[index], 1) == 0) reached.push_back(index);
  });
  while (!reached.empty()) {
    Object& object = *tracked[reached.back()];
    reached.pop_back();
    visit(object, mark);
  }

  std::vector<Ref<Object>> garbage;
  for (size_t i = 1; i < tracked.size(); ++i) {
    if (outside[i] == 0) garbage.emplace_back(tracked[i]);
  }
  return garbage;
}

void Heap::break_references(const auto& objects) {
  for (const auto& object : objects) object->is_finalized_ = true;
  VisitorOf reset([](Value& value) { value = {}; });
  for (const auto& object : objects) visit(*object, reset);
}

size_t Heap::collect() {
  std::vector<Ref<Object>> garbage = find_garbage();
  const size_t count = garbage.size();
  break_references(garbage);
  garbage.clear();
  state.object_threshold = std::max(kFewestObjectsToCollect, 2 * state.tracked.size());
  state.byte_floor = bytes_in_use();
  return count;
}

void Heap::break_all_references() {
  // In place, since the run may have used up the memory. Freeing an object moves the last one into
  // its place, so they are let go from the end.
  const std::span<Object* const> objects = std::span(state.tracked).subspan(1);
  for (Object* object : objects) object->retain();
  break_references(objects);
  for (size_t i = objects.size(); i > 0; --i) state.tracked[i]->release();
  state.awaiting_finalizer.clear();
  state.object_threshold = kFewestObjectsToCollect;
  has_pending_work_ = false;
}

}  // namespace kp::py
