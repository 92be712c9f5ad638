#include "emulator/machine/launch.h"

#include <algorithm>
#include <memory>

#include "emulator/machine/block.h"

namespace kp::emulator {

// Blocks run one after another, unless none of those that have started gets done: they may be
// waiting for a later one, so more start, up to as many as a GPU could hold.
void run_grid(const Launch& launch) {
  constexpr size_t kMostResident = size_t{kMultiprocessors} * kBlocksPerMultiprocessor;
  const uint64_t total = volume(launch.grid);
  uint64_t started = 0;
  std::vector<std::unique_ptr<Block>> resident;
  const auto admit = [&](size_t count) {
    for (; count > 0 && started < total && resident.size() < kMostResident; --count) {
      resident.emplace_back(std::make_unique<Block>(launch))->start(started++);
    }
  };

  admit(1);
  while (!resident.empty()) {
    bool any_done = false;
    bool any_polled = false;
    for (std::unique_ptr<Block>& block : resident) {
      const Block::Progress progress = block->run();
      any_polled |= progress == Block::Progress::Polling;
      if (progress != Block::Progress::Done) continue;
      any_done = true;
      if (started < total) {
        block->start(started++);
      } else {
        block.reset();
      }
    }
    std::erase(resident, nullptr);
    if (!any_done) admit(any_polled ? resident.size() : 1);
  }
}

}  // namespace kp::emulator
