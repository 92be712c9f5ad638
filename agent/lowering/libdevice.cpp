#include "lowering/libdevice.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

#include "support/diagnostic.h"

namespace kp::agent::lowering {
namespace {

constexpr llvm::StringLiteral kPrefix = "__nv_";

alignas(4) constexpr unsigned char kBitcode[] = {
#embed "libdevice.10.bc"
};

/// Function bodies are read only when they are linked.
std::unique_ptr<llvm::Module> open_libdevice(llvm::LLVMContext& context) {
  const llvm::StringRef bytes(reinterpret_cast<const char*>(kBitcode), sizeof(kBitcode));
  return llvm::cantFail(llvm::getLazyBitcodeModule({bytes, "libdevice"}, context));
}

/// As MLIR spells it; "other" for a type that no op can pass.
std::string spell(const llvm::Type* type) {
  if (type->isIntegerTy()) return kp::format("i{}", type->getIntegerBitWidth());
  return type->isFloatTy() ? "f32" : type->isDoubleTy() ? "f64" : "other";
}

std::string spell(mlir::Type type) {
  std::string text;
  llvm::raw_string_ostream(text) << mlir::getElementTypeOrSelf(type);
  return text;
}

template <typename Parameters, typename Result>
std::string spell_signature(const Parameters& parameters, Result result) {
  const auto names = llvm::map_range(parameters, [](auto type) { return spell(type); });
  return kp::format("({}) -> {}", kp::join(names), spell(result));
}

llvm::StringMap<std::string> read_signatures() {
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> library = open_libdevice(context);
  llvm::StringMap<std::string> signatures;
  for (const llvm::Function& function : *library) {
    if (!function.getName().starts_with(kPrefix)) continue;
    signatures[function.getName()] =
        spell_signature(function.getFunctionType()->params(), function.getReturnType());
  }
  return signatures;
}

/// libdevice asks how it is being compiled by calling `__nvvm_reflect` with a setting's name.
void answer_questions(llvm::Module& module, int architecture) {
  llvm::Function* reflect = module.getFunction("__nvvm_reflect");
  if (reflect == nullptr) return;
  for (llvm::User* user : llvm::make_early_inc_range(reflect->users())) {
    auto* call = llvm::cast<llvm::CallInst>(user);
    const auto* text =
        llvm::cast<llvm::GlobalVariable>(call->getArgOperand(0)->stripPointerCasts());
    const llvm::StringRef name =
        llvm::cast<llvm::ConstantDataSequential>(text->getInitializer())->getAsCString();
    const int answer = name == "__CUDA_ARCH" ? architecture * 10 : 0;
    call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), answer));
    call->eraseFromParent();
  }
}

void make_private(llvm::Module& module, const llvm::StringSet<>& linked) {
  for (const llvm::StringRef name : linked.keys()) {
    llvm::GlobalValue* value = module.getNamedValue(name);
    if (value == nullptr || value->isDeclaration()) continue;
    value->setLinkage(llvm::GlobalValue::InternalLinkage);
    auto* function = llvm::dyn_cast<llvm::Function>(value);
    if (function != nullptr && !function->hasFnAttribute(llvm::Attribute::NoInline)) {
      function->addFnAttr(llvm::Attribute::AlwaysInline);
    }
  }
}

}  // namespace

mlir::LogicalResult check_libdevice_call(tt::ExternElementwiseOp call) {
  static const llvm::StringMap<std::string> kSignatures = read_signatures();
  const auto found = kSignatures.find(call.getSymbol());
  if (found == kSignatures.end()) {
    return call.emitError("libdevice has no function ") << call.getSymbol();
  }
  const std::string signature = spell_signature(call.getOperandTypes(), call.getType());
  if (signature == found->second) return mlir::success();
  return call.emitError() << call.getSymbol() << " has the type " << found->second << ", not "
                          << signature;
}

void link_libdevice(llvm::Module& module, int architecture) {
  const auto is_wanted = [](const llvm::Function& function) {
    return function.getName().starts_with(kPrefix);
  };
  if (llvm::none_of(module, is_wanted)) return;
  std::unique_ptr<llvm::Module> library = open_libdevice(module.getContext());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded,
                                make_private)) {
    throw error("CompilationError", "libdevice cannot be linked");
  }
  answer_questions(module, architecture);
}

}  // namespace kp::agent::lowering
