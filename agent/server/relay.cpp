#include "server/relay.h"

#include <unistd.h>

#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

#include "protocol/codec.h"
#include "runner/frames.h"

namespace kp::agent {

/// The socket to one runner. Sending never waits, so that a `stop` is seen behind other requests.
class RunnerLink : public std::enable_shared_from_this<RunnerLink> {
 public:
  RunnerLink(const Executor& executor, std::unique_ptr<ChildProcess> process)
      : process_(std::move(process)),
        socket_(executor, asio::local::stream_protocol(), dup(process_->socket())),
        progress_(executor) {}

  size_t unsent_bytes() const { return unsent_bytes_; }
  Wakeup& progress() { return progress_; }
  std::string cause_of_end() const { return process_->cause_of_end(); }

  void send(std::string message) {
    unsent_bytes_ += message.size();
    unsent_.push_back(std::move(message));
    if (unsent_.size() == 1) start(socket_.get_executor(), send_all(shared_from_this()));
  }

  /// Nothing if the runner has ended.
  Task<std::optional<std::string>> receive() try {
    FrameLength length = 0;
    co_await asio::async_read(socket_, asio::buffer(&length, sizeof length), asio::use_awaitable);
    if (length > protocol::kMostMessageBytes) co_return std::nullopt;
    std::string message(length, '\0');
    co_await asio::async_read(socket_, asio::buffer(message), asio::use_awaitable);
    co_return message;
  } catch (const boost::system::system_error&) {
    co_return std::nullopt;
  }

  /// Ends all that waits on the link.
  std::unique_ptr<ChildProcess> detach() {
    socket_.close();
    return std::move(process_);
  }

 private:
  /// What a runner that has ended cannot take is dropped; `receive` finds that it has.
  Task<> send_all(std::shared_ptr<RunnerLink> /*keeps_this_alive*/) {
    for (; !unsent_.empty(); unsent_.pop_front()) {
      const std::string& message = unsent_.front();
      const auto length = static_cast<FrameLength>(message.size());
      const std::array frame = {asio::buffer(&length, sizeof length), asio::buffer(message)};
      co_await asio::async_write(socket_, frame, asio::as_tuple(asio::use_awaitable));
      unsent_bytes_ -= length;
      progress_.notify();
    }
  }

  std::unique_ptr<ChildProcess> process_;
  asio::local::stream_protocol::socket socket_;
  std::deque<std::string> unsent_;
  size_t unsent_bytes_ = 0;
  Wakeup progress_;
};

namespace {

constexpr size_t kMostUnsentBytes = 64 << 20;
/// Enough to read 400 GB in one round trip.
constexpr size_t kMostUnanswered = 100'000;

protocol::Failure stopped() {
  return protocol::to_failure(Error("KeyboardInterrupt", "the run was stopped"),
                              /*runner_lost=*/true);
}

protocol::Failure crashed(const std::string& cause) {
  return protocol::to_failure(
      error("RuntimeError", "the agent's process for this run has ended: {}", cause)
          .help("the agent's terminal may say more; the next run gets a new process"),
      /*runner_lost=*/true);
}

}  // namespace

void Relay::submit(std::string message) try {
  if (is_closed_) return;
  const protocol::Request request = protocol::decode_request(message);
  if (!std::holds_alternative<protocol::Stop>(request)) {
    forward(request, std::move(message));
  } else if (owed_ > 0) {
    lose_runner(stopped());
  }
} catch (const Error& problem) {
  refuse(problem);
}

void Relay::forward(const protocol::Request& request, std::string message) {
  if (protocol::has_reply(request) && owed_ + ready_.size() >= kMostUnanswered) {
    throw error(protocol::kProtocolError, "at most {} requests may wait for their replies",
                kMostUnanswered);
  }
  holdings_.count(request);
  if (!runner_) runner_ = std::make_shared<RunnerLink>(executor_, pool_.take());
  runner_->send(std::move(message));
  if (protocol::has_reply(request)) ++owed_;
  reply_due_.notify();
}

void Relay::refuse(const Error& cause) {
  if (is_closed_) return;
  owed_ = 1;
  lose_runner(protocol::to_failure(cause, /*runner_lost=*/true));
  is_closed_ = true;
}

void Relay::close() {
  if (runner_ && owed_ == 0 && runner_->unsent_bytes() == 0) {
    pool_.give_back(std::exchange(runner_, nullptr)->detach());
  }
  owed_ = 0;
  lose_runner({});
  is_closed_ = true;
}

bool Relay::is_full() const { return runner_ && runner_->unsent_bytes() > kMostUnsentBytes; }

Task<> Relay::wait_for_room(std::chrono::milliseconds at_most) {
  if (const std::shared_ptr<RunnerLink> runner = runner_) co_await runner->progress().wait(at_most);
}

Task<std::optional<std::string>> Relay::next_reply() {
  while (ready_.empty()) {
    if (is_closed_) co_return std::nullopt;
    if (owed_ == 0) {
      co_await reply_due_.wait();
      continue;
    }
    const std::shared_ptr<RunnerLink> runner = runner_;
    std::optional<std::string> reply = co_await runner->receive();
    if (runner != runner_) continue;
    if (reply) {
      take_reply(std::move(*reply));
    } else {
      lose_runner(crashed(runner->cause_of_end()));
    }
  }
  std::string reply = std::move(ready_.front());
  ready_.pop_front();
  co_return reply;
}

void Relay::take_reply(std::string reply) {
  const protocol::Reply decoded = protocol::decode_reply(reply);
  const auto* failure = std::get_if<protocol::Failure>(&decoded);
  if (failure != nullptr && failure->runner_lost) return lose_runner(*failure);
  ready_.push_back(std::move(reply));
  --owed_;
}

void Relay::lose_runner(const protocol::Failure& failure) {
  ready_.insert(ready_.end(), std::exchange(owed_, 0), protocol::encode(failure));
  reply_due_.notify();
  holdings_ = {};
  if (!runner_) return;
  std::exchange(runner_, nullptr)->detach().reset();
  pool_.prepare_spare();
}

}  // namespace kp::agent
