#include "support/allocation.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/diagnostic.h"

namespace kp {
namespace {

TEST(Allocation, AnAddressNamesItsAllocationFromEitherSideUntilItIsFreed) {
  Address address = 0;
  {
    Allocation memory(100, Allocation::Fill::Zero);
    address = memory.address();
    EXPECT_EQ(address % 16, 0U);
    EXPECT_EQ(Allocation::find(address - 4096), &memory);
    EXPECT_EQ(allocation_offset(address - 4096), -4096);
  }
  Allocation next(100, Allocation::Fill::Zero);
  EXPECT_NE(next.address(), address);
  EXPECT_EQ(Allocation::find(address), nullptr);
}

TEST(Allocation, AReusedBlockIsZeroed) {
  constexpr size_t kSize = 1 << 20;
  std::fill_n(Allocation(kSize, Allocation::Fill::Unspecified).data(), kSize, std::byte{7});
  const Allocation again(kSize, Allocation::Fill::Zero);
  EXPECT_EQ(std::count(again.data(), again.data() + kSize, std::byte{0}), ptrdiff_t{kSize});
  EXPECT_EQ(Allocation::live_bytes(), kSize);
}

TEST(Allocation, AnAbsurdSizeIsAnError) {
  EXPECT_THROW(Allocation(uint64_t{1} << 50, Allocation::Fill::Zero), Error);
}

}  // namespace
}  // namespace kp
