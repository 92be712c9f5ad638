#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "support/source.h"

/// The syntax tree of a Python file. Switch on a node's `kind`, then take it `as<T>()`. A pointer
/// is null only where its comment says so. Nodes, lists and text live as long as their `Module`.
namespace kp::syntax {

template <typename T>
using List = std::span<const T>;

template <typename Kind>
struct Node {
  Span span;
  Kind kind{};
  /// The number of nodes on the longest way down from here. Kept only for expressions.
  uint16_t height = 1;

  template <typename T>
  bool is() const {
    return kind == T::kKind;
  }
  template <typename T>
  const T& as() const {
    return static_cast<const T&>(*this);
  }
  template <typename T>
  const T* try_as() const {
    return is<T>() ? &as<T>() : nullptr;
  }
};

template <auto K>
struct NodeOf : Node<decltype(K)> {
  static constexpr auto kKind = K;
};

struct Identifier {
  std::string_view text;  ///< Empty where an optional name is absent.
  Span span;

  bool empty() const { return text.empty(); }
};

// clang-format off
enum class ExprKind : uint8_t {
  Name, Constant, IntLiteral, FloatLiteral, StringLiteral, BytesLiteral, FString, FormattedValue,
  Tuple, ListDisplay, SetDisplay, DictDisplay, Comprehension,
  Unary, Binary, BoolOp, Compare, Conditional, NamedExpr, Lambda,
  Attribute, Subscript, Slice, Call, Starred, Yield, YieldFrom, ErrorExpr,
};
enum class StmtKind : uint8_t {
  ExprStmt, Assign, AugAssign, AnnAssign, Delete, Pass, Break, Continue, Return, Raise, Assert,
  Import, ImportFrom, Global, Nonlocal, TypeAlias,
  If, While, For, With, Try, Match, FunctionDef, ClassDef, ErrorStmt,
};
enum class PatternKind : uint8_t {
  ValuePattern, CapturePattern, StarPattern, SequencePattern, MappingPattern, ClassPattern,
  OrPattern,
};

enum class UnaryOperator : uint8_t { Plus, Minus, Invert, Not };
enum class BinaryOperator : uint8_t {
  Add, Sub, Mul, MatMul, TrueDiv, FloorDiv, Mod, Pow, LShift, RShift, And, Or, Xor,
};
enum class CompareOperator : uint8_t { Eq, Ne, Lt, Le, Gt, Ge, Is, IsNot, In, NotIn };
// clang-format on

using Expr = Node<ExprKind>;
using Stmt = Node<StmtKind>;
using Pattern = Node<PatternKind>;
using Exprs = List<const Expr*>;
using Block = List<const Stmt*>;
using Patterns = List<const Pattern*>;

// Expressions.

struct Name : NodeOf<ExprKind::Name> {
  std::string_view id;
};

struct Constant : NodeOf<ExprKind::Constant> {
  enum class Value : uint8_t { None, True, False, Ellipsis };
  Value value;
};

/// Never negative: a minus sign is a `Unary`.
struct IntLiteral : NodeOf<ExprKind::IntLiteral> {
  int64_t value;
  /// Empty if `value` holds the number. Otherwise its digits, without prefix or underscores.
  std::string_view big_digits;
  int base;
};

struct FloatLiteral : NodeOf<ExprKind::FloatLiteral> {
  double value;
  bool is_imaginary;
};

/// UTF-8, with escapes resolved and neighbouring literals joined.
struct StringLiteral : NodeOf<ExprKind::StringLiteral> {
  std::string_view value;
};

struct BytesLiteral : NodeOf<ExprKind::BytesLiteral> {
  std::string_view value;
};

/// `{x=}` arrives as the text "x=" and a value with its conversion filled in.
struct FString : NodeOf<ExprKind::FString> {
  Exprs parts;  ///< Each is a `StringLiteral` or a `FormattedValue`. There may be none.
};

struct FormattedValue : NodeOf<ExprKind::FormattedValue> {
  const Expr* value;
  char conversion;   ///< 'r', 's', 'a' or 0.
  const Expr* spec;  ///< A `StringLiteral`, an `FString` or null.
};

struct Tuple : NodeOf<ExprKind::Tuple> {
  Exprs items;
};

struct ListDisplay : NodeOf<ExprKind::ListDisplay> {
  Exprs items;
};

struct SetDisplay : NodeOf<ExprKind::SetDisplay> {
  Exprs items;
};

struct DictItem {
  const Expr* key;  ///< Null for `**value`.
  const Expr* value;
};

struct DictDisplay : NodeOf<ExprKind::DictDisplay> {
  List<DictItem> items;
};

struct ForClause {
  const Expr* target;
  const Expr* iterable;
  Exprs conditions;
};

struct Comprehension : NodeOf<ExprKind::Comprehension> {
  enum class Form : uint8_t { List, Set, Dict, Generator };
  Form form;
  const Expr* key;  ///< Null but for `Form::Dict`.
  const Expr* element;
  List<ForClause> clauses;
};

struct Unary : NodeOf<ExprKind::Unary> {
  UnaryOperator op;
  const Expr* operand;
};

struct Binary : NodeOf<ExprKind::Binary> {
  BinaryOperator op;
  const Expr* left;
  const Expr* right;
};

/// `a and b and c`, or the same with `or`.
struct BoolOp : NodeOf<ExprKind::BoolOp> {
  bool is_and;
  Exprs operands;
};

struct Comparison {
  CompareOperator op;
  const Expr* right;
};

struct Compare : NodeOf<ExprKind::Compare> {
  const Expr* left;
  List<Comparison> comparisons;
};

/// `if_true if condition else if_false`.
struct Conditional : NodeOf<ExprKind::Conditional> {
  const Expr* condition;
  const Expr* if_true;
  const Expr* if_false;
};

/// `target := value`.
struct NamedExpr : NodeOf<ExprKind::NamedExpr> {
  const Name* target;
  const Expr* value;
};

struct Parameter {
  /// In the order in which they appear.
  enum class Kind : uint8_t { PositionalOnly, Ordinary, VarArgs, KeywordOnly, VarKeywords };
  Kind kind;
  Identifier name;
  const Expr* annotation;     ///< Or null.
  const Expr* default_value;  ///< Or null.
};

struct Lambda : NodeOf<ExprKind::Lambda> {
  List<Parameter> parameters;
  const Expr* body;
};

struct Attribute : NodeOf<ExprKind::Attribute> {
  const Expr* object;
  Identifier name;
};

struct Subscript : NodeOf<ExprKind::Subscript> {
  const Expr* object;
  const Expr* index;  ///< A `Tuple` if there are commas.
};

/// Each part may be null.
struct Slice : NodeOf<ExprKind::Slice> {
  const Expr* start;
  const Expr* stop;
  const Expr* step;
};

struct Keyword {
  Identifier name;  ///< Empty for `**value`.
  const Expr* value;
};

struct Call : NodeOf<ExprKind::Call> {
  const Expr* callee;
  Exprs arguments;  ///< `*value` is a `Starred`.
  List<Keyword> keywords;
};

/// Found only among the items of a tuple, list or set, and among arguments and bases.
struct Starred : NodeOf<ExprKind::Starred> {
  const Expr* value;
};

struct Yield : NodeOf<ExprKind::Yield> {
  const Expr* value;  ///< Or null.
};

struct YieldFrom : NodeOf<ExprKind::YieldFrom> {
  const Expr* value;
};

/// Stands for a missing or faulty expression, in a module with diagnostics.
struct ErrorExpr : NodeOf<ExprKind::ErrorExpr> {};

// Patterns.

/// A literal or a dotted name. A `Constant` is compared by identity, any other by equality.
struct ValuePattern : NodeOf<PatternKind::ValuePattern> {
  const Expr* value;
};

/// `_`, `name` or `pattern as name`.
struct CapturePattern : NodeOf<PatternKind::CapturePattern> {
  const Pattern* pattern;  ///< Or null.
  Identifier name;         ///< Empty for `_`.
};

struct StarPattern : NodeOf<PatternKind::StarPattern> {
  Identifier name;  ///< Empty for `*_`.
};

struct SequencePattern : NodeOf<PatternKind::SequencePattern> {
  Patterns items;  ///< At most one is a `StarPattern`.
};

struct MappingPattern : NodeOf<PatternKind::MappingPattern> {
  Exprs keys;
  Patterns values;
  Identifier rest;  ///< `**rest`, or empty.
};

struct ClassPattern : NodeOf<PatternKind::ClassPattern> {
  const Expr* type;
  Patterns positional;
  List<Identifier> keyword_names;
  Patterns keyword_values;
};

struct OrPattern : NodeOf<PatternKind::OrPattern> {
  Patterns alternatives;
};

// Statements. A target is a `Name`, `Attribute` or `Subscript`, or a `Tuple` or `ListDisplay` of
// targets of which one may be `Starred`.

struct ExprStmt : NodeOf<StmtKind::ExprStmt> {
  const Expr* value;
};

/// `a = b = value`.
struct Assign : NodeOf<StmtKind::Assign> {
  Exprs targets;
  const Expr* value;
};

struct AugAssign : NodeOf<StmtKind::AugAssign> {
  const Expr* target;  ///< A `Name`, `Attribute` or `Subscript`.
  BinaryOperator op;
  const Expr* value;
};

struct AnnAssign : NodeOf<StmtKind::AnnAssign> {
  const Expr* target;  ///< A `Name`, `Attribute` or `Subscript`.
  const Expr* annotation;
  const Expr* value;  ///< Or null.
};

struct Delete : NodeOf<StmtKind::Delete> {
  Exprs targets;
};

struct Pass : NodeOf<StmtKind::Pass> {};
struct Break : NodeOf<StmtKind::Break> {};
struct Continue : NodeOf<StmtKind::Continue> {};

struct Return : NodeOf<StmtKind::Return> {
  const Expr* value;  ///< Or null.
};

struct Raise : NodeOf<StmtKind::Raise> {
  const Expr* exception;  ///< Or null.
  const Expr* cause;      ///< Or null.
};

struct Assert : NodeOf<StmtKind::Assert> {
  const Expr* condition;
  const Expr* message;  ///< Or null.
};

struct ImportName {
  Identifier name;   ///< Dotted in an `Import`. It is "*" in `from module import *`.
  Identifier alias;  ///< Or empty.
};

struct Import : NodeOf<StmtKind::Import> {
  List<ImportName> names;
};

struct ImportFrom : NodeOf<StmtKind::ImportFrom> {
  int level;          ///< The number of leading dots.
  Identifier module;  ///< Dotted, or empty.
  List<ImportName> names;
};

struct Global : NodeOf<StmtKind::Global> {
  List<Identifier> names;
};

struct Nonlocal : NodeOf<StmtKind::Nonlocal> {
  List<Identifier> names;
};

/// One item of `[T: bound = default, *Ts, **P]`.
struct TypeParameter {
  enum class Kind : uint8_t { TypeVar, TypeVarTuple, ParamSpec };
  Kind kind;
  Identifier name;
  const Expr* bound;          ///< Or null.
  const Expr* default_value;  ///< Or null.
};

/// `type name[parameters] = value`.
struct TypeAlias : NodeOf<StmtKind::TypeAlias> {
  Identifier name;
  List<TypeParameter> type_parameters;
  const Expr* value;
};

struct Branch {
  const Expr* condition;
  Block body;
};

/// Flat, so that a long chain of `elif` does not make the tree deep.
struct If : NodeOf<StmtKind::If> {
  List<Branch> branches;  ///< The `if`, then each `elif`.
  Block else_body;
};

struct While : NodeOf<StmtKind::While> {
  const Expr* condition;
  Block body;
  Block else_body;
};

struct For : NodeOf<StmtKind::For> {
  const Expr* target;
  const Expr* iterable;
  Block body;
  Block else_body;
};

struct WithItem {
  const Expr* context;
  const Expr* target;  ///< Or null.
};

struct With : NodeOf<StmtKind::With> {
  List<WithItem> items;
  Block body;
};

struct Handler {
  Span span;         ///< From `except` up to the colon.
  const Expr* type;  ///< Or null.
  Identifier name;   ///< Or empty.
  Block body;
};

struct Try : NodeOf<StmtKind::Try> {
  Block body;
  List<Handler> handlers;
  Block else_body;
  Block finally_body;
};

struct MatchCase {
  const Pattern* pattern;
  const Expr* guard;  ///< Or null.
  Block body;
};

struct Match : NodeOf<StmtKind::Match> {
  const Expr* subject;
  List<MatchCase> cases;
};

/// Its span runs from `def` to the end of the body, without the decorators.
struct FunctionDef : NodeOf<StmtKind::FunctionDef> {
  Exprs decorators;
  Identifier name;
  List<TypeParameter> type_parameters;
  List<Parameter> parameters;
  const Expr* returns;  ///< The annotation, or null.
  Block body;
};

struct ClassDef : NodeOf<StmtKind::ClassDef> {
  Exprs decorators;
  Identifier name;
  List<TypeParameter> type_parameters;
  Exprs bases;
  List<Keyword> keywords;
  Block body;
};

/// Stands for a faulty statement, in a module with diagnostics.
struct ErrorStmt : NodeOf<StmtKind::ErrorStmt> {
  Block body;  ///< The indented block that followed it, if any.
};

/// The operator as it is written.
std::string_view spelling(UnaryOperator op);
std::string_view spelling(BinaryOperator op);
std::string_view spelling(CompareOperator op);

/// What a person calls this kind of expression, such as "function call".
std::string_view describe(const Expr& expression);

/// The string that opens a body, or null.
const StringLiteral* docstring(Block body);

}  // namespace kp::syntax
