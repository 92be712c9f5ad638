// The dialect `tt`, its types and its enumerations.

#ifndef KERNELPAD_TT_BASE
#define KERNELPAD_TT_BASE

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def TT_Dialect : Dialect {
  let name = "tt";
  let cppNamespace = "::kp::agent::tt";
  let summary = "Operations on tiles, in the syntax of Triton's TTIR";
  let description = [{
    Holds the ops that Kernelpad's core prints. A tile is a ranked tensor whose sizes are powers of
    two. Verifiers ignore encodings, so that passes can keep layouts there.
  }];
  let useDefaultTypePrinterParser = 1;
}

def TT_PointerType : TypeDef<TT_Dialect, "Pointer"> {
  let mnemonic = "ptr";
  let summary = "pointer";
  let parameters = (ins "::mlir::Type":$pointee);
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$pointee), [{
    return $_get(pointee.getContext(), pointee);
  }]>];
  let assemblyFormat = "`<` $pointee `>`";
  let genVerifyDecl = 1;
}

def TT_DescriptorType : TypeDef<TT_Dialect, "Descriptor"> {
  let mnemonic = "tensordesc";
  let summary = "tensor descriptor";
  let description = "The integers of its block have a sign.";
  let parameters = (ins "::mlir::RankedTensorType":$block);
  let assemblyFormat = "`<` $block `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// What a load gives: the block, with no sign.
    ::mlir::RankedTensorType getTile() const;
  }];
}

def TT_Integer : AnyTypeOf<[I1, I8, I16, I32, I64], "integer">;
def TT_Float : AnyTypeOf<[F8E5M2, F8E4M3FN, F16, BF16, F32, F64], "float">;
def TT_Number : Type<CPred<"::kp::agent::tt::is_number($_self)">, "number">;
def TT_Scalar : Type<CPred<"::kp::agent::tt::is_scalar($_self)">, "number or pointer">;

class TT_TileOf<Type element> : Type<
    And<[CPred<"::kp::agent::tt::is_tile($_self)">,
         SubstLeaves<"$_self", "::mlir::getElementTypeOrSelf($_self)", element.predicate>]>,
    "tile of " # element.summary # " values", "::mlir::RankedTensorType">;
class TT_Like<Type element> : AnyTypeOf<[element, TT_TileOf<element>]>;

def TT_Tile : TT_TileOf<TT_Scalar>;
def TT_Value : TT_Like<TT_Scalar>;
def TT_Mask : TT_Like<I1>;
def TT_Numbers : TT_Like<TT_Number>;
def TT_Pointers : TT_Like<TT_PointerType>;

class TT_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = "::kp::agent::tt";
}

def TT_CacheModifier : TT_Enum<"CacheModifier", "cache modifier", [
  I32EnumAttrCase<"None", 1, "none">,
  I32EnumAttrCase<"CA", 2, "ca">,
  I32EnumAttrCase<"CG", 3, "cg">,
  I32EnumAttrCase<"WB", 4, "wb">,
  I32EnumAttrCase<"CS", 5, "cs">,
  I32EnumAttrCase<"WT", 6, "wt">,
  I32EnumAttrCase<"CV", 7, "cv">]>;

def TT_EvictionPolicy : TT_Enum<"EvictionPolicy", "eviction policy", [
  I32EnumAttrCase<"Normal", 1, "evict_normal">,
  I32EnumAttrCase<"First", 2, "evict_first">,
  I32EnumAttrCase<"Last", 3, "evict_last">]>;

def TT_AtomicKind : TT_Enum<"AtomicKind", "atomic update", [
  I32EnumAttrCase<"And", 1, "and">,
  I32EnumAttrCase<"Or", 2, "or">,
  I32EnumAttrCase<"Xor", 3, "xor">,
  I32EnumAttrCase<"Add", 4, "add">,
  I32EnumAttrCase<"FloatAdd", 5, "fadd">,
  I32EnumAttrCase<"Max", 6, "max">,
  I32EnumAttrCase<"Min", 7, "min">,
  I32EnumAttrCase<"UnsignedMax", 8, "umax">,
  I32EnumAttrCase<"UnsignedMin", 9, "umin">,
  I32EnumAttrCase<"Exchange", 10, "exch">]>;

def TT_MemoryOrder : TT_Enum<"MemoryOrder", "memory order", [
  I32EnumAttrCase<"Relaxed", 1, "relaxed">,
  I32EnumAttrCase<"Acquire", 2, "acquire">,
  I32EnumAttrCase<"Release", 3, "release">,
  I32EnumAttrCase<"AcquireRelease", 4, "acq_rel">]>;

def TT_MemoryScope : TT_Enum<"MemoryScope", "memory scope", [
  I32EnumAttrCase<"Gpu", 1, "gpu">,
  I32EnumAttrCase<"Cta", 2, "cta">,
  I32EnumAttrCase<"System", 3, "sys">]>;

def TT_Rounding : TT_Enum<"Rounding", "rounding mode", [
  I32EnumAttrCase<"TowardZero", 0, "rtz">,
  I32EnumAttrCase<"NearestEven", 1, "rtne">]>;

def TT_GridAxis : TT_Enum<"GridAxis", "axis of the grid", [
  I32EnumAttrCase<"X", 0, "x">,
  I32EnumAttrCase<"Y", 1, "y">,
  I32EnumAttrCase<"Z", 2, "z">]>;

def TT_InputPrecision : TT_Enum<"InputPrecision", "precision of a dot's fp32 inputs", [
  I32EnumAttrCase<"TF32", 0, "tf32">,
  I32EnumAttrCase<"TF32x3", 1, "tf32x3">,
  I32EnumAttrCase<"IEEE", 2, "ieee">]>;

// What loads and stores have in common, in this dialect and in `simt`.
defvar TT_CacheHints = (ins
  DefaultValuedAttr<TT_CacheModifier, "::kp::agent::tt::CacheModifier::None">:$cache,
  DefaultValuedAttr<TT_EvictionPolicy, "::kp::agent::tt::EvictionPolicy::Normal">:$evict);
defvar TT_CacheHintsFormat = "oilist(`cacheModifier` `=` $cache | `evictionPolicy` `=` $evict)";

#endif
