// The dialect `tile`: what lies between tiles without a place and the code of one thread.

#ifndef KERNELPAD_TILE
#define KERNELPAD_TILE

include "dialect/tt_base.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tile_Dialect : Dialect {
  let name = "tile";
  let cppNamespace = "::kp::agent::tiles";
  let summary = "Where the elements of tiles are held";
  let useDefaultAttributePrinterParser = 1;
}

def Tile_LayoutAttr : AttrDef<Tile_Dialect, "Layout"> {
  let mnemonic = "layout";
  let summary = "The encoding of a tile that is held in registers";
  let description = [{
    For each bit of a thread's id, lowest first, what it adds to the row-major index of the thread's
    elements; 0 makes copies. In `#tile.layout<[4, 8, 16, 32, 64]>` over 256 elements, thread 1
    holds 4 to 7 and 132 to 135.
  }];
  let parameters = (ins ArrayRefParameter<"uint32_t">:$threads);
  let assemblyFormat = "`<` `[` $threads `]` `>`";
}

class Tile_Op<string mnemonic, list<Trait> traits = []> : Op<Tile_Dialect, mnemonic, traits>;

def Tile_ConvertLayoutOp : Tile_Op<"convert_layout",
    [Pure, SameOperandsAndResultElementType, SameOperandsAndResultShape]> {
  let summary = "The same tile, held by other threads";
  let arguments = (ins TT_Tile:$src);
  let results = (outs TT_Tile:$result);
  let assemblyFormat = "$src attr-dict `:` type($src) `->` type($result)";
}

def Tile_BorrowSharedOp : Tile_Op<"borrow_shared", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Gives the offset of shared memory that no thread is still using";
  let description = "The memory is returned in the same block, before any more is borrowed.";
  let arguments = (ins I32Attr:$bytes);
  let results = (outs I32:$offset);
  let assemblyFormat = "$bytes attr-dict";
}

def Tile_ReturnSharedOp : Tile_Op<"return_shared", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Says that this thread has done with borrowed memory";
  let arguments = (ins I32:$offset);
  let assemblyFormat = "$offset attr-dict";
}

#endif
