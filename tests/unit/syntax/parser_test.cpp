#include "syntax/parser.h"

#include <gtest/gtest.h>

#include <string>

namespace kp::syntax {
namespace {

std::string outline(const Expr* node);

std::string outline(Exprs nodes) {
  std::string text;
  for (const Expr* node : nodes) text += " " + outline(node);
  return text;
}

/// Shows how an expression is grouped.
std::string outline(const Expr* node) {
  if (!node) return "_";
  if (const auto* unary = node->try_as<Unary>()) {
    return kp::format("({} {})", spelling(unary->op), outline(unary->operand));
  }
  if (const auto* binary = node->try_as<Binary>()) {
    return kp::format("({} {} {})", spelling(binary->op), outline(binary->left),
                      outline(binary->right));
  }
  if (const auto* chain = node->try_as<BoolOp>()) {
    return kp::format("({}{})", chain->is_and ? "and" : "or", outline(chain->operands));
  }
  if (const auto* compare = node->try_as<Compare>()) {
    std::string text = outline(compare->left);
    for (const auto& [op, right] : compare->comparisons)
      text += kp::format(" {} {}", spelling(op), outline(right));
    return "(" + text + ")";
  }
  if (const auto* choice = node->try_as<Conditional>()) {
    return kp::format("(if {} {} {})", outline(choice->condition), outline(choice->if_true),
                      outline(choice->if_false));
  }
  if (const auto* item = node->try_as<Subscript>()) {
    return kp::format("(item {} {})", outline(item->object), outline(item->index));
  }
  if (const auto* slice = node->try_as<Slice>()) {
    return kp::format("(slice {} {} {})", outline(slice->start), outline(slice->stop),
                      outline(slice->step));
  }
  if (const auto* field = node->try_as<FormattedValue>()) {
    return kp::format("(field {} {} {})", outline(field->value),
                      field->conversion ? field->conversion : '_', outline(field->spec));
  }
  if (node->is<Tuple>()) return "(tuple" + outline(node->as<Tuple>().items) + ")";
  if (node->is<FString>()) return "(f" + outline(node->as<FString>().parts) + ")";
  if (node->is<StringLiteral>()) return kp::format("<{}>", node->as<StringLiteral>().value);
  return std::string(node->span.text());
}

struct Parsed {
  explicit Parsed(std::string text) : file("test.py", std::move(text)), module(parse_module(file)) {
    module.throw_if_faulty();
  }
  const Expr& value() const { return *module.body[0]->as<ExprStmt>().value; }

