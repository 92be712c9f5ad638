#pragma once

#include <unordered_map>

#include "ir/ir.h"

/// The front end spells out a descriptor's access as pointers and a mask, which is all that the
/// interpreter sees. A GPU's compiler gets the descriptor instead, so that it can use TMA.
namespace kp::ir {

/// As `optimized`, but an access that follows a `DescriptorBlock` has that for its pointers, and no
/// mask. Only `to_ttir` knows what such a kernel means.
Kernel optimized_for_gpu(Kernel kernel);

/// Finds the descriptors of a kernel, which must outlive this.
class Descriptors {
 public:
  explicit Descriptors(const Kernel& kernel);

  /// The `DescriptorBlock` that gives `pointers`, or null.
  const Op* block_of(ValueId pointers) const;
  /// The `Descriptor` that a launch can pass in the place of a parameter, or null. It is the only
  /// user of that base, and its sizes and strides are the next parameters.
  const Op* passed_for(ValueId parameter) const;

 private:
  std::unordered_map<ValueId, const Op*> blocks_;
  std::unordered_map<ValueId, const Op*> passed_;
};

}  // namespace kp::ir
