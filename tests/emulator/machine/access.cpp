#include "emulator/machine/access.h"

#include "emulator/machine/block.h"

namespace kp::emulator {

Space space_of_generic(Bits address) {
  for (const Space space : {Space::Shared, Space::Local, Space::Param}) {
    if (address >> 32 == generic_base(space) >> 32) return space;
  }
  return Space::Global;
}

Access::Access(Warp& warp, const Address& address, uint32_t bytes)
    : warp_(warp), space_(address.space), bytes_(bytes) {
  const Bits kept = generic_base(space_) == 0 ? ~Bits{0} : low_bits(32);
  const auto compute = [&, offset = address.offset](const auto* __restrict bases) {
    for (int lane = 0; lane < kLanes; ++lane) addresses_[lane] = (bases[lane] + offset) & kept;
  };
  if (address.base.is_wide) {
    compute(warp.cells<uint64_t>(address.base));
  } else {
    compute(warp.cells<uint32_t>(address.base));
  }
}

std::byte* Access::update_atomically(int lane) {
  std::byte* place = reach(lane, bytes_, true);
  if (window_.space == Space::Local) {
    throw warp_.fault(CUDA_ERROR_INVALID_ADDRESS_SPACE, lane, "an atomic on local memory");
  }
  if (window_.space == Space::Shared) check_race(lane, Use::Update, place, nullptr);
  return place;
}

RaceDetector::Touch Access::start_copy(int lane, const std::byte* data) {
  std::byte* place = reach(lane, bytes_, true);
  check_race(lane, Use::Copy, place, data);
  // Nobody can tell that the bytes are there early, since touching them is a fault.
  std::memcpy(place, data, bytes_);
  return touch(lane);
}

Access::Window Access::small_window(Space space) const {
  Block& block = warp_.block();
  const Bits base = space_ == Space::Generic ? generic_base(space) : 0;
  if (space == Space::Shared) {
    return {space, base + kSharedStart, block.shared().size(), block.shared().data()};
  }
  if (space == Space::Local) {
    const size_t bytes = block.kernel().local_bytes;
    return {space, base, bytes, block.local(warp_.thread(0)), bytes};
  }
  // Nothing writes through it: `move_window` refuses that.
  const std::vector<std::byte>& parameters = block.launch().parameters;
  return {space, base, parameters.size(), const_cast<std::byte*>(parameters.data())};
}

void Access::move_window(int lane, uint32_t bytes, bool writes) {
  const Bits address = addresses_[lane];
  const Space space = space_ == Space::Generic ? space_of_generic(address) : space_;
  const auto refuse = [&](CUresult code, std::string_view problem, std::string_view detail) {
    throw warp_.fault(
        code, lane,
        kp::format("{} {} of {} bytes at {} address {:#x}: {}", problem, writes ? "write" : "read",
                   bytes, name_of(space), address, detail));
  };
  if ((address & (bytes_ - 1)) != 0) {
    refuse(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned",
           kp::format("it must be a multiple of {}", bytes_));
  }
  if (generic_base(space) != 0) {
    window_ = small_window(space);
    if (!window_.holds(address, bytes)) {
      refuse(CUDA_ERROR_ILLEGAL_ADDRESS, "out-of-bounds",
             kp::format("that is offset {} of {} bytes",
                        static_cast<int64_t>(address - window_.address), window_.bytes));
    }
  } else {
    const DeviceMemory& memory = warp_.block().launch().memory;
    const DeviceMemory::Allocation* allocation = memory.find(address, bytes);
    if (allocation == nullptr) {
      refuse(CUDA_ERROR_ILLEGAL_ADDRESS, "out-of-bounds", memory.locate(address));
    }
    window_ = {allocation->is_constant ? Space::Const : Space::Global, allocation->address,
               allocation->bytes, allocation->data.get()};
  }
  if (writes && (window_.space == Space::Const || window_.space == Space::Param)) {
    refuse(CUDA_ERROR_ILLEGAL_ADDRESS, "illegal", "it is read-only");
  }
}

RaceDetector::Touch Access::touch(int lane) const {
  return {warp_.thread(lane), &warp_.instruction(),
          static_cast<uint32_t>(addresses_[lane] - window_.address), bytes_};
}

void Access::check_race(int lane, Use use, const std::byte* place, const std::byte* data) {
  RaceDetector& races = warp_.block().races();
  const bool is_strong = warp_.instruction().modes.is_strong;
  const RaceDetector::Touch touched = touch(lane);
  try {
    switch (use) {
      case Use::Read: return is_strong ? races.read_strongly(touched) : races.read(touched);
      case Use::Write:
        return is_strong ? races.update_atomically(touched) : races.write(touched, place, data);
      case Use::Update: return races.update_atomically(touched);
      case Use::Copy: return races.start_copy(touched, place, data);
    }
  } catch (const RaceDetector::Race& race) {
    const std::string other = race.instruction == nullptr
                                  ? "a `cp.async` to it has not been waited for"
                                  : kp::format("no barrier follows thread {}'s {}", race.thread,
                                               describe(warp_.block().kernel(), *race.instruction));
    throw warp_.fault(
        CUDA_ERROR_LAUNCH_FAILED, lane,
        kp::format("shared-memory race ({}) at offset {}: {}", race.kind, touched.offset, other));
  }
}

}  // namespace kp::emulator
