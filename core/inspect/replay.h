#pragma once

#include <map>
#include <memory>
#include <set>

#include "inspect/report.h"
#include "runtime/launch_observer.h"
#include "vm/launch.h"

namespace kp::inspect {

/// An observer throws it to end a replay that has shown it enough.
struct SeenEnough : Error {
  SeenEnough() : Error("RuntimeError", "the replay was ended") {}
};

/// One launch with the memory as it was before it, which can be run any number of times under an
/// observer. The memory is its own: the tensors of a report are not touched.
class Replay {
 public:
  /// Memory that the launch may reach.
  struct Tensor {
    /// A parameter's, such as "x_ptr" or "pair.0". Behind a table of pointers it is a global's if
    /// there is one, and a tensor that has neither name is the bytes of its storage.
    std::string name;
    bool is_argument = false;
    /// It holds what the latest replay left in it.
    tensor::Tensor tensor;
    /// Of its first element, in the replay.
    Address address = 0;
  };

  /// Takes hold of a launch that is about to run. `foreign` lists the allocations that are not of
  /// the launch's own run. `settings` says how kernels run.
  Replay(const runtime::LaunchEvent& launch, const vm::Launch& settings,
         const std::set<Address>& foreign);
  /// Once that run has ended, and before anything below.
  void take_over_memory();

  /// As it was written, not optimised.
  const ir::Kernel& kernel() const { return *kernel_; }
  const Grid& grid() const { return settings_.grid; }
  int64_t program_count() const { return count_programs(grid()); }
  /// One for each argument of the kernel's body.
  std::span<const Bits> arguments() const { return arguments_; }
  /// The arguments come first, in their order.
  const std::vector<Tensor>& tensors() const { return tensors_; }

  /// Runs the whole grid from the start. The launch's own error, or a Stop, is thrown.
  void run(vm::Observer& observer);
  /// Runs `kernel`, which must do what the launch's does, so that the program at `position` finds
  /// memory as it did. The observer may be shown other programs too, and should end the replay
  /// with that one.
  void run_program(std::shared_ptr<const ir::Kernel> kernel, vm::Observer& observer,
                   int64_t position);

 private:
  /// The contents of some allocations, by the address of each one's first byte.
  using Contents = std::map<Address, Allocation>;
  /// How a program may depend on the others.
  enum class Coupling : uint8_t { None, OnEarlier, OnAny };

  void find_reach(const std::set<Address>& foreign);
  void add_argument(const std::string& name, const py::Value& value);
  void add_tensor(std::string name, bool is_argument, tensor::Tensor layout, Address address);
  void add_other_tensors();
  void go_to_start_of(int64_t position);
  void launch(std::shared_ptr<const ir::Kernel> kernel, vm::Observer& observer, int64_t first);

  SourceCopies sources_;
  std::shared_ptr<const ir::Kernel> kernel_;
  vm::Launch settings_;
  std::vector<Bits> arguments_;
  std::vector<Tensor> tensors_;
  /// All that the launch may reach, and the part that it may write.
  std::map<Address, tensor::Heir> reach_;
  std::set<Address> written_;
  Coupling coupling_ = Coupling::None;
  Contents at_start_;
  /// What the programs before `checkpoint_position_` leave.
  Contents checkpoint_;
  int64_t checkpoint_position_ = 0;
};

}  // namespace kp::inspect
