// The command line on the wasm module, whose process is in node/.

#include "cli/command_line.h"
#include "host.h"
#include "session/json.h"
#include "support/cancellation.h"

namespace kp {
namespace {

using session::Json;

bool give_order(const Json& order) {
  const std::string json = session::dump(order);
  return kp_host_obey(json.data(), json.size());
}

class Node final : public cli::System {
 public:
  Node(bool is_terminal, session::Surroundings surroundings)
      : is_terminal_(is_terminal), surroundings_(std::move(surroundings)) {}

  void write(Console::Stream stream, std::string_view text) override {
    kp_host_write(stream, text.data(), text.size());
  }

  bool is_terminal() override { return is_terminal_; }
  session::Surroundings surroundings() override { return surroundings_; }

  std::optional<std::string> read_file(const std::string& path, size_t most_bytes) override {
    return read_host_file(path, most_bytes);
  }

  std::optional<std::string> read_input(size_t most_bytes) override {
    if (!kp_host_read_input(most_bytes)) return std::nullopt;
    return take_inbox();
  }

  bool write_file(const std::string& path, std::string_view text) override {
    return kp_host_write_file(path.data(), path.size(), text.data(), text.size());
  }

  std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& /*url*/) override {
    throw unsupported("--agent under Node").help("use the native command, from the Linux archive");
  }

  void serve(uint16_t port, bool is_required) override {
    give_order({{"type", "serve"}, {"port", port}, {"isRequired", is_required}});
  }

  void set_alarm(const cli::Alarm& alarm) override {
    give_order({{"type", "setAlarm"},
                {"seconds", alarm.seconds},
                {"graceSeconds", alarm.grace_seconds},
                {"stream", alarm.stream == Console::Stream::Out ? "stdout" : "stderr"},
                {"lastWords", alarm.last_words}});
  }

  void clear_alarm() override { give_order({{"type", "clearAlarm"}}); }

  bool watch_file(const std::string& path) override {
    return give_order({{"type", "watchFile"}, {"path", path}});
  }

  void wait_for_change() override { give_order({{"type", "waitForChange"}}); }

 private:
  bool is_terminal_;
  session::Surroundings surroundings_;
};

}  // namespace

extern "C" {

void* kp_cancellation() {
  static_assert(sizeof cancellation == 1);
  return &cancellation;
}

void* kp_phase() {
  static_assert(sizeof cli::phase == 1);
  return &cli::phase;
}

/// Takes a `CommandLine` from the inbox and gives the exit status.
int kp_run_command_line() {
  const Json line = Json::parse(take_inbox());
  Node node(line.at("isTerminal"),
            {.variables = line.at("variables"), .working_folder = line.at("workingFolder")});
  return cli::run_command_line(line.at("program"), line.at("arguments"), node);
}

}  // extern "C"

}  // namespace kp
