#include "runner/kernel.h"

#include <algorithm>
#include <bit>

#include "runner/tensor_map.h"

namespace kp::agent {
namespace {

static_assert(std::endian::native == std::endian::little, "narrow arguments are read in place");

/// What every driver takes. Those from CUDA 12.1 on take more, but only from newer PTX.
constexpr int kMostParameterBytes = 4096;

void require(const char* resource, int64_t required, int64_t limit, const char* advice) {
  if (required > limit) throw OutOfResources({resource, required, limit}, advice);
}

void require_shared_memory(int64_t bytes, const DeviceProfile& device) {
  require("shared memory", bytes, device.max_shared_memory_per_block,
          "use smaller blocks, or fewer stages");
}

void require_threads(int threads, int limit) {
  require("threads", threads, limit, "use a smaller num_warps");
}

int64_t parameter_bytes(const CompiledKernel& kernel) {
  int64_t total = 0;
  const auto add_aligned = [&](int64_t bytes) { total += (bytes - total % bytes) % bytes + bytes; };
  for (const Parameter& parameter : kernel.parameters) add_aligned(parameter.bytes);
  for (const HostDescriptor& descriptor : kernel.descriptors) {
    if (descriptor.map) add_aligned(sizeof(CUtensorMap));
  }
  if (kernel.scratch_bytes > 0) add_aligned(sizeof(uint64_t));
  add_aligned(sizeof(uint64_t));  // The context's address.
  return total;
}

/// The driver's own words for these faults name no cause.
CompiledKernel checked(CompiledKernel kernel, const DeviceProfile& device) {
  require_shared_memory(kernel.dynamic_shared_bytes, device);
  require_threads(kernel.threads, device.max_threads_per_block);
  require("bytes of arguments", parameter_bytes(kernel), kMostParameterBytes,
          "pass fewer arguments, or put them in a tensor");
  return kernel;
}

Error cannot_run_tritons(std::string_view reason) {
  return error("NotImplementedError", "Triton's code for this kernel is not run: {}", reason);
}

CompiledKernel with_code_of(const TritonKernel& theirs, CompiledKernel ours) {
  if (theirs.cluster_size != 1) throw cannot_run_tritons("num_ctas needs a launch in clusters");
  if (theirs.profile_bytes != 0) throw cannot_run_tritons("it needs scratch memory for a profiler");
  if (theirs.parameter_count < std::ssize(ours.parameters) ||
      (!theirs.maps.empty() && theirs.maps.size() != ours.descriptors.size())) {
    throw cannot_run_tritons("its entry lacks some of the kernel's parameters");
  }
  for (size_t i = 0; i < ours.descriptors.size(); ++i) {
    ours.descriptors[i].map = theirs.maps.empty() ? std::nullopt : std::optional(theirs.maps[i]);
  }
  ours.scratch_bytes = theirs.scratch_bytes;
  ours.name = theirs.name;
  ours.ptx = theirs.ptx;
  ours.threads = theirs.threads;
  ours.dynamic_shared_bytes = theirs.shared_bytes;
  return ours;
}

void check_grid(const Grid& grid, const DeviceProfile& device) {
  for (size_t axis = 0; axis < grid.size(); ++axis) {
    if (grid[axis] <= device.max_grid[axis]) continue;
    throw error("RuntimeError", "the grid is too large: axis {} has {} programs, and {} allows {}",
                axis, grid[axis], device.name, device.max_grid[axis])
        .help("put the longest axis first, or give each program more work");
  }
}

/// No GPU has so much that the cap matters; it keeps the product from wrapping around.
uint64_t scratch_bytes(const CompiledKernel& kernel, const Grid& grid) {
  constexpr double kCap = 0x1p52;
  double bytes = kernel.scratch_bytes;
  for (const auto programs : grid) bytes *= programs;
  return static_cast<uint64_t>(std::min(bytes, kCap));
}

}  // namespace

OutOfResources::OutOfResources(protocol::Shortage shortage, std::string advice)
    : Error(error("OutOfResources", "out of {}: one program needs {}, and this GPU allows {}",
                  shortage.resource, shortage.required, shortage.limit)
                .help(std::move(advice))),
      shortage_(std::move(shortage)) {}

Kernel::Kernel(const Gpu& gpu, CompiledKernel compiled)
    : gpu_(gpu),
      compiled_(checked(std::move(compiled), gpu.profile())),
      function_(gpu, compiled_.ptx, compiled_.name) {
  make_ready(gpu.profile());
}

Kernel::Kernel(const Gpu& gpu, const CompiledKernel& ours, const TritonKernel& theirs)
    : gpu_(gpu),
      compiled_(checked(with_code_of(theirs, ours), gpu.profile())),
      function_(gpu, theirs.cubin.empty() ? theirs.ptx : theirs.cubin, theirs.name),
      tritons_parameters_(theirs.parameter_count) {
  make_ready(gpu.profile());
}

void Kernel::make_ready(const DeviceProfile& device) {
  require_shared_memory(shared_bytes(), device);
  require_threads(compiled_.threads, function_.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
  function_.allow_dynamic_shared_memory(compiled_.dynamic_shared_bytes);
}

int Kernel::shared_bytes() const {
  return compiled_.dynamic_shared_bytes + function_.attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
}

protocol::Loaded Kernel::description() const {
  return {.ptx = compiled_.ptx,
          .registers = function_.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS),
          .spill_bytes = function_.attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
          .shared_bytes = shared_bytes(),
          .parameters = compiled_.parameters,
          .log_sites = compiled_.log_sites,
          .translates_addresses = compiled_.translates_addresses};
}

bool Kernel::suits(std::span<const uint64_t> arguments) const {
  const auto is_met = [&](const RequiredDivisor& required) {
    return arguments[required.parameter] % required.divisor == 0;
  };
  const auto is_negative = [&](size_t parameter) {
    return (arguments[parameter] >> (8 * compiled_.parameters[parameter].bytes - 1) & 1) != 0;
  };
  const auto is_served = [&](const HostDescriptor& descriptor) {
    return !descriptor.map || encode_map(gpu_, descriptor, arguments);
  };
  return std::ranges::all_of(compiled_.required_divisors, is_met) &&
         std::ranges::none_of(compiled_.not_negative, is_negative) &&
         std::ranges::all_of(compiled_.descriptors, is_served);
}

CUtensorMap Kernel::map_for(const HostDescriptor& descriptor,
                            std::span<const uint64_t> arguments) const {
  if (const auto map = encode_map(gpu_, descriptor, arguments)) return *map;
  throw error("ValueError", "TMA cannot serve a descriptor of {}", compiled_.name)
      .help("its sizes must be positive, and its base and strides multiples of 16 bytes");
}

std::vector<EntryArgument> Kernel::entry_arguments(std::span<const uint64_t> arguments,
                                                   uint64_t scratch) const {
  if (is_tritons()) {
    std::vector<EntryArgument> all = tritons_arguments(arguments);
    all.emplace_back(scratch);
    all.resize(std::max(all.size(), *tritons_parameters_));
    return all;
  }
  std::vector<EntryArgument> all(arguments.begin(), arguments.end());
  for (const HostDescriptor& descriptor : compiled_.descriptors) {
    if (descriptor.map) all.emplace_back(map_for(descriptor, arguments));
  }
  if (compiled_.scratch_bytes > 0) all.emplace_back(scratch);
  all.emplace_back();
  return all;
}

/// In the place of a descriptor's base it takes a map, or without TMA all that a map would hold.
std::vector<EntryArgument> Kernel::tritons_arguments(std::span<const uint64_t> arguments) const {
  std::vector<EntryArgument> all;
  for (size_t i = 0; i < arguments.size(); ++i) {
    all.emplace_back(arguments[i]);
    const auto descriptor = std::ranges::find(compiled_.descriptors, i, &HostDescriptor::parameter);
    if (descriptor == compiled_.descriptors.end()) continue;
    if (descriptor->map) {
      all.back() = map_for(*descriptor, arguments);
      continue;
    }
    const auto parts = arguments.subspan(i + 1, 2 * descriptor->rank);
    all.insert(all.end(), parts.begin(), parts.end());
    all.emplace_back(uint64_t{descriptor->pads_with_nan});
  }
  return all;
}

void require_portable_to_triton(const CompiledKernel& ours) {
  if (!ours.log_sites.empty()) {
    throw cannot_run_tritons("it prints or asserts, which would go to the agent's terminal");
  }
  if (ours.translates_addresses) {
    throw cannot_run_tritons(
        "it turns integers into pointers or back, and a script's addresses are not the GPU's");
  }
}

std::vector<uint64_t> device_arguments(const CompiledKernel& kernel, const protocol::Launch& launch,
                                       const Buffers& buffers) {
  std::vector<uint64_t> arguments = launch.arguments;
  if (arguments.size() != kernel.parameters.size()) {
    throw error("TypeError", "{} takes {} arguments, but the launch has {}", kernel.name,
                kernel.parameters.size(), arguments.size());
  }
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (kernel.parameters[i].is_pointer) arguments[i] = buffers.device_address(arguments[i]);
  }
  return arguments;
}

