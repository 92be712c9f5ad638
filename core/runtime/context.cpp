#include "runtime/context.h"

#include "python/operations.h"

namespace kp::runtime {

bool is_switched_on(const char* variable) {
  using namespace py::literals;
  // No variable is set, or inherited, without importing `os`.
  const py::Value* os = py::Interpreter::current().modules().find("os"_n);
  if (os == nullptr) return false;
  const py::Value variables = py::find_attr(py::Value(*os), "environ"_n);
  return variables && py::equals(py::call_method(variables, "get"_n, {variable}), "1");
}

}  // namespace kp::runtime
