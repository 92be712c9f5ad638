// Nearly every change to a script's bytes is a syntax error, which never reaches the evaluator.
// These hooks of libFuzzer change its tree instead: they swap expressions, names, operators and
// statements, within one script or between two.

#include <algorithm>
#include <cstring>
#include <random>

#include "syntax/lexer.h"
#include "syntax/parser.h"
#include "tree_walk.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace kp::fuzz {
namespace {

using namespace syntax;

constexpr int kMostTries = 16;
constexpr unsigned kOneInThisManyIsOfBytes = 16;

// clang-format off
constexpr std::string_view kEdgeValues[] = {
    "0", "1", "-1", "2", "3", "-2", "7", "8", "16", "31", "32", "63", "64", "255", "1000", "65536",
    "2**31 - 1", "2**31", "-2**31", "2**32", "2**62", "2**63 - 1", "-2**63", "2**63", "2**64", "10**30",
    "0.0", "-0.0", "0.5", "1e-320", "1e39", "1e308", "-1e308", "1e999", "-1e999", "1e999 * 0", "1j",
    "None", "True", "False", "...", "()", "[]", "{}", "[[]]", "(0,)", "(-1,)", "(1, 1)", "(0, 0)",
    "(1,) * 9", "''", "b''", "'\\0'", "'\\ud800'", "'é😀'", "'%s{}'", "slice(None, None, -1)",
    "range(0)", "int", "object()", "lambda *a, **k: 0",
    "tl.int1", "tl.int8", "tl.uint8", "tl.uint32", "tl.int64", "tl.uint64", "tl.float8e5",
    "tl.float16", "tl.bfloat16", "tl.float64", "tl.program_id(0)", "tl.arange(0, 1)",
    "tl.arange(0, 4)", "tl.zeros((2, 2), tl.int32)",
    "torch.bool", "torch.uint8", "torch.int64", "torch.bfloat16", "torch.float64",
    "torch.float8_e4m3fn", "torch.empty(0)", "torch.empty(2, 0)", "torch.tensor(1)",
    "torch.tensor([-2**63])", "torch.ones(1).expand(3, 4)"};
/// `@` stands for the expression, and `#` for an edge value.
constexpr std::string_view kWrappers[] = {
    "-@", "~@", "not @", "[@]", "@, @", "@ + #", "@ - #", "@ * #", "@ // #", "@ % #", "@ << #",
    "@ >> #", "@ < #", "@[#]", "@[#:#]", "@[::#]", "@[None]", "@[:, None]", "@.T", "@.to(#)",
    "@(#)", "type(@)", "repr(@)", "hash(@)", "list(@)", "@ if # else #", "tl.sum(@, 0)",
    "tl.where(#, @, #)"};
constexpr std::string_view kOperators[] = {
    "+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^", "@", "<", ">=", "==", "!="};
constexpr std::string_view kOptions[] = {
    "", "--check", "--profile", "--reference", "--stray-loads", "--tf32", "--ir", "--test",
    "--editor", "--check --stray-loads"};
// clang-format on

struct Parsed {
  explicit Parsed(std::string_view text)
      : file("", std::string(text)), module(parse_module(file)), nodes(nodes_of(module.body)) {}

  SourceFile file;
  Module module;
  Nodes nodes;
};

/// Changes `script` with pieces of `donor`, which may be the same.
class Mutator {
 public:
  Mutator(const Parsed& script, const Parsed& donor, std::minstd_rand& random)
      : script_(script), donor_(donor), random_(random) {}

  /// May be faulty, or the script as it was.
  std::string mutated() {
    if (script_.nodes.expressions.empty() || donor_.nodes.expressions.empty()) return text();
    switch (random_() % 16) {
      case 0: return replaced(pick(script_.nodes.statements)->span, "pass");
      case 1:
      case 2: return with_statement();
      case 3: return with_operator();
      case 4: return with_options();
      case 5:
      case 6: return with_argument();
      case 7:
      case 8: return with_attribute();
      case 9:
      case 10: return bracketed(place(script_), place(donor_).text());
      case 11:
      case 12: return wrapped(place(script_));
      default: return bracketed(place(script_), pick(kEdgeValues));
    }
  }

 private:
  template <typename Items>
  auto pick(const Items& items) -> std::ranges::range_value_t<Items> {
    return items[random_() % std::size(items)];
  }

  std::string text() const { return std::string(script_.file.text()); }

