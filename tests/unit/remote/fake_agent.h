#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "protocol/codec.h"
#include "protocol/connection.h"

namespace kp::remote {

/// Serves the protocol from plain memory. A test says what loading and launching do.
class FakeAgent {
 public:
  FakeAgent();

  std::unique_ptr<protocol::Connection> connect();
  /// The agent's memory behind a pointer.
  int32_t* at(Address address);
  /// The TTIR of a loaded kernel.
  const std::string& ttir_of(const protocol::Launch& launch) { return kernels_.at(launch.hash); }
  bool is_tritons(const protocol::Launch& launch) const { return tritons_.contains(launch.hash); }

  protocol::Welcome welcome;
  protocol::TritonFound triton;
  std::function<protocol::Reply(const std::string& ttir)> load;
  std::function<protocol::Reply(const protocol::Launch&)> launch;
  /// Milliseconds for one launch.
  std::function<double(const protocol::Launch&)> time = [](const auto&) { return 1.0; };
  uint64_t largest_buffer = UINT64_MAX;
  /// Launches get no reply until they are stopped. The client's wait is interrupted, as by Ctrl+C.
  bool hangs = false;
  bool is_dropped = false;

  std::map<Address, std::string> buffers;
  size_t bytes_written = 0;
  size_t bytes_read = 0;
  int loads = 0;
  int launches = 0;
  int stops = 0;
  int round_trips = 0;
  std::vector<protocol::Time> timings;

 private:
  class Socket;

  void take(const protocol::Request& request);
  std::string give();
  void reply(const protocol::Reply& reply);

  void serve(const protocol::Hello& request);
  void serve(const protocol::Compile& request);
  void serve(const protocol::Load& request);
  void serve(const protocol::Allocate& request);
  void serve(const protocol::Free& request);
  void serve(const protocol::Write& request);
  void serve(const protocol::Read& request);
  void serve(const protocol::Launch& request);
  void serve(const protocol::Time& request);
  void serve(const protocol::Stop& request);
  void serve(const protocol::FindTriton& request);

  std::map<std::string, std::string> kernels_;
  std::set<std::string> tritons_;
  std::deque<std::string> replies_;
  std::optional<protocol::Failure> kept_failure_;
  int unanswered_ = 0;
  bool has_new_requests_ = false;
};

}  // namespace kp::remote
