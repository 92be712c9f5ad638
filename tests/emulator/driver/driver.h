#pragma once

#include <cuda.h>

#include "emulator/driver/device.h"
#include "support/function_ref.h"

/// The state of the stand-in driver, and the frame of its entry points.
namespace kp::emulator {

struct Driver {
  /// Set by `cuInit`.
  std::optional<Model> model;
  std::unique_ptr<Context> context;
  int context_users = 0;
};

/// The context that this thread has made current.
CUcontext& current_context();

/// Each runs `work` under the driver's lock, and gives the code of what it throws. They differ in
/// what they need first: nothing, `cuInit`, or a current context that no fault has ruined.
CUresult with_driver(FunctionRef<void(Driver&)> work);
CUresult with_device(CUdevice device, FunctionRef<void(Driver&)> work);
CUresult with_context(FunctionRef<void(Context&)> work);

/// What a caller's pointer points to; it throws if that is null.
template <typename T>
T& pointee(T* pointer) {
  if (pointer == nullptr) throw Failure(CUDA_ERROR_INVALID_VALUE, "a pointer is null");
  return *pointer;
}

/// As much of `text` as fits, and a terminator.
void copy_text(std::string_view text, char* buffer, size_t capacity);

}  // namespace kp::emulator

/// The whole explanation of the last call that failed, or an empty string. It lasts until the next
/// failure. `cuGetErrorString` gives it too, for that call's code.
extern "C" const char* kernelpadEmulatorLastFailure();
