#include "runner/device_context.h"

#include <algorithm>
#include <cstring>

namespace kp::agent {

uint64_t DeviceContext::prepare(Needs needs, const Buffers& buffers) {
  LaunchContext context{};
  if (needs.log) attach_log(context);
  if (needs.address_table) attach_table(context, buffers);
  context_.write(0, std::as_bytes(std::span(&context, 1)));
  return context_.address();
}

void DeviceContext::attach_log(LaunchContext& context) {
  if (!log_) log_.emplace(gpu_, protocol::kMostLogBytes).clear(protocol::kMostLogBytes);
  context.log_address = log_->address();
  context.log_capacity = log_->size();
}

void DeviceContext::attach_table(LaunchContext& context, const Buffers& buffers) {
  const std::vector<AddressMapping> mappings = buffers.mappings();
  const auto bytes = std::as_bytes(std::span(mappings));
  if (!table_ || table_->size() < bytes.size()) table_.emplace(gpu_, 2 * bytes.size());
  table_->write(0, bytes);
  context.mappings_address = table_->address();
  context.mapping_count = mappings.size();
}

protocol::Launched DeviceContext::take_log() {
  LaunchContext context{};
  std::memcpy(&context, context_.read(0, sizeof context).data(), sizeof context);
  const uint64_t written = std::min(context.log_used, log_->size());
  protocol::Launched launched{.log = log_->read(0, written),
                              .log_overflowed = context.log_used > written};
  log_->clear(written);
  return launched;
}

}  // namespace kp::agent
