#include <cudaTypedefs.h>

#include "emulator/tests/fixture.h"

namespace kp::emulator {
namespace {

using DriverApi = EmulatorTest;

int device_attribute(CUdevice_attribute attribute) {
  int value = 0;
  check(cuDeviceGetAttribute(&value, attribute, 0));
  return value;
}

int function_attribute(CUfunction function, CUfunction_attribute attribute) {
  int value = 0;
  check(cuFuncGetAttribute(&value, attribute, function));
  return value;
}

CUresult try_launch(CUfunction function, Extent grid, unsigned threads, unsigned shared_bytes = 0,
                    CUdeviceptr out = 0) {
  void* arguments[] = {&out};
  return cuLaunchKernel(function, grid[0], grid[1], grid[2], threads, 1, 1, shared_bytes, nullptr,
                        arguments, nullptr);
}

TEST_F(DriverApi, TheDeviceIsNamedAnEmulatorAndItsModelCanBeChosen) {
  char name[64];
  check(cuDeviceGetName(name, sizeof name, 0));
  EXPECT_STREQ(name, "Kernelpad PTX emulator (sm_90)");
  EXPECT_EQ(device_attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN), 232448);
  restart("KERNELPAD_EMULATOR_ARCH", "86");
  EXPECT_EQ(device_attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR), 6);
  EXPECT_EQ(device_attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN), 101376);
  EXPECT_EQ(cuDeviceGetName(name, sizeof name, 1), CUDA_ERROR_INVALID_DEVICE);
}

