#include "vm/scheduler.h"

#include <memory>

#include "support/threads.h"
#include "vm/group_code.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

/// In units of `Bytecode::cost`: about 10 microseconds, which is what a further thread must save.
constexpr double kCostPerThread = 100'000;
constexpr double kCostPerProgress = 5 * kCostPerThread;
constexpr double kCostPerProgram = 1'000;
constexpr int64_t kFewestBatches = 50;
/// A thread stops trying groups once this many more have retreated than have run.
constexpr int kGroupCredit = 3;
/// Past this much memory in one thread's suspended programs, it starts no more of them.
constexpr size_t kMostSuspendedBytes = size_t{256} << 20;

/// Programs that hold very many tiles get fewer threads, to stay within this.
constexpr size_t kMostBytesOfAllFrames = size_t{1} << 30;

/// Hands out runs of neighbouring programs, which get shorter so that threads end together. It
/// never cuts a group in two.
class ProgramQueue {
 public:
  ProgramQueue(const RunState& run, int32_t group_size, int workers)
      : row_length_(run.launch().grid[0]),
        group_size_(group_size),
        row_groups_((row_length_ + group_size - 1) / group_size),
        count_(row_groups_ * run.launch().grid[1] * run.launch().grid[2]),
        shares_(workers == 1 ? 1 : 4 * workers),
        next_(run.launch().first_program) {}

  /// Empty at the end.
  Interval take() {
    const int64_t left = count_ - next_.load(std::memory_order_relaxed);
    if (left <= 0) return {0, -1};
    const int64_t length = std::max<int64_t>(1, left / shares_);
    const int64_t first = next_.fetch_add(length, std::memory_order_relaxed);
    return {position_of(first), position_of(std::min(first + length, count_)) - 1};
  }

 private:
  int64_t position_of(int64_t group) const {
    return group / row_groups_ * row_length_ + group % row_groups_ * group_size_;
  }

  int64_t row_length_;
  int64_t group_size_;
  int64_t row_groups_;
  int64_t count_;
  int64_t shares_;
  alignas(kCacheLine) std::atomic<int64_t> next_;
};

/// Counts one thread's programs towards the launch's progress, in batches that hide the cost.
class ProgressCounter {
 public:
  ProgressCounter(const Bytecode& bytecode, const RunState& run, std::atomic<int64_t>& done,
                  bool is_launching_thread)
      : run_(run), done_(done), batch_(batch_for(bytecode, run)), reports_(is_launching_thread) {}

  void count_programs(int64_t count) {
    if ((uncounted_ += count) < batch_) return;
    const int64_t done = done_.fetch_add(uncounted_, std::memory_order_relaxed) + uncounted_;
    uncounted_ = 0;
    if (reports_) (*run_.launch().on_progress)(run_.kernel().name, done, run_.program_count());
  }

 private:
  /// The cost of a program with a loop is only a guess, so there are always some batches.
  static int64_t batch_for(const Bytecode& bytecode, const RunState& run) {
    if (run.launch().on_progress == nullptr) return INT64_MAX;
    const auto worthwhile =
        static_cast<int64_t>(kCostPerProgress / (bytecode.cost + kCostPerProgram));
    return 1 + std::min(worthwhile, run.program_count() / kFewestBatches);
  }

  const RunState& run_;
  std::atomic<int64_t>& done_;
  int64_t batch_;
  int64_t uncounted_ = 0;
  bool reports_;
};

/// Memory that a thread keeps from launch to launch.
struct ThreadMemory {
  Scratch scratch;
  std::unique_ptr<Frame> spare_frame;
  Frame group_frame;
};

/// One thread's part of a launch. A program that seems to wait for another is suspended while
/// later ones start, so even one thread finishes a grid whose programs depend on each other.
class Worker {
 public:
  Worker(const Bytecode& bytecode, const GroupCode* group, RunState& run, ProgramQueue& queue,
         ThreadMemory& memory, const ProgressCounter& progress)
      : bytecode_(bytecode),
        group_(group),
        run_(run),
        queue_(queue),
        memory_(memory),
        progress_(progress) {}

  ~Worker() {
    if (idle_) memory_.spare_frame = std::move(idle_);
  }

  void work() {
    for (;;) {
      if (suspended_.empty()) {
        if (!start_next()) return;
      } else if (run_.has_failed()) {
        return;
      } else if (!resume_all()) {
        size_t more = 1 + suspended_.size() / 8;
        while (more > 0 && has_room() && start_next()) --more;
      }
    }
  }

 private:
  bool has_room() const {
    const size_t each = bytecode_.buffer_bytes + bytecode_.register_count * sizeof(Tile);
    return suspended_.size() * each < kMostSuspendedBytes;
  }

  /// Steps `program_` on; false when none is left.
  bool advance() {
    if (program_.position < last_position_) {
      ++program_.position;
      for (int axis = 0; axis < 3 && ++program_.along[axis] == run_.launch().grid[axis]; ++axis) {
        program_.along[axis] = 0;
      }
      return true;
    }
    const Interval positions = queue_.take();
    if (positions.low > positions.high) return false;
    program_ = run_.program_at(positions.low);
    last_position_ = positions.high;
    return true;
  }