  std::string replaced(const Span& span, std::string_view with) const {
    return text().replace(span.begin, span.end - span.begin, with);
  }

  std::string bracketed(const Span& span, std::string_view with) const {
    return replaced(span, kp::format("({})", with));
  }

  /// Not what is called or has an attribute taken, since few values would do there.
  Span place(const Parsed& parsed) {
    for (int tries = 1;; ++tries) {
      const auto [node, parent] = pick(parsed.nodes.expressions);
      const bool is_head =
          parent != nullptr &&
          (parent->is<Attribute>() || (parent->is<Call>() && parent->as<Call>().callee == node));
      if (tries == kMostTries || (parent != nullptr && !is_head)) return node->span;
    }
  }

  template <typename T>
  const T* any(const Parsed& parsed) {
    std::vector<const T*> found;
    for (const auto& [node, parent] : parsed.nodes.expressions) {
      if (node->is<T>()) found.push_back(&node->as<T>());
    }
    return found.empty() ? nullptr : pick(found);
  }

  std::string wrapped(const Span& span) {
    std::string wrapper;
    for (const char sign : pick(kWrappers)) {
      wrapper += sign == '@'   ? kp::format("({})", span.text())
                 : sign == '#' ? kp::format("({})", pick(kEdgeValues))
                               : std::string(1, sign);
    }
    return bracketed(span, wrapper);
  }

  std::string with_attribute() {
    const auto* changed = any<Attribute>(script_);
    const auto* model = any<Attribute>(donor_);
    return changed && model ? replaced(changed->name.span, model->name.text) : text();
  }

  std::string with_argument() {
    const auto* call = any<Call>(script_);
    const auto* model = any<Call>(donor_);
    if (call == nullptr || model == nullptr) return text();
    std::string added = call->arguments.empty() && call->keywords.empty() ? "" : ", ";
    if (!model->keywords.empty()) added += kp::format("{}=", pick(model->keywords).name.text);
    return text().insert(call->span.end - 1, kp::format("{}({})", added, pick(kEdgeValues)));
  }

  std::string with_operator() {
    std::vector<Token> tokens = tokenize(script_.file).items;
    std::erase_if(tokens, [](const Token& token) {
      return !in_range(token.kind, TokenKind::EqualEqual, TokenKind::Caret);
    });
    if (tokens.empty()) return text();
    const Token token = pick(tokens);
    return replaced({&script_.file, token.begin, token.end}, pick(kOperators));
  }

  static std::string line_break_before(const Span& span) {
    return '\n' + std::string(span.file->position(span.begin).column - 1, ' ');
  }

  std::string with_statement() {
    const Span before = pick(script_.nodes.statements)->span;
    const Span copied = pick(donor_.nodes.statements)->span;
    const std::string from = line_break_before(copied);
    const std::string to = line_break_before(before);
    std::string lines(copied.text());
    for (size_t at = 0; (at = lines.find(from, at)) != std::string::npos; at += to.size()) {
      lines.replace(at, from.size(), to);
    }
    return text().insert(before.begin, lines + to);
  }

  std::string with_options() {
    const std::string whole = text();
    return kp::format("{}\n# options: {}", whole.substr(0, whole.rfind("\n# options:")),
                      pick(kOptions));
  }

  const Parsed& script_;
  const Parsed& donor_;
  std::minstd_rand& random_;
};

std::string_view text_of(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Writes a new script that parses, and gives its size; 0 if it finds none.
size_t mutate(const Parsed& script, const Parsed& donor, std::span<uint8_t> out, unsigned seed) {
  std::minstd_rand random(seed);
  for (int tries = 0; tries < kMostTries; ++tries) {
    const SourceFile file("", Mutator(script, donor, random).mutated());
    const std::string_view text = file.text();
    if (text.size() > out.size() || text == script.file.text()) continue;
    if (!parse_module(file).diagnostics.empty()) continue;
    std::memcpy(out.data(), text.data(), text.size());
    return text.size();
  }
  return 0;
}

}  // namespace
}  // namespace kp::fuzz

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
  using namespace kp::fuzz;
  if (seed % kOneInThisManyIsOfBytes != 0) {
    const Parsed script(text_of(data, size));
    if (const size_t written = mutate(script, script, {data, most}, seed)) return written;
  }
  return LLVMFuzzerMutate(data, size, most);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t most, unsigned seed) {
  using namespace kp::fuzz;
  return mutate(Parsed(text_of(first, first_size)), Parsed(text_of(second, second_size)),
                {out, most}, seed);
}
