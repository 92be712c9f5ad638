// The wasm module's border with JavaScript, whose side is engine/engine.ts. Text goes out as a
// pointer and a size, and comes in through an inbox.

#include <nlohmann/json.hpp>
#include <utility>

#include "agent.h"
#include "cli/command_line.h"
#include "session/diagnostic_json.h"
#include "session/session.h"
#include "support/interrupt.h"

extern "C" {
void kp_host_write(kp::Console::Stream stream, const char* text, size_t size);
void kp_host_report(const char* json, size_t size);
void kp_host_notify(const char* json, size_t size);
/// Leaves the file's text in the inbox.
bool kp_host_read_file(const char* path, size_t size);
bool kp_host_write_file(const char* path, size_t path_size, const char* text, size_t text_size);
}

namespace kp {
namespace {

std::string inbox;

std::string take_inbox() { return std::exchange(inbox, {}); }

void notify(std::string_view json) { kp_host_notify(json.data(), json.size()); }

class JavaScriptHost final : public Console, public cli::System {
 public:
  explicit JavaScriptHost(bool colour = false) : colour_(colour) {}

  void write(Stream stream, std::string_view text) override {
    kp_host_write(stream, text.data(), text.size());
  }

  void report(const Diagnostic& diagnostic) override {
    const std::string json = session::to_json(diagnostic);
    kp_host_report(json.data(), json.size());
  }

  bool wants_colour() override { return colour_; }

  std::optional<std::string> read_file(const std::string& path) override {
    if (!kp_host_read_file(path.data(), path.size())) return std::nullopt;
    return take_inbox();
  }

  bool write_file(const std::string& path, std::string_view text) override {
    return kp_host_write_file(path.data(), path.size(), text.data(), text.size());
  }

  std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& /*url*/) override {
    throw unsupported("--agent under Node").help("use the native command, kernelpad");
  }

 private:
  bool colour_;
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
  JavaScriptHost host;
  const session::Script script{.name = request.at("fileName"), .text = request.at("source")};
  session::Options options{
      .threads = request.at("threads"),
      .warn_on_stray_loads = request.at("strayLoads") == "warn",
      .tf32 = request.at("tf32"),
      .read_file = [&](const std::string& path) { return host.read_file(path); }};
  if (request.at("usesAgent")) {
    options.agent =
        agent_options({take_inbox, notify}, request.at("inspect"), request.at("compare"));
  }
  return session::run(script, options, host);
}

/// Takes a list of arguments from the inbox and gives the exit status.
int kp_run_command_line(bool colour) {
  JavaScriptHost host(colour);
  return cli::run_command_line("kernelpad-wasm", nlohmann::json::parse(take_inbox()), host);
}

}  // extern "C"

}  // namespace kp
