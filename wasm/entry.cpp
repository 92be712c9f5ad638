// The wasm module's border with JavaScript, whose side is engine/engine.ts.

#include <nlohmann/json.hpp>

#include "agent.h"
#include "host.h"
#include "session/diagnostic_json.h"
#include "session/questions.h"
#include "session/session.h"
#include "session/transcript.h"
#include "support/interrupt.h"

namespace kp {
namespace {

/// Of the last run; in the analyser's worker, what it has been taught.
session::Remains remains;

/// The host holds back part of a flood, and has no timer with which to send the end of it.
void release_output() { set_heartbeat(kp_host_release_output() ? nullptr : release_output); }

void notify(std::string_view json) {
  kp_host_notify(json.data(), json.size());
  release_output();
}

void report_json(std::string_view json) {
  kp_host_report(json.data(), json.size());
  release_output();
}

session::Options::Mode mode_named(const nlohmann::json& name) {
  using enum session::Options::Mode;
  return name == "tests" ? Test : name == "auto" ? Auto : Run;
}

class PageConsole final : public Console {
 public:
  void write(Stream stream, std::string_view text) override {
    kp_host_write(stream, text.data(), text.size());
    release_output();
  }

  void report(const Diagnostic& diagnostic) override { report_json(session::to_json(diagnostic)); }
};

}  // namespace

extern "C" {

/// Makes room in the inbox for `size` bytes.
char* kp_open_inbox(size_t size) {
  inbox.resize(size);
  return inbox.data();
}

/// Another thread stops a run by setting this byte.
void* kp_interrupt_flag() {
  static_assert(sizeof interrupt_flag == 1);
  return &interrupt_flag;
}

/// Takes a `RunRequest` from the inbox and gives the exit status.
int kp_run() {
  const auto request = nlohmann::json::parse(take_inbox());
  PageConsole console;
  const session::Script script{.name = request.at("fileName"),
                               .text = request.at("source"),
                               .subject = request.value("subject", "")};
  session::Options options{
      .mode = mode_named(request.at("mode")),
      .threads = request.at("threads"),
      .warn_on_stray_loads = request.at("strayLoads") == "warn",
      .tf32 = request.at("tf32"),
      .check = request.at("check") != false,
      .check_only_if_small = request.at("check") == "auto",
      .on_finding = [](const checks::Finding& finding) { report_json(session::to_json(finding)); },
      .read_file = [](const std::string& path) { return read_host_file(path, SIZE_MAX); }};
  if (request.at("usesAgent")) {
    options.agent =
        agent_options({take_inbox, notify}, {.times_launches = request.at("inspect"),
                                             .with_triton = request.value("withTriton", false),
                                             .compares = request.at("compare")});
  }
  if (request.at("drawsCharts")) options.on_chart = notify;
  if (request.at("showsProgress")) options.on_progress = notify;
  remains = {};
  if (request.at("inspect")) options.remains = &remains;
  const int status = session::run(script, options, console);
  if (options.remains != nullptr) notify(session::report_event(remains));
  return status;
}

/// Takes a `Question` from the inbox, and answers it through the host.
void kp_ask() {
  const session::Answer answer = session::answer(take_inbox(), remains);
  kp_host_answer(answer.json.data(), answer.json.size(), answer.bytes.data(), answer.bytes.size());
}

}  // extern "C"

}  // namespace kp
