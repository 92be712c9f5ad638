// Kernels whose PTX, as nvcc makes it, is run by nvcc_test.cpp.

#include <cuda_pipeline.h>

#define KERNEL extern "C" __global__ void

__device__ int global_thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

KERNEL scale_and_add(const float4* x, float4* y, float scale, int count) {
  for (int i = global_thread(); i < count; i += gridDim.x * blockDim.x) {
    const float4 a = x[i], b = y[i];
    y[i] = {a.x * scale + b.x, a.y * scale + b.y, a.z * scale + b.z, a.w * scale + b.w};
  }
}

// Each block sorts its own values.
KERNEL bitonic_sort(int* values) {
  extern __shared__ int keys[];
  const unsigned t = threadIdx.x;
  keys[t] = values[global_thread()];
  for (unsigned size = 2; size <= blockDim.x; size *= 2) {
    for (unsigned step = size / 2; step > 0; step /= 2) {
      __syncthreads();
      const unsigned other = t ^ step;
      if (other > t && (keys[t] > keys[other]) == ((t & size) == 0)) {
        const int kept = keys[t];
        keys[t] = keys[other];
        keys[other] = kept;
      }
    }
  }
  __syncthreads();
  values[global_thread()] = keys[t];
}

KERNEL prefix_sums(long long* values, bool has_barrier) {
  __shared__ long long totals[32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  long long sum = values[threadIdx.x];
  for (int step = 1; step < 32; step *= 2) {
    const long long before = __shfl_up_sync(~0u, sum, step);
    if (lane >= step) sum += before;
  }
  if (lane == 31) totals[warp] = sum;
  if (has_barrier) __syncthreads();
  for (int i = 0; i < warp; ++i) sum += totals[i];
  values[threadIdx.x] = sum;
}

KERNEL histogram(const unsigned char* bytes, int count, unsigned* bins) {
  __shared__ unsigned local_bins[256];
  local_bins[threadIdx.x] = 0;
  __syncthreads();
  if (global_thread() < count) atomicAdd(&local_bins[__ldg(&bytes[global_thread()])], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], local_bins[threadIdx.x]);
}

// Sums the columns of a matrix that is 128 wide, mirrored, while the next row is on its way.
KERNEL pipelined_sums(const int* matrix, int rows, int* sums) {
  __shared__ int stages[2][128];
  const int t = threadIdx.x;
  int sum = 0;
  for (int row = 0; row <= rows; ++row) {
    if (row < rows) __pipeline_memcpy_async(&stages[row % 2][t], &matrix[row * 128 + t], 4);
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    if (row > 0) sum += stages[(row - 1) % 2][127 - t];
    __syncthreads();
  }
  sums[t] = sum;
}

__constant__ short kWeights[5] = {3, -1, 4, -1, 5};

struct Digits {
  unsigned char values[20];
  int count;
};

__device__ __noinline__ Digits digits_of(unsigned long long number, unsigned base) {
  Digits digits{};
  for (; number != 0; number /= base) digits.values[digits.count++] = number % base;
  return digits;
}

KERNEL weigh_digits(long long* numbers, unsigned base) {
  const Digits digits = digits_of(numbers[global_thread()], base);
  long long sum = 0;
  for (int i = 0; i < digits.count; ++i) sum += digits.values[i] * kWeights[i % 5];
  numbers[global_thread()] = sum;
}

template <typename Float>
__device__ void apply_functions(const Float* inputs, Float* results) {
  const Float x = inputs[global_thread()];
  const Float values[] = {
      sin(x),  cos(x),  tan(x), exp(1 / x),          log(x),  pow(x, Float(0.3)), tanh(x),
      atan(x), cbrt(x), erf(x), fmod(x, Float(0.7)), rsqrt(x)};
  for (int i = 0; i < 12; ++i) results[global_thread() * 12 + i] = values[i];
}

KERNEL single_functions(const float* inputs, float* results) { apply_functions(inputs, results); }
KERNEL double_functions(const double* inputs, double* results) { apply_functions(inputs, results); }
