#include "session/session.h"

#include "analysis/analysis.h"
#include "analysis/teacher.h"
#include "checks/checker.h"
#include "inspect/recorder.h"
#include "modules/checking.h"
#include "python/evaluator/importer.h"
#include "python/module.h"
#include "python/operations.h"
#include "remote/agent_device.h"
#include "runtime/context.h"
#include "runtime/interpreter_device.h"
#include "session/events.h"
#include "session/launch_settings.h"
#include "session/limited_console.h"
#include "session/profiles.h"
#include "session/remains.h"
#include "session/standby.h"
#include "source/encoding.h"
#include "support/interrupt.h"
#include "support/threads.h"

namespace kp::session {
namespace {

/// Shows the recorder each error on its way to the user.
class RecordingConsole final : public Console {
 public:
  RecordingConsole(Console& console, std::optional<inspect::Recorder>& recorder)
      : console_(console), recorder_(recorder) {}

  void write(Stream stream, std::string_view text) override { console_.write(stream, text); }
  void report(const Diagnostic& diagnostic) override {
    if (recorder_) recorder_->on_error(diagnostic);
    console_.report(diagnostic);
  }

 private:
  Console& console_;
  std::optional<inspect::Recorder>& recorder_;
};

vm::Launch launch_settings(const Options& options, Console& console,
                           const vm::ProgressListener& on_progress) {
  vm::Launch settings = result_settings(options);
  settings.console = &console;
  settings.host_path = [] { return py::Interpreter::current().call_path(); };
  settings.reference = options.reference;
  if (options.on_progress) settings.on_progress = &on_progress;
  return settings;
}

/// Null, after a report, if the agent cannot be used.
std::unique_ptr<runtime::Device> open_device(const Options& options, const vm::Launch& settings,
                                             checks::Checker* checker) {
  if (!options.agent) {
    return std::make_unique<runtime::InterpreterDevice>(runtime::h100_profile(), settings, checker);
  }
  try {
    return std::make_unique<remote::AgentDevice>(*options.agent, settings);
  } catch (const Error& problem) {
    settings.console->report(problem.diagnostic());
    return nullptr;
  }
}

std::vector<std::string> argv_of(const Script& script) {
  std::vector<std::string> argv{script.name == kPipedScript ? "-" : script.name};
  argv.insert(argv.end(), script.arguments.begin(), script.arguments.end());
  for (std::string& word : argv) word = source::decode_utf8(word);
  return argv;
}

void inherit(const Surroundings& surroundings) {
  const py::Ref<py::Dict> variables = py::make<py::Dict>();
  for (const auto& [name, value] : surroundings.variables) {
    py::set_item(variables, source::decode_utf8(name), source::decode_utf8(value));
  }
  py::call(py::import_from("os", py::Name("_inherit")),
           {variables, source::decode_utf8(surroundings.working_folder)});
}

int execute(const Script& script, Options::Mode mode) {
  py::Interpreter& interpreter = py::Interpreter::current();
  const bool has_tests =
      mode == Options::Mode::Test || analysis::leaves_tests_to_pytest(script.text);
  const bool runs_tests = has_tests && mode != Options::Mode::Run;
  int status = interpreter.run_reporting_errors([&] {
    if (script.surroundings) inherit(*script.surroundings);
    if (runs_tests) {
      py::call(py::import_from("pytest", py::Name("run_file")),
               {script.name, script.text, source::decode_utf8(script.test_selector)});
    }
  });
  if (status == kExitSuccess && !runs_tests)
    status = interpreter.run_main(script.name, script.text);
  if (status == kExitSuccess && has_tests && !runs_tests) {
    interpreter.console().report({.kind = "Notice",
                                  .message = "the script defines tests that it does not call",
                                  .help = "`kernelpad test` runs them",
                                  .severity = Diagnostic::Severity::Note});
  }
  runtime::Context::current().device->finish();
  // A request that came too late must not stop what follows.
  interrupt_flag = false;
  return status;
}

int execute_for_remains(const Script& script, const Options& options, inspect::Recorder& recorder) {
  analysis::Teacher teacher;
  std::vector<runtime::LaunchObserver*>& observers = runtime::Context::current().observers;
  observers.insert(observers.end(), {&recorder, &teacher});
  modules::Audience::current().on_difference =
      std::bind_front(&inspect::Recorder::on_difference, &recorder);
  modules::Audience::current().on_tuning =
      std::bind_front(&inspect::Recorder::on_tuning, &recorder);
  const int status = execute(script, options.mode);
  observers.clear();
  recorder.finish();
  options.remains->has_failed = status != kExitSuccess;
  options.remains->lessons = teacher.lessons(options.remains->has_failed);
  return status;
}

int interpret(const Script& script, const Options& options, LimitedConsole& console) {
  set_thread_count(options.threads);
  ProgressReporter progress(options.on_progress);
  const vm::ProgressListener on_progress =
      std::bind_front(&ProgressReporter::on_progress, &progress);
  std::optional<inspect::Recorder> recorder;
  if (options.remains != nullptr) recorder.emplace(options.remains->report);
  const vm::Launch settings = launch_settings(options, console, on_progress);
  std::unique_ptr<checks::Checker> checker;
  if (options.is_checked()) {
    checker =
        std::make_unique<checks::Checker>(runtime::h100_profile(), console, settings.host_path);
    checker->log.redirect(options.on_finding);
    if (options.check_only_if_small) checker->limit_work(checks::kWorkOfASmallRun);
  }
  const std::unique_ptr<runtime::Device> device = open_device(options, settings, checker.get());
  if (!device) return kExitFailure;

  RecordingConsole recording_console(console, recorder);
  const auto interpreter = RunInterpreter::take(
      recording_console, {.argv = argv_of(script), .read_file = options.read_file});
  py::MainScript::current().wanted_path = script.subject;
  runtime::Context& context = runtime::Context::current();
  context.device = device.get();
  context.on_ttir = options.on_ttir;
  if (options.on_progress) context.observers.push_back(&progress);
  LaunchProfiler profiler(settings);
  if (options.on_profiled) context.observers.push_back(&profiler);
  if (options.on_chart) {
    modules::Audience::current().on_chart = [&](const py::Value& chart) {
      const std::string event = chart_event(chart);
      console.count(event);
      options.on_chart(event);
    };
  }
  if (options.agent) modules::Audience::current().on_tuning = options.agent->on_tuning;
  modules::Checking::current().checker = checker.get();
  if (options.on_start) options.on_start();
  const int status =
      recorder ? execute_for_remains(script, options, *recorder) : execute(script, options.mode);
  if (options.on_profiled) options.on_profiled(profiler.profile());
  if (!checker) return status;
  if (options.on_checked) options.on_checked(checker->log.findings());
  const bool has_faults = checker->log.count(checks::Verdict::Fault) > 0;
  return status == kExitSuccess && has_faults ? kExitFailure : status;
}

}  // namespace

int run(const Script& script, const Options& options, Console& console) {
  LimitedConsole limited(console);
  if (options.remains == nullptr) return interpret(script, options, limited);
  *options.remains = {};
  return interpret(script, options.remains->replays.record(script, options), limited);
}

}  // namespace kp::session
