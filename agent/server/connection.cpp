// The only user of Beast here, which compiles slowly.
#include "server/connection.h"

#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <cstdio>
#include <fstream>

#include "protocol/codec.h"
#include "server/relay.h"

namespace kp::agent {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using namespace std::chrono_literals;
using asio::use_awaitable;

using HttpRequest = http::request<http::empty_body>;

constexpr int kMostConnections = 256;
/// Each may hold a process and a context on the GPU.
constexpr int kMostSockets = 16;
constexpr size_t kMostRefusalsShown = 20;
/// Cookies are shared by every server on localhost, so these can be long.
constexpr uint32_t kMostHttpHeaderBytes = 64 << 10;
constexpr uintmax_t kFilePieceBytes = 256 << 10;
constexpr auto kHandshakeTime = 10s;
constexpr auto kDownloadTime = 300s;

/// Adds one to a count for as long as it lives.
class Counted {
 public:
  explicit Counted(int& count) : count_(++count) {}
  ~Counted() { --count_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;

 private:
  int& count_;
};

/// An admitted client. One task takes its requests, and another sends its replies.
class Socket {
 public:
  Socket(beast::tcp_stream stream, Services& services)
      : counted_(services.open_sockets),
        stream_(stream.release_socket()),
        relay_(stream_.get_executor(), services.runners) {
    // A client that is busy with host code answers no pings, so silence is no fault.
    stream_.set_option(
        websocket::stream_base::timeout{.handshake_timeout = kHandshakeTime,
                                        .idle_timeout = websocket::stream_base::none(),
                                        .keep_alive_pings = false});
    stream_.binary(true);
    stream_.auto_fragment(false);
    // Beast's own limit would close the socket without saying why.
    stream_.read_message_max(0);
  }

  static Task<> run(std::shared_ptr<Socket> self, HttpRequest upgrade) {
    co_await self->stream_.async_accept(upgrade, use_awaitable);
    start(self->stream_.get_executor(), self->close_after(self->send_replies(), self));
    co_await self->close_after(self->take_requests(), self);
  }

 private:
  Task<> close_after(Task<> task, std::shared_ptr<Socket> /*keeps_this_alive*/) {
    try {
      co_await std::move(task);
    } catch (const std::exception&) {
      relay_.close();
      stream_.next_layer().close();
    }
  }

  Task<> take_requests() {
    while (!relay_.is_closed()) {
      co_await take_request();
      while (relay_.is_full()) {
        co_await relay_.wait_for_room(200ms);
        // While nothing is read, only a write can find that the client has gone.
        if (relay_.is_full()) co_await stream_.async_pong({}, use_awaitable);
      }
    }
  }

  Task<> take_request() {
    constexpr size_t kPieceBytes = 1 << 20;
    message_.clear();
    do {
      co_await stream_.async_read_some(message_, kPieceBytes, use_awaitable);
      if (message_.size() > protocol::kMostMessageBytes) {
        co_return relay_.refuse(error(protocol::kProtocolError,
                                      "the message is too large: the limit is {} bytes",
                                      protocol::kMostMessageBytes));
      }
    } while (!stream_.is_message_done());
    if (stream_.got_text()) {
      co_return relay_.refuse(Error(protocol::kProtocolError, "messages must be binary, not text"));
    }
    relay_.submit(beast::buffers_to_string(message_.data()));
  }

  Task<> send_replies() {
    while (const std::optional<std::string> reply = co_await relay_.next_reply()) {
      co_await stream_.async_write(asio::buffer(*reply), use_awaitable);
    }
    co_await stream_.async_close(websocket::close_code::policy_error, use_awaitable);
  }

  Counted counted_;
  websocket::stream<asio::ip::tcp::socket, /*deflateSupported=*/false> stream_;
  beast::flat_buffer message_;
  Relay relay_;
};

/// Several fields of one name are joined, so that they match nothing that is allowed.
std::optional<std::string> field_of(const HttpRequest& request, http::field name) {
  std::vector<std::string> values;
  for (auto [field, end] = request.equal_range(name); field != end; ++field) {
    values.emplace_back(field->value());
  }
  return values.empty() ? std::nullopt : std::optional(join(values));
}

struct Target {
  explicit Target(std::string_view text)
      : path(text.substr(0, text.find('?'))),
        query(text.substr(std::min(path.size() + 1, text.size()))) {}

  std::string_view path;
  std::string_view query;
};

std::optional<Refusal> check(const HttpRequest& request, const Services& services) {
  const std::string host = field_of(request, http::field::host).value_or("");
  if (std::optional<Refusal> refusal = Access::check_host(host)) return refusal;
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    return Refusal{405, "only GET and HEAD are served"};
  }
  const Target target(request.target());
  if (target.path != "/socket" && !websocket::is_upgrade(request)) return std::nullopt;

