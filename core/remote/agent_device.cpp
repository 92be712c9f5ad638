#include "remote/agent_device.h"

#include <map>
#include <utility>

#include "ir/descriptors.h"
#include "ir/ttir.h"
#include "remote/fingerprint.h"
#include "remote/kernel_log.h"
#include "remote/triton_twin.h"

namespace kp::remote {
namespace {

constexpr runtime::TimingPlan kLaunchPlan{.warmup_ms = 5, .repeat_ms = 20, .most_repeats = 100};
/// The budgets of `do_bench`, since the two times are often within a few percent.
constexpr runtime::TimingPlan kPlanBesideTriton{
    .warmup_ms = 25, .repeat_ms = 100, .most_repeats = protocol::kMostRepeats};
/// A loop that launches with ever new scalars would otherwise spend its time on repeats.
constexpr size_t kMostTimingsOfAKernel = 64;

protocol::Welcome greet(AgentLink& link) {
  auto welcome = link.ask<protocol::Welcome>(protocol::Hello{});
  if (welcome.device) return welcome;
  throw error("RuntimeError", "the agent has no GPU to run on: {}", welcome.missing)
      .help("start kernelpad-agent on a machine with an NVIDIA GPU and its driver");
}

protocol::Load load_request(const ir::Kernel& kernel, bool by_triton) {
  std::string ttir = ir::to_ttir(kernel);
  return {kp::format("{:016x}", fingerprint(std::as_bytes(std::span(ttir)))), std::move(ttir),
          by_triton};
}

}  // namespace

class AgentDevice::Kernel final : public runtime::LoadedKernel {
 public:
  Kernel(AgentDevice& device, std::shared_ptr<const ir::Kernel> kernel)
      : device_(device),
        gpu_(device.gpu_),
        kernel_(ir::optimized_for_gpu(*kernel)),
        request_(load_request(kernel_, device.options_.triton == TritonUse::Instead)),
        loaded_(load()),
        code_{std::move(loaded_.ptx), loaded_.registers, loaded_.spill_bytes, loaded_.shared_bytes},
        log_(kernel_, loaded_.log_sites) {
    if (loaded_.parameters.size() != kernel_.body.arguments.size()) {
      throw error(protocol::kProtocolError, "the agent lists other parameters than {} has",
                  kernel_.name);
    }
    if (device.comparison_) interpreted_ = device.comparison_->load(std::move(kernel));
    if (device.options_.on_ptx) show_ptx();
  }

  void launch(const Grid& grid, std::span<const Bits> arguments) override {
    last_figures_ = nullptr;
    const protocol::Launch launch{request_.hash, grid, {arguments.begin(), arguments.end()}};
    const std::vector<BufferUse> uses = find_buffer_uses(loaded_, arguments);
    if (device_.is_rehearsing_) {
      gpu_.recovering([&] { prepare_and_record(launch, uses); });
    } else if (device_.trials_) {
      run_trial(launch, uses);
    } else {
      run(launch, uses);
    }
  }

  const runtime::MachineCode* machine_code() const override { return &code_; }
  const runtime::GpuFigures* last_figures() const override { return last_figures_; }

 private:
  /// The grid, the scalars and the sizes of the buffers: what a launch's time mostly depends on.
  using Workload = std::vector<uint64_t>;

  /// Of a launch that has been timed, but has yet to give its results.
  struct Measurement {
    runtime::GpuFigures figures;
    std::optional<TritonTwin::Outcome> triton;
  };

  protocol::Loaded load() {
    protocol::Loaded loaded;
    gpu_.recovering([&] { loaded = gpu_.load(request_); });
    return loaded;
  }

  /// Null unless Triton runs beside us.
  TritonTwin* twin() {
    const std::string& release = device_.triton_beside_;
    if (!twin_ && !release.empty()) twin_.emplace(gpu_, request_, release);
    return twin_ ? &*twin_ : nullptr;
  }

  void show_ptx() try {
    device_.options_.on_ptx(code_.ptx, request_.by_triton);
    if (twin() == nullptr) return;
    const DeviceProfile& profile = device_.profile();
    device_.options_.on_ptx(twin_->ptx(profile.major * 10 + profile.minor), true);
  } catch (const Refusal& refusal) {
    device_.warn(
        kp::format("there is no PTX of Triton's for {}: {}", kernel_.name, refusal.what()));
  }

  void prepare_and_record(const protocol::Launch& launch, std::span<const BufferUse> uses) {
    gpu_.prepare(request_, uses);
    gpu_.recorder().add(launch, uses);
  }

  void run_trial(const protocol::Launch& launch, std::span<const BufferUse> uses) {
    const std::vector<BufferUse> written = only_written(uses);
    for (const BufferUse& use : written) device_.trials_->save(use.address);
    gpu_.recovering([&] {
      gpu_.prepare(request_, uses);
      gpu_.run(launch, written);
    });
  }

  void run(const protocol::Launch& launch, std::span<const BufferUse> uses) {
    const std::vector<BufferUse> written = only_written(uses);
    Comparison::Expected expected;
    if (interpreted_) expected = device_.comparison_->predict(*interpreted_, launch, written);
    const Workload workload = workload_of(launch, uses);
    std::optional<Measurement> measurement;
    if (wants_timing(workload)) measurement = measure(launch, uses);

    protocol::Launched launched;
    gpu_.recovering([&] {
      prepare_and_record(launch, uses);
      launched = gpu_.run(launch, written);
    });
    if (measurement) publish(figures_[workload] = conclude(*measurement, written), launch.grid);
    if (const auto known = figures_.find(workload); known != figures_.end()) {
      last_figures_ = &known->second;
    }
    if (launched.ran_without_tma) warn_of_plain_code();
    log_.show(launched, launch.grid, device_.console_);
    if (interpreted_) device_.comparison_->check(kernel_, written, expected);
  }

