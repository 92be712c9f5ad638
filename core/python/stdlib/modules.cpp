#include "python/stdlib/modules.h"

#include "python/interpreter.h"
#include "python/library.h"

namespace kp {
std::span<const EmbeddedFile> python_library();
}

namespace kp::py {
namespace {

/// Scripts often import these for a path that they never take. So the import succeeds, and each use
/// is named as unsupported.
constexpr std::string_view kEmptyModules[] = {
    "ast",        "concurrent.futures",
    "csv",        "glob",
    "hashlib",    "multiprocessing",
    "pdb",        "pickle",
    "queue",      "shlex",
    "signal",     "socket",
    "subprocess", "tempfile",
    "uuid",
};

}  // namespace

void add_standard_modules(Interpreter& interpreter) {
  interpreter.add_native_module("math", define_math);
  interpreter.add_native_module("time", define_time);
  interpreter.add_native_module("operator", define_operator);
  interpreter.add_native_module("sys", define_sys);
  interpreter.add_native_module("_random", define_random);
  interpreter.add_native_module("_regex", define_regex);
  interpreter.add_native_module("_float_bits", define_float_bits);
  interpreter.add_native_module("_interpreter", define_interpreter_services);
  for (const std::string_view name : kEmptyModules) {
    interpreter.add_native_module(name, [](Namespace&) {});
  }
  interpreter.add_library(python_library());
}

}  // namespace kp::py
