#pragma once

#include "runtime/specialization.h"

namespace kp::runtime {

struct LaunchEvent {
  Specialization& specialization;
  Grid grid;
  /// One for each parameter, as the script gave them.
  std::span<const py::Value> arguments;
  /// The innermost line of the main script that led to it, or 0.
  uint32_t line = 0;
  double milliseconds = 0;
  bool failed = false;
};

/// Is told what a run compiles and launches. It must not change either.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;
  virtual void on_launch(const LaunchEvent& launch) = 0;
  /// For a launch whose kernel did not compile.
  virtual void on_rejection(frontend::JitFunction& /*function*/,
                            std::span<const frontend::Argument> /*arguments*/,
                            const LaunchOptions& /*options*/, uint32_t /*line*/) {}
};

}  // namespace kp::runtime
