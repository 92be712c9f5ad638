// The dialect `simt` and its ops.

#ifndef KERNELPAD_SIMT
#define KERNELPAD_SIMT

include "dialect/simt_enums.td"
include "dialect/tt_base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Simt_Dialect : Dialect {
  let name = "simt";
  let cppNamespace = "::kp::agent::simt";
  let summary = "What one thread of a block does, on scalars";
  let description = [{
    The ops hide how PTX packs values into registers. Those that a whole warp must reach together
    have no memory effect but are not speculatable, so they are merged and dropped but never moved.
  }];
  let dependentDialects = ["::kp::agent::tt::TTDialect"];
}

class Simt_Op<string mnemonic, list<Trait> traits = []> : Op<Simt_Dialect, mnemonic, traits>;

defvar Simt_Reads = MemoryEffects<[MemRead]>;
defvar Simt_Writes = MemoryEffects<[MemWrite]>;
defvar Simt_ReadsAndWrites = MemoryEffects<[MemRead, MemWrite]>;

//===--- The block ---===//

def Simt_ThreadIdOp : Simt_Op<"thread_id", [Pure]> {
  let summary = "The thread's number in its block";
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}

def Simt_BarrierOp : Simt_Op<"barrier", [Simt_ReadsAndWrites]> {
  let summary = "Waits for the whole block, and orders its accesses to memory";
  let assemblyFormat = "attr-dict";
}

def Simt_AnyInBlockOp : Simt_Op<"any_in_block", [Simt_ReadsAndWrites]> {
  let summary = "A barrier that tells whether any thread's condition holds";
  let arguments = (ins I1:$condition);
  let results = (outs I1:$result);
  let assemblyFormat = "$condition attr-dict";
}

def Simt_ExitOp : Simt_Op<"exit", [Simt_ReadsAndWrites]> {
  let summary = "Ends the thread";
  let assemblyFormat = "attr-dict";
}

//===--- Global memory ---===//

def Simt_ReinterpretOp : Simt_Op<"reinterpret", [Pure, Elementwise]> {
  let summary = "Turns a pointer into its address on the device, or back. It also takes tiles";
  let arguments = (ins TT_Like<AnyTypeOf<[TT_PointerType, I64]>>:$value);
  let results = (outs TT_Like<AnyTypeOf<[TT_PointerType, I64]>>:$result);
  let assemblyFormat = "$value attr-dict `:` type($value) `->` type($result)";
}

def Simt_LoadOp : Simt_Op<"load", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Reads consecutive elements if the predicate holds, else gives `others` or zeros";
  let description = [{
    The elements are a power of two in number, take at most 16 bytes, and are aligned to their
    total size. The same goes for the other loads and stores.
  }];
  let arguments = !con((ins TT_PointerType:$ptr, I1:$predicate, Variadic<TT_Number>:$others),
                       TT_CacheHints, (ins DefaultValuedAttr<BoolAttr, "false">:$isVolatile));
  let results = (outs Variadic<TT_Number>:$values);
  let assemblyFormat = !strconcat("$ptr `if` $predicate (`else` $others^ `:` type($others))? ",
      TT_CacheHintsFormat, " attr-dict `from` qualified(type($ptr)) `->` type($values)");
  let hasVerifier = 1;
}

def Simt_StoreOp : Simt_Op<"store", [Simt_Writes]> {
  let summary = "Writes consecutive elements if the predicate holds";
  let arguments = !con((ins TT_PointerType:$ptr, I1:$predicate, Variadic<TT_Number>:$values),
                       TT_CacheHints);
  let assemblyFormat = !strconcat("$ptr `,` $values `if` $predicate ",
      TT_CacheHintsFormat, " attr-dict `:` qualified(type($ptr)) `,` type($values)");
  let hasVerifier = 1;
}

def Simt_AtomicRMWOp : Simt_Op<"atomic_rmw", [Simt_ReadsAndWrites, AllTypesMatch<["value", "old"]>]> {
  let summary = "Updates an element and gives its old value if the predicate holds, else zero";
  let arguments = (ins TT_PointerType:$ptr, I1:$predicate, TT_Number:$value,
                       TT_AtomicKind:$kind, TT_MemoryOrder:$sem, TT_MemoryScope:$scope);
  let results = (outs TT_Number:$old);
  let assemblyFormat = [{
    $kind `,` $sem `,` $scope `,` $ptr `,` $value `if` $predicate attr-dict
    `:` qualified(type($ptr)) `,` type($value)
  }];
  let hasVerifier = 1;
}

