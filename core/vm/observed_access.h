#pragma once

#include "vm/observer.h"

namespace kp::vm {

/// The lanes of a load, store or atomic.
struct AccessShape {
  AccessShape(const ir::Kernel& kernel, const ir::Op& access);

  int64_t lanes() const { return tile.element_count(); }
  int64_t element_bytes() const { return static_cast<int64_t>(byte_size(element)); }
  int64_t count_masked_lanes(const OpEvent& event) const;

  ir::Shape tile;
  /// As it lies in memory.
  ScalarType element;
};

}  // namespace kp::vm
