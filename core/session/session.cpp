#include "session/session.h"

#include "modules/modules.h"
#include "python/module.h"
#include "python/operations.h"
#include "remote/agent_device.h"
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

/// Null, after a report, if the agent cannot be used.
std::unique_ptr<runtime::Device> open_device(const Options& options, Console& console) {
  const vm::Launch settings = launch_settings(options, console);
  if (!options.agent) {
    return std::make_unique<runtime::InterpreterDevice>(runtime::h100_profile(), settings);
  }
  try {
    return std::make_unique<remote::AgentDevice>(*options.agent, settings);
  } catch (const Error& problem) {
    console.report(problem.diagnostic());
    return nullptr;
  }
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
  const std::unique_ptr<runtime::Device> device = open_device(options, console);
  if (!device) return kExitFailure;
  py::Interpreter interpreter(console, {.argv = argv_of(script), .read_file = options.read_file});
  runtime::Context& context = runtime::Context::current();
  context.device = device.get();
  context.on_ttir = options.on_ttir;
  modules::install(interpreter);

  const int status = options.mode == Options::Mode::Test
                         ? run_tests(interpreter, script)
                         : interpreter.run_main(script.name, script.text);
  device->finish();
  // A request that came too late must not stop the next run.
  interrupt_flag = false;
  return status;
}

}  // namespace kp::session