  const std::optional<std::string> origin = field_of(request, http::field::origin);
  if (auto refusal = services.access.check_socket(host, origin, target.query)) return refusal;
  if (target.path != "/socket") return Refusal{404, "the WebSocket is at /socket"};
  if (!websocket::is_upgrade(request)) return Refusal{426, "/socket takes only a WebSocket"};
  if (services.open_sockets < kMostSockets) return std::nullopt;
  return Refusal{503, kp::format("the agent already has {} clients; close one", kMostSockets)};
}

void show_once(const Refusal& refusal, Services& services) {
  if (services.refusals_shown.size() < kMostRefusalsShown &&
      services.refusals_shown.insert(refusal.reason).second) {
    std::fprintf(stderr, "Refused a request: %s.\n", refusal.reason.c_str());
  }
}

/// A file follows its header in pieces, so that a slow reader holds little of the agent's memory.
struct HttpResponse : http::response<http::string_body> {
  std::optional<SiteFile> file;
};

HttpResponse plain_response(const Refusal& refusal) {
  HttpResponse response;
  response.result(refusal.status);
  response.set(http::field::content_type, "text/plain; charset=utf-8");
  response.set(http::field::cache_control, "no-store");
  response.body() = refusal.reason + "\n";
  response.prepare_payload();
  return response;
}

HttpResponse file_response(const HttpRequest& request, const Site& site) {
  const std::optional<SiteFile> file = site.find(Target(request.target()).path);
  if (!file) {
    return plain_response({404, site.is_built() ? "there is no such file"
                                                : "the page is not built; run ./dev build web"});
  }
  HttpResponse response;
  response.set(http::field::content_type, file->content_type);
  response.set(http::field::cache_control, file->cache_control);
  response.set(http::field::etag, file->etag);
  if (request[http::field::if_none_match] == file->etag) {
    response.result(http::status::not_modified);
  } else {
    response.content_length(file->size);
    response.file = file;
  }
  return response;
}

Task<> send_file(beast::tcp_stream& stream, const SiteFile& file) {
  std::ifstream input(file.path, std::ios::binary);
  input.exceptions(std::ios::failbit);
  std::string piece;
  for (uintmax_t left = file.size; left > 0; left -= piece.size()) {
    piece.resize(std::min(left, kFilePieceBytes));
    input.read(piece.data(), std::ssize(piece));
    co_await asio::async_write(stream, asio::buffer(piece), use_awaitable);
  }
}

Task<> respond(beast::tcp_stream& stream, HttpResponse response, bool keeps_alive = false,
               bool has_content = true) {
  // Isolation, which the page needs for threads and for waiting on the agent.
  response.set("Cross-Origin-Opener-Policy", "same-origin");
  response.set("Cross-Origin-Embedder-Policy", "require-corp");
  response.set("Cross-Origin-Resource-Policy", "same-origin");
  // The page's address holds the token.
  response.set("Referrer-Policy", "no-referrer");
  response.set("Content-Security-Policy", "frame-ancestors 'self'");
  response.set("X-Content-Type-Options", "nosniff");
  response.keep_alive(keeps_alive);
  if (!has_content) response.body().clear();
  stream.expires_after(kDownloadTime);
  co_await http::async_write(stream, response, use_awaitable);
  if (has_content && response.file) co_await send_file(stream, *response.file);
}

/// For a client whose request is not read, or cannot be.
Task<> turn_away(beast::tcp_stream& stream, Refusal refusal, Services& services) {
  show_once(refusal, services);
  co_await respond(stream, plain_response(refusal));
}

}  // namespace

Task<> serve_connection(asio::ip::tcp::socket socket, Services& services) {
  const Counted counted(services.open_connections);
  socket.set_option(asio::ip::tcp::no_delay(true));
  beast::tcp_stream stream(std::move(socket));
  if (services.open_connections > kMostConnections) {
    const Refusal full{503, kp::format("the agent already has {} connections", kMostConnections)};
    co_return co_await turn_away(stream, full, services);
  }
  beast::flat_buffer unparsed;

  for (bool goes_on = true; goes_on;) {
    http::request_parser<http::empty_body> parser;
    parser.header_limit(kMostHttpHeaderBytes);
    stream.expires_after(kHandshakeTime);
    const auto [problem, size] =
        co_await http::async_read_header(stream, unparsed, parser, asio::as_tuple(use_awaitable));
    if (problem == http::error::header_limit) {
      const Refusal large{
          431, kp::format("a request's header takes at most {} bytes; clear this host's cookies",
                          kMostHttpHeaderBytes)};
      co_await turn_away(stream, large, services);
    }
    if (problem) co_return;
    goes_on = parser.is_done() && parser.keep_alive();
    HttpRequest request = parser.release();

    const std::optional<Refusal> refusal = check(request, services);
    if (refusal) {
      show_once(*refusal, services);
    } else if (websocket::is_upgrade(request)) {
      const auto client = std::make_shared<Socket>(std::move(stream), services);
      co_return co_await Socket::run(client, std::move(request));
    }
    HttpResponse response =
        refusal ? plain_response(*refusal) : file_response(request, services.site);
    co_await respond(stream, std::move(response), goes_on, request.method() != http::verb::head);
  }
}

}  // namespace kp::agent