  void warn_of_plain_code() {
    if (std::exchange(has_run_without_tma_, true)) return;
    device_.warn(kp::format("{} ran as plain code, without the TMA of its PTX, and is timed so: a "
                            "descriptor is empty, or the agent cannot show that its base, strides "
                            "and offsets are multiples of 16 bytes and that no stride is negative",
                            kernel_.name),
                 device_.host_path_ != nullptr ? device_.host_path_() : std::vector<CallSite>());
  }

  Workload workload_of(const protocol::Launch& launch, std::span<const BufferUse> uses) const {
    Workload workload(launch.grid.begin(), launch.grid.end());
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
      if (!loaded_.parameters[i].is_pointer) workload.push_back(launch.arguments[i]);
    }
    for (const BufferUse& use : uses) workload.push_back(use.bytes.size());
    return workload;
  }

  bool wants_timing(const Workload& workload) const {
    return device_.options_.times_launches && !figures_.contains(workload) &&
           figures_.size() < kMostTimingsOfAKernel;
  }

  Measurement measure(const protocol::Launch& launch, std::span<const BufferUse> uses) {
    // Triton compiles first, so that the GPU does not cool down between the two timings.
    TritonTwin* const triton = twin();
    const runtime::TimingPlan& plan = triton != nullptr ? kPlanBesideTriton : kLaunchPlan;
    Measurement found{{.code = {"", code_.registers, code_.spill_bytes, code_.shared_bytes}}};
    gpu_.recovering([&] {
      gpu_.prepare(request_, uses);
      found.figures.timing = gpu_.time(launch, uses, plan);
    });
    if (triton != nullptr) found.triton = triton->run(launch, uses, plan);
    return found;
  }

  runtime::GpuFigures conclude(Measurement& measurement, std::span<const BufferUse> written) const {
    if (measurement.triton) {
      measurement.triton->compare(kernel_, written);
      measurement.figures.triton = measurement.triton->figures;
    }
    return measurement.figures;
  }

  void publish(const runtime::GpuFigures& figures, const Grid& grid) const {
    const auto& on_timing = device_.options_.on_timing;
    if (on_timing) on_timing({kernel_.name, grid, device_.clock(), figures});
  }

  AgentDevice& device_;
  RemoteGpu& gpu_;
  const ir::Kernel kernel_;
  const protocol::Load request_;
  protocol::Loaded loaded_;
  const runtime::MachineCode code_;
  const KernelLog log_;
  std::unique_ptr<runtime::LoadedKernel> interpreted_;
  std::optional<TritonTwin> twin_;
  std::map<Workload, runtime::GpuFigures> figures_;
  const runtime::GpuFigures* last_figures_ = nullptr;
  bool has_run_without_tma_ = false;
};

class AgentDevice::Stopwatch final : public runtime::Stopwatch {
 public:
  Stopwatch(RemoteGpu& gpu, const runtime::TimingPlan& plan) : gpu_(gpu) {
    gpu.recovering([&] { lap_ = gpu.recorder().start(plan); });
  }

  std::vector<double> lap() override {
    gpu_.recovering([&] { gpu_.recorder().replay(); });
    return std::exchange(lap_->milliseconds, {});
  }

 private:
  RemoteGpu& gpu_;
  std::shared_ptr<Recorder::Lap> lap_;
};

AgentDevice::AgentDevice(Options options, const vm::Launch& settings)
    : options_(std::move(options)),
      console_(*settings.console),
      host_path_(settings.host_path),
      link_(options_.connect()),
      welcome_(greet(link_)) {
  if (options_.on_differences) comparison_.emplace(profile(), settings);
  if (options_.triton == TritonUse::None) return;
  const protocol::TritonFound triton = find_triton();
  if (options_.triton == TritonUse::Beside) {
    triton_beside_ = triton.release;
  } else if (triton.release.empty()) {
    throw Error("RuntimeError", "the agent has no Triton to compile with")
        .help(triton.warning.empty() ? "start it with --triton PYTHON" : triton.warning);
  }
  if (triton.warning.empty()) return;
  warn((triton.release.empty() ? "the agent cannot use Triton: " : "") + triton.warning);
}

protocol::TritonFound AgentDevice::find_triton() try {
  return link_.ask<protocol::TritonFound>(protocol::FindTriton{});
} catch (const Refusal& refusal) {
  return {.warning = refusal.what()};
}

void AgentDevice::warn(std::string message, std::vector<CallSite> path) {
  console_.report({.kind = "RuntimeWarning",
                   .message = std::move(message),
                   .path = std::move(path),
                   .severity = Diagnostic::Severity::Warning});
}

std::unique_ptr<runtime::LoadedKernel> AgentDevice::load(std::shared_ptr<const ir::Kernel> kernel) {
  return std::make_unique<Kernel>(*this, std::move(kernel));
}

runtime::Clock AgentDevice::clock() const {
  return welcome_.emulated ? runtime::Clock::Emulator : runtime::Clock::Gpu;
}

std::unique_ptr<runtime::Stopwatch> AgentDevice::start_stopwatch(const runtime::TimingPlan& plan) {
  return std::make_unique<Stopwatch>(gpu_, plan);
}

void AgentDevice::finish() {
  if (comparison_) options_.on_differences(comparison_->differences());
  link_.close();
}

}  // namespace kp::remote
