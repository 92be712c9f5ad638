#pragma once

#include <vector>

#include "support/allocation.h"

namespace kp {

/// The address of each live allocation that has been asked for one: all that a kernel could reach.
std::vector<Address> addressed_allocations();

constexpr Address first_byte_of(uint32_t id) { return (Address{id} << kOffsetBits) + kOffsetBias; }

/// The address of the first byte of the allocation that `address` names.
constexpr Address allocation_start(Address address) { return address - allocation_offset(address); }

}  // namespace kp
