#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/findings.h"
#include "remote/options.h"
#include "support/console.h"

namespace kp::profile {
struct RunProfile;
}

/// The one way in: the command line and the page both run scripts through here.
namespace kp::session {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

/// The name of a script from standard input. As in Python, its `sys.argv[0]` is "-".
inline constexpr std::string_view kPipedScript = "<stdin>";

/// What a script inherits from the shell that starts it.
struct Surroundings {
  std::map<std::string, std::string> variables;
  std::string working_folder;
};

struct Script {
  /// The path that messages show and `sys.argv[0]` holds; sibling imports are looked up beside it.
  std::string name;
  std::string text;
  /// `sys.argv[1:]`.
  std::vector<std::string> arguments;
  /// If its tests are run, only those of this name are, as in pytest's `FILE::NAME`. May be empty.
  std::string test_selector;
  /// The path of a file that it imports, for the run's `Remains` to speak of in its place.
  std::string subject;
  /// Without them, `os.environ` starts empty and the working folder is the root.
  std::optional<Surroundings> surroundings;
};

struct Remains;

struct Options {
  /// `Test` runs the file's test functions, as pytest does. `Auto` does so only for a file that
  /// defines tests and does not run them itself.
  enum class Mode : uint8_t { Run, Test, Auto };
  /// Takes the JSON of session/events.h.
  using EventSink = std::function<void(const std::string& json)>;

  Mode mode = Mode::Run;
  /// 0 means one for each core.
  int threads = 0;
  /// Loads outside a tensor give zero and a warning, instead of an error.
  bool warn_on_stray_loads = false;
  /// Cuts the fp32 inputs of a "tf32" `dot` as tensor cores do.
  bool tf32 = false;
  /// Runs kernels on the plain, slow path that defines each op.
  bool reference = false;
  /// Looks for races and other faults that a result may not show. A fault fails the run, once it
  /// has ended. It has no effect with `reference` or `agent`.
  bool check = false;
  /// With `check`: the checks stop, and say so, once the run is no longer small.
  bool check_only_if_small = false;
  /// Takes each finding as it is made, in place of the console. May be empty.
  checks::FindingLog::Listener on_finding;
  /// Takes what the checks found, when the script has ended. May be empty.
  std::function<void(const std::vector<checks::Finding>&)> on_checked;
  /// If set, each launch is counted, and it takes the counts when the script has ended. Not for
  /// use with `agent`.
  std::function<void(const profile::RunProfile&)> on_profiled;
  /// Gives the text of a file that the script imports, or nothing. May be empty.
  std::function<std::optional<std::string>(const std::string& path)> read_file;
  /// Takes each specialisation before its first launch. May be empty.
  std::function<void(std::string_view kernel_name, std::string_view ttir)> on_ttir;
  /// Runs kernels on an agent's GPU.
  std::optional<remote::Options> agent;
  /// Both may be empty. Without `on_chart`, a script that plots prints a notice.
  EventSink on_chart;
  EventSink on_progress;
  /// Is called once the interpreter is ready, before the script's first line. May be empty.
  std::function<void()> on_start;
  /// If set, it is replaced by what the run leaves to be looked at.
  Remains* remains = nullptr;

  bool is_checked() const { return check && !reference && !agent; }
};

/// Runs a script from a clean state and gives its exit status. Errors go to `console`, whose
/// diagnostics point into sources that live only until this returns. One run at a time; setting
/// `kp::interrupt_flag` stops it.
int run(const Script& script, const Options& options, Console& console);

}  // namespace kp::session