def Simt_AtomicCASOp : Simt_Op<"atomic_cas",
    [Simt_ReadsAndWrites, AllTypesMatch<["value", "expected", "old"]>]> {
  let summary = "Compares and swaps, and gives the old value if the predicate holds, else zero";
  let arguments = (ins TT_PointerType:$ptr, I1:$predicate, TT_Number:$expected, TT_Number:$value,
                       TT_MemoryOrder:$sem, TT_MemoryScope:$scope);
  let results = (outs TT_Number:$old);
  let assemblyFormat = [{
    $sem `,` $scope `,` $ptr `,` $expected `,` $value `if` $predicate attr-dict
    `:` qualified(type($ptr)) `,` type($value)
  }];
  let hasVerifier = 1;
}

//===--- Dynamic shared memory, by 32-bit address. An i1 takes a byte and a pointer eight ---===//

def Simt_SharedBaseOp : Simt_Op<"shared_base", [Pure]> {
  let summary = "The address at which it starts, a multiple of `kSharedAlignment`";
  let results = (outs I32:$address);
  let assemblyFormat = "attr-dict";
}

def Simt_SharedLoadOp : Simt_Op<"shared_load", [Simt_Reads]> {
  let summary = "Reads consecutive elements";
  let arguments = (ins I32:$address);
  let results = (outs Variadic<TT_Scalar>:$values);
  let assemblyFormat = "$address attr-dict `:` type($values)";
  let hasVerifier = 1;
}

def Simt_SharedStoreOp : Simt_Op<"shared_store", [Simt_Writes]> {
  let summary = "Writes consecutive elements if the predicate holds";
  let arguments = (ins I32:$address, I1:$predicate, Variadic<TT_Scalar>:$values);
  let assemblyFormat = "$address `,` $values `if` $predicate attr-dict `:` type($values)";
  let hasVerifier = 1;
}

def Simt_SharedAddOp : Simt_Op<"shared_add", [Simt_ReadsAndWrites]> {
  let summary = "Adds atomically if the predicate holds";
  let arguments = (ins I32:$address, I1:$predicate, I32:$value);
  let assemblyFormat = "$address `,` $value `if` $predicate attr-dict";
}

def Simt_CopyOp : Simt_Op<"copy", [Simt_ReadsAndWrites]> {
  let summary = "Starts to copy 4, 8 or 16 aligned bytes from global memory if the predicate holds";
  let description = "Unless `mask` holds too, it reads nothing and writes zeros.";
  let arguments = (ins TT_PointerType:$ptr, I1:$mask, I32:$address, I1:$predicate,
                       ConfinedAttr<I32Attr, [IntMinValue<4>, IntMaxValue<16>]>:$bytes);
  let assemblyFormat = [{
    $bytes `from` $ptr `,` $mask `to` $address `if` $predicate attr-dict `:` qualified(type($ptr))
  }];
}

def Simt_CommitCopiesOp : Simt_Op<"commit_copies", [Simt_ReadsAndWrites]> {
  let summary = "Makes a group of the copies that the thread has started since the last, if any";
  let assemblyFormat = "attr-dict";
}

def Simt_AwaitCopiesOp : Simt_Op<"await_copies", [Simt_ReadsAndWrites]> {
  let summary = "Waits for all of the thread's groups of copies but the last `pending`";
  let arguments = (ins I32Attr:$pending);
  let assemblyFormat = "$pending attr-dict";
}

def Simt_ProxyFenceOp : Simt_Op<"proxy_fence", [Simt_ReadsAndWrites]> {
  let summary = "Orders what this thread did in shared memory before `wgmma` or TMA past a barrier";
  let assemblyFormat = "attr-dict";
}

//===--- The warp ---===//

def Simt_ShuffleOp : Simt_Op<"shuffle", [NoMemoryEffect, AllTypesMatch<["value", "result"]>]> {
  let summary = "Another lane's value";
  let arguments = (ins Simt_ShuffleMode:$mode, TT_Scalar:$value, I32:$lane);
  let results = (outs TT_Scalar:$result);
  let assemblyFormat = "$mode $value `,` $lane attr-dict `:` type($value)";
}

def Simt_LdMatrixOp : Simt_Op<"ldmatrix", [Simt_Reads]> {
  let summary = "Reads one, two or four matrices of 8 rows of 16 bytes from shared memory";
  let description = [{
    Each lane gives the address of one row. The results fill one 32-bit register for each matrix,
    lowest element first.
  }];
  let arguments = (ins I32:$address, UnitAttr:$transposed);
  let results = (outs Variadic<TT_Number>:$values);
  let assemblyFormat = "$address attr-dict `:` type($values)";
  let hasVerifier = 1;
}

def Simt_StMatrixOp : Simt_Op<"stmatrix", [Simt_Writes]> {
  let summary = "The inverse of `ldmatrix`, from sm_90 on";
  let arguments = (ins I32:$address, Variadic<TT_Number>:$values, UnitAttr:$transposed);
  let assemblyFormat = "$address `,` $values attr-dict `:` type($values)";
  let hasVerifier = 1;
}