TEST_F(DriverApi, EntryPointsAreFoundByTheirBaseNames) {
  void* found = nullptr;
  CUdriverProcAddressQueryResult status{};
  check(cuGetProcAddress("cuMemAlloc", &found, 12000, 0, &status));
  EXPECT_EQ(reinterpret_cast<PFN_cuMemAlloc_v3020>(found), &cuMemAlloc);
  check(cuGetProcAddress("cuNothing", &found, 12000, 0, &status));
  EXPECT_EQ(found, nullptr);
  EXPECT_EQ(status, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  EXPECT_EQ(cuGetProcAddress("cuInit", &found, 99000, 0, &status), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverApi, CallsNeedACurrentContext) {
  check(cuCtxSetCurrent(nullptr));
  EXPECT_EQ(cuCtxSynchronize(), CUDA_ERROR_INVALID_CONTEXT);
}

TEST_F(DriverApi, MemoryRunsOutAndComesBack) {
  restart("KERNELPAD_EMULATOR_MEMORY", "1000");
  CUdeviceptr first = 0;
  CUdeviceptr second = 0;
  check(cuMemAlloc(&first, 600));
  EXPECT_EQ(cuMemAlloc(&second, 600), CUDA_ERROR_OUT_OF_MEMORY);
  size_t free = 0;
  size_t total = 0;
  check(cuMemGetInfo(&free, &total));
  EXPECT_EQ(std::pair(free, total), std::pair(400UL, 1000UL));
  check(cuMemFree(first));
  check(cuMemAlloc(&second, 600));
  EXPECT_EQ(cuMemsetD8(first, 0, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(cuMemFree(first), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverApi, CopiesAndFillsStayInTheirAllocations) {
  const CUdeviceptr from = upload<uint32_t>({1, 2});
  const CUdeviceptr to = upload<uint32_t>({0, 0, 0, 0});
  check(cuMemsetD32(to, 9, 4));
  check(cuMemsetD8(to, 1, 2));
  check(cuMemcpyDtoD(to + 4, from, 8));
  EXPECT_EQ(download<uint32_t>(to, 4), (std::vector<uint32_t>{0x101, 1, 2, 9}));
  EXPECT_EQ(cuMemcpyDtoD(to, from, 9), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverApi, ALoadThatFailsFillsTheLog) {
  char log[20];
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
  CUmodule module = nullptr;
  EXPECT_EQ(cuModuleLoadDataEx(&module, kernel_around("nop;").c_str(), 2, options, values),
            CUDA_ERROR_INVALID_PTX);
  EXPECT_STREQ(log, "PTX line 11: `nop`:");
  EXPECT_EQ(cuModuleLoadData(&module, ".version 9.9 .target sm_80 .address_size 64"),
            CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
  EXPECT_EQ(cuModuleLoadData(&module, ".version 7.0 .target sm_90 .address_size 64"),
            CUDA_ERROR_INVALID_PTX);
}

TEST_F(DriverApi, TruncatedPtxIsRefused) {
  const std::string ptx =
      kernel_around("{ @!%p1 ld.v2.b32 {%r0, _}, [%mine + 8]; x: call (a), f; }");
  for (size_t length = ptx.find(".visible") + 1; length < ptx.size(); ++length) {
    CUmodule module = nullptr;
    EXPECT_EQ(cuModuleLoadData(&module, ptx.substr(0, length).c_str()), CUDA_ERROR_INVALID_PTX);
  }
}

TEST_F(DriverApi, ModulesOwnTheirFunctionsAndGlobals) {
  const CUmodule module =
      load(kernel_around("", {.declarations = ".global .u16 pair[2] = {3, 4};"}));
  CUdeviceptr address = 0;
  size_t bytes = 0;
  check(cuModuleGetGlobal(&address, &bytes, module, "pair"));
  EXPECT_EQ(download<uint16_t>(address, bytes / 2), (std::vector<uint16_t>{3, 4}));
  CUfunction kernel = nullptr;
  EXPECT_EQ(cuModuleGetFunction(&kernel, module, "other"), CUDA_ERROR_NOT_FOUND);
  kernel = function(module);
  check(cuModuleUnload(module));
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1), CUDA_ERROR_INVALID_HANDLE);
  EXPECT_EQ(cuMemsetD8(address, 0, 1), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverApi, LaunchesHaveTheLimitsOfHardware) {
  std::string ptx = kernel_around("ret;");
  const CUfunction kernel = function(load(ptx));
  EXPECT_EQ(try_launch(kernel, {1, 65536, 1}, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(try_launch(kernel, {0, 1, 1}, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1025), CUDA_ERROR_INVALID_VALUE);
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1024), CUDA_SUCCESS);

  const CUfunction fixed = function(load(ptx.insert(ptx.find('{'), ".reqntid 64")));
  EXPECT_EQ(function_attribute(fixed, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK), 64);
  EXPECT_EQ(try_launch(fixed, {1, 1, 1}, 32), CUDA_ERROR_INVALID_VALUE);
}

TEST_F(DriverApi, SharedMemoryOver48KibNeedsOptingIn) {
  const CUfunction kernel =
      function(load(kernel_around(".local .b8 x[24]; st.local.b8 [x], 0; ret;")));
  EXPECT_EQ(function_attribute(kernel, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES), 1024);
  EXPECT_EQ(function_attribute(kernel, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES), 24);
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1, 47 << 10), CUDA_SUCCESS);
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1, 48 << 10), CUDA_ERROR_INVALID_VALUE);
  constexpr auto kMost = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  EXPECT_EQ(cuFuncSetAttribute(kernel, kMost, 227 << 10), CUDA_ERROR_INVALID_VALUE);
  check(cuFuncSetAttribute(kernel, kMost, 226 << 10));
  EXPECT_EQ(try_launch(kernel, {1, 1, 1}, 1, 226 << 10), CUDA_SUCCESS);
}

TEST_F(DriverApi, AFaultComesAfterItsLaunchAndStays) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(try_launch(function(load(kernel_around(""))), {1, 1, 1}, 1), CUDA_SUCCESS);
  EXPECT_TRUE(testing::internal::GetCapturedStderr().starts_with("emulator: out-of-bounds write"));
  EXPECT_EQ(cuCtxSynchronize(), CUDA_ERROR_ILLEGAL_ADDRESS);
  CUdeviceptr address = 0;
  EXPECT_EQ(cuMemAlloc(&address, 1), CUDA_ERROR_ILLEGAL_ADDRESS);
  const char* text = nullptr;
  check(cuGetErrorName(CUDA_ERROR_ILLEGAL_ADDRESS, &text));
  EXPECT_STREQ(text, "CUDA_ERROR_ILLEGAL_ADDRESS");
  check(cuGetErrorString(CUDA_ERROR_ILLEGAL_ADDRESS, &text));
  EXPECT_TRUE(std::string_view(text).starts_with("illegal memory access: out-of-bounds write"));
}

TEST_F(DriverApi, EventsMustBeRecordedToBeCompared) {
  CUstream stream = nullptr;
  CUevent start = nullptr;
  CUevent end = nullptr;
  check(cuStreamCreate(&stream, 0));
  check(cuEventCreate(&start, 0));
  check(cuEventCreate(&end, 0));
  check(cuEventRecord(start, stream));
  float milliseconds = -1;
  EXPECT_EQ(cuEventElapsedTime(&milliseconds, start, end), CUDA_ERROR_INVALID_HANDLE);
  check(cuEventRecord(end, nullptr));
  check(cuEventElapsedTime(&milliseconds, start, end));
  EXPECT_GE(milliseconds, 0);
  check(cuStreamDestroy(stream));
  EXPECT_EQ(cuStreamSynchronize(stream), CUDA_ERROR_INVALID_HANDLE);
}

}  // namespace
}  // namespace kp::emulator
