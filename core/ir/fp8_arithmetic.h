#pragma once

#include "ir/builder.h"

/// Conversions between fp8 and fp32, spelt with integer and fp32 ops, for the formats and the
/// rounding that a GPU has no instruction for.
namespace kp::ir {

ValueId decode_fp8(Builder& builder, ValueId fp8);
ValueId encode_fp8(Builder& builder, ValueId fp32, ScalarType to, Rounding rounding);

}  // namespace kp::ir
