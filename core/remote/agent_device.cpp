#include "remote/agent_device.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "ir/passes.h"
#include "ir/ttir.h"
#include "remote/fingerprint.h"
#include "remote/kernel_log.h"
#include "runtime/resources.h"

namespace kp::remote {
namespace {

constexpr runtime::TimingPlan kLaunchPlan{.warmup_ms = 5, .repeat_ms = 20, .most_repeats = 100};
/// For a launch of which the plan above fits too few for a spread, unless they would take long.
constexpr runtime::TimingPlan kSlowLaunchPlan{.repeat_ms = 500, .most_repeats = 5};
/// A loop that launches with ever new scalars would otherwise spend its time on repeats.
constexpr size_t kMostTimingsOfAKernel = 64;

protocol::Welcome greet(AgentLink& link) {
  auto welcome = link.ask<protocol::Welcome>(protocol::Hello{});
  if (welcome.device) return welcome;
  throw error("RuntimeError", "the agent has no GPU to run on: {}", welcome.missing)
      .help("start kernelpad-agent on a machine with an NVIDIA GPU and its driver");
}

protocol::Load load_request(const ir::Kernel& kernel) {
  std::string ttir = ir::to_ttir(kernel);
  return {kp::format("{:016x}", fingerprint(std::as_bytes(std::span(ttir)))), std::move(ttir)};
}

std::vector<double> time_launch(AgentLink& link, const protocol::Launch& launch) {
  std::vector<double> times = time_launches(link, {launch}, kLaunchPlan);
  const bool wants_more = std::ssize(times) < kSlowLaunchPlan.most_repeats &&
                          times.front() * kSlowLaunchPlan.most_repeats < kSlowLaunchPlan.repeat_ms;
  return wants_more ? time_launches(link, {launch}, kSlowLaunchPlan) : times;
}

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(place);
  const double above = sorted[std::min(below + 1, sorted.size() - 1)];
  return sorted[below] + (above - sorted[below]) * (place - static_cast<double>(below));
}

runtime::LaunchTiming summarize(std::vector<double> times, std::span<const BufferUse> uses) {
  std::ranges::sort(times);
  runtime::LaunchTiming timing{.median_ms = quantile(times, 0.5),
                               .low_ms = quantile(times, 0.2),
                               .high_ms = quantile(times, 0.8),
                               .repeats = static_cast<int>(times.size())};
  for (const BufferUse& use : uses) {
    timing.bytes += uint64_t{use.bytes.size()} * (int{use.may_read} + int{use.may_write});
  }
  return timing;
}

}  // namespace

class AgentDevice::Kernel final : public runtime::LoadedKernel {
 public:
  Kernel(AgentDevice& device, std::shared_ptr<const ir::Kernel> kernel)
      : device_(device),
        kernel_(ir::optimized(*kernel)),
        request_(load_request(kernel_)),
        loaded_(device.load_on_agent(request_)),
        code_{std::move(loaded_.ptx), loaded_.registers, loaded_.spill_bytes, loaded_.shared_bytes},
        log_(kernel_, loaded_.log_sites) {
    if (loaded_.parameters.size() != kernel_.body.arguments.size()) {
      throw error(protocol::kProtocolError, "the agent lists other parameters than {} has",
                  kernel_.name);
    }
    if (device.comparison_) interpreted_ = device.comparison_->load(std::move(kernel));
  }

  void launch(const Grid& grid, std::span<const Bits> arguments) override {
    last_timing_ = nullptr;
    if (!device_.loaded_hashes_.contains(request_.hash)) device_.load_on_agent(request_);
    const protocol::Launch launch{request_.hash, grid, {arguments.begin(), arguments.end()}};
    const std::vector<BufferUse> uses = find_buffer_uses(loaded_, arguments);
    if (device_.is_rehearsing_) return device_.recovering([&] { prepare(launch, uses); });

    std::vector<BufferUse> written;
    std::ranges::copy_if(uses, std::back_inserter(written), &BufferUse::may_write);
    Comparison::Expected expected;
    if (interpreted_) expected = device_.comparison_->predict(*interpreted_, launch, written);
    protocol::Launched launched;
    device_.recovering([&] {
      prepare(launch, uses);
      launched = device_.run(launch, written);
    });
    log_.show(launched, grid, device_.console_);
    if (interpreted_) device_.comparison_->check(kernel_, written, expected);
  }

  const runtime::MachineCode* machine_code() const override { return &code_; }
  const runtime::LaunchTiming* last_timing() const override { return last_timing_; }

 private:
  /// The grid, the scalars and the sizes of the buffers: what a launch's time mostly depends on.
  using Workload = std::vector<uint64_t>;

