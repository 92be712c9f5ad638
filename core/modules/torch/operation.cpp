#include "modules/torch/operation.h"

#include "modules/modules.h"
#include "modules/torch/tracked.h"
#include "python/function.h"
#include "python/interpreter.h"
#include "python/module.h"
#include "tensor/overlap.h"

namespace kp::modules {

using namespace py;

namespace {

constexpr std::string_view kFolder = "torch/_ops/";

/// What the text of the library says about one name.
struct Entry {
  std::string_view name;
  /// The file's stem, or empty for a primitive of `torch._C`.
  std::string_view topic;
  std::string_view function;
  bool is_function = true;
  bool is_method = true;
  /// The first parameter is annotated as exactly `Tensor`.
  bool takes_tensor = false;

  bool has_in_place_form() const {
    return is_function && is_method && (topic.empty() || topic == "pointwise");
  }
};

/// Takes a name off the front of `text`.
std::string_view take_name(std::string_view& text) {
  const size_t size = text.find_first_of(" (,:)\n");
  const std::string_view name = text.substr(0, size);
  text.remove_prefix(name.size());
  return name;
}

class Catalogue {
 public:
  Catalogue() {
    for (const tensor::PointwiseOp* op : tensor::pointwise_ops()) {
      entries_.push_back({name_of(*op), {}, name_of(*op)});
    }
    primitives_ = entries_.size();
    for (const EmbeddedFile& file : modules_library()) {
      if (!file.path.starts_with(kFolder)) continue;
      const std::string_view stem = file.path.substr(kFolder.size());
      scan(stem.substr(0, stem.find('.')), file.text);
    }
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void scan(std::string_view topic, std::string_view text) {
    for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
      text.remove_prefix(end + 1);
      if (text.starts_with("def ")) {
        add_definition(topic, text.substr(4));
      } else if (!text.starts_with(' ')) {
        add_alias(text);
      }
    }
  }

  void add_definition(std::string_view topic, std::string_view text) {
    const std::string_view name = take_name(text);
    if (name.starts_with('_') && !name.ends_with("__")) return;
    text.remove_prefix(text.find_first_not_of("(\n "));
    const std::string_view first = take_name(text);
    const Entry entry{name,
                      topic,
                      name,
                      first != "self",
                      first == "self" || first == "input",
                      text.starts_with(": Tensor,") || text.starts_with(": Tensor)")};
    const auto end = entries_.begin() + static_cast<ptrdiff_t>(primitives_);
    const auto primitive =
        std::find_if(entries_.begin(), end, [&](auto& e) { return e.name == name; });
    (primitive != end ? *primitive : entries_.emplace_back()) = entry;
  }

  void add_alias(std::string_view text) {
    const std::string_view name = take_name(text);
    if (name.empty() || !text.starts_with(" = ")) return;
    text.remove_prefix(text.starts_with(" = torch.") ? 9 : 3);
    const std::string_view original = take_name(text);
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](auto& e) { return e.name == original; });
    if (found != entries_.end() && text.starts_with('\n'))
      entries_.emplace_back(Entry(*found)).name = name;
  }

  std::vector<Entry> entries_;
  size_t primitives_ = 0;
};

const std::vector<Entry>& catalogue() {
  static const Catalogue instance;
  return instance.entries();
}

/// A call's arguments with the keywords that all operations share dealt with.
class CommonKeywords {
 public:
  explicit CommonKeywords(const Args& args) : values_(args.values, args.values + args.size()) {
    for (size_t i = 0; i < args.keywords.size(); ++i) {
      const Name keyword = args.keywords[i];
      if (keyword == "out"_n) {
        out_ = args.keyword_value(i);
        continue;
      }
      keywords_.push_back(keyword == "axis"_n       ? "dim"_n
                          : keyword == "keepdims"_n ? "keepdim"_n
                                                    : keyword);
      values_.push_back(args.keyword_value(i));
    }
  }

  Args rest() const { return {values_, keywords_}; }
  const Value& out() const { return out_; }

 private:
  std::vector<Value> values_;
  std::vector<Name> keywords_;
  Value out_ = None;
};

Value deliver(const Value& result, const Value& out) {
  if (out.is_none()) return result;
  if (auto* target = out.as<TensorObject>()) return store_result(*target, result, true);
  const auto targets = sequence_items(out);
  if (!targets || result.as<Tuple>() == nullptr || len(result) != len(out)) {
    throw error("TypeError", "argument 'out' must be Tensor, not {}", type_name(out));
  }
  for (int64_t i = 0; i < len(result); ++i) deliver(get_item(result, i), get_item(out, i));
  return result;
}

class Operation final : public Object {
 public:
  static Type py_type;

  enum class Form : uint8_t { Function, Method, InPlace, Property };

  Operation(const Entry& entry, Form form) : Object(py_type), entry_(entry), form_(form) {}

  std::string name() const {
    return std::string(entry_.name) + (form_ == Form::InPlace ? "_" : "");
  }

  bool is_property() const { return form_ == Form::Property; }

  /// It is loaded on first use.
  const Value& function() {
    if (!function_) {
      const std::string module =
          entry_.topic.empty() ? "torch._C" : kp::format("torch._ops.{}", entry_.topic);
      function_ = import_from(module, Name(entry_.function));
    }
    return function_;
  }

