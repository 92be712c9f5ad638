#include "cli/command_line.h"

#include <algorithm>

#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/script_run.h"
#include "support/cancellation.h"

namespace kp::cli {
namespace {

using Stream = Console::Stream;

void say(const Request& request, std::string_view news, Screen& screen) {
  screen.write(Stream::Err, kp::format("{}: {}\n", request.program, news));
}

int refuse(const Request& request, const Diagnostic& problem, Screen& screen) {
  say(request, problem.message, screen);
  if (!problem.help.empty()) screen.write(Stream::Err, kp::format("  help: {}\n", problem.help));
  return session::kExitUsage;
}

void check_debugging(const link::State& state) {
  const auto last_line = static_cast<size_t>(std::ranges::count(state.code, '\n')) + 1;
  for (const uint32_t line : state.debugging.lines) {
    if (line == 0 || line > last_line)
      throw error("ValueError", "--break: the script has no line {}", line);
  }
  if (state.debugging.program.size() > 3)
    throw Error("ValueError", "--program: a grid has three axes");
}

void print_link(Request request, System& system) {
  load_script(request, system);
  const std::string& path = request.script.name;
  const link::State state{
      .code = text_for_link(request.script),
      .name = path == session::kPipedScript ? "" : path.substr(path.rfind('/') + 1),
      .view = request.view,
      .warn_on_stray_loads = request.stray_loads == "warn",
      .tf32 = request.options.tf32,
      .checks = request.options.check ? link::Checks::On : link::Checks::Automatic,
      .debugging = request.debugging};
  check_debugging(state);
  system.write(Stream::Out, link::make(request.base, state) + '\n');
}

/// Until Ctrl+C.
int watch_script(const Request& request, System& system, Screen& screen) {
  if (request.script.name == "-" || !system.watch_file(request.script.name)) {
    throw error("OSError", "cannot watch '{}': it is not a file", request.script.name);
  }
  for (;;) {
    Outcome outcome;
    try {
      outcome = run_script(request, system, screen);
    } catch (const Error& problem) {
      outcome.status = refuse(request, problem.diagnostic(), screen);
    }
    if (outcome.has_heard_ctrl_c) return kExitInterrupted;
    if (cancellation != Cancellation::FileChanged) {
      say(request, kp::format("status {}; waiting for a change, or Ctrl+C", outcome.status),
          screen);
    }
    system.wait_for_change();
    cancellation = Cancellation::None;
    interrupt_flag = false;
    say(request, "a file has changed; running again", screen);
  }
}

int carry_out(const Request& request, System& system, Screen& screen) {
  switch (request.command) {
    case Request::Command::Run:
      return request.watches ? watch_script(request, system, screen)
                             : run_script(request, system, screen).status;
    case Request::Command::Link: print_link(request, system); break;
    case Request::Command::Serve:
      system.serve(static_cast<uint16_t>(request.port.value_or(kDefaultPort)),
                   request.port.has_value());
      break;
  }
  return session::kExitSuccess;
}

}  // namespace

int run_command_line(const std::string& program, const std::vector<std::string>& arguments,
                     System& system) {
  Request request{.program = program};
  if (const std::optional<int> status = parse_arguments(arguments, request, system)) return *status;
  Screen screen(system);
  try {
    return carry_out(request, system, screen);
  } catch (const Error& problem) {
    return refuse(request, problem.diagnostic(), screen);
  }
}

}  // namespace kp::cli
