#include "session/session.h"

#include "modules/modules.h"
#include "python/module.h"
#include "python/operations.h"
#include "support/interrupt.h"
#include "support/threads.h"

namespace kp::session {
namespace {

std::vector<std::string> argv_of(const Script& script) {
  std::vector<std::string> argv{script.name};
  argv.insert(argv.end(), script.arguments.begin(), script.arguments.end());
  return argv;
}

int run_tests(py::Interpreter& interpreter, const Script& script) {
  return interpreter.run_reporting_errors([&] {
    py::call(py::import_from("pytest", py::Name("run_file")), {script.name, script.text});
  });
}

}  // namespace

int run(const Script& script, const Options& options, Console& console) {
  set_thread_count(options.threads);
  py::Interpreter interpreter(console, {.argv = argv_of(script), .read_file = options.read_file});
  modules::install(interpreter);

  const int status = options.mode == Options::Mode::Test
                         ? run_tests(interpreter, script)
                         : interpreter.run_main(script.name, script.text);
  // A request that came too late must not stop the next run.
  interrupt_flag = false;
  return status;
}

}  // namespace kp::session
