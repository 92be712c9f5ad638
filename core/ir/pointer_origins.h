#pragma once

#include <vector>

#include "ir/ir.h"

namespace kp::ir {

/// Traces pointers back to the parameters that they were computed from.
class PointerOrigins {
 public:
  struct Origins {
    /// Positions among the kernel's parameters.
    std::vector<size_t> parameters;
    /// It may also have been loaded, or made from an integer.
    bool has_others = false;
  };

  /// `kernel` must outlive this.
  explicit PointerOrigins(const Kernel& kernel);

  Origins of(ValueId pointer) const;

 private:
  void read(const Region& region);

  const Kernel& kernel_;
  /// For each pointer, those that it is directly made of.
  std::vector<std::vector<ValueId>> sources_;
};

/// The memory that a kernel may reach. An atomic both reads and writes, and a function that
/// maps elements may load.
struct MemoryUse {
  PointerOrigins::Origins read;
  PointerOrigins::Origins written;
};

MemoryUse memory_use_of(const Kernel& kernel);

}  // namespace kp::ir
