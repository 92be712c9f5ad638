#include "frontend/compilation.h"

#include <algorithm>
#include <utility>

#include "support/interrupt.h"

namespace kp::frontend {
namespace {

constexpr int64_t kMostSteps = 2'000'000;
constexpr size_t kMostValues = 500'000;

}  // namespace

Compilation::Compilation(std::string kernel_name, const CompileOptions& options)
    : Emitter(std::move(kernel_name), options.debug),
      serial(next_serial_++),
      on_variable(options.on_variable),
      probes(options.probes),
      outer_(std::exchange(active_, this)) {
  builder.kernel().num_warps = options.num_warps;
  builder.kernel().num_stages = options.num_stages;
  builder.kernel().num_ctas = options.num_ctas;
  builder.kernel().maxnreg = options.maxnreg;
  builder.kernel().enable_fp_fusion = options.enable_fp_fusion;
}

Compilation::~Compilation() { active_ = outer_; }

Compilation& Compilation::current(std::string_view user) {
  if (active_ != nullptr) return *active_;
  throw error("ValueError", "{} can only be used inside a kernel", user)
      .help("put `@triton.jit` on the function, and launch it with `kernel[grid](...)`");
}

void Compilation::warn(Error warning) {
  Diagnostic& diagnostic = warning.diagnostic();
  diagnostic.kind = "UserWarning";
  diagnostic.severity = Diagnostic::Severity::Warning;
  diagnostic.path = builder.kernel().call_path(builder.location());
  const Span place = diagnostic.path.empty() ? Span{} : diagnostic.path[0].span;
  if (std::find(warned_.begin(), warned_.end(), place) != warned_.end()) return;
  warned_.push_back(place);
  py::Interpreter::current().console().report(diagnostic);
}

void Compilation::count_step() {
  throw_if_interrupted();
  if (++steps_ <= kMostSteps && builder.kernel().values.size() <= kMostValues) return;
  throw error("CompilationError", "the kernel is too large once it is unrolled and inlined")
      .note(steps_ > kMostSteps ? kp::format("the limit is {} steps of compiling", kMostSteps)
                                : kp::format("the limit is {} values", kMostValues))
      .help("`tl.static_range` and helpers repeat their code: use `range` for long loops");
}

Span Compilation::source_of(const py::Value& operand) const {
  for (size_t i = first_operand; i < notes.size(); ++i) {
    if (notes[i].value.is(operand)) return notes[i].source;
  }
  return {};
}

}  // namespace kp::frontend
