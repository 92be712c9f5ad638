// An input is a whole script, which runs in this process as it does under `kernelpad run`. A line
// `# options: ...` may name --check, --profile, --reference, --stray-loads, --tf32, --ir, --test
// and --editor, which asks what the page asks after a run.

#include <algorithm>

#include "property.h"
#include "run_budget.h"
#include "session/diagnostic_json.h"
#include "session/json.h"
#include "session/questions.h"
#include "session/session.h"
#include "session/transcript.h"
#include "stand_in_coverage.h"
#include "support/allocation.h"

namespace kp::fuzz {
namespace {

using namespace session;

bool mentions(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

std::string_view options_line(std::string_view script) {
  script.remove_prefix(std::min(script.rfind("# options:"), script.size()));
  return take_until('\n', script);
}

void require_no_internal_fault(std::string_view message) {
  if (mentions(message, "InvalidIR") || mentions(message, "a fault in Kernelpad itself")) {
    fail("no script leads Kernelpad to a fault of its own", message);
  }
}

class JudgingConsole final : public Console {
 public:
  /// A run of tests may fail as a whole, such as for having none.
  explicit JudgingConsole(bool runs_tests) : needs_places_(!runs_tests) {}

  void write(Stream /*stream*/, std::string_view /*text*/) override {}

  void report(const Diagnostic& problem) override {
    const std::vector<CallSite> path = problem.user_path();
    for (const CallSite& site : path) require_inside_file(site.span);
    const std::string shown = render(problem);
    // Not the excerpt, which may quote a script that only speaks of one.
    require_no_internal_fault(problem.kind + problem.message);
    require(is_utf8(to_json(problem)), "a diagnostic can be sent to the page");
    if (problem.severity != Diagnostic::Severity::Error || RunBudget::is_spent()) return;
    if (needs_places_ && (path.empty() || path[0].span.file->is_library())) {
      fail("an error names a line of the script", shown);
    }
  }

 private:
  bool needs_places_;
};

Options options_from(std::string_view line) {
  Options options{.mode = mentions(line, "--test") ? Options::Mode::Test : Options::Mode::Run,
                  .threads = 1,
                  .warn_on_stray_loads = mentions(line, "--stray-loads"),
                  .tf32 = mentions(line, "--tf32"),
                  .reference = mentions(line, "--reference"),
                  .check = mentions(line, "--check")};
  options.on_checked = [](const std::vector<checks::Finding>& findings) {
    require(is_utf8(to_json(findings)), "findings can be sent to the page");
  };
  if (mentions(line, "--profile")) {
    options.on_profiled = [](const profile::RunProfile& counts) {
      Transcript().set_profile(counts);
    };
  }
  if (mentions(line, "--ir")) {
    options.on_ttir = [](std::string_view /*name*/, std::string_view ttir) {
      require(mentions(ttir, "tt.func"), "each specialisation prints as TTIR");
    };
  }
  return options;
}

void ask(const Json& question, Remains& remains) {
  const Json reply = Json::parse(answer(dump(question), remains).json);
  if (reply.contains("error")) fail("the editor's questions are answered", dump(reply));
}

/// The analyser has a budget of its own. The cursor's place follows from the text.
void ask_as_an_editor(const std::string& text, Remains& remains) {
  const SourceFile file("", text);
  const LineColumn at = file.position(std::hash<std::string>()(text) % (text.size() + 1));
  for (const char* name : {"check", "controls", "hover", "complete", "signature", "definition"}) {
    ask({{"ask", name}, {"source", text}, {"position", {{"line", at.line}, {"column", at.column}}}},
        remains);
  }
}

void run_script(const Script& script) {
  const std::string_view line = options_line(script.text);
  const bool has_editor = mentions(line, "--editor");
  Options options = options_from(line);
  Remains remains;
  if (has_editor) options.remains = &remains;
  JudgingConsole console(options.mode == Options::Mode::Test);
  {
    const RunBudget budget;
    run(script, options, console);
    if (has_editor) require(is_utf8(report_event(remains)), "a report can be sent to the page");
  }
  remains = {.lessons = std::move(remains.lessons)};
  // Before the analyser starts, whose interpreter is kept and may hold some.
  require(Allocation::live_bytes() == 0, "no tensor outlives its run");
  if (has_editor) ask_as_an_editor(script.text, remains);
}

}  // namespace

void test_input(std::string_view input) {
  stand_in_for_coverage(input);
  run_script({.name = "fuzzed.py", .text = std::string(input)});
}

}  // namespace kp::fuzz
