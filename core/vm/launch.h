#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ir/ir.h"
#include "support/console.h"
#include "support/grid.h"
#include "vm/observer.h"

namespace kp::vm {

/// What a load outside its tensor does. A stray store always stops the run.
enum class StrayLoads : uint8_t { Error, Warn };
/// The kind of the error that `StrayLoads::Warn` turns into a warning.
inline constexpr std::string_view kStrayLoadError = "StrayLoadError";

using ProgressListener = std::function<void(std::string_view kernel, int64_t done, int64_t total)>;

struct Launch {
  Grid grid{1, 1, 1};
  /// The programs before this position in grid order are left out. Not for `reference`.
  int64_t first_program = 0;
  /// One for each argument of the kernel's body. Pointers are `Address` values.
  std::span<const Bits> arguments;
  /// Takes the kernel's prints and warnings.
  Console* console = nullptr;
  /// The user's lines that led to the launch, innermost first; asked for only by a warning.
  std::vector<CallSite> (*host_path)() = nullptr;
  StrayLoads stray_loads = StrayLoads::Error;
  /// Cuts the fp32 inputs of a "tf32" `dot` as tensor cores do.
  bool tf32 = false;
  /// Runs on the plain, slow path that defines each op: one program at a time, in grid order.
  bool reference = false;
  /// Is told now and then, on the launching thread, how many programs have run. May be null.
  const ProgressListener* on_progress = nullptr;
};

/// A verified kernel, compiled for the tile interpreter.
class Executable {
 public:
  explicit Executable(std::shared_ptr<const ir::Kernel> kernel);
  /// Runs `kernel` as it is, without optimising it. `observer` must outlive this.
  Executable(std::shared_ptr<const ir::Kernel> kernel, Observer& observer);
  ~Executable();

  /// Compiles an observed kernel anew, since its observer's interests have changed.
  void ask_observer_again();

  /// Runs every program of the grid. Throws the `Error` of the lowest program that fails.
  void run(const Launch& launch);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kp::vm
