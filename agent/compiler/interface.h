#pragma once

#include "compiler/compiler.h"
#include "dialect/tt.h"

namespace kp::agent {

/// What a launch needs to know that can be read off a checked kernel while it still has tiles:
/// all but the code and its shared memory.
CompiledKernel describe_interface(tt::FuncOp kernel);
/// Adds what TMA needs of a launch, once the passes on tiles have run.
void describe_tensor_maps(tt::FuncOp kernel, CompiledKernel& described);

}  // namespace kp::agent