def Simt_MmaOp : Simt_Op<"mma", [NoMemoryEffect, AttrSizedOperandSegments]> {
  let summary = "d = a @ b + c on tensor cores, as one mma.sync.aligned.m16n8kK.row.col";
  let description = [{
    Elements come in the order of PTX's fragments: 16 bytes of `a`, 8 of `b`, and four of `c`.
    The types choose the instruction: f16 into f16 or f32; bf16, fp8 (from sm_89) or f32 into f32;
    i8 into i32. Of an f32 input, only the bits that tf32 has are read.
  }];
  let arguments = (ins Variadic<TT_Number>:$a, Variadic<TT_Number>:$b, Variadic<TT_Number>:$c);
  let results = (outs Variadic<TT_Number>:$d);
  let builders = [OpBuilder<(ins "::mlir::ValueRange":$a, "::mlir::ValueRange":$b,
                                 "::mlir::ValueRange":$c), [{
    build($_builder, $_state, ::mlir::TypeRange(c), a, b, c);
  }]>];
  let assemblyFormat = [{
    ` ` `[` $a `]` `,` `[` $b `]` `,` `[` $c `]` attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Simt_InlineAsmOp : Simt_Op<"inline_asm", [Pure]> {
  let summary = "One application of a tt.elementwise_inline_asm";
  let description = [{
    Takes `pack` scalars for each operand of that op in turn, and gives as many for each result.
  }];
  let arguments = (ins StrAttr:$assembly, StrAttr:$constraints,
                       ConfinedAttr<I32Attr, [IntPositive]>:$pack, Variadic<TT_Scalar>:$args);
  let results = (outs Variadic<TT_Scalar>:$values);
  let assemblyFormat = "$assembly `(` $args `)` attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

//===--- The warpgroup: four warps, on sm_90 alone ---===//

def Simt_WarpgroupMmaOp : Simt_Op<"warpgroup_mma", [Simt_ReadsAndWrites, AttrSizedOperandSegments]> {
  let summary = "Starts d = a @ b + c on tensor cores, as one group of wgmma.mma_async";
  let description = [{
    `d` is one or more blocks of 64 rows by `columns`, in the order of PTX's fragments. An absent `c`
    is zero. There is an instruction for each step along k and, within that, for each block. Each
    takes the next descriptor of `b`, and the next descriptor or 16 bytes of `a`. An operand that is
    `transposed` has its neighbours in memory along m or n, not k.

    Until an `await_mma` has waited for it, its operands' memory must not change, and `d` may only
    be the `c` of a product of the same shape.
  }];
  let arguments = (ins Variadic<TT_Number>:$a, Variadic<I64>:$b, Variadic<TT_Number>:$c,
                       ConfinedAttr<I32Attr, [IntMinValue<8>, IntMaxValue<256>]>:$columns,
                       TypeAttr:$a_element, TypeAttr:$b_element,
                       UnitAttr:$a_transposed, UnitAttr:$b_transposed);
  let results = (outs Variadic<TT_Number>:$d);
  let extraClassDeclaration = [{
    size_t getBlockCount() { return getNumResults() / (getColumns() / 2); }
    bool hasSharedA() { return getA().front().getType().isInteger(64); }
  }];
  let assemblyFormat = [{
    ` ` `[` $a `]` `,` `[` $b `]` `,` `[` $c `]` attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Simt_AwaitMmaOp : Simt_Op<"await_mma", [Simt_ReadsAndWrites,
    RangedTypesMatchWith<"each result has its operand's type", "started", "finished",
                         "llvm::make_range($_self.begin(), $_self.end())">]> {
  let summary = "Waits for every `warpgroup_mma` but the last `pending`, and gives their results";
  let arguments = (ins I32Attr:$pending, Variadic<TT_Number>:$started);
  let results = (outs Variadic<TT_Number>:$finished);
  let assemblyFormat = "$pending (`for` $started^ `:` type($started))? attr-dict";
}

//===--- The log of prints and failed assertions: see lowering/abi.h ---===//

def Simt_LogReserveOp : Simt_Op<"log_reserve", [Simt_ReadsAndWrites]> {
  let summary = "Starts a record and gives the address of its payload, unless the log is full";
  let description = "One thread of the block runs it.";
  let arguments = (ins I32Attr:$site, I64Attr:$payload_bytes);
  let results = (outs TT_PointerType:$payload, I1:$has_room);
  let builders = [OpBuilder<(ins "uint32_t":$site, "uint64_t":$payload_bytes), [{
    build($_builder, $_state, ::kp::agent::tt::PointerType::get($_builder.getI64Type()),
          $_builder.getI1Type(), site, payload_bytes);
  }]>];
  let assemblyFormat = "attr-dict `:` qualified(type($payload))";
}

def Simt_LogWordOp : Simt_Op<"log_word", [Pure]> {
  let summary = "A scalar as the log holds it: its bits, or a pointer's address in the script";
  let arguments = (ins TT_Scalar:$value);
  let results = (outs I64:$word);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

#endif
