#include "ir/ttir.h"

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>

#include "ir/descriptors.h"
#include "ir/legalize.h"
#include "ir/ttir_names.h"

namespace kp::ir {
namespace {

using ttir::keyword;
using ttir::mnemonic;
using ttir::quoted;
using ValueSpan = std::span<const ValueId>;

bool is_identifier_byte(char byte) {
  return byte == '_' || (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') ||
         (byte >= 'A' && byte <= 'Z');
}

std::string to_identifier(std::string name) {
  std::replace_if(name.begin(), name.end(), std::not_fn(is_identifier_byte), '_');
  if (!name.empty() && name[0] <= '9') name.insert(0, "_");
  return name;
}

/// Gives each value a unique `%name`, after its variable where it has one.
class ValueNames {
 public:
  explicit ValueNames(const Kernel& kernel) : kernel_(kernel), names_(kernel.values.size()) {}

  const std::string& operator[](ValueId value) const { return names_[index_of(value)]; }
  void alias(ValueId value, ValueId original) { names_[index_of(value)] = (*this)[original]; }

  const std::string& define(ValueId value) {
    const std::string stem = to_identifier(kernel_.values[index_of(value)].name);
    std::string name = stem.empty() ? kp::format("{}", unnamed_count_++) : stem;
    while (!repeats_.try_emplace(name, 0).second) {
      name = kp::format("{}_{}", stem, ++repeats_[stem]);
    }
    return names_[index_of(value)] = "%" + name;
  }

 private:
  const Kernel& kernel_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, int> repeats_;
  int unnamed_count_ = 0;
};

/// The `#loc` aliases at the end of the module. Steps inside Kernelpad's own Python are left out.
class LocationTable {
 public:
  explicit LocationTable(const Kernel& kernel) : kernel_(kernel) {}

  const std::string& definitions() const { return definitions_; }

  /// What follows an op; empty if it has no place in the script.
  std::string suffix(LocationId location) {
    const std::vector<CallSite> path = Diagnostic{.path = kernel_.call_path(location)}.user_path();
    std::string caller;
    for (auto site = path.rbegin(); site != path.rend(); ++site) {
      const SourceFile& file = *site->span.file;
      const LineColumn at = file.position(site->span.begin);
      const std::string place =
          alias(kp::format("{}:{}:{}", quoted(file.name()), at.line, at.column));
      caller = caller.empty() ? place : alias(kp::format("callsite({} at {})", place, caller));
    }
    return caller.empty() ? "" : kp::format(" loc({})", caller);
  }

 private:
  std::string alias(const std::string& text) {
    const auto [entry, is_new] = numbers_.try_emplace(text, numbers_.size() + 1);
    if (is_new) definitions_ += kp::format("#loc{} = loc({})\n", entry->second, text);
    return kp::format("#loc{}", entry->second);
  }

  const Kernel& kernel_;
  std::unordered_map<std::string, size_t> numbers_;
  std::string definitions_;
};

/// Most ops print as `head {attributes} : types`.
struct Syntax {
  std::string head;
  std::string types;
  std::vector<std::string> attributes;
  std::string after_attributes;
};

class Printer {
 public:
  explicit Printer(const Kernel& kernel)
      : kernel_(kernel), descriptors_(kernel), names_(kernel), locations_(kernel) {}

  std::string print() && {
    text_ = kp::format("module attributes {{{}}} {{\n", launch_options());
    line(kp::format("tt.func public @{}({}) attributes {{noinline = false}} {{",
                    to_identifier(kernel_.name), parameters()));
    print_body(kernel_.body, "tt.return");
    line("}");
    return text_ + "}\n" + locations_.definitions();
  }

 private:
  std::string type(ValueId value) const { return ttir::spell(kernel_.type(value)); }
  ScalarType scalar(ValueId value) const { return kernel_.type(value).element.scalar; }

  template <typename Spell>
  static std::string list(ValueSpan values, Spell spell) {
    std::vector<std::string> items;
    for (const ValueId value : values) items.push_back(spell(value));
    return join(items);
  }

  std::string names(ValueSpan values) const {
    return list(values, [&](ValueId value) { return names_[value]; });
  }
  std::string types(ValueSpan values) const {
    return list(values, [&](ValueId value) { return type(value); });
  }
  std::string declaration(ValueId value) { return names_.define(value) + ": " + type(value); }
  std::string declarations(ValueSpan values) {
    return list(values, [&](ValueId value) { return declaration(value); });
  }

  /// `%a, %b : f32, f32` after a space, or nothing.
  std::string typed_names(ValueSpan values) const {
    return values.empty() ? "" : kp::format(" {} : {}", names(values), types(values));
  }

  std::string function_type(const Op& op) const {
    const std::string results = types(op.results);
    return kp::format("({}) -> {}", types(op.operands),
                      op.results.size() == 1 ? results : "(" + results + ")");
  }

  std::string launch_options() const {
    std::vector<std::string> options;
    if (!kernel_.enable_fp_fusion) options.push_back(integer("kernelpad.enable_fp_fusion", 0));
    if (kernel_.maxnreg != 0) options.push_back(integer("kernelpad.maxnreg", kernel_.maxnreg));
    options.push_back(integer("kernelpad.num_ctas", kernel_.num_ctas));
    options.push_back(integer("kernelpad.num_stages", kernel_.num_stages));
    options.push_back(integer("kernelpad.num_warps", kernel_.num_warps));
    return join(options);
  }

  std::string parameters() {
    return list(kernel_.body.arguments, [&](ValueId parameter) {
      if (const Op* passed = descriptors_.passed_for(parameter)) {
        const bool pads = passed->get<DescriptorAttr>().pads_with_nan;
        return kp::format("{}: !tt.tensordesc<{}>{}", names_.define(parameter),
                          block_type(passed->results[0]),
                          pads ? " {kernelpad.padding = 2 : i32}" : "");
      }
      const std::vector<int32_t>& divisibility = kernel_.values[index_of(parameter)].divisibility;
      if (divisibility.empty()) return declaration(parameter);
      return kp::format("{} {{tt.divisibility = {} : i32}}", declaration(parameter),
                        divisibility[0]);
    });
  }

  void line(std::string_view text) { text_.append(2 * depth_, ' ').append(text).push_back('\n'); }

  void print_ops(const Region& region) {
    ++depth_;
    for (const Op& op : region.ops) print(op);
    --depth_;
  }

  void print_body(const Region& region, std::string_view terminator) {
    print_ops(region);
    if (region.yields.empty() && terminator == "scf.yield") return;
    line(kp::format("  {}{}", terminator, typed_names(region.yields)));
  }

  void print(const Op& op) {
    const bool is_cast = op.kind == OpKind::Convert || op.kind == OpKind::Bitcast;
    if (is_cast && type(op.operands[0]) == type(op.results[0])) {
      return names_.alias(op.results[0], op.operands[0]);
    }
    if (op.kind == OpKind::DescriptorBlock) return;
    if (op.kind == OpKind::Descriptor && descriptors_.passed_for(op.operands[0]) == &op) {
      return names_.alias(op.results[0], op.operands[0]);
    }
    const Op* block = op.operands.empty() ? nullptr : descriptors_.block_of(op.operands[0]);
    if (block != nullptr) return line(block_access(op, *block) + locations_.suffix(op.location));
    std::string lead = list(op.results, [&](ValueId result) { return names_.define(result); });
    if (!lead.empty()) lead += " = ";
    const std::string last_line = print_all_but_last_line(op, lead);
    line(last_line + locations_.suffix(op.location));
  }

  std::string print_all_but_last_line(const Op& op, const std::string& lead) {
    switch (op.kind) {
      case OpKind::Constant:
        return lead + "arith.constant " +
               ttir::literal(kernel_.type(op.results[0]), op.get<ConstantAttr>().bits);
      case OpKind::If: return print_if(op, lead);
      case OpKind::For: return print_for(op, lead);
      case OpKind::While: return print_while(op, lead);
      case OpKind::Reduce:
        return print_generic(op, lead, "reduce", integer("axis", op.get<AxisAttr>().axis));
      case OpKind::Scan:
        return print_generic(
            op, lead, "scan",
            kp::format("{}, reverse = {}", integer("axis", op.get<ScanAttr>().axis),
                       op.get<ScanAttr>().reverse));
      case OpKind::Map:
        if (!op.get<MapAttr>().assembly.empty()) return lead + inline_assembly(op);
        return print_generic(op, lead, "map_elementwise", integer("pack", op.get<MapAttr>().pack));
      default: return lead + spell(op, syntax_of(op));
    }
  }

  static std::string integer(std::string_view name, int64_t value) {
    return kp::format("{} = {} : i32", name, value);
  }

  std::string spell(const Op& op, Syntax syntax) const {
    if (op.results.size() == 1) add_hints(kernel_.values[index_of(op.results[0])], syntax);
    std::string text = std::move(syntax.head);
    if (!syntax.attributes.empty()) text += kp::format(" {{{}}}", join(syntax.attributes));
    text += syntax.after_attributes;
    return syntax.types.empty() ? text : text + " : " + syntax.types;
  }

  static void add_hints(const ValueInfo& info, Syntax& syntax) {
    for (const auto& [name, hint] : {std::pair{"constancy", &info.constancy},
                                     {"contiguity", &info.contiguity},
                                     {"divisibility", &info.divisibility}}) {
      if (hint->empty()) continue;
      syntax.attributes.push_back(
          kp::format("tt.{} = dense<[{}]> : tensor<{}xi32>", name, join(*hint), hint->size()));
    }
  }

  std::string applied(std::string_view name, const Op& op) const {
    return kp::format("{} {}", name, names(op.operands));
  }

  /// For ops that show the type of their last operand.
  Syntax uniform(std::string_view name, const Op& op) const {
    return {applied(name, op), type(op.operands.back())};
  }

  /// For ops that show `operand type -> result type`.
  Syntax changing(std::string_view name, const Op& op,
                  std::vector<std::string> attributes = {}) const {
    return {applied(name, op), type(op.operands[0]) + " -> " + type(op.results[0]),
            std::move(attributes)};
  }

  Syntax syntax_of(const Op& op) const {
    const auto& in = op.operands;
    switch (op.kind) {
      case OpKind::ProgramId: return grid_query("tt.get_program_id", op);
      case OpKind::NumPrograms: return grid_query("tt.get_num_programs", op);
      case OpKind::Range: return range(op);
      case OpKind::Unary: return uniform(mnemonic(op.get<UnaryAttr>(), scalar(in[0])), op);
      case OpKind::Binary: return uniform(mnemonic(op.get<BinaryAttr>(), scalar(in[0])), op);
      case OpKind::Compare: return uniform(mnemonic(op.get<CompareAttr>().op, scalar(in[0])), op);
      case OpKind::Fma: return uniform("math.fma", op);
      case OpKind::Select:
        if (kernel_.type(in[0]).is_scalar()) return uniform("arith.select", op);
        return {applied("arith.select", op), types({in.data(), 2})};
      case OpKind::Convert: return conversion(op);
      case OpKind::Bitcast:
        return changing(ttir::bitcast_mnemonic(kernel_.type(in[0]).element,
                                               kernel_.type(op.results[0]).element),
                        op);
      case OpKind::AddPointer: return {applied("tt.addptr", op), types(in)};
      case OpKind::Extern:
        return {applied("tt.extern_elementwise", op),
                function_type(op),
                {R"(libname = "", libpath = "", pure = true)",
                 "symbol = " + quoted(op.get<ExternAttr>().symbol)}};
      case OpKind::Splat: return changing("tt.splat", op);
      case OpKind::Broadcast: return changing("tt.broadcast", op);
      case OpKind::ExpandDims:
        return changing("tt.expand_dims", op, {integer("axis", op.get<AxisAttr>().axis)});
      case OpKind::Reshape: return reshape(op);
      case OpKind::Transpose:
        return changing(
            "tt.trans", op,
            {kp::format("order = array<i32: {}>", join(op.get<TransposeAttr>().order))});
      case OpKind::Join: return changing("tt.join", op);
      case OpKind::Split: return changing("tt.split", op);
      case OpKind::Gather:
        return {kp::format("tt.gather {}[{}]", names_[in[0]], names_[in[1]]),
                function_type(op),
                {integer("axis", op.get<AxisAttr>().axis)}};
      case OpKind::Histogram: return changing("tt.histogram", op);
      case OpKind::Dot: return dot(op);
      case OpKind::Descriptor: return descriptor(op);
      case OpKind::Load: return access("tt.load", op);
      case OpKind::Store: return access("tt.store", op);
      case OpKind::AtomicUpdate:
        return atomic(
            kp::format("tt.atomic_rmw {},", keyword(op.get<AtomicAttr>().update, scalar(in[1]))),
            op);
      case OpKind::AtomicCompareSwap: return atomic("tt.atomic_cas", op);
      case OpKind::Barrier: return {"gpu.barrier"};
      case OpKind::Print: return device_print(op);
      case OpKind::Assert:
        return {applied("tt.assert", op) + ", " + quoted(op.get<AssertAttr>().message), types(in)};
      default: throw error("InvalidIR", "TTIR has no {}", name_of(op.kind));
    }
  }

  static Syntax grid_query(std::string_view name, const Op& op) {
    return {kp::format("{} {}", name, "xyz"[op.get<AxisAttr>().axis]), "i32"};
  }

  Syntax range(const Op& op) const {
    const int64_t start = op.get<RangeAttr>().start;
    return {
        "tt.make_range",
        type(op.results[0]),
        {integer("end", start + kernel_.type(op.results[0]).shape[0]), integer("start", start)}};
  }

  Syntax conversion(const Op& op) const {
    const ScalarType from = scalar(op.operands[0]);
    const ScalarType to = scalar(op.results[0]);
    const Rounding rounding = op.get<ConvertAttr>().rounding;
    const std::string_view name = ttir::conversion_mnemonic(from, to, rounding);
    if (name != "tt.fp_to_fp") {
      return {applied(name, op), type(op.operands[0]) + " to " + type(op.results[0])};
    }
    Syntax syntax = changing(name, op);
    if (bit_width(to) < bit_width(from)) {
      syntax.after_attributes =
          rounding == Rounding::TowardZero ? ", rounding = rtz" : ", rounding = rtne";
    }
    return syntax;
  }

  Syntax reshape(const Op& op) const {
    return kernel_.type(op.results[0]).is_scalar() ? uniform("tt.unsplat", op)
                                                   : changing("tt.reshape", op);
  }

  Syntax dot(const Op& op) const {
    const auto& in = op.operands;
    const auto& attribute = op.get<DotAttr>();
    Syntax syntax{
        kp::format("{}, inputPrecision = {}", applied("tt.dot", op), keyword(attribute.precision)),
        kp::format("{} * {} -> {}", type(in[0]), type(in[1]), type(in[2]))};
    if (attribute.most_imprecise_sums >= 0) {
      syntax.attributes.push_back(integer("maxNumImpreciseAcc", attribute.most_imprecise_sums));
    }
    return syntax;
  }

  /// Of a descriptor's block, whose integers alone in TTIR have a sign.
  std::string block_type(ValueId descriptor) const {
    const Type& pointers = kernel_.type(descriptor);
    std::string text = ttir::spell({pointers.element.pointee(), pointers.shape});
    const size_t element = text.rfind('x') + 1;
    if (text[element] != 'i') return text;
    return text.insert(element, is_signed_integer(pointers.element.scalar) ? "s" : "u");
  }

  Syntax descriptor(const Op& op) const {
    const ValueSpan in = op.operands;
    const size_t rank = in.size() / 2;
    Syntax syntax{kp::format("tt.make_tensor_descriptor {}, [{}], [{}]", names_[in[0]],
                             names(in.subspan(1, rank)), names(in.last(rank))),
                  kp::format("<{}>, <{}>", ttir::spell({kernel_.type(in[0]).element.pointee()}),
                             block_type(op.results[0]))};
    if (op.get<DescriptorAttr>().pads_with_nan) syntax.attributes.push_back(integer("padding", 2));
    return syntax;
  }

  /// An update gives nothing here: a script cannot see its old values.
  std::string block_access(const Op& op, const Op& block) {
    const ValueSpan at = block.operands;
    const std::string place = kp::format("{}[{}]", names_[at[0]], names(at.subspan(1)));
    const std::string described = kp::format("!tt.tensordesc<{}>", block_type(at[0]));
    if (op.kind == OpKind::Load) {
      const std::string lead = names_.define(op.results[0]) + " = ";
      return lead +
             spell(op, {"tt.descriptor_load " + place, described + " -> " + types(op.results)});
    }
    const ValueId value = op.operands[1];
    std::string head = "tt.descriptor_store";
    if (op.kind == OpKind::AtomicUpdate) {
      head = kp::format("tt.descriptor_reduce {},",
                        keyword(op.get<AtomicAttr>().update, ScalarType::I32));
    }
    return kp::format("{} {}, {} : {}, {}", head, place, names_[value], described, type(value));
  }

  Syntax access(std::string_view name, const Op& op) const {
    const auto& attribute = op.get<AccessAttr>();
    Syntax syntax{applied(name, op), type(op.operands[0])};
    if (!attribute.cache_modifier.empty()) {
      syntax.head += " cacheModifier = " + attribute.cache_modifier.substr(1);
    }
    if (!attribute.eviction_policy.empty()) {
      syntax.head += " evictionPolicy = " + attribute.eviction_policy;
    }
    if (attribute.is_volatile) syntax.attributes.emplace_back("isVolatile = true");
    return syntax;
  }

  Syntax atomic(std::string_view name, const Op& op) const {
    const auto& attribute = op.get<AtomicAttr>();
    return {kp::format("{} {}, {}, {}", name, keyword(attribute.order), keyword(attribute.scope),
                       names(op.operands)),
            function_type(op)};
  }

  Syntax device_print(const Op& op) const {
    const auto& attribute = op.get<PrintAttr>();
    const std::string signs = list(
        op.operands, [&](ValueId value) { return is_signed_integer(scalar(value)) ? "1" : "0"; });
    return {"tt.print " + quoted(attribute.prefix),
            op.operands.empty() ? "" : typed_names(op.operands).substr(1),
            {kp::format("hex = {}", attribute.hex),
             kp::format("isSigned = array<i32{}{}>", signs.empty() ? "" : ": ", signs)}};
  }

  std::string inline_assembly(const Op& op) const {
    const auto& attribute = op.get<MapAttr>();
    const bool is_pure = std::ranges::count(op.regions[0].ops, OpKind::Barrier, &Op::kind) == 0;
    return kp::format("tt.elementwise_inline_asm {} {{constraints = {}, {}, pure = {}}}{} -> {}",
                      quoted(attribute.assembly), quoted(attribute.constraints),
                      integer("packed_element", attribute.pack), is_pure, typed_names(op.operands),
                      types(op.results));
  }

  std::string print_generic(const Op& op, std::string_view lead, std::string_view name,
                            std::string_view properties) {
    line(kp::format("{}\"tt.{}\"({}) <{{{}}}> ({{", lead, name, names(op.operands), properties));
    line(kp::format("^bb0({}):", declarations(op.regions[0].arguments)));
    print_body(op.regions[0], kp::format("tt.{}.return", name));
    return "}) : " + function_type(op);
  }

  std::string result_list(const Op& op) const {
    return op.results.empty() ? "" : kp::format(" -> ({})", types(op.results));
  }

  /// `%argument = %initial, ...`
  std::string initialisers(ValueSpan arguments, ValueSpan initial) {
    size_t next = 0;
    return list(arguments, [&](ValueId argument) {
      return names_.define(argument) + " = " + names_[initial[next++]];
    });
  }

  std::string print_if(const Op& op, std::string_view lead) {
    line(kp::format("{}scf.if {}{} {{", lead, names(op.operands), result_list(op)));
    print_body(op.regions[0], "scf.yield");
    if (!op.regions[1].ops.empty() || !op.results.empty()) {
      line("} else {");
      print_body(op.regions[1], "scf.yield");
    }
    return "}";
  }

  std::string print_for(const Op& op, std::string_view lead) {
    const ValueSpan in = op.operands;
    const ValueSpan arguments = op.regions[0].arguments;
    std::string head =
        kp::format("{}scf.for {} = {} to {} step {}", lead, names_.define(arguments[0]),
                   names_[in[0]], names_[in[1]], names_[in[2]]);
    if (!op.results.empty()) {
      head += kp::format(" iter_args({})", initialisers(arguments.subspan(1), in.subspan(3)));
    }
    line(kp::format("{}{} : {} {{", head, result_list(op), type(in[0])));
    print_body(op.regions[0], "scf.yield");
    const int stages = op.get<LoopAttr>().num_stages;
    return stages == 0 ? "}" : kp::format("}} {{{}}}", integer("tt.num_stages", stages));
  }

  std::string print_while(const Op& op, std::string_view lead) {
    const Region& test = op.regions[0];
    const Region& body = op.regions[1];
    line(kp::format("{}scf.while ({}) : {} {{", lead, initialisers(test.arguments, op.operands),
                    function_type(op)));
    print_ops(test);
    line(kp::format("  scf.condition({}){}", names(test.yields), typed_names(test.arguments)));
    line("} do {");
    if (!body.arguments.empty()) line(kp::format("^bb0({}):", declarations(body.arguments)));
    print_ops(body);
    line("  scf.yield" + typed_names(body.yields));
    return "}";
  }

  const Kernel& kernel_;
  const Descriptors descriptors_;
  ValueNames names_;
  LocationTable locations_;
  std::string text_;
  size_t depth_ = 1;
};

}  // namespace

std::string to_ttir(const Kernel& kernel) {
  const Kernel legal = legalize_for_ttir(kernel);
  return Printer(legal).print();
}

}  // namespace kp::ir
