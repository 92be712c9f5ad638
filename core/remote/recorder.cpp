#include "remote/recorder.h"

#include <algorithm>

namespace kp::remote {
namespace {

/// Of buffers that stay on the GPU only for a replay's sake.
constexpr uint64_t kMostKeptBytes = uint64_t{1} << 30;

/// Repeat by repeat, for as many repeats as both have.
void add_times(std::vector<double>& total, std::vector<double> part) {
  if (!total.empty()) {
    part.resize(std::min(part.size(), total.size()));
    for (size_t i = 0; i < part.size(); ++i) part[i] += total[i];
  }
  total = std::move(part);
}

}  // namespace

std::vector<double> time_launches(AgentLink& link, std::vector<protocol::Launch> launches,
                                  const runtime::TimingPlan& plan) {
  const protocol::Time request{.launches = std::move(launches),
                               .warmup_ms = plan.warmup_ms,
                               .repeat_ms = plan.repeat_ms,
                               .most_repeats = std::min(plan.most_repeats, protocol::kMostRepeats),
                               .flush_l2 = plan.flush_l2};
  return link.ask<protocol::Timed>(request).milliseconds;
}

std::shared_ptr<Recorder::Lap> Recorder::start(const runtime::TimingPlan& plan) {
  replay();
  auto lap = std::make_shared<Lap>(Lap{plan});
  laps_.push_back(lap);
  return lap;
}

void Recorder::make_room_for(std::span<const BufferUse> uses) {
  const auto was_changed_by_host = [&](const BufferUse& use) {
    return inputs_.contains(use.address) && !mirror_.holds(use.address, use.bytes);
  };
  const uint64_t kept_bytes = free_unused_buffers();
  if (launches_.empty()) return;
  const bool is_full =
      kept_bytes > kMostKeptBytes || launches_.size() == protocol::kMostTimedLaunches;
  if (is_full || !is_recording() || std::ranges::any_of(uses, was_changed_by_host)) {
    replay();
    free_unused_buffers();
  }
}

void Recorder::add(const protocol::Launch& launch, std::span<const BufferUse> uses) {
  if (!is_recording()) return;
  launches_.push_back(launch);
  for (const BufferUse& use : uses) {
    Input& input = inputs_[use.address];
    input.is_read |= use.may_read;
    if (input.is_read && use.may_write && !input.original) {
      input.original.emplace(use.bytes.begin(), use.bytes.end());
    }
  }
}

void Recorder::replay() {
  if (is_recording() && !launches_.empty()) {
    for (const auto& [address, input] : inputs_) {
      if (input.original) mirror_.upload(address, *input.original);
    }
    for (const std::weak_ptr<Lap>& kept : laps_) {
      const std::shared_ptr<Lap> lap = kept.lock();
      add_times(lap->milliseconds, time_launches(link_, launches_, lap->plan));
    }
  }
  discard();
}

void Recorder::discard() {
  launches_.clear();
  inputs_.clear();
}

bool Recorder::is_recording() {
  std::erase_if(laps_, [](const std::weak_ptr<Lap>& lap) { return lap.expired(); });
  return !laps_.empty();
}

uint64_t Recorder::free_unused_buffers() {
  return mirror_.free_unused([&](Address address) { return inputs_.contains(address); });
}

}  // namespace kp::remote
