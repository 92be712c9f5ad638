// The dialect `tma` and its ops.

#ifndef KERNELPAD_TMA
#define KERNELPAD_TMA

include "dialect/tt_base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tma_Dialect : Dialect {
  let name = "tma";
  let cppNamespace = "::kp::agent::tma";
  let summary = "Bulk copies between a tensor and shared memory, from sm_90 on";
  let description = [{
    Every thread of the block reaches each op. One with a predicate acts in the threads where that
    holds, which is at most the elected one. A descriptor here is the address of a tensor map, whose
    box is `box_of` its type. Addresses of 32 bits are in shared memory.
  }];
  let dependentDialects = ["::kp::agent::tt::TTDialect"];
}

class Tma_Op<string mnemonic, list<Trait> traits = []>
    : Op<Tma_Dialect, mnemonic, !listconcat([MemoryEffects<[MemRead, MemWrite]>], traits)>;

def Tma_ElectOp : Tma_Op<"elect"> {
  let summary = "Holds in one thread of the block, always the same";
  let results = (outs I1:$is_elected);
  let assemblyFormat = "attr-dict";
}

def Tma_MakeMapOp : Tma_Op<"make_map", [SameVariadicOperandSize]> {
  let summary = "The first warp writes a tensor map to `place`, by way of `staging`";
  let description = "Both have `kMapBytes`. Strides count elements, and the last is ignored.";
  let arguments = (ins TT_PointerType:$place, I32:$staging, TT_PointerType:$base,
                       Variadic<I32>:$sizes, Variadic<I64>:$strides, UnitAttr:$pads_with_nan);
  let results = (outs TT_DescriptorType:$map);
  let assemblyFormat = [{
    $base `,` `[` $sizes `]` `,` `[` $strides `]` `via` $staging `at` $place attr-dict
    `:` type($base) `,` type($place) `->` type($map)
  }];
}

//===--- An mbarrier, of eight bytes. Each phase ends when the bytes that it expects are there ---===//

class Tma_BarrierOp<string mnemonic> : Tma_Op<mnemonic> {
  let arguments = (ins I32:$barrier, I1:$predicate);
  let assemblyFormat = "$barrier `if` $predicate attr-dict";
}
def Tma_InitBarrierOp : Tma_BarrierOp<"init_barrier"> { let summary = "Starts phase 0"; }
def Tma_DropBarrierOp : Tma_BarrierOp<"drop_barrier"> {
  let summary = "Lets the memory be used for something else";
}

def Tma_ExpectOp : Tma_Op<"expect"> {
  let summary = "Says how many bytes the loads of this phase bring";
  let arguments = (ins I32Attr:$bytes, I32:$barrier, I1:$predicate);
  let assemblyFormat = "$bytes `at` $barrier `if` $predicate attr-dict";
}

def Tma_AwaitPhaseOp : Tma_Op<"await_phase"> {
  let summary = "Waits for the end of the latest phase whose lowest bit is `parity`";
  let arguments = (ins I32:$barrier, I32:$parity);
  let assemblyFormat = "$barrier `,` $parity attr-dict";
}

//===--- Copies of one box, whose rows start at a multiple of `kLineBytes` ---===//

def Tma_LoadOp : Tma_Op<"load"> {
  let summary = "Starts to read a box, with padding where it is outside the tensor";
  let arguments = (ins TT_DescriptorType:$map, Variadic<I32>:$corner, I32:$address, I32:$barrier,
                       I1:$predicate);
  let assemblyFormat = [{
    $map `[` $corner `]` `to` $address `,` $barrier `if` $predicate attr-dict `:` type($map)
  }];
}

def Tma_StoreOp : Tma_Op<"store"> {
  let summary = "Starts to write what of a box is in the tensor. No coordinate may be negative";
  let description = "Any `kind` but `exch` updates each element, as in `tt.descriptor_reduce`.";
  let arguments = (ins TT_AtomicKind:$kind, TT_DescriptorType:$map, Variadic<I32>:$corner,
                       I32:$address, I1:$predicate);
  let assemblyFormat = [{
    $kind `,` $map `[` $corner `]` `from` $address `if` $predicate attr-dict `:` type($map)
  }];
}

def Tma_CommitStoresOp : Tma_Op<"commit_stores"> {
  let summary = "Makes a group of the stores that the thread has started since the last";
  let assemblyFormat = "attr-dict";
}

def Tma_AwaitStoresOp : Tma_Op<"await_stores"> {
  let summary = "Waits until the thread's groups have read shared memory, or have `written` too";
  let arguments = (ins UnitAttr:$written);
  let assemblyFormat = "attr-dict";
}

#endif
