#include "runner/request_handler.h"

#include <algorithm>
#include <chrono>
#include <type_traits>
#include <utility>

#include "protocol/codec.h"

namespace kp::agent {
namespace {

using namespace protocol;

constexpr size_t kMostKernelsKept = 256;

/// Call this while an exception is being handled.
Failure current_failure() try { throw; } catch (const GpuFault& fault) {
  return to_failure(fault, /*runner_lost=*/true);
} catch (const OutOfResources& problem) {
  Failure failure = to_failure(problem);
  failure.shortage = problem.shortage();
  return failure;
} catch (const Error& problem) {
  return to_failure(problem);
} catch (const std::bad_alloc&) {
  return to_failure(Error("MemoryError", "the agent's machine is out of memory"),
                    /*runner_lost=*/true);
}

/// Whether a launch reads a buffer through one parameter and writes it through another.
bool reads_what_another_writes(const CompiledKernel& kernel, const Launch& launch,
                               Buffers& buffers) {
  const size_t count = std::min(kernel.parameters.size(), launch.arguments.size());
  for (size_t writer = 0; writer < count; ++writer) {
    if (!kernel.parameters[writer].may_write) continue;
    const DeviceMemory* written = buffers.find(launch.arguments[writer]);
    for (size_t reader = 0; reader < count; ++reader) {
      if (reader == writer || !kernel.parameters[reader].may_read) continue;
      if (buffers.find(launch.arguments[reader]) == written) return true;
    }
  }
  return false;
}

Target target_of(const Gpu& gpu) {
  constexpr int kFirstDriverForMaps = 12070;
  return {.architecture = gpu.architecture(),
          .makes_maps = gpu.driver().version() >= kFirstDriverForMaps};
}

Compiled compile_to_ptx(const Compile& request) {
  const auto start = std::chrono::steady_clock::now();
  std::string ptx = compile(request.ttir, {.architecture = request.architecture}).ptx;
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
  return {std::move(ptx), took.count()};
}

}  // namespace

RequestHandler::RequestHandler(const RunnerOptions& options)
    : choice_(options.gpu), triton_(options.triton) {
  serve(Hello{});
}

std::optional<Reply> RequestHandler::handle(const Request& request) {
  if (!deferred_ || std::holds_alternative<Free>(request)) {
    try {
      return dispatch(request);
    } catch (const std::exception&) {
      deferred_ = current_failure();
    }
  }
  if (!has_reply(request)) return std::nullopt;
  return *std::exchange(deferred_, std::nullopt);
}

void RequestHandler::end_connection() {
  deferred_.reset();
  device_.reset();
  for (auto* kept : {&kernels_by_ttir_, &plain_by_ttir_, &tritons_by_ttir_}) {
    if (kept->size() > kMostKernelsKept) kept->clear();
  }
}

std::optional<Reply> RequestHandler::dispatch(const Request& request) {
  const auto serve_any = [this](const auto& typed) -> std::optional<Reply> {
    if constexpr (std::is_void_v<decltype(serve(typed))>) {
      serve(typed);
      return std::nullopt;
    } else {
      return serve(typed);
    }
  };
  return std::visit(serve_any, request);
}

RequestHandler::Device& RequestHandler::device() {
  if (!gpu_) gpu_.emplace(choice_.driver, choice_.device);
  return device_ ? *device_ : device_.emplace(*gpu_);
}

const Kernel& RequestHandler::our_kernel(const std::string& ttir) {
  const Gpu& gpu = device().gpu;
  if (const auto kept = kernels_by_ttir_.find(ttir); kept != kernels_by_ttir_.end()) {
    return kept->second;
  }
  CompiledKernel compiled = compile(ttir, target_of(gpu));
  return kernels_by_ttir_.try_emplace(ttir, gpu, std::move(compiled)).first->second;
}

const Kernel& RequestHandler::tritons_kernel(const std::string& ttir) {
  const Gpu& gpu = device().gpu;
  if (const auto kept = tritons_by_ttir_.find(ttir); kept != tritons_by_ttir_.end()) {
    return kept->second;
  }
  const CompiledKernel ours = compile(ttir, target_of(gpu));
  require_portable_to_triton(ours);
  // A GPU gets the cubin that Triton would load, whose PTX may be too new for the driver.
  using enum TritonCompiler::Output;
  const TritonKernel theirs =
      triton_.compile(ttir, gpu.architecture(), gpu.is_emulated() ? Ptx : PtxAndCubin);
  return tritons_by_ttir_.try_emplace(ttir, gpu, ours, theirs).first->second;
}

const Kernel& RequestHandler::plain(const Kernel& kernel) {
  const auto ours =
      std::ranges::find(kernels_by_ttir_, &kernel, [](auto& kept) { return &kept.second; });
  const std::string& ttir = ours->first;
  if (!plain_by_ttir_.contains(ttir)) {
    const Gpu& gpu = device().gpu;
    plain_by_ttir_.try_emplace(
        ttir, gpu, compile(ttir, {.architecture = gpu.architecture(), .is_plain = true}));
  }
  return plain_by_ttir_.at(ttir);
}

const Kernel& RequestHandler::kernel_of(const Launch& launch) {
  const auto found = device().kernels_by_hash.find(launch.hash);
  if (found == device().kernels_by_hash.end()) {
    throw error("RuntimeError", "the agent has no kernel with the hash {:.64}", launch.hash);
  }
  return *found->second;
}

RequestHandler::Prepared RequestHandler::prepare(const Launch& launch, Purpose purpose) {
  Device& on = device();
  const Kernel& kernel = kernel_of(launch);
  if (kernel.is_tritons()) return {{kernel, launch, on.gpu, on.buffers}};
  const bool suits = kernel.suits(device_arguments(kernel.compiled(), launch, on.buffers));
  // Two views of one buffer may well lie apart. A timing's results are dropped, so it runs the code
  // that is shown, as Triton would.
  const bool may_race = purpose == Purpose::Results && kernel.compiled().needs_distinct_tensors &&
                        reads_what_another_writes(kernel.compiled(), launch, on.buffers);
  return {{suits && !may_race ? kernel : plain(kernel), launch, on.gpu, on.buffers}, suits};
}

Welcome RequestHandler::serve(const Hello& /*request*/) try {
  const Gpu& gpu = device().gpu;
  return {.device = gpu.profile(), .emulated = gpu.is_emulated()};
} catch (const Error& problem) {
  const Diagnostic& cause = problem.diagnostic();
  return {.missing = cause.help.empty() ? cause.message : cause.message + "; " + cause.help};
}

Compiled RequestHandler::serve(const Compile& request) {
  // Triton is given only what the agent's own compiler has taken.
  Compiled compiled = compile_to_ptx(request);
  if (request.by_triton) {
    TritonKernel theirs =
        triton_.compile(request.ttir, request.architecture, TritonCompiler::Output::Ptx);
    compiled = {std::move(theirs.ptx), theirs.milliseconds};
  }
  if (!request.timed) compiled.milliseconds = 0;
  return compiled;
}

Loaded RequestHandler::serve(const Load& request) {
  const Kernel& kernel =
      request.by_triton ? tritons_kernel(request.ttir) : our_kernel(request.ttir);
  device().kernels_by_hash[request.hash] = &kernel;
  return kernel.description();
}

void RequestHandler::serve(const Allocate& request) {
  device().buffers.allocate(request.address, request.size);
}

void RequestHandler::serve(const Free& request) {
  if (device_) device_->buffers.free(request.address);
}

void RequestHandler::serve(const Write& request) {
  device().buffers.write(request.address, request.offset, request.bytes);
}

Data RequestHandler::serve(const Read& request) {
  return {device().buffers.read(request.address, request.offset, request.size)};
}

Launched RequestHandler::serve(const Launch& request) {
  Device& on = device();
  auto [launch, suits_tma] = prepare(request, Purpose::Results);
  const DeviceContext::Needs needs{.log = !launch.compiled().log_sites.empty(),
                                   .address_table = launch.compiled().translates_addresses};
  launch.start(on.context.prepare(needs, on.buffers));
  on.gpu.synchronize();
  Launched launched = needs.log ? on.context.take_log() : Launched{};
  launched.ran_without_tma = !suits_tma;
  return launched;
}

Timed RequestHandler::serve(const Time& request) {
  Device& on = device();
  std::vector<PreparedLaunch> sequence;
  DeviceContext::Needs needs;
  for (const Launch& launch : request.launches) {
    sequence.push_back(prepare(launch, Purpose::Timing).launch);
    needs.address_table |= sequence.back().compiled().translates_addresses;
  }
  return {on.timer.measure(sequence, on.context.prepare(needs, on.buffers), request)};
}

}  // namespace kp::agent
