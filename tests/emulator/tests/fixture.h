#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "emulator/driver/driver.h"

namespace kp::emulator {

/// Throws a `Failure` with the driver's explanation.
void check(CUresult result);

/// How a piece of PTX is made into a kernel and launched.
struct Setting {
  unsigned threads = 32;
  unsigned blocks = 1;
  unsigned dynamic_shared_bytes = 0;
  std::string target = "sm_90";
  std::string declarations;
};

/// PTX for one thread, and the value that it leaves in whichever of `%p0`, `%h0`, `%r0` and `%d0`
/// it names last.
struct Example {
  std::string_view code;
  uint64_t result;
};

/// Gives each test a new context on the stand-in driver.
class EmulatorTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;
  /// Starts again, with a variable in the environment.
  void restart(const char* variable = nullptr, const char* value = nullptr);

  static CUmodule load(const std::string& ptx);
  static CUfunction function(CUmodule module, const char* name = "test");

  template <typename T>
  static CUdeviceptr upload(const std::vector<T>& values) {
    CUdeviceptr address = 0;
    check(cuMemAlloc(&address, values.size() * sizeof(T)));
    check(cuMemcpyHtoD(address, values.data(), values.size() * sizeof(T)));
    return address;
  }

  template <typename T>
  static std::vector<T> download(CUdeviceptr address, size_t count) {
    std::vector<T> values(count);
    check(cuMemcpyDtoH(values.data(), address, count * sizeof(T)));
    return values;
  }

  template <typename... Args>
  static void launch(CUfunction kernel, const Setting& setting, Args... arguments) {
    void* pointers[] = {&arguments...};
    check(cuLaunchKernel(kernel, setting.blocks, 1, 1, setting.threads, 1, 1,
                         setting.dynamic_shared_bytes, nullptr, pointers, nullptr));
    check(cuCtxSynchronize());
  }

  /// The kernel `test` around `body`, which has the registers `%p`, `%h`, `%r` and `%d` (of 1, 16,
  /// 32 and 64 bits) with numbers below 32, and these: `%t`, the thread; `%b`, the block; `%out`, a
  /// word for each thread, zero at first; `%mine`, this thread's word, which gets `%r0` at the end;
  /// `%s`, 1024 bytes of shared memory; and `%slot`, this thread's word of it.
  static std::string kernel_around(std::string_view body, const Setting& setting = {});
  /// Gives the words of `%out`.
  static std::vector<uint32_t> run(std::string_view body, const Setting& setting = {});

  static void expect_each_thread(std::string_view body, FunctionRef<uint32_t(uint32_t)> expected,
                                 const Setting& setting = {});
  static void expect_results(std::initializer_list<Example> examples,
                             const std::string& target = "sm_90");
  /// Expects loading or running to fail with this code, and these words in the explanation.
  void expect_refusal(std::string_view body, CUresult code, std::string_view words,
                      const Setting& setting = {});
};

}  // namespace kp::emulator
