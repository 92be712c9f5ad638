#include "driver/gpu.h"

#include <array>

namespace kp::agent {
namespace {

constexpr int kOldestArchitecture = 80;

CUdevice find_device(const Driver& driver, int ordinal) {
  int count = 0;
  driver.check(driver.cuDeviceGetCount(&count), "count the GPUs");
  if (ordinal >= count) {
    throw error("RuntimeError", "there is no GPU number {}: the CUDA driver finds {}", ordinal,
                count)
        .help("--device counts from 0, among the GPUs that CUDA_VISIBLE_DEVICES leaves");
  }
  CUdevice device = 0;
  driver.check(driver.cuDeviceGet(&device, ordinal), "find the GPU");
  return device;
}

std::string device_name(const Driver& driver, CUdevice device) {
  std::array<char, 256> name{};
  driver.check(driver.cuDeviceGetName(name.data(), name.size() - 1, device), "name the GPU");
  return name.data();
}

DeviceProfile read_profile(const Driver& driver, CUdevice device) {
  const auto read = [&](CUdevice_attribute attribute) {
    int value = 0;
    driver.check(driver.cuDeviceGetAttribute(&value, attribute, device),
                 kp::format("read attribute {} of the GPU", int(attribute)));
    return value;
  };
  size_t total_memory = 0;
  driver.check(driver.cuDeviceTotalMem(&total_memory, device), "measure the GPU's memory");
  return {
      .name = device_name(driver, device),
      .major = read(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
      .minor = read(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR),
      .multiprocessor_count = read(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
      .warp_size = read(CU_DEVICE_ATTRIBUTE_WARP_SIZE),
      .max_threads_per_block = read(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      .max_threads_per_multiprocessor = read(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
      .registers_per_multiprocessor = read(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
      .max_shared_memory_per_block = read(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
      .shared_memory_per_multiprocessor =
          read(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
      .l2_cache_size = read(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE),
      .total_memory = static_cast<int64_t>(total_memory),
      .clock_khz = read(CU_DEVICE_ATTRIBUTE_CLOCK_RATE),
      .memory_clock_khz = read(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE),
      .memory_bus_bits = read(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH),
      .max_grid = {read(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                   read(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                   read(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)}};
}

/// `cuda.h` says of each of these that the context, or the whole process, cannot go on.
bool ruins_context(CUresult result) {
  switch (result) {
    case CUDA_ERROR_ILLEGAL_ADDRESS:
    case CUDA_ERROR_LAUNCH_TIMEOUT:
    case CUDA_ERROR_ASSERT:
    case CUDA_ERROR_HARDWARE_STACK_ERROR:
    case CUDA_ERROR_ILLEGAL_INSTRUCTION:
    case CUDA_ERROR_MISALIGNED_ADDRESS:
    case CUDA_ERROR_INVALID_ADDRESS_SPACE:
    case CUDA_ERROR_INVALID_PC:
    case CUDA_ERROR_LAUNCH_FAILED: return true;
    default: return false;
  }
}

GpuFault fault(const Driver& driver, CUresult result) {
  return GpuFault(error("RuntimeError", "a kernel failed on the GPU: {}", driver.describe(result))
                      .help("a GPU checks no bounds and cannot say where; run the script on the "
                            "interpreter, which names the line and the lane"));
}

}  // namespace

Gpu::Gpu(const std::string& library, int ordinal) : driver_(library) {
  const CUdevice device = find_device(driver_, ordinal);
  profile_ = read_profile(driver_, device);
  if (architecture() < kOldestArchitecture) {
    throw error("RuntimeError", "{} is too old: its compute capability is {}.{}, and 8.0 is needed",
                profile_.name, profile_.major, profile_.minor)
        .help("use an A100, an RTX 30 or anything later; --device picks among several GPUs");
  }
  CUcontext context = nullptr;
  driver_.check(driver_.cuDevicePrimaryCtxRetain(&context, device), "open " + profile_.name);
  driver_.check(driver_.cuCtxSetCurrent(context), "open " + profile_.name);
}

bool Gpu::is_emulated() const { return profile_.name.find("emulator") != std::string::npos; }

size_t Gpu::free_memory() const {
  size_t free = 0;
  size_t total = 0;
  check(driver_.cuMemGetInfo(&free, &total), "measure the GPU's memory");
  return free;
}

void Gpu::check(CUresult result, std::string_view action) const {
  if (ruins_context(result)) throw fault(driver_, result);
  driver_.check(result, action);
}

void Gpu::synchronize() const {
  // Whatever went wrong, nothing is known of the work that was queued.
  if (const CUresult result = driver_.cuCtxSynchronize()) throw fault(driver_, result);
}

}  // namespace kp::agent
