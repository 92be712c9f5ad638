// The ops of the dialect `tt`.

#ifndef KERNELPAD_TT
#define KERNELPAD_TT

include "dialect/tt_base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class TT_Op<string mnemonic, list<Trait> traits = []> : Op<TT_Dialect, mnemonic, traits>;

def TT_OneShape : PredOpTrait<"all operands and results have one shape",
  CPred<"::kp::agent::tt::has_one_shape(&$_op)">>;

// `to`, which may be absent, has the type that `transform` makes of `from`'s, encodings aside.
class TT_Derived<string summary, string from, string to, string transform = "$_self">
    : TypesMatchWith<summary, from, to, transform,
                     "!get" # snakeCaseToCamelCase<to>.ret # "() || ::kp::agent::tt::is_same_tile">;
class TT_Same<string from, string to>
    : TT_Derived<to # " has the type of " # from, from, to>;
class TT_PointeeOfPtr<string name> : TT_Derived<name # " has the type that ptr points to", "ptr",
                                                name, "::kp::agent::tt::pointee_like($_self)">;
class TT_MaskFor<string name> : TT_Derived<"mask has the shape of " # name, name, "mask",
                                           "::kp::agent::tt::mask_like($_self)">;

//===--- Functions ---===//

def TT_FuncOp : TT_Op<"func", [FunctionOpInterface, IsolatedFromAbove, HasParent<"::mlir::ModuleOp">]> {
  let summary = "A kernel";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region MinSizedRegion<1>:$body);
  let extraClassDeclaration = [{
    ::mlir::Region* getCallableRegion() { return &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def TT_ReturnOp : TT_Op<"return", [Pure, Terminator, ReturnLike, HasParent<"FuncOp">]> {
  let summary = "Ends a kernel";
  let assemblyFormat = "attr-dict";
}

class TT_GridOp<string mnemonic> : TT_Op<mnemonic, [Pure]> {
  let arguments = (ins TT_GridAxis:$axis);
  let results = (outs I32:$result);
  let assemblyFormat = "$axis attr-dict `:` type($result)";
}
def TT_GetProgramIdOp : TT_GridOp<"get_program_id"> { let summary = "The program's place"; }
def TT_GetNumProgramsOp : TT_GridOp<"get_num_programs"> { let summary = "The grid's size"; }

//===--- Element-wise ops, on scalars or tiles ---===//

class TT_ElementwiseOp<string mnemonic, list<Trait> traits = []>
    : TT_Op<mnemonic, !listconcat([Pure, Elementwise, TT_OneShape], traits)>;

class TT_CastOp<string mnemonic, Type from, Type to> : TT_ElementwiseOp<mnemonic> {
  let arguments = (ins from:$src);
  let results = (outs to:$result);
  let assemblyFormat = "$src attr-dict `:` type($src) `->` type($result)";
}
def TT_IntToPtrOp : TT_CastOp<"int_to_ptr", TT_Like<I64>, TT_Pointers> {
  let summary = "The pointer for an address as the script sees it";
}
def TT_PtrToIntOp : TT_CastOp<"ptr_to_int", TT_Pointers, TT_Like<I64>> {
  let summary = "A pointer's address as the script sees it";
}
def TT_BitcastOp : TT_CastOp<"bitcast", TT_Value, TT_Value> {
  let summary = "The same bits, between numbers of one width or between pointers";
  let hasVerifier = 1;
}

def TT_FpToFpOp : TT_ElementwiseOp<"fp_to_fp"> {
  let summary = "Converts floats where arith cannot: to or from fp8, or rounding toward zero";
  let arguments = (ins TT_Like<TT_Float>:$src, OptionalAttr<TT_Rounding>:$rounding);
  let results = (outs TT_Like<TT_Float>:$result);
  let assemblyFormat = [{
    $src attr-dict (`,` `rounding` `=` $rounding^)? `:` type($src) `->` type($result)
  }];
  let hasVerifier = 1;
}

def TT_PreciseSqrtOp : TT_ElementwiseOp<"precise_sqrt", [TT_Same<"x", "result">]> {
  let summary = "A square root, rounded to nearest";
  let arguments = (ins TT_Like<F32>:$x);
  let results = (outs TT_Like<F32>:$result);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}

class TT_BinaryOp<string mnemonic, Type element>
    : TT_ElementwiseOp<mnemonic, [TT_Same<"x", "y">, TT_Same<"x", "result">]> {
  let arguments = (ins TT_Like<element>:$x, TT_Like<element>:$y);
  let results = (outs TT_Like<element>:$result);
  let assemblyFormat = "$x `,` $y attr-dict `:` type($x)";
}
def TT_PreciseDivFOp : TT_BinaryOp<"precise_divf", F32> {
  let summary = "A quotient, rounded to nearest";
}
def TT_MulhiUIOp : TT_BinaryOp<"mulhiui", AnyTypeOf<[I32, I64]>> {
  let summary = "The high half of an unsigned product";
}

def TT_AddPtrOp : TT_ElementwiseOp<"addptr", [TT_Same<"ptr", "result">]> {
  let summary = "Moves a pointer by a signed number of elements";
  let arguments = (ins TT_Pointers:$ptr, TT_Like<TT_Integer>:$offset);
  let results = (outs TT_Pointers:$result);
  let assemblyFormat = "$ptr `,` $offset attr-dict `:` type($ptr) `,` type($offset)";
}

def TT_ExternElementwiseOp : TT_ElementwiseOp<"extern_elementwise"> {
  let summary = "Calls a function of libdevice";
  let arguments = (ins Variadic<TT_Numbers>:$srcs, StrAttr:$libname, StrAttr:$libpath,
                       StrAttr:$symbol, BoolAttr:$pure);
  let results = (outs TT_Numbers:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, $result)";
}

def TT_ElementwiseInlineAsmOp : TT_ElementwiseOp<"elementwise_inline_asm"> {
  let summary = "Applies PTX to `packed_element` consecutive elements at a time";
  let arguments = (ins StrAttr:$asm_string, StrAttr:$constraints, BoolAttr:$pure,
                       ConfinedAttr<I32Attr, [IntPositive]>:$packed_element,
                       Variadic<TT_Value>:$args);
  let results = (outs Variadic<TT_Value>:$result);
  let assemblyFormat = "$asm_string attr-dict ($args^ `:` type($args))? `->` type($result)";
}

//===--- Ops that make and rearrange tiles ---===//

def TT_MakeRangeOp : TT_Op<"make_range", [Pure]> {
  let summary = "start, start + 1, ..., end - 1";
  let arguments = (ins I32Attr:$start, I32Attr:$end);
  let results = (outs TT_TileOf<I32>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
  let hasVerifier = 1;
}

class TT_RearrangeOp<string mnemonic, dag attributes = (ins)>
    : TT_Op<mnemonic, [Pure, SameOperandsAndResultElementType]> {
  let arguments = !con((ins TT_Tile:$src), attributes);
  let results = (outs TT_Tile:$result);
  let assemblyFormat = "$src attr-dict `:` type($src) `->` type($result)";
  let hasVerifier = 1;
}
def TT_SplatOp : TT_RearrangeOp<"splat"> {
  let summary = "A tile filled with a scalar";
  let arguments = (ins TT_Scalar:$src);
  let hasVerifier = 0;
}
def TT_BroadcastOp : TT_RearrangeOp<"broadcast"> { let summary = "Stretches axes of size 1"; }
def TT_ExpandDimsOp : TT_RearrangeOp<"expand_dims", (ins I32Attr:$axis)> {
  let summary = "Adds an axis of size 1";
}
def TT_ReshapeOp : TT_RearrangeOp<"reshape"> {
  let summary = "The same elements in row-major order";
}
def TT_TransOp : TT_RearrangeOp<"trans", (ins DenseI32ArrayAttr:$order)> {
  let summary = "Axis i of the result is axis order[i] of the operand";
}

def TT_UnsplatOp : TT_Op<"unsplat", [Pure,
    TT_Derived<"result is src's element", "src", "result", "::mlir::getElementTypeOrSelf($_self)">]> {
  let summary = "The only element of a tile";
  let arguments = (ins TT_Tile:$src);
  let results = (outs TT_Scalar:$result);
  let assemblyFormat = "$src attr-dict `:` type($src)";
  let hasVerifier = 1;
}

def TT_JoinOp : TT_Op<"join", [Pure, SameOperandsAndResultElementType, TT_Same<"lhs", "rhs">]> {
  let summary = "Pairs two tiles along a new last axis";
  let arguments = (ins TT_Tile:$lhs, TT_Tile:$rhs);
  let results = (outs TT_Tile:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let hasVerifier = 1;
}

def TT_SplitOp : TT_Op<"split", [Pure, SameOperandsAndResultElementType, TT_Same<"lhs", "rhs">]> {
  let summary = "The inverse of a join";
  let arguments = (ins TT_Tile:$src);
  let results = (outs TT_Tile:$lhs, TT_Tile:$rhs);
  let assemblyFormat = "$src attr-dict `:` type($src) `->` type($lhs)";
  let hasVerifier = 1;
}

def TT_GatherOp : TT_Op<"gather", [Pure]> {
  let summary = "Picks elements along an axis";
  let arguments = (ins TT_Tile:$src, TT_TileOf<TT_Integer>:$indices, I32Attr:$axis);
  let results = (outs TT_Tile:$result);
  let assemblyFormat = "$src `[` $indices `]` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def TT_HistogramOp : TT_Op<"histogram", [Pure, TT_MaskFor<"src">]> {
  let summary = "Counts each value from 0 up to the result's size";
  let arguments = (ins TT_TileOf<I32>:$src, Optional<TT_TileOf<I1>>:$mask);
  let results = (outs TT_TileOf<I32>:$result);
  let assemblyFormat = "$src (`,` $mask^)? attr-dict `:` type($src) `->` type($result)";
  let hasVerifier = 1;
}

def TT_DotOp : TT_Op<"dot", [Pure, TT_Same<"d", "c">]> {
  let summary = "d = a @ b + c, of rank 2 or with a leading batch axis";
  let arguments = (ins TT_TileOf<TT_Number>:$a, TT_TileOf<TT_Number>:$b, TT_TileOf<TT_Number>:$c,
    DefaultValuedAttr<TT_InputPrecision, "::kp::agent::tt::InputPrecision::IEEE">:$inputPrecision);
  let results = (outs TT_TileOf<TT_Number>:$d);
  let assemblyFormat = [{
    $a `,` $b `,` $c (`,` `inputPrecision` `=` $inputPrecision^)? attr-dict
    `:` type($a) `*` type($b) `->` type($d)
  }];
  let hasVerifier = 1;
}

//===--- Ops that apply a function of scalars ---===//

class TT_RegionOp<string mnemonic, dag attributes, list<Trait> traits = []>
    : TT_Op<mnemonic, !listconcat([RecursiveMemoryEffects, SingleBlock], traits)> {
  let arguments = !con((ins Variadic<TT_Tile>:$srcs), attributes);
  let results = (outs Variadic<TT_Value>:$result);
  let regions = (region SizedRegion<1>:$function);
  let hasRegionVerifier = 1;
}
class TT_RegionReturnOp<string mnemonic, string parent>
    : TT_Op<mnemonic # ".return", [Pure, Terminator, HasParent<parent>]> {
  let summary = "Gives the results of the function in a tt." # mnemonic;
  let arguments = (ins Variadic<TT_Scalar>:$values);
  let assemblyFormat = "$values attr-dict `:` type($values)";
}

def TT_ReduceOp : TT_RegionOp<"reduce", (ins I32Attr:$axis)> {
  let summary = "Combines along an axis. The function takes all left scalars, then all right ones";
}
def TT_ReduceReturnOp : TT_RegionReturnOp<"reduce", "ReduceOp">;

def TT_ScanOp : TT_RegionOp<"scan", (ins I32Attr:$axis, BoolAttr:$reverse), [TT_OneShape]> {
  let summary = "Running combinations along an axis, with a function like a reduction's";
}
def TT_ScanReturnOp : TT_RegionReturnOp<"scan", "ScanOp">;

def TT_MapElementwiseOp : TT_RegionOp<"map_elementwise",
    (ins ConfinedAttr<I32Attr, [IntPositive]>:$pack), [TT_OneShape]> {
  let summary = "Applies a function that takes `pack` consecutive scalars of each operand in turn";
}
def TT_MapElementwiseReturnOp : TT_RegionReturnOp<"map_elementwise", "MapElementwiseOp">;

//===--- Memory and other effects ---===//

def TT_LoadOp : TT_Op<"load", [AttrSizedOperandSegments, TT_PointeeOfPtr<"result">,
    TT_MaskFor<"ptr">, TT_PointeeOfPtr<"other">,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Reads where the mask is set; elsewhere gives `other`, or zero";
  let arguments = !con((ins TT_Pointers:$ptr, Optional<TT_Mask>:$mask, Optional<TT_Numbers>:$other),
                       TT_CacheHints, (ins DefaultValuedAttr<BoolAttr, "false">:$isVolatile));
  let results = (outs TT_Numbers:$result);
  let assemblyFormat = !strconcat("$ptr (`,` $mask^)? (`,` $other^)? ",
      TT_CacheHintsFormat, " attr-dict `:` type($ptr)");
  let hasVerifier = 1;
}

def TT_StoreOp : TT_Op<"store", [TT_PointeeOfPtr<"value">, TT_MaskFor<"ptr">,
    MemoryEffects<[MemWrite]>]> {
  let summary = "Writes where the mask is set";
  let arguments = !con((ins TT_Pointers:$ptr, TT_Numbers:$value, Optional<TT_Mask>:$mask),
                       TT_CacheHints);
  let assemblyFormat = !strconcat("$ptr `,` $value (`,` $mask^)? ",
      TT_CacheHintsFormat, " attr-dict `:` type($ptr)");
  let hasVerifier = 1;
}

class TT_AtomicOp<string mnemonic, list<Trait> traits> : TT_Op<mnemonic, !listconcat(
    [TT_PointeeOfPtr<"val">, TT_PointeeOfPtr<"result">, MemoryEffects<[MemRead, MemWrite]>], traits)> {
  let results = (outs TT_Numbers:$result);
  let hasVerifier = 1;
}
def TT_AtomicRMWOp : TT_AtomicOp<"atomic_rmw", [TT_MaskFor<"ptr">]> {
  let summary = "Updates memory where the mask is set, and gives the old values";
  let arguments = (ins TT_AtomicKind:$kind, TT_Pointers:$ptr, TT_Numbers:$val,
                       Optional<TT_Mask>:$mask, TT_MemoryOrder:$sem, TT_MemoryScope:$scope);
  let assemblyFormat = [{
    $kind `,` $sem `,` $scope `,` $ptr `,` $val (`,` $mask^)? attr-dict
    `:` functional-type(operands, $result)
  }];
}
def TT_AtomicCASOp : TT_AtomicOp<"atomic_cas", [TT_PointeeOfPtr<"cmp">]> {
  let summary = "Writes where memory has the bits of `cmp`, and gives the old values";
  let arguments = (ins TT_Pointers:$ptr, TT_Numbers:$cmp, TT_Numbers:$val,
                       TT_MemoryOrder:$sem, TT_MemoryScope:$scope);
  let assemblyFormat = [{
    $sem `,` $scope `,` $ptr `,` $cmp `,` $val attr-dict `:` functional-type(operands, $result)
  }];
}

def TT_PrintOp : TT_Op<"print", [TT_OneShape, MemoryEffects<[MemWrite]>]> {
  let summary = "Prints values of one shape";
  let arguments = (ins StrAttr:$prefix, BoolAttr:$hex, Variadic<TT_Value>:$args,
                       DenseI32ArrayAttr:$isSigned);
  let assemblyFormat = "$prefix attr-dict (`:` $args^ `:` type($args))?";
  let hasVerifier = 1;
}

def TT_AssertOp : TT_Op<"assert", [MemoryEffects<[MemWrite]>]> {
  let summary = "Ends the program with a message unless the condition holds everywhere";
  let arguments = (ins TT_Mask:$condition, StrAttr:$message);
  let assemblyFormat = "$condition `,` $message attr-dict `:` type($condition)";
}

#endif
