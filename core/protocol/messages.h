#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "protocol/kernel_interface.h"
#include "support/allocation.h"
#include "support/device_profile.h"

/// What the agent and its clients say to each other. docs/protocol.md has the rules.
namespace kp::protocol {

inline constexpr int kVersion = 1;

inline constexpr size_t kMostMessageBytes = 16 << 20;
inline constexpr size_t kMostHeaderBytes = 2 << 20;
/// Of one `Write` or `Read`.
inline constexpr size_t kMostChunkBytes = 4 << 20;
inline constexpr size_t kMostLogBytes = 8 << 20;
inline constexpr size_t kMostTimedLaunches = 256;
inline constexpr int kMostRepeats = 10'000;

struct Hello {};

/// Needs no GPU.
struct Compile {
  /// The compute capability times ten.
  int architecture = 0;
  std::string ttir;
  bool by_triton = false;
  /// Asks for `Compiled::milliseconds`.
  bool timed = false;
};

/// Compiles for the agent's GPU and loads the result, which launches then name by `hash`.
struct Load {
  std::string hash;
  std::string ttir;
  bool by_triton = false;
};

/// Makes a buffer of zeros, in place of any that has this address. It has no reply.
struct Allocate {
  /// Of the first byte, as the script sees it.
  Address address = 0;
  uint64_t size = 0;
};

/// It has no reply, and does nothing if there is no such buffer.
struct Free {
  Address address = 0;
};

/// It has no reply.
struct Write {
  Address address = 0;
  uint64_t offset = 0;
  std::string bytes;
};

struct Read {
  Address address = 0;
  uint64_t offset = 0;
  uint64_t size = 0;
};

struct Launch {
  std::string hash;
  Grid grid{};
  /// One for each parameter. A pointer is an `Address` into the buffer of the same `allocation_id`.
  std::vector<Bits> arguments;
};

/// Times the launches as one sequence, and leaves every buffer as it was.
struct Time {
  std::vector<Launch> launches;
  /// As in `do_bench`, the counts of repeats are these budgets over an estimate of one repeat.
  double warmup_ms = 0;
  double repeat_ms = 0;
  int most_repeats = 1;
  bool flush_l2 = true;
};

/// Acts at once, on the requests before it. It has no reply of its own.
struct Stop {};

/// It is answered once the agent's Triton has started, or failed to.
struct FindTriton {};

using Request =
    std::variant<Hello, Compile, Load, Allocate, Free, Write, Read, Launch, Time, Stop, FindTriton>;

struct Welcome {
  std::optional<DeviceProfile> device;
  /// The driver is the stand-in, whose times say nothing about a GPU.
  bool emulated = false;
  /// Why there is no device.
  std::string missing;
};

struct Compiled {
  std::string ptx;
  /// From TTIR to PTX.
  double milliseconds = 0;
};

struct Loaded {
  std::string ptx;
  /// For each thread, as is `spill_bytes`.
  int registers = 0;
  int spill_bytes = 0;
  int shared_bytes = 0;
  std::vector<Parameter> parameters;
  std::vector<LogSite> log_sites;
  /// The kernel turns integers into pointers or back, so it may reach any buffer.
  bool translates_addresses = false;
};

struct Data {
  std::string bytes;
};

struct Launched {
  /// Records that each start with a `LogHeader`. A site number of zero ends them early.
  std::string log;
  /// Some records did not fit in `kMostLogBytes`.
  bool log_overflowed = false;
  /// The arguments do not suit TMA, so slower code ran than the `Loaded` describes.
  bool ran_without_tma = false;
};

struct Timed {
  /// One for each repeat of the whole sequence; never empty.
  std::vector<double> milliseconds;
};

/// The arguments of Triton's `OutOfResources`.
struct Shortage {
  std::string resource;
  int64_t required = 0;
  int64_t limit = 0;
};

/// May take the place of any reply.
struct Failure {
  /// The Python exception that stands for it.
  std::string kind;
  std::string message;
  std::string help;
  std::vector<std::string> notes;
  /// Every buffer and loaded kernel of the connection is gone.
  bool runner_lost = false;
  std::optional<Shortage> shortage;
};

/// Both are empty if the agent was given no Triton.
struct TritonFound {
  /// Such as "3.6.0"; empty if none can be used.
  std::string release;
  /// Why none can, or what to beware of.
  std::string warning;
};

using Reply = std::variant<Welcome, Compiled, Loaded, Data, Launched, Timed, Failure, TritonFound>;

}  // namespace kp::protocol