PreparedLaunch::PreparedLaunch(const Kernel& kernel, const protocol::Launch& launch, const Gpu& gpu,
                               Buffers& buffers)
    : kernel_(kernel), grid_(launch.grid) {
  const std::vector<uint64_t> arguments = device_arguments(compiled(), launch, buffers);
  check_grid(grid_, gpu.profile());
  if (const uint64_t bytes = scratch_bytes(compiled(), grid_)) scratch_.emplace(gpu, bytes);
  arguments_ = kernel.entry_arguments(arguments, scratch_ ? scratch_->address() : 0);

  if (compiled().translates_addresses) reads_ = writes_ = buffers.all();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = compiled().parameters[i];
    DeviceMemory* buffer = parameter.is_pointer ? buffers.find(launch.arguments[i]) : nullptr;
    if (buffer != nullptr && parameter.may_read) reads_.push_back(buffer);
    if (buffer != nullptr && parameter.may_write) writes_.push_back(buffer);
  }
}

void PreparedLaunch::start(uint64_t context) {
  // The driver refuses an empty grid, which Triton allows.
  if (std::ranges::count(grid_, 0) != 0) return;
  if (!kernel_.is_tritons()) arguments_.back() = context;
  std::vector<void*> places;
  for (EntryArgument& argument : arguments_) {
    places.push_back(std::visit([](auto& value) -> void* { return &value; }, argument));
  }
  kernel_.function().launch(grid_, compiled().threads, compiled().dynamic_shared_bytes, places);
}

}  // namespace kp::agent
