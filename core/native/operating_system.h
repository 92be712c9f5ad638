#pragma once

#include "cli/system.h"
#include "native/supervisor.h"

namespace kp::native {

/// What the native command runs on. It takes over the process's signals.
class OperatingSystem final : public cli::System {
 public:
  OperatingSystem();

  void write(Console::Stream stream, std::string_view text) override;
  bool is_terminal() override;
  session::Surroundings surroundings() override;
  std::optional<std::string> read_file(const std::string& path, size_t most_bytes) override;
  std::optional<std::string> read_input(size_t most_bytes) override;
  bool write_file(const std::string& path, std::string_view text) override;
  std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& url) override;
  void serve(uint16_t port, bool is_required) override;

  void set_alarm(const cli::Alarm& alarm) override { supervisor_.set_alarm(alarm); }
  void clear_alarm() override { supervisor_.clear_alarm(); }
  bool watch_file(const std::string& path) override { return supervisor_.watch_file(path); }
  void wait_for_change() override { supervisor_.wait_for_change(); }

 private:
  Supervisor supervisor_;
};

}  // namespace kp::native
