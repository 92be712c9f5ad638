#include <llvm/ADT/StringSet.h>

#include "dialect/descriptors.h"
#include "lowering/libdevice.h"
#include "lowering/passes.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_CHECKKERNEL
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

/// Passes recurse on regions.
constexpr int kMaxNesting = 200;
constexpr size_t kMaxRank = 16;
constexpr uint32_t kMaxPack = 1024;
constexpr int kMaxWarps = 32;

bool is_expected(Operation* op) {
  static const llvm::StringSet<> kBorrowed = {
      "arith.addf",     "arith.addi",     "arith.andi",   "arith.bitcast", "arith.cmpf",
      "arith.cmpi",     "arith.constant", "arith.divf",   "arith.divsi",   "arith.divui",
      "arith.extf",     "arith.extsi",    "arith.extui",  "arith.fptosi",  "arith.fptoui",
      "arith.maximumf", "arith.maxnumf",  "arith.maxsi",  "arith.maxui",   "arith.minimumf",
      "arith.minnumf",  "arith.minsi",    "arith.minui",  "arith.mulf",    "arith.muli",
      "arith.negf",     "arith.ori",      "arith.remf",   "arith.remsi",   "arith.remui",
      "arith.select",   "arith.shli",     "arith.shrsi",  "arith.shrui",   "arith.sitofp",
      "arith.subf",     "arith.subi",     "arith.truncf", "arith.trunci",  "arith.uitofp",
      "arith.xori",     "gpu.barrier",    "math.absf",    "math.absi",     "math.ceil",
      "math.cos",       "math.erf",       "math.exp",     "math.exp2",     "math.floor",
      "math.fma",       "math.log",       "math.log2",    "math.rsqrt",    "math.sin",
      "math.sqrt",      "scf.condition",  "scf.for",      "scf.if",        "scf.while",
      "scf.yield"};
  return isa<tt::TTDialect>(op->getDialect()) || kBorrowed.contains(op->getName().getStringRef());
}

LogicalResult check_types(Operation* op, TypeRange types) {
  for (const Type type : types) {
    if (tt::is_scalar(type)) continue;
    if (isa<tt::DescriptorType>(type) && isa<tt::FuncOp, tt::MakeDescriptorOp>(op)) continue;
    if (tt::is_tile(type) && tt::shape_of(type).size() <= kMaxRank &&
        !cast<RankedTensorType>(type).getEncoding()) {
      continue;
    }
    return op->emitOpError("has the type ")
           << type << ", but values are numbers, pointers, or tiles of at most "
           << tt::kMaxTileElements << " of them, with sizes that are powers of two and no encoding";
  }
  return success();
}

bool is_count(Attribute attribute) {
  const auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getType().isSignlessInteger(32) && integer.getInt() >= 0;
}

/// A hint has one positive number for each axis of the value that it describes.
bool is_hint(Attribute attribute, TypeRange described) {
  if (described.size() != 1) return false;
  const int64_t axes = std::max<int64_t>(tt::shape_of(described[0]).size(), 1);
  if (is_count(attribute)) return axes == 1 && cast<IntegerAttr>(attribute).getInt() > 0;
  const auto numbers = dyn_cast<DenseIntElementsAttr>(attribute);
  return numbers && numbers.getElementType().isSignlessInteger(32) && numbers.size() == axes &&
         llvm::all_of(numbers.getValues<int32_t>(), [](int32_t number) { return number > 0; });
}

/// Attributes that no op defines would otherwise travel all the way into LLVM.
LogicalResult check_attributes(Operation* op, DictionaryAttr attributes, TypeRange described) {
  if (!attributes) return success();
  for (const NamedAttribute attribute : attributes) {
    const StringRef name = attribute.getName();
    const bool is_valid = [&] {
      if (name == "tt.divisibility" || name == "tt.contiguity" || name == "tt.constancy") {
        return is_hint(attribute.getValue(), described);
      }
      if (name == tt::kPaddingAttribute) {
        return is_count(attribute.getValue()) && described.size() == 1 &&
               isa<tt::DescriptorType>(described[0]);
      }
      const bool is_setting = isa<ModuleOp>(op) && name.starts_with("kernelpad.");
      if (is_setting || name == tt::kLoopStagesAttribute || name == "maxNumImpreciseAcc") {
        return is_count(attribute.getValue());
      }
      return name == "noinline";
    }();
    if (!is_valid) return op->emitOpError("has an unknown or malformed attribute: ") << name;
  }
  return success();
}

LogicalResult check_particulars(Operation* op) {
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<tt::DescriptorType>) &&
      !tt::is_descriptor_access(op)) {
    return op->emitOpError("cannot take a descriptor");
  }
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    if (isa<IntegerAttr, FloatAttr, SplatElementsAttr>(constant.getValue())) return success();
    return op->emitOpError("must be one number, or a tile filled with one");
  }
  if (auto truncation = dyn_cast<arith::TruncFOp>(op); truncation && truncation.getRoundingmode()) {
    return op->emitOpError("cannot choose its rounding; tt.fp_to_fp can");
  }
  if (auto assembly = dyn_cast<tt::ElementwiseInlineAsmOp>(op)) {
    if (assembly.getPackedElement() <= kMaxPack) return success();
    return op->emitOpError("packs more than ") << kMaxPack << " elements";
  }
  if (auto call = dyn_cast<tt::ExternElementwiseOp>(op)) return check_libdevice_call(call);
  return success();
}

LogicalResult check_op(Operation* op, int depth) {
  if (!is_expected(op)) return op->emitOpError("is not part of TTIR");
  if (depth > kMaxNesting) return op->emitOpError("is nested too deeply");
  if (failed(check_types(op, op->getResultTypes())) || failed(check_particulars(op)) ||
      failed(check_attributes(op, op->getDiscardableAttrDictionary(), op->getResultTypes()))) {
    return failure();
  }
  for (Region& region : op->getRegions()) {
    if (region.empty()) continue;
    if (!region.hasOneBlock()) return op->emitOpError("has a region of several blocks");
    if (failed(check_types(op, region.front().getArgumentTypes()))) return failure();
    for (Operation& inner : region.front()) {
      if (failed(check_op(&inner, depth + 1))) return failure();
    }
  }
  return success();
}

LogicalResult check_module(ModuleOp module) {
  Block& body = *module.getBody();
  if (!llvm::hasSingleElement(body) || !isa<tt::FuncOp>(body.front())) {
    return module.emitOpError("must hold one tt.func and nothing else");
  }
  if (failed(check_attributes(module, module->getDiscardableAttrDictionary(), {}))) {
    return failure();
  }
  const int warps = tt::num_warps(module);
  if (!llvm::isPowerOf2_32(warps) || warps > kMaxWarps) {
    return module.emitError("num_warps must be a power of two up to ")
           << kMaxWarps << ", not " << warps;
  }
  auto kernel = cast<tt::FuncOp>(body.front());
  for (const auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    if (failed(check_attributes(kernel, kernel.getArgAttrDict(index), type))) return failure();
  }
  return check_op(kernel, 0);
}

struct CheckKernel : impl::CheckKernelBase<CheckKernel> {
  void runOnOperation() override {
    if (failed(check_module(getOperation()))) signalPassFailure();
    markAllAnalysesPreserved();
  }
};

}  // namespace
}  // namespace kp::agent::lowering
