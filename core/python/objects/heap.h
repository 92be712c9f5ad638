#pragma once

#include "python/object.h"

namespace kp::py {

/// Frees objects: at once when their last reference goes, and by a collector when they form cycles.
/// Python code never runs inside a destructor; `__del__` waits for the evaluator's next pause.
class Heap {
 public:
  /// Whether `do_pending_work` has anything to do.
  [[gnu::always_inline]] static bool has_pending_work() { return has_pending_work_; }
  static void request_pause() { has_pending_work_ = true; }
  /// Runs finalizers, collects cycles if enough objects or bytes have piled up, and throws if the
  /// script holds too much memory.
  static void do_pending_work();
  /// Gives the number of objects freed.
  static size_t collect();
  /// Resets every reference between objects, at the end of a run.
  static void break_all_references();
  /// The number of live objects that the collector knows.
  static size_t tracked_count();

  static void track(Object& object);
  static void untrack(Object& object);
  static void destroy(Object& object);

 private:
  static bool needs_finalizer(Object& object);
  static void run_finalizers();
  static void visit(Object& object, Visitor& visitor);
  static std::vector<Ref<Object>> find_garbage();
  static void break_references(const auto& objects);

  static inline bool has_pending_work_ = false;
};

}  // namespace kp::py
