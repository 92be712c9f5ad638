#include "session/session.h"

#include "modules/modules.h"
#include "python/module.h"
#include "python/operations.h"
#include "runtime/context.h"
#include "runtime/interpreter_device.h"
#include "support/interrupt.h"
#include "support/threads.h"

namespace kp::session {
namespace {

vm::Launch launch_settings(const Options& options, Console& console) {
  return {.console = &console,
          .host_path = [] { return py::Interpreter::current().call_path(); },
          .stray_loads = options.warn_on_stray_loads ? vm::StrayLoads::Warn : vm::StrayLoads::Error,
          .tf32 = options.tf32,
          .reference = options.reference};
}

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
  runtime::InterpreterDevice device(runtime::h100_profile(), launch_settings(options, console));
  py::Interpreter interpreter(console, {.argv = argv_of(script), .read_file = options.read_file});
  runtime::Context& context = runtime::Context::current();
  context.device = &device;
  context.on_ttir = options.on_ttir;
  modules::install(interpreter);

  const int status = options.mode == Options::Mode::Test
                         ? run_tests(interpreter, script)
                         : interpreter.run_main(script.name, script.text);
  // A request that came too late must not stop the next run.
  interrupt_flag = false;
  return status;
}

}  // namespace kp::session
