#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "protocol/messages.h"
#include "server/coroutines.h"
#include "server/holdings.h"
#include "server/runner_pool.h"
#include "support/diagnostic.h"

namespace kp::agent {

class RunnerLink;

/// Passes one connection's requests to its runner and the replies back. When the runner is stopped
/// or lost, it answers in its place, and the next request gets a new one.
class Relay {
 public:
  Relay(const Executor& executor, RunnerPool& pool)
      : executor_(executor), pool_(pool), reply_due_(executor) {}

  /// Takes an encoded request. One that breaks the protocol or passes a limit is `refuse`d.
  void submit(std::string message);
  /// Ends the connection's work, with `cause` as its last reply.
  void refuse(const Error& cause);
  /// Kills the runner, unless it is idle.
  void close();
  bool is_closed() const { return is_closed_; }

  /// Whether so much waits for the runner that no more should be taken from the client.
  bool is_full() const;
  /// Returns when that may have changed.
  Task<> wait_for_room(std::chrono::milliseconds at_most);
  /// The next encoded reply, or nothing once it is closed.
  Task<std::optional<std::string>> next_reply();

 private:
  void forward(const protocol::Request& request, std::string message);
  void take_reply(std::string reply);
  /// Kills the runner, and gives `failure` to each request that is owed a reply.
  void lose_runner(const protocol::Failure& failure);

  Executor executor_;
  RunnerPool& pool_;
  std::shared_ptr<RunnerLink> runner_;
  Holdings holdings_;
  /// Replies that the runner has yet to give. Those in `ready_` come before them.
  size_t owed_ = 0;
  std::deque<std::string> ready_;
  Wakeup reply_due_;
  bool is_closed_ = false;
};

}  // namespace kp::agent
