// For sm_80, NVIDIA's headers compute most of these by other means, chiefly integer arithmetic. For
// sm_100a each is one instruction. So the two must agree.

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

template <typename T>
__device__ unsigned bits_of(T value) {
  unsigned bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}

extern "C" __global__ void convert(const float* inputs, unsigned* results) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  const float2 pair = {inputs[thread], inputs[thread ^ 1]};
  const float x = pair.x;
  const int whole = __float_as_int(x) >> thread % 24;
  const __nv_bfloat16 a = __float2bfloat16(x), b = __float2bfloat16(pair.y);
  const unsigned values[] = {
      __nv_cvt_float2_to_fp8x2(pair, __NV_SATFINITE, __NV_E4M3),
      __nv_cvt_float2_to_fp8x2(pair, __NV_SATFINITE, __NV_E5M2),
      __nv_cvt_float2_to_fp6x2(pair, __NV_E2M3, cudaRoundNearest),
      __nv_cvt_float2_to_fp6x2(pair, __NV_E3M2, cudaRoundNearest),
      __nv_cvt_float2_to_fp4x2(pair, __NV_E2M1, cudaRoundNearest),
      __nv_cvt_float2_to_e8m0x2(pair, __NV_SATFINITE, cudaRoundPosInf),
      __nv_cvt_float2_to_e8m0x2(pair, __NV_NOSAT, cudaRoundZero),
      bits_of(__nv_cvt_fp8x2_to_halfraw2(thread * 257 + 3, __NV_E4M3)),
      bits_of(__nv_cvt_fp8x2_to_halfraw2(thread * 257 + 3, __NV_E5M2)),
      bits_of(__nv_cvt_fp6x2_to_halfraw2(thread * 257 & 0x3f3f, __NV_E3M2)),
      bits_of(__nv_cvt_fp4x2_to_halfraw2(thread, __NV_E2M1)),
      bits_of(__nv_cvt_e8m0x2_to_bf162raw(thread * 257 + 3)),
      bits_of(__float2bfloat16_ru(x)),
      bits_of(__float2bfloat16_rd(x)),
      bits_of(__double2bfloat16(x * 1.000000001)),
      bits_of(__int2bfloat16_rn(whole)),
      bits_of(__ll2bfloat16_rz(whole * 1000003LL)),
      bits_of(__bfloat162int_rd(a)),
      bits_of(__hadd(a, b)),
      bits_of(__hmul(a, b)),
  };
  for (int i = 0; i < 20; ++i) results[thread * 20 + i] = values[i];
}
