#include <llvm/ADT/StringExtras.h>

#include <climits>

#include "ir/ptx/constraints.h"
#include "ir/ptx/reader.h"
#include "lowering/core_types.h"
#include "lowering/passes.h"
#include "lowering/snippet.h"
#include "lowering/target.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_EXPANDINLINEASM
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

/// What needs a target with a suffix, such as sm_100a, or a PTX newer than LLVM writes.
constexpr int kNever = INT_MAX;

struct Needs {
  int architecture = kOldestArchitecture;
  int ptx_version = 0;

  void add(const Needs& other) {
    architecture = std::max(architecture, other.architecture);
    ptx_version = std::max(ptx_version, other.ptx_version);
  }
};

/// Applies to a statement that holds both words. A chance match costs only speed, as the
/// equivalent is always right.
struct Feature {
  StringRef word;
  StringRef second_word;
  Needs needs;
};

constexpr Feature kFeatures[] = {
    {".satfinite", "", {80, 81}},
    {".xorsign", "", {86}},
    {".e4m3", "", {kFirstWithFp8, 81}},
    {".e5m2", "", {kFirstWithFp8, 81}},
    {".bf16", "", {90}},
    {".tf32", "", {90}},
    {".s16x2", "", {90}},
    {".u16x2", "", {90}},
    {".relu", ".s32", {90}},
    {"griddepcontrol", "", {90}},
    {".cluster", "", {90}},
    {".f32x2", "", {100}},
    {".tf32", ".satfinite", {100}},
    {".bf16", ".e4m3", {kNever}},
    {".bf16", ".e5m2", {kNever}},
    {".e2m", "", {kNever}},
    {".e3m2", "", {kNever}},
    {".ue8m0", "", {kNever}},
    {".proxy", "", {kNever}},
    {".tensormap", "", {kNever}},
    {"fence.acquire", "", {kNever}},
    {"fence.release", "", {kNever}},
    // Such a register could hide one of LLVM's.
    {".reg", "%", {kNever}},
};

Needs needs_of(StringRef assembly) {
  Needs needs;
  for (const StringRef statement : llvm::split(assembly, ';')) {
    for (const Feature& feature : kFeatures) {
      if (statement.contains(feature.word) && statement.contains(feature.second_word)) {
        needs.add(feature.needs);
      }
    }
    const bool is_extreme = statement.contains("min.") || statement.contains("max.");
    if (is_extreme && statement.count(',') > 2) needs.add({100, 88});
  }
  return needs;
}

/// LLVM stops the process at a `$` that names no operand, even in a comment.
bool is_plain_text(StringRef assembly, size_t operand_count) {
  if (!llvm::all_of(assembly, [](char c) { return llvm::isPrint(c) || llvm::isSpace(c); })) {
    return false;
  }
  for (StringRef after_dollar : llvm::drop_begin(llvm::split(assembly, '$'))) {
    size_t operand = 0;
    if (after_dollar.consumeInteger(10, operand) || operand >= operand_count) return false;
  }
  return true;
}

/// Whether operands only have to be put side by side in registers. Pointers also need translating,
/// and an `n` asks for a constant.
bool has_plain_operands(simt::InlineAsmOp op) {
  const auto is_plain = [&](Type type) {
    return tt::is_number(type) && (!type.isInteger(1) || op.getPack() == 1);
  };
  return llvm::isPowerOf2_32(op.getPack()) && !op.getConstraints().contains('n') &&
         llvm::all_of(op.getOperandTypes(), is_plain) &&
         llvm::all_of(op.getResultTypes(), is_plain);
}

bool can_keep(simt::InlineAsmOp op) {
  const ir::ptx::Constraints constraints = ir::ptx::parse_constraints(op.getConstraints());
  llvm::SmallDenseSet<size_t> tied;
  for (const ir::ptx::Constraint& input : constraints.inputs) {
    if (input.tied_result && !tied.insert(*input.tied_result).second) return false;
  }
  return has_plain_operands(op) &&
         is_plain_text(op.getAssembly(), constraints.inputs.size() + constraints.results.size());
}

Snippet read_equivalent(simt::InlineAsmOp op) {
  const ir::MapAttr assembly{static_cast<int>(op.getPack()), op.getAssembly().str(),
                             op.getConstraints().str()};
  const auto read = [&](ir::Builder& builder, const ir::Values& arguments) {
    ir::Values results = ir::ptx::read_inline_assembly(
        builder, assembly, arguments, core_types_of_runs(op.getResultTypes(), assembly.pack));
    if (results.size() == op.getNumResults()) return results;
    throw error("ValueError", "pack={} does not fill whole registers", assembly.pack);
  };
  return {op.getContext(), op.getOperandTypes(), read};
}

void report(simt::InlineAsmOp op, const kp::Diagnostic& problem) {
  InFlightDiagnostic diagnostic = emitError(op.getLoc(), problem.message);
  for (const std::string& note : problem.notes) diagnostic.attachNote() << note;
  if (!problem.help.empty()) diagnostic.attachNote() << problem.help;
}

struct ExpandInlineAsm : impl::ExpandInlineAsmBase<ExpandInlineAsm> {
  using Base::Base;

  void runOnOperation() override {
    // A tile has one op for each pack of each thread, all alike.
    llvm::MapVector<std::pair<Attribute, Type>, SmallVector<simt::InlineAsmOp>> alike;
    getOperation().walk([&](simt::InlineAsmOp op) {
      const Type type = FunctionType::get(&getContext(), op.getOperandTypes(), op.getResultTypes());
      alike[{op->getAttrDictionary(), type}].push_back(op);
    });
    for (const auto& [key, ops] : alike) {
      try {
        expand(ops);
      } catch (const Error& problem) {
        report(ops[0], problem.diagnostic());
        return signalPassFailure();
      }
    }
  }

  void expand(ArrayRef<simt::InlineAsmOp> ops) {
    simt::InlineAsmOp first = ops[0];
    const Snippet equivalent = read_equivalent(first);
    const Needs needs = needs_of(first.getAssembly());
    if (needs.architecture <= architecture && can_keep(first)) {
      return require_ptx_version(first, needs.ptx_version);
    }
    for (simt::InlineAsmOp op : ops) {
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      op->replaceAllUsesWith(equivalent.apply(builder, op.getArgs()));
      op.erase();
    }
  }
};

}  // namespace
}  // namespace kp::agent::lowering
