#pragma once

#include <map>
#include <optional>

#include "analysis/answers.h"
#include "analysis/sightings.h"
#include "python/interpreter.h"
#include "runtime/interpreter_device.h"

namespace kp::analysis {

/// An interpreter that holds Kernelpad's own modules and shows nobody its output. The analyser asks
/// the real modules what exists, so its answers cannot differ from a run's. As with any
/// interpreter, only one may exist at a time.
///
/// A path is a dotted name from the top, such as "torch.nn.functional.relu". One through a class,
/// such as "torch.Tensor.sum", stands for the member of an instance.
class Libraries final : private Console {
 public:
  Libraries();

  /// Empty if there is none.
  py::Value find(std::string_view path);
  std::optional<Symbol> describe(std::string_view path);
  /// The public ones, documented ones first. An empty path gives the top-level modules.
  const std::vector<Symbol>& members(std::string_view path);
  /// The same, but quicker.
  const std::vector<std::string>& member_names(std::string_view path);

  /// Sets these entries of `os.environ` to "1", in place of those that were set before.
  void set_switches(const std::vector<std::string>& variables);

  /// What was last compiled here for the kernel at that place among the lessons.
  std::optional<LastCompilation>& last_compiled(size_t place) { return compiled_[place]; }

  /// The warnings since the last call.
  std::vector<Diagnostic> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  void write(Stream /*stream*/, std::string_view /*text*/) override {}
  void report(const Diagnostic& diagnostic) override { warnings_.push_back(diagnostic); }

  std::vector<Diagnostic> warnings_;
  std::vector<std::string> switches_;
  std::map<std::string, std::vector<Symbol>, std::less<>> members_;
  std::map<std::string, std::vector<std::string>, std::less<>> member_names_;
  std::map<size_t, std::optional<LastCompilation>> compiled_;
  runtime::InterpreterDevice device_;
  py::Interpreter interpreter_;
};

inline constexpr std::string_view kTilePath = "triton.language.tensor";
inline constexpr std::string_view kTensorPath = "torch.Tensor";

}  // namespace kp::analysis
