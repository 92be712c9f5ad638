// Apart from simt.td, whose generated enumerations would include those of `tt`.

#ifndef KERNELPAD_SIMT_ENUMS
#define KERNELPAD_SIMT_ENUMS

include "mlir/IR/EnumAttr.td"

def Simt_ShuffleMode : I32EnumAttr<"ShuffleMode", "how a shuffle finds its source lane", [
    I32EnumAttrCase<"Xor", 0, "xor">,
    I32EnumAttrCase<"Up", 1, "up">,
    I32EnumAttrCase<"Down", 2, "down">,
    I32EnumAttrCase<"Index", 3, "index">]> {
  let cppNamespace = "::kp::agent::simt";
}

#endif
