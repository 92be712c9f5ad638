// The ops of the dialect `tt` that make and use tensor descriptors.

#ifndef KERNELPAD_TT_DESCRIPTORS
#define KERNELPAD_TT_DESCRIPTORS

include "dialect/tt_base.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class TT_DescriptorOp<string mnemonic, list<Trait> traits> : Op<TT_Dialect, mnemonic, traits> {
  let hasVerifier = 1;
}

def TT_MakeDescriptorOp : TT_DescriptorOp<"make_tensor_descriptor", [Pure, SameVariadicOperandSize]> {
  let summary = "A strided tensor that is read and written in blocks";
  let description = "Strides count elements. Loads are padded with zeros, or if `padding` is 2 with NaN.";
  let arguments = (ins TT_PointerType:$base, Variadic<I32>:$sizes, Variadic<I64>:$strides,
                       DefaultValuedAttr<I32Attr, "1">:$padding);
  let results = (outs TT_DescriptorType:$result);
  let assemblyFormat = [{
    $base `,` `[` $sizes `]` `,` `[` $strides `]` attr-dict `:` type($base) `,` type($result)
  }];
}

def TT_DescriptorLoadOp : TT_DescriptorOp<"descriptor_load", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads the block that starts at the offsets";
  let arguments = (ins TT_DescriptorType:$descriptor, Variadic<I32>:$offsets);
  let results = (outs TT_TileOf<TT_Number>:$result);
  let assemblyFormat = [{
    $descriptor `[` $offsets `]` attr-dict `:` qualified(type($descriptor)) `->` type($result)
  }];
}

def TT_DescriptorStoreOp : TT_DescriptorOp<"descriptor_store", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes as much of a block as lies in the tensor";
  let arguments = (ins TT_DescriptorType:$descriptor, TT_TileOf<TT_Number>:$value,
                       Variadic<I32>:$offsets);
  let assemblyFormat = [{
    $descriptor `[` $offsets `]` `,` $value attr-dict
    `:` qualified(type($descriptor)) `,` type($value)
  }];
}

def TT_DescriptorReduceOp : TT_DescriptorOp<"descriptor_reduce",
    [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Updates as much of a block as lies in the tensor, by relaxed atomics";
  let arguments = (ins TT_AtomicKind:$kind, TT_DescriptorType:$descriptor,
                       TT_TileOf<TT_Number>:$value, Variadic<I32>:$offsets);
  let extraClassDeclaration = [{
    /// `kind` is the same for floats and for integers of either sign; this is not.
    AtomicKind getUpdate();
  }];
  let assemblyFormat = [{
    $kind `,` $descriptor `[` $offsets `]` `,` $value attr-dict
    `:` qualified(type($descriptor)) `,` type($value)
  }];
}

#endif
