#include "frontend/bindings/bindings.h"
#include "frontend/frontend.h"

namespace kp {
std::span<const EmbeddedFile> frontend_library();
}

namespace kp::frontend {
namespace {

void define_core(py::Namespace& module) {
  define_types(module);
  define_shape_functions(module);
  define_math_functions(module);
  define_memory_functions(module);
  define_collective_functions(module);
  define_debugging_functions(module);
}

}  // namespace

void install(py::Interpreter& interpreter) {
  interpreter.add_native_module("triton.language.core", define_core);
  for (const char* name :
       {"triton.language.libdevice", "triton.language.extra.libdevice",
        "triton.language.extra.cuda.libdevice", "triton.language.extra.hip.libdevice"}) {
    interpreter.add_native_module(name, define_libdevice);
  }
  interpreter.add_library(frontend_library());
}

}  // namespace kp::frontend
