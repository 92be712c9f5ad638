#include "cli/stopping.h"

#include "session/transcript.h"
#include "support/cancellation.h"

namespace kp::cli {
namespace {

constexpr double kGraceSeconds = 3;

/// `stop` says that the run was stopped, and perhaps in which program.
Diagnostic as_timeout(Diagnostic stop, double seconds) {
  stop.kind = "TimeoutError";
  stop.message += kp::format(" after {} s", seconds);
  stop.help = "that is the limit which --timeout sets";
  return stop;
}

/// To the layers below, every stop is a `KeyboardInterrupt`.
class StopExplainer final : public Console {
 public:
  StopExplainer(Console& console, std::optional<double> timeout_seconds)
      : console_(console), timeout_seconds_(timeout_seconds) {}

  std::optional<int> status() const { return status_; }

  void write(Stream stream, std::string_view text) override { console_.write(stream, text); }

  void report(const Diagnostic& diagnostic) override {
    const Cancellation reason = cancellation;
    if (!is_interrupt(diagnostic)) {
      console_.report(diagnostic);
    } else if (reason == Cancellation::OutOfTime) {
      status_ = kExitTimeout;
      console_.report(as_timeout(diagnostic, timeout_seconds_.value_or(0)));
    } else {
      status_ = kExitInterrupted;
      if (reason == Cancellation::None) console_.report(diagnostic);
    }
  }

 private:
  Console& console_;
  std::optional<double> timeout_seconds_;
  std::optional<int> status_;
};

}  // namespace

TimeLimit::TimeLimit(const Request& request, System& system) {
  if (!request.timeout_seconds) return;
  const Diagnostic forced = as_timeout(
      {.message = "the run was ended by force",
       .notes = {"it was waiting to read or write, or in a step that cannot be stopped"}},
      *request.timeout_seconds);
  Alarm alarm{.seconds = *request.timeout_seconds,
              .grace_seconds = kGraceSeconds,
              .last_words = render(forced)};
  if (request.prints_json) {
    session::Transcript transcript;
    transcript.report(forced);
    alarm.stream = Console::Stream::Out;
    alarm.last_words = transcript.json(kExitTimeout) + '\n';
  }
  system.set_alarm(alarm);
  system_ = &system;
}

void TimeLimit::end() {
  if (system_ != nullptr) std::exchange(system_, nullptr)->clear_alarm();
}

Outcome run_stoppably(const Request& request, Console& console) {
  StopExplainer explainer(console, request.timeout_seconds);
  int status = session::kExitFailure;
  phase = Phase::Running;
  try {
    status = session::run(request.script, request.options, explainer);
  } catch (const Error& stop) {
    // It came before the script's first line or after its last. The sources are gone.
    explainer.report({.kind = stop.diagnostic().kind, .message = stop.what()});
  }
  return {.status = explainer.status().value_or(status),
          .has_heard_ctrl_c = phase.exchange(Phase::Idle) == Phase::Interrupted};
}

}  // namespace kp::cli
