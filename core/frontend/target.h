#pragma once

#include "python/interpreter.h"

namespace kp::frontend {

/// What the launch in hand is meant for. Scripts for Triton's interpreter or its CPU back end pass
/// CPU tensors, and need not respect the limits of tensor cores.
struct Target {
  static Target& current() { return py::Interpreter::current().state<Target>(); }

  bool is_cpu = false;
};

}  // namespace kp::frontend
