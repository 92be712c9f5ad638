#pragma once

#include <memory>

#include "protocol/agent_url.h"
#include "protocol/connection.h"

namespace kp::websocket {

/// Opens the agent's socket, or throws an error that says why it cannot.
std::unique_ptr<protocol::Connection> connect(const protocol::AgentUrl& url);

}  // namespace kp::websocket
