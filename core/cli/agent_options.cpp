#include "cli/agent_options.h"

namespace kp::cli {
namespace {

std::string duration(double milliseconds) {
  return milliseconds < 1 ? kp::format("{:.2f} us", milliseconds * 1000)
                          : kp::format("{:.3f} ms", milliseconds);
}

std::string describe(const remote::TimedLaunch& launch) {
  const runtime::LaunchTiming& timing = launch.timing;
  return kp::format(
      "{}[({})]: {}{} (20-80%: {} to {}, n={}), {:.4g} GB/s, {} registers, {} B shared, "
      "{} B spilled\n",
      launch.kernel, join(launch.grid), duration(timing.median_ms),
      launch.clock == runtime::Clock::Emulator ? " emulated" : "", duration(timing.low_ms),
      duration(timing.high_ms), timing.repeats, timing.gigabytes_per_second(),
      launch.code.registers, launch.code.shared_bytes, launch.code.spill_bytes);
}

std::string describe(const remote::Difference& difference) {
  const std::string subject =
      kp::format("  {}: {} ({})", difference.kernel, difference.tensor, name_of(difference.type));
  if (difference.differing == 0) {
    return kp::format("{}: 0, all {} equal\n", subject, difference.elements);
  }
  const remote::Difference::Element& largest = difference.largest;
  return kp::format("{}: {:.3g} at element {} (GPU {:.9g}, interpreter {:.9g}); {} of {} differ\n",
                    subject, largest.distance, largest.index, largest.on_gpu,
                    largest.on_interpreter, difference.differing, difference.elements);
}

std::string describe(std::span<const remote::Difference> differences) {
  if (differences.empty()) return "No launch wrote a tensor, so there is nothing to compare.\n";
  std::string text = "Largest differences between the GPU and the interpreter:\n";
  for (const remote::Difference& difference : differences) text += describe(difference);
  return text;
}

}  // namespace

std::string problem_with_url(const std::string& url) {
  try {
    protocol::AgentUrl::parse(url);
    return {};
  } catch (const Error& problem) {
    return kp::format("{}; {}", problem.what(), problem.diagnostic().help);
  }
}

remote::Options agent_options(const AgentRequest& request, System& system) {
  const auto show = [&system](const auto& news) {
    system.write(Console::Stream::Err, describe(news));
  };
  remote::Options options{.connect = [&system, url = protocol::AgentUrl::parse(
                                                   request.url)] { return system.connect(url); },
                          .times_launches = request.shows_timings,
                          .on_timing = show};
  if (request.compares) options.on_differences = show;
  return options;
}

}  // namespace kp::cli
