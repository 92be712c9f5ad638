#include "support/available_memory.h"

#include <algorithm>
#include <fstream>
#include <optional>

namespace kp {

#ifdef __EMSCRIPTEN__

uint64_t available_memory(const std::string& /*root*/) { return UINT64_MAX; }

#else

namespace {

/// The number after the word `label`, or without one the first word of the file.
std::optional<uint64_t> number_in(const std::string& path, const std::string& label = "") {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) continue;
  uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

/// The lowest memory limit of the process's control groups and of those that they lie in.
uint64_t group_limit(const std::string& root) {
  uint64_t lowest = UINT64_MAX;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_version_2 = line.starts_with("0::");
    const size_t start = line.find('/');
    if (start == std::string::npos) continue;
    if (!is_version_2 && line.find(":memory:") == std::string::npos) continue;
    const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory");
    const char* file = is_version_2 ? "/memory.max" : "/memory.limit_in_bytes";
    for (size_t end = line.size(); end != std::string::npos; end = line.rfind('/', end - 1)) {
      const std::string folder = mount + line.substr(start, end - start);
      lowest = std::min(lowest, number_in(folder + file).value_or(UINT64_MAX));
    }
  }
  return lowest;
}

}  // namespace

uint64_t available_memory(const std::string& root) {
  constexpr uint64_t kKibibyte = 1024;
  const std::string machine = root + "/proc/meminfo";
  const std::optional<uint64_t> memory = number_in(machine, "MemAvailable:");
  if (!memory) return UINT64_MAX;
  const uint64_t unused = (*memory + number_in(machine, "SwapFree:").value_or(0)) * kKibibyte;
  const uint64_t held = number_in(root + "/proc/self/status", "VmRSS:").value_or(0) * kKibibyte;
  return std::min(unused, std::max(group_limit(root), held) - held);
}

#endif

}  // namespace kp
