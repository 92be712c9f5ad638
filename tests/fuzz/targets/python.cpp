// An input is the bytes of a file, which may be a notebook, Markdown or in another encoding. It is
// read as a run and an editor read it, and its first line as `eval` does.

#include "property.h"
#include "source/encoding.h"
#include "source/reader.h"
#include "source/repairs.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"
#include "tree_walk.h"

namespace kp::fuzz {
namespace {

using namespace syntax;

void check_tokens(const SourceFile& file) {
  const Tokens tokens = tokenize(file);
  require(!tokens.items.empty() && tokens.items.back().kind == TokenKind::End,
          "the last token is `End`");
  int depth = 0;
  for (const Token& token : tokens.items) {
    require_inside_file({&file, token.begin, token.end});
    require(token.kind != TokenKind::Error || token.fault < tokens.faults.size(),
            "a faulty token has a diagnostic");
    depth += (token.kind == TokenKind::Indent) - (token.kind == TokenKind::Dedent);
    require(depth >= 0, "each `Dedent` has its `Indent`");
  }
  require(depth == 0, "each `Indent` has its `Dedent`");
}

void check_diagnostics(const Module& module, const SourceFile& file) {
  uint32_t earliest = 0;
  for (const Diagnostic& problem : module.diagnostics) {
    require(!problem.message.empty() && !problem.path.empty(), "a fault has a cause and a place");
    require_inside_file(problem.path[0].span);
    require(problem.path[0].span.begin >= earliest, "faults are in the order of the text");
    earliest = problem.path[0].span.begin;
  }
  if (module.diagnostics.empty()) return;
  const std::string shown = render(module.diagnostics[0]);
  require(!is_utf8(file.text()) || is_utf8(shown), "a message cuts no character in two");
}

/// An editor's fixes and the carets of errors rely on a span being all of its expression.
void check_span_reads_alike(const Expr& expression) {
  const SourceFile alone("alone.py", kp::format("({}\n)", expression.span.text()));
  const Module again = parse_expression(alone);
  // Such as `yield` and `*x`, which need their surroundings, and what the brackets nest too deep.
  if (!again.diagnostics.empty()) {
    const bool is_simple = expression.is<Name>() || expression.is<IntLiteral>() ||
                           expression.is<FloatLiteral>() || expression.is<BytesLiteral>();
    require(!is_simple, "a name or a literal stands alone");
    return;
  }
  const Expr& read = *again.body[0]->as<ExprStmt>().value;
  if (read.kind != expression.kind || read.height != expression.height) {
    fail("the text of an expression reads as that expression", alone.text());
  }
}

bool is_all_code(const SourceFile& file) { return source::find_layout(file).code == file.text(); }

void check_sound_tree(const Nodes& nodes) {
  for (const Stmt* statement : nodes.statements) {
    require(!statement->is<ErrorStmt>(), "a faulty statement has a diagnostic");
  }
  for (const auto& [expression, parent] : nodes.expressions) {
    require(!expression->is<ErrorExpr>(), "a faulty expression has a diagnostic");
    if (parent == nullptr) continue;
    require(
        expression->span.begin >= parent->span.begin && expression->span.end <= parent->span.end,
        "an expression lies within its parent");
  }
  // Text that a layout has masked would be read again as Python.
  if (nodes.statements.empty() || !is_all_code(*nodes.statements[0]->span.file)) return;
  const Stmt& last = *nodes.statements.back();
  if (last.is<ExprStmt>()) check_span_reads_alike(*last.as<ExprStmt>().value);
  if (last.is<Assign>()) check_span_reads_alike(*last.as<Assign>().value);
}

void check_module(const Module& module, const SourceFile& file) {
  check_diagnostics(module, file);
  const Nodes nodes = nodes_of(module.body);
  for (const Stmt* statement : nodes.statements) require_inside_file(statement->span);
  for (const Pattern* pattern : nodes.patterns) require_inside_file(pattern->span);
  for (const Identifier& name : nodes.identifiers) require_inside_file(name.span);
  for (const auto& [expression, parent] : nodes.expressions) {
    require_inside_file(expression->span);
    require(expression->height <= kMaxExpressionHeight &&
                (parent == nullptr || expression->height < parent->height),
            "heights are bounded, and fall on the way down");
  }
  if (module.diagnostics.empty()) check_sound_tree(nodes);
}

void check_fix(const source::Fix& fix) {
  uint32_t earliest = 0;
  for (const source::Edit& edit : fix.edits) {
    require_inside_file(edit.span);
    require(edit.span.begin >= earliest, "a fix's edits are in order, and do not overlap");
    earliest = edit.span.end;
  }
}

void check_repairs(const SourceFile& file, const Module& module) {
  const source::Layout layout = source::find_layout(file);
  require(layout.code.size() == file.text().size(), "a layout moves nothing");
  for (const Span& span : layout.ignored) require_inside_file(span);
  std::vector<source::Problem> problems = layout.problems;
  for (const Diagnostic& fault : module.diagnostics) problems.push_back({fault});
  const std::vector<source::Fix> file_fixes = source::offer_repairs(file, layout, problems);
  for (const source::Fix& fix : file_fixes) check_fix(fix);
  for (const source::Problem& problem : problems) {
    for (const source::Fix& fix : problem.fixes) check_fix(fix);
    for (const size_t index : problem.file_fixes) {
      require(index < file_fixes.size(), "a problem names a fix that is offered");
    }
  }
}

void check_script(const SourceFile& file) {
  const Module module = source::parse_script(file);
  check_module(module, file);
  if (!module.diagnostics.empty() && !source::encoding_fault(file)) check_repairs(file, module);
}

}  // namespace

void test_input(std::string_view input) {
  const SourceFile file("fuzzed.py", source::decode(input));
  check_tokens(file);
  source::Reader reader;
  std::vector<std::unique_ptr<SourceFile>> parts;
  is_accepted({"SyntaxError"}, [&] { parts = reader.parts_of("a.py", std::string(file.text())); });
  for (const auto& part : parts) check_script(*part);
  if (parts.size() != 1 || parts[0]->text() != file.text()) {
    is_accepted({"SyntaxError"},
                [&] { require(is_utf8(source::editor_text(file)), "an editor gets UTF-8"); });
  }
  const SourceFile line("<string>", std::string(take_until('\n', input)));
  check_module(parse_expression(line), line);
}

}  // namespace kp::fuzz
