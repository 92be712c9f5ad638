#pragma once

#include <memory>
#include <optional>

#include "compiler/compiler.h"
#include "protocol/messages.h"
#include "runner/child_process.h"
#include "runner/runner.h"
#include "support/diagnostic.h"

namespace kp::agent {

/// The agent starts itself with this subcommand to make a helper.
inline constexpr char kTritonHelperCommand[] = "triton-helper";

/// What an installed Triton makes of a kernel.
struct TritonKernel {
  std::string name;
  std::string ptx;
  /// Empty unless it was asked for.
  std::string cubin;
  int threads = 0;
  int shared_bytes = 0;
  /// Of the entry, whose last few are Triton's own.
  int parameter_count = 0;
  /// One for each parameter that is a descriptor, or none if it has no TMA.
  std::vector<MapFormat> maps;
  /// Of its two kinds of scratch memory, for each program.
  int scratch_bytes = 0;
  int profile_bytes = 0;
  int cluster_size = 1;
  /// From TTIR to PTX.
  double milliseconds = 0;
};

/// Has a helper process, which is given only IR, compile with an installed Triton. One that hangs
/// or dies is replaced for the next kernel.
class TritonCompiler {
 public:
  enum class Output : uint8_t { Ptx, PtxAndCubin };

  explicit TritonCompiler(TritonChoice choice) : choice_(std::move(choice)) {}

  protocol::TritonFound find();
  /// Takes TTIR that the agent has verified. Throws an error that says what went wrong.
  TritonKernel compile(const std::string& ttir, int architecture, Output output);

 private:
  void start_if_needed();
  void send(const std::string& message, const char* task);
  std::string receive(const char* task);
  /// Ends the helper, and says why it did not get through `task`.
  Error give_up(const char* task);
  /// Empty for the release whose TTIR Kernelpad writes.
  std::string release_warning() const;

  TritonChoice choice_;
  std::unique_ptr<ChildProcess> helper_;
  std::string release_;
  /// Trying again would make every run wait as long.
  std::optional<Error> hung_at_start_;
};

/// Replaces this process by `python` running the helper, which serves the socket on standard input.
/// It returns only if that fails, and has then said why on the socket.
void become_triton_helper(const std::string& python);

}  // namespace kp::agent
