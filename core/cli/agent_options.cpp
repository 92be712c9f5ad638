#include "cli/agent_options.h"

#include "cli/gpu_text.h"

namespace kp::cli {

std::string problem_with_url(const std::string& url) {
  try {
    protocol::AgentUrl::parse(url);
    return {};
  } catch (const Error& problem) {
    return kp::format("{}; {}", problem.what(), problem.diagnostic().help);
  }
}

remote::Options agent_options(const AgentRequest& request, System& system, Console& screen,
                              session::Transcript* transcript) {
  const auto show = [&screen, transcript](const auto& news) {
    if (transcript != nullptr) transcript->add(news);
    screen.write(Console::Stream::Err, describe(news));
  };
  remote::Options options{.connect = [&system, url = protocol::AgentUrl::parse(
                                                   request.url)] { return system.connect(url); },
                          .times_launches = request.shows_timings,
                          .on_timing = show};
  if (request.compiler == "triton") {
    options.triton = remote::TritonUse::Instead;
  } else if (request.compiler.empty() && (request.shows_timings || request.writes_ptx)) {
    options.triton = remote::TritonUse::Beside;
  }
  if (request.shows_timings) options.on_tuning = show;
  if (request.compares) options.on_differences = show;
  return options;
}

}  // namespace kp::cli