  SourceFile file;
  Module module;
};

std::string outline_of(std::string text) { return outline(&Parsed(std::move(text)).value()); }

TEST(Parser, FollowsPrecedenceAndAssociativity) {
  EXPECT_EQ(outline_of("a - b - c * d"), "(- (- a b) (* c d))");
  EXPECT_EQ(outline_of("-a ** -b ** c"), "(- (** a (- (** b c))))");
  EXPECT_EQ(outline_of("a | b ^ c & d << e + f @ g"), "(| a (^ b (& c (<< d (+ e (@ f g))))))");
  EXPECT_EQ(outline_of("a < b & c <= d"), "(a < (& b c) <= d)");
  EXPECT_EQ(outline_of("not a is not b or c not in d and e or f"),
            "(or (not (a is not b)) (and (c not in d) e) f)");
  EXPECT_EQ(outline_of("a if b else c if d else e"), "(if b a (if d c e))");
  EXPECT_EQ(outline_of("1if x else 2"), "(if x 1 2)");
}

TEST(Parser, ReadsSubscripts) {
  EXPECT_EQ(outline_of("x[:, None]"), "(item x (tuple (slice _ _ _) None))");
  EXPECT_EQ(outline_of("x[1:][::2]"), "(item (item x (slice 1 _ _)) (slice _ _ 2))");
  EXPECT_EQ(outline_of("x[*a]"), "(item x (tuple *a))");
}

TEST(Parser, ResolvesEscapesAndJoinsStrings) {
  EXPECT_EQ(outline_of(R"('a\tb' "\x41\101\u00e9\U0001F600\q" r'\n')"), "<a\tbAAé😀\\q\\n>");
  EXPECT_EQ(outline_of("'''a\r\nb\\\r\nc'''"), "<a\nbc>");
  EXPECT_EQ(Parsed(R"(b'\xff\u')").value().as<BytesLiteral>().value, "\xff\\u");
}

TEST(Parser, ReadsFormattedStrings) {
  EXPECT_EQ(outline_of(R"('{' f"{{{a!s:>{w}}}}")"),
            "(f <{{> (field a s (f <>> (field w _ _))) <}>)");
  EXPECT_EQ(outline_of("f'{x = }{y=:.2f}'"), "(f <x = > (field x r _) <y=> (field y _ <.2f>))");
  EXPECT_EQ(outline_of(R"(f"{d["k"]}{f"{a != b}"}")"),
            "(f (field (item d <k>) _ _) (field (f (field (a != b) _ _)) _ _))");
  EXPECT_EQ(outline_of("f'{x:=5}'"), "(f (field x _ <=5>))");
}

TEST(Parser, ReadsNumbers) {
  EXPECT_EQ(Parsed("0x_7f").value().as<IntLiteral>().value, 127);
  EXPECT_EQ(Parsed("9_223_372_036_854_775_807").value().as<IntLiteral>().value, INT64_MAX);
  EXPECT_EQ(Parsed("0x8000_0000_0000_0000").value().as<IntLiteral>().big_digits,
            "8000000000000000");
  EXPECT_EQ(Parsed("1_0.5e-1").value().as<FloatLiteral>().value, 1.05);
  EXPECT_TRUE(Parsed(".5J").value().as<FloatLiteral>().is_imaginary);
}

TEST(Parser, ClassifiesParameters) {
  using enum Parameter::Kind;
  const Parsed parsed("@d\ndef f[T](a, /, b=1, *c, d: int, **e) -> T:\n  'doc'\n\n# end\n");
  const auto& function = parsed.module.body[0]->as<FunctionDef>();
  std::vector<Parameter::Kind> kinds;
  for (const Parameter& parameter : function.parameters) kinds.push_back(parameter.kind);
  EXPECT_EQ(kinds, (std::vector{PositionalOnly, Ordinary, VarArgs, KeywordOnly, VarKeywords}));
  EXPECT_EQ(docstring(function.body)->value, "doc");
  EXPECT_TRUE(function.span.text().starts_with("def") && function.span.text().ends_with("'doc'"));
}

TEST(Parser, TellsSoftKeywordsFromNames) {
  const Parsed parsed(
      "match = type(match)\nmatch (x):\n case [a, *_] | {1: a} if a: pass\ntype T = int\nmatch[0]: "
      "int\n");
  const Block body = parsed.module.body;
  ASSERT_EQ(body.size(), 4);
  EXPECT_TRUE(body[0]->is<Assign>() && body[2]->is<TypeAlias>() && body[3]->is<AnnAssign>());
  EXPECT_TRUE(body[1]->as<Match>().cases[0].pattern->is<OrPattern>());
}

TEST(Parser, TellsParenthesisedWithItemsFromAContext) {
  EXPECT_EQ(Parsed("with (a as b,\n c,): pass").module.body[0]->as<With>().items.size(), 2);
  EXPECT_EQ(Parsed("with (a, b)[0] as c: pass").module.body[0]->as<With>().items.size(), 1);
}

TEST(Parser, AcceptsAnyLineEndingAndNonAsciiNames) {
  const Parsed parsed("\xEF\xBB\xBFif α:\r\n\tβ2 = \\\r\n1\r\n\f\r\nelif 变量: pass");
  EXPECT_EQ(parsed.module.body[0]->as<If>().branches[1].condition->as<Name>().id, "变量");
}

TEST(Parser, ParsesALoneExpression) {
  const SourceFile good("<string>", " 1, 2\n");
  EXPECT_EQ(outline(parse_expression(good).body[0]->as<ExprStmt>().value), "(tuple 1 2)");
  for (const char* text : {"", "x = 1", "1\n2"}) {
    const SourceFile bad("<string>", text);
    EXPECT_EQ(parse_expression(bad).diagnostics.size(), 1) << text;
  }
}

}  // namespace
}  // namespace kp::syntax
