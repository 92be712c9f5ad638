#include "analysis/paths.h"

#include <algorithm>

#include "analysis/libraries.h"

namespace kp::analysis {
namespace {

using syntax::ExprKind;

/// Assignments may go round in a circle.
constexpr int kMostSteps = 8;

/// What `torch` and its tensors offer that gives no tensor.
constexpr std::string_view kNoTensors[] = {
    "allclose", "data_ptr", "device", "dim",  "dtype", "element_size", "equal",  "finfo",
    "iinfo",    "item",     "numel",  "ndim", "shape", "size",         "stride", "tolist"};

std::string extended(std::string path, DottedName names) {
  if (path.empty()) return path;
  for (const std::string_view name : names) path.append(".").append(name);
  return path;
}

std::string imported_path(DottedName names, const Scope& scope, int steps) {
  if (names.empty() || steps == kMostSteps) return "";
  const std::span<const Binding> bindings = bindings_of(names[0], scope);
  if (bindings.empty()) return extended("builtins", names);
  const Binding& first = bindings.front();
  if (bindings.size() == 1 && first.kind == Binding::Kind::Variable && first.value != nullptr) {
    return extended(imported_path(dotted_names(*first.value), *first.scope, steps + 1),
                    names.subspan(1));
  }
  const auto agrees = [&](const Binding& other) { return other.path == first.path; };
  return std::ranges::all_of(bindings, agrees) ? extended(first.path, names.subspan(1)) : "";
}

class ClassFinder {
 public:
  std::string path_of(DottedName names, const Scope& scope, uint32_t offset) {
    std::string path = imported_path(names, scope, 0);
    if (!path.empty() || names.empty() || ++steps_ > kMostSteps) return path;
    const Binding* binding = binding_at(names[0], scope, offset);
    return binding != nullptr ? extended(class_of(*binding), names.subspan(1)) : "";
  }

 private:
  std::string class_of(const Binding& binding) {
    if (binding.kind != Binding::Kind::Variable && binding.kind != Binding::Kind::Parameter) {
      return binding.path;
    }
    const std::string_view annotation = binding.annotation ? last_name(*binding.annotation) : "";
    if (binding.scope->is_in_kernel()) {
      const bool is_descriptor =
          binding.value != nullptr && last_name(*binding.value) == "make_tensor_descriptor";
      if (is_descriptor) return "triton.language.tensor_descriptor";
      return std::string(annotation == "constexpr" ? "" : kTilePath);
    }
    if (annotation == "Tensor") return std::string(kTensorPath);
    return binding.value != nullptr ? class_of(*binding.value, *binding.scope) : "";
  }

  std::string class_of(const syntax::Expr& value, const Scope& scope) {
    switch (value.kind) {
      case ExprKind::StringLiteral:
      case ExprKind::FString: return "builtins.str";
      case ExprKind::ListDisplay: return "builtins.list";
      case ExprKind::DictDisplay: return "builtins.dict";
      case ExprKind::Name: return path_of(dotted_names(value), scope, value.span.begin);
      default: return std::string(is_tensor(value, scope) ? kTensorPath : "");
    }
  }

  bool is_tensor(const syntax::Expr& value, const Scope& scope) {
    if (const auto* operation = value.try_as<syntax::Binary>()) {
      return is_tensor(*operation->left, scope) || is_tensor(*operation->right, scope);
    }
    if (const auto* item = value.try_as<syntax::Subscript>())
      return is_tensor(*item->object, scope);
    if (const auto* call = value.try_as<syntax::Call>()) return is_tensor(*call->callee, scope);
    const auto* member = value.try_as<syntax::Attribute>();
    if (member == nullptr) {
      return path_of(dotted_names(value), scope, value.span.begin) == kTensorPath;
    }
    if (std::ranges::count(kNoTensors, member->name.text) > 0) return false;
    const std::string owner = imported_path(dotted_names(*member->object), scope, 0);
    return owner == "torch" || owner == "torch.nn.functional" || is_tensor(*member->object, scope);
  }

  int steps_ = 0;
};

}  // namespace

std::string imported_path(DottedName names, const Scope& scope) {
  return imported_path(names, scope, 0);
}

std::string inferred_path(DottedName names, const Scope& scope, uint32_t offset) {
  return ClassFinder().path_of(names, scope, offset);
}

}  // namespace kp::analysis
