#include "websocket/client.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>

#include "protocol/messages.h"
#include "support/function_ref.h"
#include "support/interrupt.h"

namespace kp::websocket {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using namespace std::chrono_literals;
using asio::ip::tcp;
using beast::error_code;

constexpr auto kConnectTimeout = 10s;
/// Pings go out halfway, so only a dead peer or tunnel stays silent for this long.
constexpr auto kIdleTimeout = 60s;
constexpr auto kPollInterval = 20ms;
constexpr size_t kMostQueuedBytes = protocol::kMostMessageBytes;
constexpr size_t kWriteBufferBytes = 256 << 10;

Error unreachable(const protocol::AgentUrl& url, const error_code& code) {
  return error(protocol::kConnectionError, "cannot reach an agent at {}: {}", url.authority,
               code.message())
      .help(
          "start kernelpad-agent, and the SSH tunnel if it is on another machine, and give the "
          "URL that it prints");
}

Error refused(const protocol::AgentUrl& url, beast::http::status status) {
  switch (status) {
    case beast::http::status::unauthorized:
      return error(protocol::kConnectionError, "the agent at {} refused the token", url.authority)
          .help("an agent makes a new token each time it starts: give the URL that it printed");
    case beast::http::status::forbidden:
      return error(protocol::kConnectionError, "the agent does not answer to the name {}",
                   url.authority)
          .help("use 127.0.0.1 or localhost, through an SSH tunnel if it is on another machine");
    case beast::http::status::service_unavailable:
      return error(protocol::kConnectionError, "the agent at {} has as many clients as it takes",
                   url.authority)
          .help("try again when another run has ended");
    default:
      return error(protocol::kConnectionError, "what answers at {} is not an agent: HTTP status {}",
                   url.authority, static_cast<int>(status))
          .help("give the URL that kernelpad-agent printed");
  }
}

/// The socket has a thread of its own, which answers pings while the script computes.
class Client final : public protocol::Connection {
 public:
  explicit Client(protocol::AgentUrl url) : url_(std::move(url)) {
    resolver_.async_resolve(url_.host, url_.port, [this](error_code code, const Endpoints& found) {
      code ? fail(unreachable(url_, code)) : connect_to(found);
    });
    thread_ = std::thread([this] { io_.run(); });
  }

  ~Client() override {
    io_.stop();
    thread_.join();
  }

  void wait_until_open() {
    std::unique_lock lock(mutex_);
    wait_for(lock, [&] { return is_open_; });
  }

  void send(std::string message) override {
    std::unique_lock lock(mutex_);
    wait_for(lock, [&] { return !failure_ && queued_bytes_ < kMostQueuedBytes; });
    queued_bytes_ += message.size();
    asio::post(io_, [this, message = std::move(message)]() mutable {
      outbox_.push_back(std::move(message));
      if (outbox_.size() == 1) write_next();
    });
  }

  std::string receive() override {
    std::unique_lock lock(mutex_);
    wait_for(lock, [&] { return !inbox_.empty(); });
    std::string message = std::move(inbox_.front());
    inbox_.pop_front();
    return message;
  }

 private:
  using Endpoints = tcp::resolver::results_type;

  void wait_for(std::unique_lock<std::mutex>& lock, FunctionRef<bool()> is_ready) {
    while (!is_ready()) {
      if (failure_) throw *failure_;
      throw_if_interrupted();
      changed_.wait_for(lock, kPollInterval);
    }
  }

  // The rest runs on the socket's thread.

  void publish(FunctionRef<void()> change) {
    const std::lock_guard lock(mutex_);
    change();
    changed_.notify_one();
  }

  void fail(const Error& problem) {
    publish([&] { failure_ = failure_.value_or(problem); });
  }

  void connect_to(const Endpoints& endpoints) {
    beast::tcp_stream& stream = socket_.next_layer();
    stream.expires_after(kConnectTimeout);
    stream.async_connect(endpoints, [this](error_code code, const tcp::endpoint& /*chosen*/) {
      code ? fail(unreachable(url_, code)) : shake_hands();
    });
  }

  void shake_hands() {
    error_code ignored;
    socket_.next_layer().socket().set_option(tcp::no_delay(true), ignored);
    socket_.next_layer().expires_never();
    socket_.set_option(beast::websocket::stream_base::timeout{kConnectTimeout, kIdleTimeout, true});
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.write_buffer_bytes(kWriteBufferBytes);
    socket_.read_message_max(protocol::kMostMessageBytes);
    socket_.async_handshake(response_, url_.authority, url_.socket_target(),
                            [this](error_code code) {
                              if (code == beast::websocket::error::upgrade_declined) {
                                return fail(refused(url_, response_.result()));
                              }
                              if (code) return fail(unreachable(url_, code));
                              publish([&] { is_open_ = true; });
                              read_next();
                            });
  }

  void read_next() {
    socket_.async_read(incoming_, [this](error_code code, size_t size) {
      if (code) return fail(protocol::connection_lost(code.message()));
      std::string message(static_cast<const char*>(incoming_.data().data()), size);
      incoming_.clear();
      publish([&] { inbox_.push_back(std::move(message)); });
      read_next();
    });
  }

  void write_next() {
    socket_.async_write(asio::buffer(outbox_.front()), [this](error_code code, size_t size) {
      if (code) return fail(protocol::connection_lost(code.message()));
      outbox_.pop_front();
      publish([&] { queued_bytes_ -= size; });
      if (!outbox_.empty()) write_next();
    });
  }

  const protocol::AgentUrl url_;
  asio::io_context io_;
  tcp::resolver resolver_{io_};
  beast::websocket::stream<beast::tcp_stream, /*deflateSupported=*/false> socket_{io_};
  beast::websocket::response_type response_;
  beast::flat_buffer incoming_;
  std::deque<std::string> outbox_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_open_ = false;
  size_t queued_bytes_ = 0;
  std::deque<std::string> inbox_;
  std::optional<Error> failure_;

  std::thread thread_;
};

}  // namespace

std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& url) {
  auto client = std::make_unique<Client>(url);
  client->wait_until_open();
  return client;
}

}  // namespace kp::websocket
