#include "session/replays.h"

#include <cstring>

#include "python/stdlib/clock_tape.h"
#include "runtime/context.h"
#include "session/launch_settings.h"
#include "support/addressed_allocations.h"
#include "support/interrupt.h"

namespace kp::session {
namespace {

/// Later launches cannot be replayed.
constexpr size_t kMostLaunches = size_t{1} << 20;
constexpr size_t kSamplesOfATensor = 8;

/// Tells whether a second run has come to the same launch as the first.
struct Fingerprint {
  explicit Fingerprint(const runtime::LaunchEvent& launch) {
    const ir::Kernel& kernel = *launch.specialization.kernel();
    mix(call, std::hash<std::string>()(kernel.name));
    mix(call, launch.line);
    for (const int32_t size : launch.grid) mix(call, size);
    for (size_t i = 0; i < launch.bits.size(); ++i) {
      const ir::ElementType type = kernel.type(kernel.body.arguments[i]).element;
      // Addresses differ from run to run, and any 64-bit integer may be one.
      const bool may_hold_address = is_integer(type.scalar) && byte_size(type.scalar) == 8;
      if (!may_hold_address && type.indirection == 0) mix(call, launch.bits[i]);
      if (!may_hold_address && type.indirection == 1) sample(launch.bits[i]);
    }
  }

  static void mix(uint32_t& hash, uint64_t word) {
    constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
    hash = static_cast<uint32_t>((word ^ (word >> 32) ^ hash) * kMultiplier >> 32);
  }

  void sample(Address address) {
    const Allocation* memory = Allocation::find(address);
    const size_t words = memory != nullptr ? memory->size() / sizeof(uint32_t) : 0;
    for (size_t i = 0; i < words; i += words / kSamplesOfATensor + 1) {
      uint32_t word = 0;
      std::memcpy(&word, memory->data() + i * sizeof word, sizeof word);
      mix(data, word);
    }
  }

  uint32_t call = 0;
  uint32_t data = 0;
};

void watch_run(runtime::LaunchObserver& observer, const py::ClockTape& clocks) {
  runtime::Context::current().observers.push_back(&observer);
  py::Interpreter::current().state<py::ClockTape>() = clocks;
}

}  // namespace

/// All that a script's run depended on, and where it led.
class Replays::Recording final : public runtime::LaunchObserver {
 public:
  Recording(Script script, const Options& given)
      : script(std::move(script)),
        options{.mode = given.mode,
                .threads = given.threads,
                .warn_on_stray_loads = given.warn_on_stray_loads,
                .tf32 = given.tf32,
                .check = given.is_checked(),
                .check_only_if_small = given.check_only_if_small,
                .read_file = [this](const std::string& path) { return files[path]; }},
        had_agent(given.agent.has_value()) {
    // A script can tell whether its charts are seen.
    if (given.on_chart) options.on_chart = [](const std::string&) {};
  }

  void before_launch(const runtime::LaunchEvent& launch) override {
    if (launch.number && launches.size() < kMostLaunches) launches.emplace_back(launch);
  }

  Error divergence(int64_t number) const {
    return error("RuntimeError", "launch {} cannot be replayed: {}", number + 1,
                 had_agent ? "the script takes another way on the CPU than it did on the GPU; run "
                             "it without the agent first"
                           : "the script took another way when it was run again; its launches "
                             "must not depend on addresses, `id()` or a race between programs");
  }

  Script script;
  /// Those for running it again.
  Options options;
  bool had_agent;
  std::map<std::string, std::optional<std::string>> files;
  std::vector<int64_t> clock_readings;
  std::vector<Fingerprint> launches;
};

/// Waits for one launch of the second run, and ends the run there.
class Replays::Catcher final : public runtime::LaunchObserver, public Console {
 public:
  Catcher(const Recording& recording, int64_t number, const Visitor& visit)
      : recording_(recording), number_(number), visit_(visit) {
    for (const Address start : addressed_allocations()) foreign_.insert(start);
  }

  void before_launch(const runtime::LaunchEvent& launch) override {
    if (!launch.number || *launch.number < number_) return;
    if (*launch.number == number_) catch_launch(launch);
    // The flag also ends a script that catches the error.
    interrupt_flag = true;
    throw Error("KeyboardInterrupt", "the run has come to the launch");
  }

  void write(Stream /*stream*/, std::string_view /*text*/) override {}
  void report(const Diagnostic& diagnostic) override {
    const bool is_no_divergence =
        is_interrupt(diagnostic) || diagnostic.kind.ends_with("MemoryError");
    if (is_no_divergence && !replay && !failure)
      failure = Error(diagnostic.kind, diagnostic.message);
  }

  std::shared_ptr<inspect::Replay> replay;
  /// Why there is none, if that is known.
  std::optional<Error> failure;
  bool has_other_data = false;

 private:
  void catch_launch(const runtime::LaunchEvent& launch) try {
    const Fingerprint now(launch);
    const Fingerprint& then = recording_.launches[static_cast<size_t>(number_)];
    if (now.call != then.call) throw recording_.divergence(number_);
    has_other_data = now.data != then.data;
    if (visit_) visit_(launch.specialization);
    replay =
        std::make_shared<inspect::Replay>(launch, result_settings(recording_.options), foreign_);
  } catch (const Error& problem) {
    failure = Error(problem.diagnostic().kind, problem.diagnostic().message);
  }

  const Recording& recording_;
  int64_t number_;
  const Visitor& visit_;
  std::set<Address> foreign_;
};

Replays::Replays() = default;
Replays::Replays(Replays&&) noexcept = default;
Replays& Replays::operator=(Replays&&) noexcept = default;
Replays::~Replays() = default;

Options Replays::record(const Script& script, Options options) {
  recording_ = std::make_unique<Recording>(script, options);
  Recording* recording = recording_.get();
  if (options.read_file) {
    options.read_file = [recording, read = std::move(options.read_file)](const std::string& path) {
      return recording->files[path] = read(path);
    };
  }
  options.on_start = [recording, then = std::move(options.on_start)] {
    watch_run(*recording, {.readings = &recording->clock_readings});
    if (then) then();
  };
  return options;
}

std::string Replays::script_name() const {
  if (!recording_) return "";
  const Script& script = recording_->script;
  return script.subject.empty() ? script.name : script.subject;
}

std::shared_ptr<inspect::Replay> Replays::launch(int64_t number) {
  return latest_ && latest_number_ == number ? latest_ : launch(number, {});
}

std::shared_ptr<inspect::Replay> Replays::launch(int64_t number, const Visitor& visit) {
  if (!recording_ || number < 0 || number >= std::ssize(recording_->launches)) {
    throw error("IndexError", "there is no launch {} to replay", number);
  }
  latest_ = nullptr;
  Catcher catcher(*recording_, number, visit);
  Options options = recording_->options;
  options.on_start = [&] {
    watch_run(catcher, {.readings = &recording_->clock_readings, .is_played = true});
  };
  run(recording_->script, options, catcher);
  if (!catcher.replay) throw catcher.failure.value_or(recording_->divergence(number));
  catcher.replay->take_over_memory();
  latest_number_ = number;
  has_other_data_ = catcher.has_other_data;
  return latest_ = catcher.replay;
}

}  // namespace kp::session
