#include "driver/memory.h"

#include <algorithm>
#include <utility>

namespace kp::agent {
namespace {

double mebibytes(uint64_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

}  // namespace

DeviceMemory::DeviceMemory(const Gpu& gpu, uint64_t size) : gpu_(&gpu), size_(size) {
  // The driver refuses a size of zero.
  const CUresult result = gpu.driver().cuMemAlloc(&address_, std::max<uint64_t>(size, 1));
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    throw error("OutOfMemoryError",
                "the GPU is out of memory: {:.1f} MiB are needed, and {:.1f} of {:.1f} are free",
                mebibytes(size), mebibytes(gpu.free_memory()),
                mebibytes(gpu.profile().total_memory))
        .help("use smaller tensors, or end other programs that use this GPU");
  }
  gpu.check(result, "allocate GPU memory");
}

DeviceMemory::~DeviceMemory() {
  if (address_ != 0) gpu_->driver().cuMemFree(address_);
}

DeviceMemory::DeviceMemory(DeviceMemory&& other) noexcept
    : gpu_(other.gpu_), address_(std::exchange(other.address_, 0)), size_(other.size_) {}

DeviceMemory& DeviceMemory::operator=(DeviceMemory&& other) noexcept {
  std::swap(gpu_, other.gpu_);
  std::swap(address_, other.address_);
  std::swap(size_, other.size_);
  return *this;
}

void DeviceMemory::write(uint64_t offset, std::span<const std::byte> bytes) {
  if (bytes.empty()) return;
  gpu_->check(gpu_->driver().cuMemcpyHtoD(address_ + offset, bytes.data(), bytes.size()),
              "copy to the GPU");
}

std::string DeviceMemory::read(uint64_t offset, uint64_t count) const {
  if (count == 0) return {};
  std::string bytes(count, '\0');
  gpu_->check(gpu_->driver().cuMemcpyDtoH(bytes.data(), address_ + offset, count),
              "copy from the GPU");
  return bytes;
}

void DeviceMemory::clear(uint64_t count) {
  if (count == 0) return;
  gpu_->check(gpu_->driver().cuMemsetD8Async(address_, 0, count, nullptr), "clear GPU memory");
}

void DeviceMemory::copy_from(const DeviceMemory& source) {
  if (size_ == 0) return;
  gpu_->check(gpu_->driver().cuMemcpyDtoDAsync(address_, source.address_, size_, nullptr),
              "copy within the GPU");
}

}  // namespace kp::agent
