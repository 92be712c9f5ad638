#pragma once

#include "analysis/lessons.h"
#include "runtime/launch_observer.h"

namespace kp::analysis {

/// Watches a run for its lessons. It holds Python objects, so the interpreter must outlive it.
class Teacher final : public runtime::LaunchObserver {
 public:
  void on_launch(const runtime::LaunchEvent& launch) override;
  void on_rejection(frontend::JitFunction& function, std::span<const frontend::Argument> arguments,
                    const runtime::LaunchOptions& options, uint32_t line) override;

  /// A launch that did not compile counts only if the run failed, since scripts also provoke them.
  Lessons lessons(bool has_failed) const;

 private:
  struct History {
    py::Ref<runtime::Specialization> launched;
    uint32_t line = 0;
    /// Since that launch.
    std::optional<KernelLesson> rejected;
  };

  /// Null for a kernel of another file.
  History* history_of(const frontend::JitFunction& function);

  /// By the place of the definition in the script.
  std::map<uint32_t, History> histories_;
};

}  // namespace kp::analysis
