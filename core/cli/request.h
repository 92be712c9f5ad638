#pragma once

#include <optional>
#include <string>

#include "cli/agent_options.h"
#include "link/link.h"
#include "session/session.h"

namespace kp::cli {

/// Of `serve` and of `./dev serve`, and so of links.
inline constexpr uint16_t kDefaultPort = 5173;

/// What the arguments ask for.
struct Request {
  /// `Run` stands for `run`, `test` and `ir`.
  enum class Command : uint8_t { Run, Link, Serve };

  Command command = Command::Run;
  std::string program;
  /// Its name is FILE as it was typed, until `load_script` has read it.
  session::Script script;
  session::Options options;
  AgentRequest agent;
  /// Empty unless given.
  std::string stray_loads;
  bool is_from_link = false;
  bool prints_json = false;
  bool profiles = false;
  bool watches = false;
  std::optional<double> timeout_seconds;
  /// Empty unless the command is `ir`.
  std::string ttir_directory;

  // For `link`.
  std::string base = kp::format("http://127.0.0.1:{}/", kDefaultPort);
  std::string view;
  link::Debugging debugging;

  /// For `serve`.
  std::optional<int> port;
};

}  // namespace kp::cli
