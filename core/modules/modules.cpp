#include "modules/modules.h"

namespace kp::modules {

void install(py::Interpreter& interpreter) { interpreter.add_library(modules_library()); }

}  // namespace kp::modules