  Value call(const Args& args) override {
    if (entry_.is_method && args.size() > 0 && args[0].as<ForeignTensor>() != nullptr) {
      return call_foreign(args);
    }
    check_first_argument(args);
    if (args.keywords.empty()) return run(args);
    const CommonKeywords split(args);
    if (entry_.has_in_place_form()) check_overlaps(split.out(), split.rest());
    return deliver(run(split.rest()), split.out());
  }

  Value descriptor_get(const Value& instance, Type& /*owner*/) override {
    if (!instance || form_ == Form::Function) return this;
    if (form_ == Form::Property) return run({{&instance, 1}});
    return make<BoundMethod>(this, instance);
  }

  std::string repr() override { return kp::format("<built-in method {} of torch>", name()); }
  void visit_references(Visitor& visit) override { visit(function_); }

 private:
  Value call_foreign(const Args& args) const {
    const Value* found = type_of(args[0]).lookup(Name(name()));
    if (found == nullptr || found->as<Operation>() != nullptr) {
      throw unsupported(kp::format("`{}` of a complex tensor", name()));
    }
    return py::call(py::get_attr(args[0], Name(name())), args.drop(1));
  }

  void check_first_argument(const Args& args) const {
    const bool needs_tensor = (entry_.is_method && entry_.takes_tensor) || form_ == Form::InPlace;
    if (args.size() == 0 ? form_ != Form::InPlace
                         : !needs_tensor || args[0].as<TensorObject>() != nullptr) {
      return;
    }
    throw error("TypeError", "{}(): argument 'input' (position 1) must be Tensor, not {}", name(),
                type_name(args.size() == 0 ? None : args[0]));
  }

  void check_overlaps(const Value& out, const Args& args) const {
    const auto* target = out.as<TensorObject>();
    // The value of `masked_fill` is read once, as a number.
    if (target == nullptr || entry_.function == "masked_fill") return;
    for (const Value& input : args.all()) {
      const auto* source = input.as<TensorObject>();
      if (source != nullptr) tensor::check_no_partial_overlap(target->tensor, source->tensor);
    }
  }

  Value run(const Args& args) {
    function();
    if (form_ == Form::InPlace) return run_in_place(args);
    const Value hook = operation_hook();
    if (hook.is_none()) return py::call(function_, args);
    std::vector<Value> values{entry_.function, function_};
    values.insert(values.end(), args.all().begin(), args.all().end());
    return py::call(hook, {values, args.keywords});
  }

  Value run_in_place(const Args& args) {
    if (entry_.topic.empty() && args.keywords.empty()) {
      const tensor::PointwiseOp& op = tensor::pointwise_op(entry_.function);
      const bool fits = static_cast<int>(args.size()) == arity_of(op);
      if (Value result = fits ? pointwise_in_place(op, args.all()) : Value()) return result;
    }
    check_overlaps(args[0], args);
    const Value result = is_tracking(args.all())
                             ? py::call(function_, {snapshot_for_write(args.all()), args.keywords})
                             : py::call(function_, args);
    return store_result(*args[0].as<TensorObject>(), result, false);
  }

  const Entry& entry_;
  Form form_;
  Value function_;
};

Type Operation::py_type = Type::native<Operation>("torch.operation", [](Namespace& type) {
  type.property("__name__", [](Operation& self) { return self.name(); });
  type.alias("__qualname__", "__name__");
  type.property("__wrapped__", [](Operation& self) { return self.function(); });
  type.property("_is_property", [](Operation& self) { return self.is_property(); });
});

void add(Namespace& owner, const Entry& entry, Operation::Form form) {
  const Ref<Operation> operation = make<Operation>(entry, form);
  owner.set(operation->name(), operation);
}

Value call_pointwise(const tensor::PointwiseOp& op, std::initializer_list<Value> inputs) {
  if (Value result = pointwise(op, {inputs.begin(), inputs.size()})) return result;
  std::vector<std::string_view> types;
  for (const Value& input : inputs) types.push_back(type_name(input));
  throw error("TypeError", "{}() takes tensors and numbers, but got ({})", name_of(op),
              join(types));
}

}  // namespace

Value& operation_hook() {
  struct Hook {
    Value function = None;
  };
  return Interpreter::current().state<Hook>().function;
}

void add_operation_functions(Namespace& torch) {
  for (const Entry& entry : catalogue()) {
    if (entry.is_function) add(torch, entry, Operation::Form::Function);
  }
}

void add_operation_methods(Namespace& tensor_type) {
  using enum Operation::Form;
  for (const Entry& entry : catalogue()) {
    if (entry.is_method) add(tensor_type, entry, entry.topic == "properties" ? Property : Method);
    if (entry.has_in_place_form()) add(tensor_type, entry, InPlace);
  }
}

void add_pointwise_primitives(Namespace& module) {
  for (const tensor::PointwiseOp* op : tensor::pointwise_ops()) {
    const std::string name(name_of(*op));
    if (arity_of(*op) == 1) {
      module.def(name + "(input)", [op](Arg a) { return call_pointwise(*op, {a}); });
    } else if (arity_of(*op) == 2) {
      module.def(name + "(input, other)",
                 [op](Arg a, Arg b) { return call_pointwise(*op, {a, b}); });
    } else {
      module.def(name + "(condition, input, other)",
                 [op](Arg a, Arg b, Arg c) { return call_pointwise(*op, {a, b, c}); });
    }
  }
}

}  // namespace kp::modules
