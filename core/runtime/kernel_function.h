#pragma once

#include <map>

#include "runtime/arguments.h"
#include "runtime/specialization.h"

namespace kp::runtime {

/// What `@triton.jit` gives: a jit function that can also be launched, as `kernel[grid](...)`.
class KernelFunction final : public frontend::JitFunction {
 public:
  static py::Type py_type;

  enum class Action : uint8_t { Launch, CompileOnly };

  /// The two lists hold the names or the positions of parameters.
  KernelFunction(const py::Value& function, const py::Value& do_not_specialize,
                 const py::Value& do_not_specialize_on_alignment, bool debug);

  /// `grid` is a sequence of sizes, or a function that gives one for the arguments by name.
  py::Ref<Specialization> run(const py::Value& grid, const py::Args& args, Action action);

  /// As `redefine`, and forgets what was compiled from the old body.
  void replace_body(py::Function& function);

  py::Value get_item(const py::Value& grid) override;
  void visit_references(py::Visitor& visit) override;

 private:
  std::vector<py::Value> bind(const py::Args& args, LaunchOptions& options) const;
  py::Ref<Specialization> specialize(const std::vector<frontend::Argument>& arguments,
                                     const LaunchOptions& options);
  py::Value resolve_grid(const py::Value& grid, std::span<const py::Value> values) const;
  bool has_parameter(py::Name name) const;
  [[noreturn]] void reject_keyword(py::Name keyword) const;

  std::vector<ParameterPolicy> policies_;
  bool debug_;
  std::multimap<uint64_t, py::Ref<Specialization>> cache_;
};

}  // namespace kp::runtime
