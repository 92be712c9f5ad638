#pragma once

#include "python/evaluator/frame.h"

namespace kp::py {

/// Runs frames. A call from Python to Python links a new frame and does not recurse in C++.
class Evaluator {
 public:
  Value call(Function& function, const Args& args);
  /// Runs the body of a module or class, or code for `exec` or `eval`.
  Value run_body(Function& body, Dict& names);
  /// Runs a frame until it returns or yields. `thrown`, if any, is raised where it left off.
  Value run(Frame& entry, Ref<Exception> thrown = {});

  /// The innermost one, or null.
  Frame* current_frame() const { return current_; }
  bool is_in_library() const {
    return current_ != nullptr && current_->code.span.file->is_library();
  }
  /// The innermost exception that any running frame is handling, or null.
  Exception* handled_exception() const;
  std::vector<CallSite> call_path() const;

  int recursion_limit = 1000;

 private:
  /// The instruction loop.
  Value dispatch(Frame& entry);
  /// What `dispatch` returns to raise an exception without the cost of a C++ throw.
  Value signal(const Value& exception) {
    raised_ = instantiate_exception(exception);
    return {};
  }
  /// Calls `callee`, or links a frame for it and gives an empty value.
  Value begin_call(const Value& callee, const Args& args);
  void link(Frame& frame) {
    if (depth_ >= recursion_limit) throw_too_deep();
    ++depth_;
    frame.caller = std::exchange(current_, &frame);
  }
  [[noreturn]] static void throw_too_deep();
  /// Frees the frame too, unless it is `entry`.
  void unlink(Frame& entry) {
    --depth_;
    Frame* frame = std::exchange(current_, current_->caller);
    if (frame != &entry) Frame::Recycle()(frame);
  }
  /// Moves to the nearest handler, or throws if there is none up to `entry`.
  void unwind(Frame& entry, const Ref<Exception>& exception);

  Frame* current_ = nullptr;
  int depth_ = 0;
  Ref<Exception> raised_;
};

}  // namespace kp::py
