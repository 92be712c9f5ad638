#include "syntax/parser.h"

#include "support/limits.h"
#include "syntax/grammar.h"
#include "syntax/masked.h"
#include "syntax/normal_name.h"

namespace kp::syntax {
namespace {

constexpr size_t kMostNamed = 2000;

uint32_t offset_of(const Diagnostic& diagnostic) { return diagnostic.path[0].span.begin; }

/// It points at where the limit is passed.
Error too_large(const SourceFile& file) {
  auto offset = static_cast<uint32_t>(kMostScriptBytes);
  while (offset > 0 && (file.text()[offset] & 0xC0) == 0x80) --offset;
  return syntax_error({&file, offset, offset},
                      kp::format("the script is too large: the limit is {} MB",
                                 kMostScriptBytes / 1'000'000))
      .help("make large data with code, or split the file into modules");
}

Module parse(const SourceFile& file, std::string_view code, void (Parser::*rule)()) {
  Module module;
  if (file.text().size() > kMostScriptBytes) {
    module.diagnostics.push_back(too_large(file).diagnostic());
    return module;
  }
  Parser parser(file, code, module);
  (parser.*rule)();
  return module;
}

}  // namespace

void Module::throw_if_faulty() const {
  if (!diagnostics.empty()) throw Error(diagnostics.front());
}

Module parse_module(const SourceFile& file) { return parse_masked(file, file.text()); }

Module parse_masked(const SourceFile& file, std::string_view code) {
  return parse(file, code, &Parser::parse_file);
}

Module parse_expression(const SourceFile& file) {
  return parse(file, file.text(), &Parser::parse_lone_expression);
}

Parser::Parser(const SourceFile& file, std::string_view code, Module& module)
    : file_(file),
      code_(code),
      module_(module),
      arena_(module.arena),
      tokens_(tokenize(file, code)) {}

void Parser::parse_file() {
  std::vector<const Stmt*> body;
  while (!at(T::End)) statement(body);
  module_.body = keep(body);
}

void Parser::parse_lone_expression() {
  const Expr* value = nullptr;
  try {
    accept(T::Indent);
    value = star_expressions();
    while (accept(T::Newline) || accept(T::Dedent)) continue;
    if (!at(T::End)) throw unexpected();
  } catch (Error& fault) {
    report(std::move(fault));
    value = make<ErrorExpr>(0);
  }
  module_.body = keep(std::vector<const Stmt*>{make<ExprStmt>(value->span.begin, value)});
}

bool Parser::at_word(std::string_view word) const {
  return at(T::Name) && span_of(peek()).text() == word;
}

void Parser::expect(T kind) {
  if (!accept(kind)) throw expected(kp::format("'{}'", spelling(kind)));
}

std::string_view Parser::name_at(Span span) {
  const std::string_view name = span.text();
  const bool is_ascii = std::ranges::none_of(name, [](char byte) { return byte & 0x80; });
  return is_ascii ? name : arena_.copy(normal_name(name));
}

Identifier Parser::identifier(std::string_view role) {
  const Span span = span_of(peek());
  if (is_keyword(peek().kind)) {
    throw expected(role).help(kp::format("`{}` is a keyword, so it cannot be a name", span.text()));
  }
  if (!accept(T::Name)) throw expected(role);
  return {name_at(span), span};
}

Span Parser::span_from(uint32_t begin) const {
  size_t count = next_;
  while (count > 0 && in_range(tokens_.items[count - 1].kind, T::Newline, T::Dedent)) --count;
  return {&file_, begin, std::max(begin, count > 0 ? tokens_.items[count - 1].end : 0)};
}

void Parser::set_height(Expr& node, std::initializer_list<int> children) const {
  for (const int child : children) node.height = std::max<uint16_t>(node.height, child + 1);
  if (node.height > kMaxExpressionHeight) {
    throw syntax_error(span_of(previous()), "this expression is too long a chain of operations")
        .help(
            kp::format("the limit is {}; split it into several statements", kMaxExpressionHeight));
  }
}

Parser::Override<int> Parser::nest() {
  if (nesting_ >= kMaxNesting) {
    throw syntax_error(span_of(peek()), "this expression is too deeply nested")
        .help(kp::format("the limit is {}; give the inner parts names", kMaxNesting));
  }
  return {nesting_, nesting_ + 1};
}

/// Each name is compared with all the others, here and in every call.
void Parser::check_named_count(size_t earlier, std::string_view what) const {
  if (earlier < kMostNamed) return;
  throw syntax_error(span_of(peek()), kp::format("too many {}", what))
      .help(kp::format("the limit is {}; pass them in a tuple or a dict", kMostNamed));
}

Error Parser::expected(std::string_view what) const {
  return unexpected(kp::format(": expected {}", what));
}

Error Parser::unexpected(std::string_view expectation) const {
  if (at(T::Error)) return Error(tokens_.faults[peek().fault]);
  if (at(T::Await)) return unsupported("`await`").at(span_of(peek()));
  if (at(T::Async)) return unsupported("`async` code").at(span_of(peek()));
  const bool is_line_end = in_range(peek().kind, T::End, T::Dedent);
  const uint32_t end = span_from(0).end;
  return syntax_error(is_line_end ? Span{&file_, end, end} : span_of(peek()),
                      kp::format("invalid syntax{}{}", expectation,
                                 is_line_end ? " at the end of the line" : ""))
      .help(advice_on_current_token());
}

/// Recognises habits from other languages, and what comes along with text that is pasted.
std::string Parser::advice_on_current_token() const {
  if (at(T::End)) return "";
  const bool starts_line = next_ == 0 || in_range(previous().kind, T::Newline, T::Dedent);
  const std::string_view before = starts_line ? "" : span_of(previous()).text();
  if (starts_line) {
    if (at(T::Bang) || at(T::Percent))
      return "a notebook command must start a line of the script itself";
    if (at(T::RightShift)) return "a `>>>` prompt needs a space after it";
    if (at(T::SlashSlash) || at(T::Slash)) return "a comment starts with `#`";
  }
  if (at(T::Ampersand) && before == "&")
    return "write `and`, or a single `&` for tiles and tensors";
  if (at(T::Pipe) && before == "|") return "write `or`, or a single `|` for tiles and tensors";
  if (at(T::Bang)) return "write `not`, or `~` for tiles and tensors";
  if (at(T::Equal) && !starts_line) return "to compare, write `==`";
  if (before == "print" && at_expression()) return "`print` is a function: write `print(...)`";
  if (!starts_line && next_ >= 2 && (before == "+" || before == "-") &&
      span_of(tokens_.items[next_ - 2]).text() == before) {
    return kp::format("Python has no `{0}{0}`; write `{0}= 1`", before);
  }
  if (is_keyword(peek().kind) && peek(1).kind == T::Equal) {
    return kp::format("`{}` is a keyword, so it cannot be a name", spelling(peek().kind));
  }
  return "";
}

void Parser::report(Error fault) {
  std::vector<Diagnostic>& all = module_.diagnostics;
  const uint32_t offset = offset_of(fault.diagnostic());
  const auto place = std::find_if(
      all.begin(), all.end(), [&](const Diagnostic& other) { return offset_of(other) >= offset; });
  if (all.size() < kMostFaults && (place == all.end() || offset_of(*place) != offset)) {
    all.insert(place, std::move(fault.diagnostic()));
  }
}

}  // namespace kp::syntax
