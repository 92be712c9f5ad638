#include "session/standby.h"

#include "modules/modules.h"
#include "python/module.h"
#include "support/interrupt.h"

namespace kp::session {
namespace {

/// None may read the device, the environment or a file while it is imported.
constexpr std::string_view kUsualModules[] = {"triton",
                                              "torch",
                                              "torch._ops.comparison",
                                              "torch._ops.creation",
                                              "torch._ops.indexing",
                                              "torch._ops.interchange",
                                              "torch._ops.pointwise",
                                              "torch._ops.products",
                                              "torch._ops.properties",
                                              "torch._ops.reductions",
                                              "torch._ops.sampling",
                                              "torch._ops.shapes",
                                              "torch._printing",
                                              "torch.random",
                                              "torch.testing"};

/// An interpreter keeps all the code that it is given, so the analyser's is replaced after this
/// much text.
constexpr size_t kMostAnalysedBytes = 4 << 20;
constexpr size_t kLeastBytesPerQuestion = 16 << 10;

struct Standby {
  std::unique_ptr<RunInterpreter> spare;
  /// That of the last run, and of the spare.
  std::vector<std::string> argv;
  std::unique_ptr<analysis::Libraries> libraries;
  size_t analysed_bytes = 0;
};

/// Never destroyed, because an interpreter needs other static objects to the end.
Standby& standby() {
  static Standby& kept = *new Standby;
  return kept;
}

}  // namespace

RunInterpreter::RunInterpreter(std::vector<std::string> argv)
    : interpreter_(*this, {.argv = std::move(argv), .read_file = [this](const std::string& path) {
                             return read_file_ ? read_file_(path) : std::nullopt;
                           }}) {
  modules::install(interpreter_);
}

std::unique_ptr<RunInterpreter> RunInterpreter::take(Console& console,
                                                     py::Interpreter::Options options) {
  Standby& kept = standby();
  kept.libraries.reset();
  if (kept.argv != options.argv) kept.spare.reset();
  kept.argv = std::move(options.argv);
  auto taken = kept.spare ? std::move(kept.spare) : std::make_unique<RunInterpreter>(kept.argv);
  taken->console_ = &console;
  taken->read_file_ = std::move(options.read_file);
  modules::begin_run();
  return taken;
}

void RunInterpreter::write(Stream stream, std::string_view text) {
  if (console_ != nullptr) console_->write(stream, text);
}

void RunInterpreter::report(const Diagnostic& diagnostic) {
  if (console_ != nullptr) console_->report(diagnostic);
}

void prepare_next_run() {
  Standby& kept = standby();
  if (kept.spare) return;
  kept.libraries.reset();
  kept.spare = std::make_unique<RunInterpreter>(kept.argv);
  try {
    for (const std::string_view name : kUsualModules) py::import_module(name);
  } catch (const Error& failure) {
    kept.spare.reset();
    // It was meant for a run that is waiting its turn.
    if (is_interrupt(failure.diagnostic())) interrupt_flag = true;
  }
}

analysis::Libraries& libraries_for(size_t text_size) {
  Standby& kept = standby();
  kept.spare.reset();
  if (!kept.libraries || kept.analysed_bytes > kMostAnalysedBytes) {
    kept.libraries.reset();
    kept.libraries = std::make_unique<analysis::Libraries>();
    kept.analysed_bytes = 0;
  }
  kept.analysed_bytes += std::max(text_size, kLeastBytesPerQuestion);
  return *kept.libraries;
}

}  // namespace kp::session
