#include "python/stdlib/modules.h"

#include "python/interpreter.h"
#include "python/library.h"

namespace kp {
std::span<const EmbeddedFile> python_library();
}

namespace kp::py {

void add_standard_modules(Interpreter& interpreter) {
  interpreter.add_native_module("math", define_math);
  interpreter.add_native_module("time", define_time);
  interpreter.add_native_module("operator", define_operator);
  interpreter.add_native_module("sys", define_sys);
  interpreter.add_native_module("_random", define_random);
  interpreter.add_native_module("_regex", define_regex);
  interpreter.add_native_module("_float_bits", define_float_bits);
  interpreter.add_native_module("_interpreter", define_interpreter_services);
  interpreter.add_library(python_library());
}

}  // namespace kp::py
