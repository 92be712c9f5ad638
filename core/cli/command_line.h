#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/agent_url.h"
#include "protocol/connection.h"
#include "support/console.h"

namespace kp::cli {

/// What the command line needs from around it: the operating system, or Node for the wasm build.
class System {
 public:
  virtual ~System() = default;

  virtual void write(Console::Stream stream, std::string_view text) = 0;
  /// Whether errors may be coloured.
  virtual bool wants_colour() = 0;
  /// Nothing if `path` is not a readable file.
  virtual std::optional<std::string> read_file(const std::string& path) = 0;
  /// Makes missing directories on the way. False if it failed.
  virtual bool write_file(const std::string& path, std::string_view text) = 0;
  /// Throws an error that says why, if it cannot.
  virtual std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& url) = 0;
};

/// Does what `kernelpad ARGUMENTS...` asks and gives the exit status. `program` is for the help.
int run_command_line(const std::string& program, std::vector<std::string> arguments,
                     System& system);

}  // namespace kp::cli
