#include "driver/driver.h"

#include <dlfcn.h>

namespace kp::agent {
namespace {

constexpr const char* kInstallHelp =
    "install NVIDIA's driver, version 525 or later, or give the agent its library with --driver";

template <typename Function>
Function exported(void* library, const char* name) {
  return reinterpret_cast<Function>(dlsym(library, name));
}

void* open_library(const std::string& name) {
  if (void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
  throw error("RuntimeError", "no CUDA driver was found: {}", dlerror()).help(kInstallHelp);
}

int version_of(void* library, const std::string& name) {
  const auto get_version = exported<PFN_cuDriverGetVersion_v2020>(library, "cuDriverGetVersion");
  int version = 0;
  if (get_version == nullptr || get_version(&version) != CUDA_SUCCESS) {
    throw error("RuntimeError", "{} is not a working CUDA driver", name).help(kInstallHelp);
  }
  return version;
}

}  // namespace

Driver::Driver(const std::string& library) {
  void* handle = open_library(library);
  version_ = version_of(handle, library);
  if (version_ < kApiVersion) {
    throw error("RuntimeError", "the CUDA driver is too old: it serves CUDA {}, and 12.0 is needed",
                version_name())
        .help(kInstallHelp);
  }
  find_functions(handle);
  initialise();
}

void Driver::find_functions(void* library) {
  const auto get_address = exported<PFN_cuGetProcAddress_v12000>(library, "cuGetProcAddress_v2");
  const auto find = [&](const char* name) {
    void* address = nullptr;
    CUdriverProcAddressQueryResult status{};
    // An unknown name gives success and a null address.
    if (get_address == nullptr ||
        get_address(name, &address, kApiVersion, CU_GET_PROC_ADDRESS_LEGACY_STREAM, &status) !=
            CUDA_SUCCESS ||
        address == nullptr) {
      throw error("RuntimeError", "the CUDA driver lacks {}", name).help(kInstallHelp);
    }
    return address;
  };
#define KP_CUDA_FUNCTION(name, version) name = reinterpret_cast<decltype(name)>(find(#name));
#include "driver/functions.def"
#undef KP_CUDA_FUNCTION
}

void Driver::initialise() const {
  const CUresult result = cuInit(0);
  if (result == CUDA_SUCCESS) return;
  throw error("RuntimeError", "the CUDA driver {}: {}",
              result == CUDA_ERROR_NO_DEVICE ? "finds no GPU" : "does not start", describe(result))
      .help("see what `nvidia-smi` says, and that CUDA_VISIBLE_DEVICES does not hide the GPU");
}

std::string Driver::version_name() const {
  return kp::format("{}.{}", version_ / 1000, version_ % 1000 / 10);
}

std::string Driver::describe(CUresult result) const {
  const char* name = nullptr;
  const char* words = nullptr;
  cuGetErrorName(result, &name);
  cuGetErrorString(result, &words);
  if (name == nullptr || words == nullptr) return kp::format("CUDA error {}", int(result));
  return kp::format("{} ({})", words, name);
}

void Driver::check(CUresult result, std::string_view action) const {
  if (result == CUDA_SUCCESS) return;
  throw error(result == CUDA_ERROR_OUT_OF_MEMORY ? "OutOfMemoryError" : "RuntimeError",
              "cannot {}: {}", action, describe(result));
}

}  // namespace kp::agent