  /// Sets the arguments and runs the prologue. Programs never overwrite either.
  void set_up(Frame& frame, const Bytecode& bytecode) {
    frame.registers.assign(bytecode.register_count, Tile{});
    if (frame.buffers.size() < bytecode.buffer_bytes) {
      frame.buffers = AlignedBytes(bytecode.buffer_bytes);
    }
    frame.scratch = &memory_.scratch;
    frame.run = &run_;
    frame.program = program_;
    frame.is_group = &bytecode != &bytecode_;
    const Bits* argument = run_.launch().arguments.data();
    for (const Operand& parameter : bytecode.parameters) {
      frame[parameter].base = to_base(*argument++, parameter.type);
    }
    proceed(frame, bytecode.instructions.data());
  }

  std::unique_ptr<Frame> make_frame() {
    auto frame = memory_.spare_frame ? std::move(memory_.spare_frame) : std::make_unique<Frame>();
    set_up(*frame, bytecode_);
    return frame;
  }

  /// False if its programs must run alone. Then the first that fails, if any does, says why.
  bool try_group() {
    Frame& frame = memory_.group_frame;
    try {
      if (!has_group_frame_) set_up(frame, group_->bytecode);
      has_group_frame_ = true;
      frame.program = program_;
      frame.has_retreated = false;
      proceed(frame, &group_->bytecode.instructions[group_->bytecode.body_start]);
    } catch (const Error&) {
      return false;
    }
    return !frame.has_retreated;
  }

  /// Runs the group that starts at `program_`, if one does, and steps to its last program.
  bool run_group() {
    const int32_t size = group_->size;
    const int32_t first = program_.along[0];
    if ((first & (size - 1)) != 0 || run_.launch().grid[0] - first < size) return false;
    if (!try_group()) {
      if (--group_credit_ == 0) group_ = nullptr;
      return false;
    }
    group_credit_ = std::min(group_credit_ + 1, kGroupCredit);
    program_.position += size - 1;
    program_.along[0] += size - 1;
    progress_.count_programs(size);
    return true;
  }

  static void proceed(Frame& frame, const Instruction* from) {
    frame.resume = nullptr;
    frame.patience = control::kPatience;
    frame.execute(from);
  }

  bool start_next() {
    if (!advance() || run_.is_abandoned(program_)) return false;
    try {
      run_.check_may_go_on(program_);
      if (group_ != nullptr && run_group()) return true;
      if (!idle_) idle_ = make_frame();
      idle_->program = program_;
      proceed(*idle_, &bytecode_.instructions[bytecode_.body_start]);
    } catch (...) {
      run_.record_failure(program_);
      return false;
    }
    if (idle_->resume != nullptr) {
      suspended_.push_back(std::move(idle_));
      order_output();
    }
    progress_.count_programs(1);
    return true;
  }

  /// Gives each suspended program a turn; true if any ended.
  bool resume_all() {
    for (const std::unique_ptr<Frame>& frame : suspended_) {
      try {
        proceed(*frame, frame->resume);
      } catch (...) {
        run_.record_failure(frame->program);
      }
    }
    const size_t ended =
        std::erase_if(suspended_, [](const auto& frame) { return frame->resume == nullptr; });
    order_output();
    return ended > 0;
  }

  void order_output() {
    if (!bytecode_.is_ordered) return;
    run_.set_earliest_suspended(suspended_.empty() ? INT64_MAX : suspended_[0]->program.position);
  }

  const Bytecode& bytecode_;
  const GroupCode* group_;
  bool has_group_frame_ = false;
  int group_credit_ = kGroupCredit;
  RunState& run_;
  ProgramQueue& queue_;
  ThreadMemory& memory_;
  ProgressCounter progress_;
  ProgramId program_{.position = -1};
  int64_t last_position_ = -1;
  std::unique_ptr<Frame> idle_;
  std::vector<std::unique_ptr<Frame>> suspended_;  // In grid order.
};

}  // namespace

void run_grid(const Bytecode& bytecode, const GroupCode* group, RunState& run) {
  const int32_t group_size = group != nullptr ? group->size : 1;
  const int64_t turns = run.program_count() / group_size;
  const double cost = (group != nullptr ? group->bytecode : bytecode).cost;
  const double worthwhile = 1 + cost * static_cast<double>(turns) / kCostPerThread;
  const int64_t frames = std::max<size_t>(1, kMostBytesOfAllFrames / (bytecode.buffer_bytes + 1));
  const auto most = static_cast<double>(std::min<int64_t>({turns, thread_count(), frames}));
  const int workers = bytecode.is_ordered ? 1 : static_cast<int>(std::min(worthwhile, most));
  ProgramQueue queue(run, group_size, workers);
  std::atomic<int64_t> done{0};
  share_work(workers, [&](int worker) {
    thread_local ThreadMemory memory;
    Worker(bytecode, group, run, queue, memory, {bytecode, run, done, worker == 0}).work();
  });
}

}  // namespace kp::vm
