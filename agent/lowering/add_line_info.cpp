#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Dwarf.h>

#include "lowering/passes.h"
#include "lowering/places.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_ADDLINEINFO
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

/// Gives each op of a function its innermost place in the script, in a scope for that file.
class LineInfo {
 public:
  explicit LineInfo(LLVM::LLVMFuncOp function) : function_(function) {}

  void add() {
    const Location unknown = UnknownLoc::get(function_.getContext());
    function_.walk([&](Operation* op) { op->setLoc(translate(op->getLoc())); });
    for (Block& block : function_.getBody()) {
      for (BlockArgument argument : block.getArguments()) argument.setLoc(unknown);
    }
    if (subprogram_)
      function_->setLoc(FusedLoc::get(function_.getContext(), {start_}, subprogram_));
  }

 private:
  Location translate(Location location) {
    LocationAttr& known = translated_[location];
    if (known) return known;
    const SmallVector<FileLineColLoc> places = script_places_of(location);
    if (places.empty()) return known = UnknownLoc::get(location.getContext());
    if (!subprogram_) start_subprogram(places.back());
    const auto scope = LLVM::DILexicalBlockFileAttr::get(subprogram_, file_of(places[0]), 0);
    return known = FusedLoc::get(location.getContext(), {places[0]}, scope);
  }

  static LLVM::DIFileAttr file_of(FileLineColLoc place) {
    // ptxas takes only ASCII, and knows no escapes.
    std::string name = place.getFilename().str();
    std::ranges::replace_if(
        name, [](char c) { return !llvm::isPrint(c) || c == '"' || c == '\\'; }, '?');
    return LLVM::DIFileAttr::get(place.getContext(), name, "");
  }

  void start_subprogram(FileLineColLoc place) {
    MLIRContext* context = place.getContext();
    const auto new_id = [&] { return DistinctAttr::create(UnitAttr::get(context)); };
    const LLVM::DIFileAttr file = file_of(place);
    const auto unit = LLVM::DICompileUnitAttr::get(
        new_id(), llvm::dwarf::DW_LANG_Python, file, StringAttr::get(context, "kernelpad"),
        /*isOptimized=*/true, LLVM::DIEmissionKind::DebugDirectivesOnly);
    const StringAttr name = function_.getSymNameAttr();
    start_ = place;
    subprogram_ = LLVM::DISubprogramAttr::get(
        context, new_id(), unit, file, name, name, file, place.getLine(), place.getLine(),
        LLVM::DISubprogramFlags::Definition, LLVM::DISubroutineTypeAttr::get(context, {}), {}, {});
  }

  LLVM::LLVMFuncOp function_;
  FileLineColLoc start_;
  LLVM::DISubprogramAttr subprogram_;
  DenseMap<Location, LocationAttr> translated_;
};

struct AddLineInfo : impl::AddLineInfoBase<AddLineInfo> {
  void runOnOperation() override {
    const Location unknown = UnknownLoc::get(&getContext());
    getOperation()->setLoc(unknown);
    for (Operation& op : getOperation()) {
      auto function = dyn_cast<LLVM::LLVMFuncOp>(op);
      if (function && !function.isExternal()) {
        LineInfo(function).add();
      } else {
        op.setLoc(unknown);
      }
    }
  }
};

}  // namespace
}  // namespace kp::agent::lowering