  void prepare(const protocol::Launch& launch, std::span<const BufferUse> uses) {
    device_.recorder_.make_room_for(uses);
    for (const BufferUse& use : uses) device_.mirror_.upload(use.address, use.bytes);
    if (device_.options_.times_launches) last_timing_ = find_timing(launch, uses);
    device_.recorder_.add(launch, uses);
  }

  Workload workload_of(const protocol::Launch& launch, std::span<const BufferUse> uses) const {
    Workload workload(launch.grid.begin(), launch.grid.end());
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
      if (!loaded_.parameters[i].is_pointer) workload.push_back(launch.arguments[i]);
    }
    for (const BufferUse& use : uses) workload.push_back(use.bytes.size());
    return workload;
  }

  const runtime::LaunchTiming* find_timing(const protocol::Launch& launch,
                                           std::span<const BufferUse> uses) {
    const Workload workload = workload_of(launch, uses);
    if (const auto known = timings_.find(workload); known != timings_.end()) return &known->second;
    if (timings_.size() == kMostTimingsOfAKernel) return nullptr;
    const runtime::LaunchTiming& timing = timings_[workload] =
        summarize(time_launch(device_.link_, launch), uses);
    if (const auto& on_timing = device_.options_.on_timing) {
      on_timing({kernel_.name, launch.grid, device_.clock(), code_, timing});
    }
    return &timing;
  }

  AgentDevice& device_;
  const ir::Kernel kernel_;
  const protocol::Load request_;
  protocol::Loaded loaded_;
  const runtime::MachineCode code_;
  const KernelLog log_;
  std::unique_ptr<runtime::LoadedKernel> interpreted_;
  std::map<Workload, runtime::LaunchTiming> timings_;
  const runtime::LaunchTiming* last_timing_ = nullptr;
};

class AgentDevice::Stopwatch final : public runtime::Stopwatch {
 public:
  Stopwatch(AgentDevice& device, const runtime::TimingPlan& plan) : device_(device) {
    device.recovering([&] { lap_ = device.recorder_.start(plan); });
  }

  std::vector<double> lap() override {
    device_.recovering([&] { device_.recorder_.replay(); });
    return std::exchange(lap_->milliseconds, {});
  }

 private:
  AgentDevice& device_;
  std::shared_ptr<Recorder::Lap> lap_;
};

AgentDevice::AgentDevice(Options options, const vm::Launch& settings)
    : options_(std::move(options)),
      console_(*settings.console),
      link_(options_.connect()),
      welcome_(greet(link_)) {
  if (options_.on_differences) comparison_.emplace(profile(), settings);
}

std::unique_ptr<runtime::LoadedKernel> AgentDevice::load(std::shared_ptr<const ir::Kernel> kernel) {
  return std::make_unique<Kernel>(*this, std::move(kernel));
}

runtime::Clock AgentDevice::clock() const {
  return welcome_.emulated ? runtime::Clock::Emulator : runtime::Clock::Gpu;
}

std::unique_ptr<runtime::Stopwatch> AgentDevice::start_stopwatch(const runtime::TimingPlan& plan) {
  return std::make_unique<Stopwatch>(*this, plan);
}

void AgentDevice::finish() {
  if (comparison_) options_.on_differences(comparison_->differences());
  link_.close();
}

protocol::Loaded AgentDevice::load_on_agent(const protocol::Load& request) {
  protocol::Loaded loaded;
  recovering([&] { loaded = link_.ask<protocol::Loaded>(request); });
  loaded_hashes_.insert(request.hash);
  return loaded;
}

protocol::Launched AgentDevice::run(const protocol::Launch& launch,
                                    std::span<const BufferUse> written) {
  link_.send(launch);
  for (const BufferUse& use : written) mirror_.start_download(use.address);
  auto launched = link_.receive<protocol::Launched>();
  for (const BufferUse& use : written) mirror_.finish_download(use.address, use.bytes);
  return launched;
}

void AgentDevice::recovering(FunctionRef<void()> exchange) {
  const auto start_afresh = [&] {
    link_.abandon();
    mirror_.forget();
    recorder_.discard();
    loaded_hashes_.clear();
  };
  try {
    exchange();
  } catch (const Refusal& refusal) {
    const protocol::Failure& failure = refusal.failure();
    // Autotuning meets many kernels that do not fit, and they leave the buffers alone.
    if (!failure.shortage || failure.runner_lost || !link_.is_idle()) start_afresh();
    if (!failure.shortage) throw;
    const auto& [resource, required, limit] = *failure.shortage;
    runtime::raise_out_of_resources(resource, required, limit, failure.help);
  } catch (...) {
    start_afresh();
    throw;
  }
}

}  // namespace kp::remote
