#pragma once

#include "ir/ir.h"
#include "simd/libdevice.h"
#include "simd/map.h"

namespace kp::vm {

/// The loop that computes an element-wise op. Null only for an `Extern` that has none.
simd::MapLoop element_loop(const ir::Kernel& kernel, const ir::Op& op);

/// The function that an `Extern` op calls.
const simd::LibdeviceFunction& extern_function(const ir::Op& op);
/// Calls it for each element of dense arrays.
void call_for_each(const simd::LibdeviceFunction& function, std::byte* out,
                   const std::byte* const* arguments, size_t count);

/// The size of what a pointer type points to.
inline size_t pointee_size(ir::ElementType pointer) {
  return byte_size(pointer.pointee().storage());
}

}  // namespace kp::vm
