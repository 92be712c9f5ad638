#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "cli/command_line.h"
#include "support/interrupt.h"
#include "websocket/client.h"

namespace {

class OperatingSystem final : public kp::cli::System {
 public:
  /// Nothing is held back, so the two streams stay in order and a pipe sees output as it comes.
  void write(kp::Console::Stream stream, std::string_view text) override {
    std::FILE* file = stream == kp::Console::Stream::Out ? stdout : stderr;
    std::fwrite(text.data(), 1, text.size(), file);
    std::fflush(file);
  }

  bool wants_colour() override {
    return isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  }

  std::optional<std::string> read_file(const std::string& path) override {
    std::error_code ignored;
    std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path, ignored)) return std::nullopt;
    return std::string(std::istreambuf_iterator<char>(file), {});
  }

  bool write_file(const std::string& path, std::string_view text) override {
    std::error_code seen_when_opening;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(),
                                        seen_when_opening);
    std::ofstream file(path, std::ios::binary);
    file << text;
    file.close();
    return !file.fail();
  }

  std::unique_ptr<kp::protocol::Connection> connect(const kp::protocol::AgentUrl& url) override {
    return kp::websocket::connect(url);
  }
};

/// The first Ctrl+C asks the run to stop where it is; a second one ends the process.
void request_interrupt(int /*signal*/) {
  kp::interrupt_flag = true;
  std::signal(SIGINT, SIG_DFL);
}

}  // namespace

int main(int argc, char** argv) {
  std::signal(SIGINT, request_interrupt);
  OperatingSystem system;
  return kp::cli::run_command_line("kernelpad", {argv + 1, argv + argc}, system);
}
