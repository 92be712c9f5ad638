#include "emulator/driver/driver.h"

#include <mutex>

namespace kp::emulator {
namespace {

struct ErrorText {
  CUresult code;
  const char* name;
  const char* meaning;
};

#define KP_ERROR(code, meaning) {code, #code, meaning}

constexpr ErrorText kErrorTexts[] = {
    KP_ERROR(CUDA_SUCCESS, "no error"),
    KP_ERROR(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    KP_ERROR(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    KP_ERROR(CUDA_ERROR_NOT_INITIALIZED, "the driver is not initialised"),
    KP_ERROR(CUDA_ERROR_INVALID_DEVICE, "invalid device"),
    KP_ERROR(CUDA_ERROR_INVALID_CONTEXT, "invalid context"),
    KP_ERROR(CUDA_ERROR_INVALID_PTX, "invalid PTX"),
    KP_ERROR(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "unsupported PTX version"),
    KP_ERROR(CUDA_ERROR_INVALID_HANDLE, "invalid handle"),
    KP_ERROR(CUDA_ERROR_NOT_FOUND, "not found"),
    KP_ERROR(CUDA_ERROR_ILLEGAL_ADDRESS, "illegal memory access"),
    KP_ERROR(CUDA_ERROR_ASSERT, "device-side assertion"),
    KP_ERROR(CUDA_ERROR_ILLEGAL_INSTRUCTION, "illegal instruction"),
    KP_ERROR(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address"),
    KP_ERROR(CUDA_ERROR_INVALID_ADDRESS_SPACE, "wrong address space"),
    KP_ERROR(CUDA_ERROR_LAUNCH_FAILED, "launch failure"),
    KP_ERROR(CUDA_ERROR_NOT_SUPPORTED, "not supported"),
};

const ErrorText* find_error_text(CUresult code) {
  for (const ErrorText& text : kErrorTexts) {
    if (text.code == code) return &text;
  }
  return nullptr;
}

struct Shared {
  std::mutex lock;
  Driver driver;
  CUresult last_code = CUDA_SUCCESS;
  std::string last_explanation;

  CUresult fail(CUresult code, std::string_view detail) {
    last_explanation = kp::format("{}: {}", find_error_text(code)->meaning, detail);
    return last_code = code;
  }
};

/// Never destroyed, since a caller may free its memory as the process exits.
Shared& shared() {
  static auto* const state = new Shared;
  return *state;
}

}  // namespace

CUcontext& current_context() {
  thread_local CUcontext context = nullptr;
  return context;
}

CUresult with_driver(FunctionRef<void(Driver&)> work) {
  const std::scoped_lock locked(shared().lock);
  try {
    work(shared().driver);
    return CUDA_SUCCESS;
  } catch (const Failure& failed) {
    return shared().fail(failed.code(), failed.what());
  } catch (const std::bad_alloc&) {
    return shared().fail(CUDA_ERROR_OUT_OF_MEMORY, "the host has none left for the emulator");
  }
}

CUresult with_device(CUdevice device, FunctionRef<void(Driver&)> work) {
  return with_driver([&](Driver& driver) {
    if (!driver.model) throw Failure(CUDA_ERROR_NOT_INITIALIZED, "call cuInit first");
    if (device != 0) throw failure(CUDA_ERROR_INVALID_DEVICE, "there is no device {}", device);
    work(driver);
  });
}

CUresult with_context(FunctionRef<void(Context&)> work) {
  return with_device(0, [&](Driver& driver) {
    if (!driver.context || current_context() == nullptr) {
      throw Failure(CUDA_ERROR_INVALID_CONTEXT, "this thread has no current context");
    }
    if (driver.context->fault) throw *driver.context->fault;
    work(*driver.context);
  });
}

void copy_text(std::string_view text, char* buffer, size_t capacity) {
  if (buffer != nullptr && capacity > 0) buffer[text.copy(buffer, capacity - 1)] = '\0';
}

}  // namespace kp::emulator

using namespace kp::emulator;

const char* kernelpadEmulatorLastFailure() { return shared().last_explanation.c_str(); }

CUresult cuGetErrorName(CUresult code, const char** name) {
  if (name == nullptr) return CUDA_ERROR_INVALID_VALUE;
  const ErrorText* text = find_error_text(code);
  *name = text == nullptr ? nullptr : text->name;
  return text == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult code, const char** meaning) {
  const CUresult result = cuGetErrorName(code, meaning);
  if (result != CUDA_SUCCESS) return result;
  const std::scoped_lock locked(shared().lock);
  const bool is_last = code != CUDA_SUCCESS && code == shared().last_code;
  *meaning = is_last ? kernelpadEmulatorLastFailure() : find_error_text(code)->meaning;
  return CUDA_SUCCESS;
}
