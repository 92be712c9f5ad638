#include "remote/agent_link.h"

#include "support/interrupt.h"

namespace kp::remote {

void AgentLink::send(const protocol::Request& request) {
  if (breakdown_) throw *breakdown_;
  throw_if_interrupted();
  connection_->send(protocol::encode(request));
  if (protocol::has_reply(request)) ++owed_replies_;
}

void AgentLink::abandon() {
  if (owed_replies_ == 0 || breakdown_) return;
  try {
    connection_->send(protocol::encode(protocol::Stop{}));
    while (owed_replies_ > 0) next_reply();
  } catch (const Error& problem) {
    breakdown_ = problem.diagnostic().kind == protocol::kConnectionError
                     ? problem
                     : protocol::connection_lost(problem.what());
  }
}

void AgentLink::close() {
  breakdown_ = protocol::connection_lost("the run has ended");
  connection_.reset();
}

protocol::Reply AgentLink::next_reply() {
  const std::string message = connection_->receive();
  --owed_replies_;
  return protocol::decode_reply(message);
}

void AgentLink::reject(protocol::Reply reply) {
  if (auto* failure = std::get_if<protocol::Failure>(&reply)) throw Refusal(std::move(*failure));
  breakdown_ = error(protocol::kProtocolError, "the agent's reply does not match its request");
  throw *breakdown_;
}

}  // namespace kp::remote
