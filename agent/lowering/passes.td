// The passes before and after those of agent/tiles, in the order in which they run.

include "mlir/Pass/PassBase.td"

class KernelPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::kp::agent::simt::SimtDialect", "::mlir::arith::ArithDialect",
                           "::mlir::math::MathDialect", "::mlir::scf::SCFDialect"];
}

class TargetPass<string name> : KernelPass<name> {
  let options = [Option<"architecture", "architecture", "int", "80",
                        "The compute capability times ten">];
}

//===--- On tiles ---===//

def CheckKernel : KernelPass<"check-kernel"> {
  let summary = "Refuses a module that is not one kernel of the ops and types that the core prints";
}

def OpenDescriptors : KernelPass<"open-descriptors"> {
  let summary = "Makes each descriptor that is a parameter of its base, as a launch gives that";
}

def NumberLogSites : KernelPass<"number-log-sites"> {
  let summary = "Numbers prints and assertions in the order of the text";
}

def KeepSynchronization : KernelPass<"keep-synchronization"> {
  let summary = "Makes barriers and fences `simt` ops, and the loads of a loop that waits volatile";
}

def SpareLookups : KernelPass<"spare-lookups"> {
  let summary = "Spares look-ups in the address table";
  let description = [{
    A cast between a pointer and an integer cancels its inverse. Pointers that come from one
    parameter become integers by one look-up of that parameter, however far they have strayed.
  }];
}

//===--- On one thread's scalars ---===//

def AllowFusion : KernelPass<"allow-fusion"> {
  let summary = "Lets a product and a sum become one fma, unless the launch forbade it";
}

def ExpandInlineAsm : TargetPass<"expand-inline-asm"> {
  let summary = "Checks inline PTX, and puts an equivalent in place of any that the target lacks";
}

def ExpandNarrowFloats : TargetPass<"expand-narrow-floats"> {
  let summary = "Spells out what the target cannot do with fp8, fp16 and bf16";
}

def ExpandArithmetic : KernelPass<"expand-arithmetic"> {
  let summary = "Defines every result of integer ops, and picks code for math functions";
  let description = [{
    Division, shifts and conversions to integers give the interpreter's results where LLVM's would
    be undefined. Math functions become calls to libdevice, or the approximations that Triton uses.
  }];
}

def ExpandLaunchContext : KernelPass<"expand-launch-context"> {
  let summary = "Adds the launch context as a parameter, and the code for its log and address table";
}

def ConvertToNvvm : Pass<"convert-to-nvvm", "::mlir::ModuleOp"> {
  let summary = "Converts a kernel of scalars and branches to the LLVM and NVVM dialects";
}

def AddLineInfo : Pass<"add-line-info", "::mlir::ModuleOp"> {
  let summary = "Turns places in the script into LLVM's debug locations";
  let dependentDialects = ["::mlir::LLVM::LLVMDialect"];
}
