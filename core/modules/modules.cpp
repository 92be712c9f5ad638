#include "modules/modules.h"

#include "modules/audience.h"
#include "modules/checking.h"
#include "modules/torch/bindings.h"
#include "modules/triton/triton.h"

namespace kp::modules {

void install(py::Interpreter& interpreter) {
  interpreter.add_library(modules_library());
  interpreter.add_native_module("torch", define_torch);
  interpreter.add_native_module("torch._C", define_primitives);
  interpreter.add_native_module("_audience", define_audience);
  interpreter.add_native_module("_checks", define_checks);
  install_triton(interpreter);
}

}  // namespace kp::modules
