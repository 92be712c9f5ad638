#include "remote/triton_twin.h"

#include "remote/difference.h"
#include "runtime/rounding.h"

namespace kp::remote {
namespace {

using runtime::Agreement;

/// The kind of the failure for code that Triton would compile, but the agent does not launch.
constexpr std::string_view kNotRun = "NotImplementedError";

std::string describe(const protocol::Failure& failure) {
  if (failure.help.empty() || failure.runner_lost) return failure.message;
  return kp::format("{}; {}", failure.message, failure.help);
}

Agreement judge(const Difference& difference) {
  if (difference.differing == 0) return Agreement::Identical;
  const double tolerance = runtime::rounding_tolerance(byte_size(difference.type));
  return difference.largest.distance <= tolerance * difference.scale ? Agreement::WithinRounding
                                                                     : Agreement::Different;
}

std::string describe(const Difference& difference) {
  const Difference::Element& largest = difference.largest;
  return kp::format(
      "{} of the {} elements of `{}` differ; most at element {}, {:.9g} against Triton's {:.9g}",
      difference.differing, difference.elements, difference.tensor, largest.index, largest.on_gpu,
      largest.reference);
}

std::string describe(const runtime::Omission& omission, const Difference& difference) {
  return kp::format(
      "{} of the {} elements of `{}` are written by only one of the two, from element {} on",
      omission.count, difference.elements, difference.tensor, omission.first);
}

}  // namespace

void TritonTwin::Outcome::compare(const ir::Kernel& kernel, std::span<const BufferUse> written) {
  if (!figures.problem.empty()) return;
  for (size_t i = 0; i < written.size(); ++i) {
    Difference difference = no_difference(kernel, written[i]);
    measure(written[i].bytes, results[i], difference);
    const Agreement agreement = judge(difference);
    if (agreement > figures.agreement) {
      figures.agreement = agreement;
      figures.difference = describe(difference);
    }
    if (agreement != Agreement::WithinRounding || figures.agreement != agreement) continue;
    if (const auto omission =
            runtime::find_omission(difference.type, inputs[i], written[i].bytes, results[i])) {
      figures.agreement = Agreement::Different;
      figures.difference = describe(*omission, difference);
    }
  }
}

TritonTwin::TritonTwin(RemoteGpu& gpu, const protocol::Load& ours, std::string release)
    : gpu_(gpu),
      request_{"triton-" + ours.hash, ours.ttir, /*by_triton=*/true},
      release_(std::move(release)) {
  failure_ = gpu_.attempt([&] {
    protocol::Loaded loaded = gpu_.load(request_);
    code_ = {std::move(loaded.ptx), loaded.registers, loaded.spill_bytes, loaded.shared_bytes};
  });
}

std::string TritonTwin::ptx(int architecture) {
  std::optional<protocol::Failure> failure = failure_;
  if (code_.ptx.empty() && (failure->kind == kNotRun || failure->shortage)) {
    const protocol::Compile request{architecture, request_.ttir, /*by_triton=*/true};
    failure = gpu_.attempt([&] { code_.ptx = gpu_.link().ask<protocol::Compiled>(request).ptx; });
  }
  if (code_.ptx.empty()) throw Refusal(*failure);
  return code_.ptx;
}

TritonTwin::Outcome TritonTwin::run(protocol::Launch launch, std::span<const BufferUse> uses,
                                    const runtime::TimingPlan& plan) {
  Outcome outcome{
      {.release = release_, .code = {"", code_.registers, code_.spill_bytes, code_.shared_bytes}}};
  launch.hash = request_.hash;
  const auto time_and_run = [&] {
    std::vector<BufferUse> copies = only_written(uses);
    for (BufferUse& use : copies) {
      outcome.inputs.emplace_back(use.bytes.begin(), use.bytes.end());
      use.bytes = outcome.results.emplace_back(use.bytes.size());
    }
    gpu_.prepare(request_, uses);
    outcome.figures.timing = gpu_.time(launch, uses, plan);
    gpu_.run(launch, copies);
  };
  if (!failure_) failure_ = gpu_.attempt(time_and_run);
  if (failure_) return {{.release = release_, .problem = describe(*failure_)}};
  return outcome;
}

}  // namespace kp::remote
