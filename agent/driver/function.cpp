#include "driver/function.h"

#include <array>

namespace kp::agent {
namespace {

constexpr int kDefaultSharedBytes = 48 << 10;

/// The driver takes the numbers among its options in the place of pointers.
void* number_option(uintptr_t value) { return reinterpret_cast<void*>(value); }

CUmodule load_module(const Gpu& gpu, const std::string& image) {
  std::array<char, 8192> log{};
  std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                        CU_JIT_GENERATE_LINE_INFO};
  std::array<void*, options.size()> values = {log.data(), number_option(log.size() - 1),
                                              number_option(1)};
  const Driver& driver = gpu.driver();
  CUmodule module = nullptr;
  const CUresult result = driver.cuModuleLoadDataEx(&module, image.c_str(), options.size(),
                                                    options.data(), values.data());
  if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
    throw error("RuntimeError", "the driver, for CUDA {}, is too old for this kernel's PTX",
                driver.version_name())
        .help("update NVIDIA's driver");
  }
  if (result == CUDA_ERROR_INVALID_PTX) {
    throw error("CompilationError", "the driver refuses the kernel's PTX: {}", log.data());
  }
  if (result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) {
    throw error("RuntimeError", "the driver cannot compile PTX: {}", driver.describe(result))
        .help("it needs libnvidia-ptxjitcompiler.so, which a container may have left out");
  }
  gpu.check(result, "load the kernel");
  return module;
}

}  // namespace

Function::Function(const Gpu& gpu, const std::string& image, const std::string& entry)
    : gpu_(gpu), module_(load_module(gpu, image), gpu.driver().cuModuleUnload) {
  gpu_.check(gpu_.driver().cuModuleGetFunction(&function_, module_.get(), entry.c_str()),
             "find the kernel " + entry);
}

int Function::attribute(CUfunction_attribute which) const {
  int value = 0;
  gpu_.check(gpu_.driver().cuFuncGetAttribute(&value, which, function_), "ask about the kernel");
  return value;
}

void Function::allow_dynamic_shared_memory(int bytes) {
  const auto set = [&](CUfunction_attribute which, int value) {
    gpu_.check(gpu_.driver().cuFuncSetAttribute(function_, which, value),
               "give the kernel its shared memory");
  };
  set(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes);
  if (bytes > kDefaultSharedBytes) {
    set(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, CU_SHAREDMEM_CARVEOUT_MAX_SHARED);
  }
}

void Function::launch(const Grid& grid, int threads, int dynamic_shared_bytes,
                      std::span<void*> arguments) const {
  gpu_.check(gpu_.driver().cuLaunchKernel(function_, grid[0], grid[1], grid[2], threads, 1, 1,
                                          dynamic_shared_bytes, nullptr, arguments.data(), nullptr),
             "launch the kernel");
}

}  // namespace kp::agent
