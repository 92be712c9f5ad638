#include "remote/fake_agent.h"

#include <utility>

#include "runtime/device.h"
#include "support/addressed_allocations.h"
#include "support/interrupt.h"

namespace kp::remote {

class FakeAgent::Socket final : public protocol::Connection {
 public:
  explicit Socket(FakeAgent& agent) : agent_(agent) {}

  void send(std::string message) override { agent_.take(protocol::decode_request(message)); }
  std::string receive() override { return agent_.give(); }

 private:
  FakeAgent& agent_;
};

FakeAgent::FakeAgent() : welcome{runtime::h100_profile()} {
  welcome.device->name = "Fake GPU";
  welcome.device->major = 8;
}

std::unique_ptr<protocol::Connection> FakeAgent::connect() {
  return std::make_unique<Socket>(*this);
}

int32_t* FakeAgent::at(Address address) {
  return reinterpret_cast<int32_t*>(buffers.at(allocation_start(address)).data() +
                                    allocation_offset(address));
}

void FakeAgent::take(const protocol::Request& request) {
  has_new_requests_ = true;
  if (protocol::has_reply(request)) {
    if (kept_failure_) return reply(*std::exchange(kept_failure_, {}));
    if (unanswered_ > 0 || (hangs && std::holds_alternative<protocol::Launch>(request))) {
      ++unanswered_;
      return;
    }
  }
  std::visit([&](const auto& message) { serve(message); }, request);
}

std::string FakeAgent::give() {
  if (is_dropped) throw protocol::connection_lost("dropped");
  if (std::exchange(has_new_requests_, false)) ++round_trips;
  if (replies_.empty()) {
    interrupt_flag = true;
    throw_if_interrupted();
  }
  std::string message = std::move(replies_.front());
  replies_.pop_front();
  return message;
}

void FakeAgent::reply(const protocol::Reply& reply) {
  const auto* failure = std::get_if<protocol::Failure>(&reply);
  if (failure != nullptr && failure->runner_lost) {
    buffers.clear();
    kernels_.clear();
  }
  replies_.push_back(protocol::encode(reply));
}

void FakeAgent::serve(const protocol::Hello& /*request*/) { reply(welcome); }
void FakeAgent::serve(const protocol::Compile& /*request*/) { reply(protocol::Compiled{}); }
void FakeAgent::serve(const protocol::Free& request) { buffers.erase(request.address); }

void FakeAgent::serve(const protocol::FindTriton& /*request*/) { reply(triton); }

void FakeAgent::serve(const protocol::Load& request) {
  if (request.by_triton) tritons_.insert(request.hash);
  ++loads;
  kernels_[request.hash] = request.ttir;
  reply(load(request.ttir));
}

void FakeAgent::serve(const protocol::Allocate& request) {
  if (request.size > largest_buffer) kept_failure_ = {"OutOfMemoryError", "the GPU is full"};
  if (!kept_failure_) buffers[request.address].assign(request.size, 0);
}

void FakeAgent::serve(const protocol::Write& request) {
  if (kept_failure_) return;
  bytes_written += request.bytes.size();
  buffers.at(request.address).replace(request.offset, request.bytes.size(), request.bytes);
}

void FakeAgent::serve(const protocol::Read& request) {
  if (!buffers.contains(request.address)) return reply(protocol::Failure{"RuntimeError", "gone"});
  bytes_read += request.size;
  reply(protocol::Data{buffers[request.address].substr(request.offset, request.size)});
}

void FakeAgent::serve(const protocol::Launch& request) {
  if (!kernels_.contains(request.hash)) return reply(protocol::Failure{"RuntimeError", "gone"});
  ++launches;
  reply(launch(request));
}

void FakeAgent::serve(const protocol::Time& request) {
  timings.push_back(request);
  const auto saved = buffers;
  double total = 0;
  for (const protocol::Launch& step : request.launches) {
    total += time(step);
    launch(step);
  }
  buffers = saved;
  reply(protocol::Timed{{total * 2, total, total / 2}});
}

void FakeAgent::serve(const protocol::Stop& /*request*/) {
  ++stops;
  hangs = false;
  for (; unanswered_ > 0; --unanswered_) {
    reply(protocol::Failure{.kind = "KeyboardInterrupt", .runner_lost = true});
  }
}

}  // namespace kp::remote
