#include "cli/script_run.h"

#include <algorithm>
#include <functional>

#include "cli/files.h"
#include "cli/ttir_writer.h"
#include "profile/table.h"
#include "session/transcript.h"
#include "support/cancellation.h"

namespace kp::cli {
namespace {

using Stream = Console::Stream;

std::string summary_of(const std::vector<checks::Finding>& findings) {
  const auto faults =
      std::ranges::count(findings, checks::Verdict::Fault, &checks::Finding::verdict);
  const auto advice = std::ssize(findings) - faults;
  return kp::format("checked: {} fault{}, {} piece{} of advice\n", faults, faults == 1 ? "" : "s",
                    advice, advice == 1 ? "" : "s");
}

void send_results(Request& request, Screen& screen) {
  request.options.on_checked = [&screen](const std::vector<checks::Finding>& findings) {
    screen.write(Stream::Err, summary_of(findings));
  };
  if (request.profiles) {
    request.options.on_profiled = [&screen](const profile::RunProfile& run) {
      screen.write(Stream::Err, render(run));
    };
  }
}

void send_results(Request& request, session::Transcript& transcript) {
  request.options.on_checked = std::bind_front(&session::Transcript::set_findings, &transcript);
  if (request.profiles) {
    request.options.on_profiled = std::bind_front(&session::Transcript::set_profile, &transcript);
  }
}

}  // namespace

Outcome run_script(Request request, System& system, Screen& screen) {
  TimeLimit time_limit(request, system);
  load_script(request, system);

  session::Options& options = request.options;
  options.warn_on_stray_loads = request.stray_loads == "warn";
  // A link may come from anyone, so its script sees none of the user's files or variables.
  if (!request.is_from_link) {
    request.script.surroundings = system.surroundings();
    options.read_file = [&](const std::string& path) { return read_file(path, request, system); };
  }
  if (screen.can_show_progress()) {
    options.on_progress = std::bind_front(&Screen::show_progress, &screen);
  }
  TtirWriter writer(system, screen, request.ttir_directory);
  if (!request.ttir_directory.empty()) {
    options.on_ttir = std::bind_front(&TtirWriter::add_ttir, &writer);
  }
  session::Transcript transcript;
  if (!request.agent.url.empty()) {
    request.agent.writes_ptx = !request.ttir_directory.empty();
    options.agent =
        agent_options(request.agent, system, screen, request.prints_json ? &transcript : nullptr);
    if (request.agent.writes_ptx) {
      options.agent->on_ptx = std::bind_front(&TtirWriter::add_ptx, &writer);
    }
  }
  Console* console = &screen;
  if (request.prints_json) {
    console = &transcript;
    send_results(request, transcript);
  } else {
    send_results(request, screen);
  }

  // The arguments cannot ask for both, but a link can add its checks.
  if (options.check && !options.is_checked()) {
    console->report({.kind = "Notice",
                     .message = "the link's checks are not made with --reference or --agent",
                     .severity = Diagnostic::Severity::Note});
  }

  Outcome outcome = run_stoppably(request, *console);
  time_limit.end();
  screen.clear_progress();
  writer.mention_leftovers();
  if (writer.has_failed()) outcome.status = session::kExitFailure;
  const bool was_abandoned =
      cancellation == Cancellation::FileChanged && outcome.status == kExitInterrupted;
  if (request.prints_json && !was_abandoned) {
    screen.write(Stream::Out, transcript.json(outcome.status) + '\n');
  }
  if (options.on_ttir && outcome.status == session::kExitSuccess && !writer.has_written()) {
    screen.write(Stream::Err, "wrote nothing: the script launched no kernel\n");
  }
  return outcome;
}

}  // namespace kp::cli
