#include "compiler/compiler.h"

#include <mlir/IR/Verifier.h>
#include <mlir/Pass/PassManager.h>

#include "compiler/interface.h"
#include "compiler/parser.h"
#include "dialect/marks.h"
#include "dialect/registry.h"
#include "lowering/passes.h"
#include "lowering/places.h"
#include "lowering/ptx_emitter.h"
#include "lowering/target.h"
#include "support/diagnostic.h"
#include "tiles/passes.h"

namespace kp::agent {
namespace {

std::string describe(mlir::FileLineColLoc place) {
  const std::string file = place.getFilename().str();
  if (file != lowering::kTtirFileName) {
    return kp::format("{}:{}:{}", file, place.getLine(), place.getColumn());
  }
  return kp::format("line {}, column {} of the TTIR", place.getLine(), place.getColumn());
}

/// Keeps the first error that MLIR reports, to throw it once MLIR is off the stack.
class FirstError {
 public:
  explicit FirstError(mlir::MLIRContext& context)
      : handler_(&context, [this](mlir::Diagnostic& reported) { keep(reported); }) {}

  void throw_unless(bool succeeded, const char* kind) {
    if (succeeded) return;
    diagnostic_.kind = kind;
    if (diagnostic_.message.empty()) diagnostic_.message = "the kernel cannot be compiled";
    throw Error(diagnostic_);
  }

 private:
  void keep(mlir::Diagnostic& reported) {
    if (reported.getSeverity() != mlir::DiagnosticSeverity::Error) return;
    if (!diagnostic_.message.empty()) return;
    const auto places = lowering::places_of(reported.getLocation());
    diagnostic_.message = reported.str();
    if (!places.empty()) diagnostic_.message += kp::format(" (at {})", describe(places[0]));
    for (const mlir::Diagnostic& note : reported.getNotes())
      diagnostic_.notes.push_back(note.str());
  }

  Diagnostic diagnostic_;
  mlir::ScopedDiagnosticHandler handler_;
};

int choose_architecture(const Target& target) {
  if (target.architecture >= kOldestArchitecture) {
    return lowering::nearest_known_architecture(target.architecture);
  }
  throw unsupported(kp::format("the architecture sm_{}", target.architecture))
      .help(kp::format("the agent compiles for sm_{} and later", kOldestArchitecture));
}

bool run_passes(mlir::ModuleOp module, llvm::function_ref<void(mlir::OpPassManager&)> add) {
  mlir::PassManager passes(module.getContext());
  // Verifying after each pass would take an eighth of the time.
  passes.enableVerifier(false);
  add(passes);
  return mlir::succeeded(passes.run(module));
}

int shared_bytes(mlir::ModuleOp module) {
  return static_cast<int>(tt::module_setting(module, tt::kSharedBytesAttribute, 0));
}

template <typename... Ops>
bool holds(mlir::Operation* root) {
  const auto stop_at_one = [](mlir::Operation* op) {
    return llvm::isa<Ops...>(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  };
  return root->walk(stop_at_one).wasInterrupted();
}

bool loads_ahead_of_stores(mlir::ModuleOp module) {
  bool found = false;
  module.walk([&](simt::AwaitCopiesOp wait) {
    found |= holds<simt::StoreOp, simt::AtomicRMWOp, simt::AtomicCASOp>(wait->getParentOp());
  });
  return found;
}

bool uses_tma(mlir::ModuleOp module) { return holds<tma::LoadOp, tma::StoreOp>(module); }

/// For sm_120, the assembler turns a load that may reach a cluster into a call.
void keep_loads_within_block(mlir::ModuleOp module) {
  const auto mark = mlir::UnitAttr::get(module.getContext());
  module.walk([&](tma::LoadOp load) { load->setAttr(kOwnBlockMark, mark); });
}

tt::FuncOp kernel_in(mlir::ModuleOp module) { return *module.getOps<tt::FuncOp>().begin(); }

tiles::Settings first_settings(const Target& target, int architecture) {
  const bool has_tma = !target.is_plain && architecture >= kFirstWithTma;
  // Code that makes maps runs on its own architecture alone.
  const bool makes_maps = has_tma && target.makes_maps && architecture == target.architecture;
  return {.architecture = architecture,
          .stage_budget = target.is_plain ? 0 : lowering::shared_memory_bytes(architecture),
          .tensor_copies = {has_tma, makes_maps}};
}

/// The code of one thread, or null. What else needs shared memory is known only at the end, so a
/// kernel that has too little is made again with fewer stages, and in the end without TMA.
mlir::OwningOpRef<mlir::ModuleOp> distribute(mlir::ModuleOp module, tiles::Settings settings) {
  constexpr int kMostAttempts = 8;
  const int limit = lowering::shared_memory_bytes(settings.architecture);
  for (const int first_budget = settings.stage_budget;;) {
    mlir::OwningOpRef<mlir::ModuleOp> attempt = module.clone();
    const auto add_passes = [&](mlir::OpPassManager& passes) {
      tiles::add_passes(passes, settings);
    };
    if (!run_passes(*attempt, add_passes) || mlir::failed(mlir::verify(*attempt))) return nullptr;
    const int excess = shared_bytes(*attempt) - limit;
    if (excess <= 0) return attempt;
    if (settings.stage_budget > 0 && holds<simt::CopyOp, tma::LoadOp>(*attempt)) {
      settings.stage_budget -= std::max(excess, limit / kMostAttempts);
    } else if (uses_tma(*attempt)) {
      settings.stage_budget = first_budget;
      settings.tensor_copies = {false, false};
    } else {
      return attempt;
    }
  }
}

}  // namespace

CompiledKernel compile(std::string_view ttir, const Target& target) {
  const int architecture = choose_architecture(target);
  // The parser can reach only these dialects. Passes load the others later.
  mlir::DialectRegistry registry;
  register_kernel_dialects(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  FirstError errors(context);

  mlir::OwningOpRef<mlir::ModuleOp> module = parse_ttir(ttir, context);
  errors.throw_unless(module && run_passes(*module, lowering::add_entry_passes), "InvalidIR");
  CompiledKernel kernel = describe_interface(kernel_in(*module));

  mlir::DialectRegistry later;
  tiles::register_dialect(later);
  context.appendDialectRegistry(later);
  module = distribute(*module, first_settings(target, architecture));
  errors.throw_unless(static_cast<bool>(module), "CompilationError");
  kernel.needs_distinct_tensors = loads_ahead_of_stores(*module) || uses_tma(*module);
  if (architecture > kFirstWithTma) keep_loads_within_block(*module);
  describe_tensor_maps(kernel_in(*module), kernel);
  const auto add_passes = [&](mlir::OpPassManager& passes) {
    lowering::add_thread_passes(passes, architecture);
  };
  errors.throw_unless(run_passes(*module, add_passes), "CompilationError");

  lowering::Ptx ptx = lowering::emit_ptx(*module, architecture);
  kernel.name = std::move(ptx.entry);
  kernel.ptx = std::move(ptx.text);
  kernel.dynamic_shared_bytes = shared_bytes(*module);
  return kernel;
}

}  // namespace kp::agent
