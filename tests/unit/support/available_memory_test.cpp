#include "support/available_memory.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace kp {
namespace {

class AvailableMemory : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(root.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string& path, const char* text) const {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  }

  void describe_machine() const {
    write("/proc/meminfo", "MemTotal: 900 kB\nMemAvailable: 70 kB\nSwapFree: 30 kB\n");
    write("/proc/self/status", "Name:\tkernelpad\nVmRSS:\t 2 kB\n");
  }

  std::string root = ::testing::TempDir() + "memory-XXXXXX";
};

TEST_F(AvailableMemory, IsUnlimitedWhereTheSystemDoesNotSay) {
  EXPECT_EQ(available_memory(root), UINT64_MAX);
}

TEST_F(AvailableMemory, IsFreeMemoryAndSwapWithoutALimit) {
  describe_machine();
  write("/proc/self/cgroup", "0::/\n");
  write("/sys/fs/cgroup/memory.max", "max\n");
  EXPECT_EQ(available_memory(root), 100U * 1024);
}

TEST_F(AvailableMemory, IsWhatTheTightestGroupLeaves) {
  describe_machine();
  write("/proc/self/cgroup", "0::/outer/inner\n");
  write("/sys/fs/cgroup/outer/inner/memory.max", "9000\n");
  write("/sys/fs/cgroup/outer/memory.max", "5000\n");
  EXPECT_EQ(available_memory(root), 5000U - 2048);
  write("/sys/fs/cgroup/memory.max", "1000\n");
  EXPECT_EQ(available_memory(root), 0U);
}

TEST_F(AvailableMemory, ReadsTheOlderGroupsOfAContainer) {
  describe_machine();
  write("/proc/self/cgroup", "5:cpu:/docker/a\n4:memory:/docker/a\n");
  write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "8000\n");
  EXPECT_EQ(available_memory(root), 8000U - 2048);
}

}  // namespace
}  // namespace kp
