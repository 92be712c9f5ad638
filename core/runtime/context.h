#pragma once

#include <functional>
#include <optional>

#include "python/interpreter.h"
#include "runtime/device.h"
#include "tensor/tensor.h"

namespace kp::runtime {

class LaunchObserver;

/// What the launches of one run share. The layers above fill it in before the first launch.
struct Context {
  static Context& current() { return py::Interpreter::current().state<Context>(); }

  Device* device = nullptr;
  /// Takes each specialisation before its first launch. May be empty.
  std::function<void(std::string_view kernel_name, std::string_view ttir)> on_ttir;
  std::vector<LaunchObserver*> observers;
  /// The number of the next launch that they are shown.
  int64_t next_launch = 0;
  /// The tensor that a `torch.Tensor` holds; null for any other value.
  const tensor::Tensor* (*tensor_of)(const py::Value& value) = nullptr;
  /// What a `torch.dtype` stands for; nothing for any other value.
  std::optional<ScalarType> (*scalar_type_of)(const py::Value& value) = nullptr;
};

/// Whether an entry of `os.environ` is "1".
bool is_switched_on(const char* variable);

}  // namespace kp::runtime
