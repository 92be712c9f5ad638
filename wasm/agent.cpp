#include "agent.h"

#include <nlohmann/json.hpp>

#include "support/interrupt.h"

extern "C" {
enum class Receipt : int { Waiting, InInbox, Closed };

/// False if the socket has closed.
bool kp_host_agent_send(const char* message, size_t size);
/// Waits only a moment.
Receipt kp_host_agent_receive();
}

namespace kp {
namespace {

using nlohmann::json;

class PageConnection final : public protocol::Connection {
 public:
  explicit PageConnection(const AgentHost& host) : take_inbox_(host.take_inbox) {}

  void send(std::string message) override {
    if (!kp_host_agent_send(message.data(), message.size())) throw closed();
    was_open_ = true;
  }

  std::string receive() override {
    for (;; throw_if_interrupted()) {
      const Receipt receipt = kp_host_agent_receive();
      if (receipt == Receipt::InInbox) return take_inbox_();
      if (receipt == Receipt::Closed) throw closed();
    }
  }

 private:
  Error closed() const {
    if (was_open_) return protocol::connection_lost("its socket closed");
    return error(protocol::kConnectionError, "the agent did not take the connection")
        .help("check that it is running; if it was started again, connect with its new URL");
  }

  std::string (*take_inbox_)();
  bool was_open_ = false;
};

json to_json(const remote::Difference& difference) {
  json object = {{"kernel", difference.kernel},       {"tensor", difference.tensor},
                 {"dtype", name_of(difference.type)}, {"launches", difference.launches},
                 {"elements", difference.elements},   {"differing", difference.differing}};
  if (const auto& largest = difference.largest; difference.differing > 0) {
    object["largest"] = {{"distance", kp::format("{:.3g}", largest.distance)},
                         {"index", largest.index},
                         {"onGpu", kp::format("{:.9g}", largest.on_gpu)},
                         {"onInterpreter", kp::format("{:.9g}", largest.on_interpreter)}};
  }
  return object;
}

std::string differences_event(std::span<const remote::Difference> differences) {
  json list = json::array();
  for (const remote::Difference& difference : differences) list.push_back(to_json(difference));
  return json{{"type", "differences"}, {"differences", list}}.dump(-1, ' ', false,
                                                                   json::error_handler_t::replace);
}

}  // namespace

remote::Options agent_options(const AgentHost& host, bool times_launches, bool compares) {
  remote::Options options{.connect = [host] { return std::make_unique<PageConnection>(host); },
                          .times_launches = times_launches};
  if (compares) {
    options.on_differences = [host](auto found) { host.notify(differences_event(found)); };
  }
  return options;
}

}  // namespace kp
