#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/agent_url.h"
#include "protocol/connection.h"
#include "session/session.h"
#include "support/console.h"

namespace kp::cli {

// As timeout(1) and shells give them. wasm/node/signals.ts has the same numbers.
inline constexpr int kExitTimeout = 124;
inline constexpr int kExitInterrupted = 130;
inline constexpr int kExitBrokenPipe = 141;

/// Ctrl+C turns `Running` into `Interrupted` and sets `interrupt_flag`. In the other phases it ends
/// the process. wasm/node/signals.ts has the same numbers.
enum class Phase : uint8_t { Idle, Running, Interrupted };
inline std::atomic<Phase> phase{Phase::Idle};

struct Alarm {
  /// After these the run is cancelled.
  double seconds = 0;
  /// If it has not ended after these more, `last_words` are written and the process is ended.
  double grace_seconds = 0;
  Console::Stream stream = Console::Stream::Err;
  std::string last_words;
};

/// What the command line needs from around it: the operating system, or Node for the wasm build.
class System {
 public:
  virtual ~System() = default;

  /// Ends the process if the text cannot be delivered.
  virtual void write(Console::Stream stream, std::string_view text) = 0;
  /// Whether standard error is one.
  virtual bool is_terminal() = 0;
  virtual session::Surroundings surroundings() = 0;

  /// The file's start, if it is longer. Nothing if `path` cannot be read.
  virtual std::optional<std::string> read_file(const std::string& path, size_t most_bytes) = 0;
  /// The same of standard input.
  virtual std::optional<std::string> read_input(size_t most_bytes) = 0;
  /// Makes missing directories on the way. False if it failed.
  virtual bool write_file(const std::string& path, std::string_view text) = 0;

  /// Throws an error that says why, if it cannot.
  virtual std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& url) = 0;
  /// Serves the page until the process ends, or throws an error that says why it cannot. It may
  /// take a free port in place of one that is not `is_required`.
  virtual void serve(uint16_t port, bool is_required) = 0;

  virtual void set_alarm(const Alarm& alarm) = 0;
  virtual void clear_alarm() = 0;

  /// From now on, the run is cancelled if `path` changes, appears or goes. Says whether it is a
  /// regular file.
  virtual bool watch_file(const std::string& path) = 0;
  /// Returns a moment after a watched file has changed, with none watched any more.
  virtual void wait_for_change() = 0;
};

}  // namespace kp::cli
