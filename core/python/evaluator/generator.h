#pragma once

#include "python/evaluator/frame.h"

namespace kp::py {

class Generator final : public Object {
 public:
  static Type py_type;

  struct Step {
    Value value;
    /// Whether the value was returned rather than yielded.
    bool is_result;
  };

  explicit Generator(Frame::Owner frame)
      : Object(py_type), code_(frame->code), frame_(std::move(frame)) {}

  /// One step of `yield from iterator`.
  static Step send_to(const Value& iterator, const Value& sent);
  /// Whether it is suspended inside a `try` or `with`.
  bool has_cleanup() const { return frame_ && has_started() && frame_->guard() != nullptr; }

  Value next() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

 private:
  static void define(Namespace& type);
  bool has_started() const { return frame_->next != code_.instructions.data(); }
  void check_not_running() const;
  Step send(const Value& sent);
  Step inject(const Ref<Exception>& exception);
  Step inject_into_delegate(const Instruction& delegation, const Ref<Exception>& exception);
  Step resume(Ref<Exception> thrown);
  Value close();

  Code& code_;
  Frame::Owner frame_;  // Null once it has finished.
  bool is_running_ = false;
};

}  // namespace kp::py
