#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "syntax/lexer.h"
#include "syntax/literals.h"
#include "syntax/parser.h"

namespace kp::syntax {

/// The recursive-descent parser behind `parse_module`. A rule that cannot go on throws an `Error`,
/// which `statement` turns into a diagnostic and an `ErrorStmt`.
class Parser {
 public:
  Parser(const SourceFile& file, std::string_view code, Module& module);

  void parse_file();
  void parse_lone_expression();

 private:
  using T = TokenKind;

  /// Where the statement being read stands.
  struct Context {
    bool in_function = false;
    bool in_loop = false;
    const Expr* last_yield = nullptr;
  };

  /// Gives a variable another value for the length of a scope.
  template <typename Value>
  class Override {
   public:
    Override(Value& variable, Value value)
        : variable_(variable), saved_(std::exchange(variable, value)) {}
    ~Override() { variable_ = saved_; }
    Override(const Override&) = delete;

   private:
    Value& variable_;
    Value saved_;
  };

  // Tokens, nodes and faults (parser.cpp).
  const Token& peek(size_t ahead = 0) const { return tokens_.items[next_ + ahead]; }
  const Token& previous() const { return tokens_.items[next_ - 1]; }
  bool at(T kind) const { return peek().kind == kind; }
  bool at_word(std::string_view word) const;
  const Token& advance() { return tokens_.items[next_++]; }
  bool accept(T kind) { return at(kind) && (++next_, true); }
  void expect(T kind);
  std::string_view name_at(Span span);
  Identifier identifier(std::string_view role = "a name");
  Span span_of(const Token& token) const { return {&file_, token.begin, token.end}; }
  Span span_from(uint32_t begin) const;
  uint32_t here() const { return peek().begin; }

  /// A node that runs from `begin` to the last token read.
  template <typename N, typename... Fields>
  N* make(uint32_t begin, const Fields&... fields) {
    N* node = arena_.make<N>();
    *node = N{{{span_from(begin), N::kKind}}, keep(fields)...};
    if constexpr (std::is_base_of_v<Expr, N>) set_height(*node, {height_of(fields)...});
    return node;
  }
  template <typename Field>
  const Field& keep(const Field& field) {
    return field;
  }
  template <typename Item>
  List<Item> keep(const std::vector<Item>& items) {
    return arena_.copy(items);
  }
  template <typename Field>
  static int height_of(const Field& field);
  void set_height(Expr& node, std::initializer_list<int> children) const;
  Override<int> nest();
  void check_named_count(size_t earlier, std::string_view what) const;

  [[nodiscard]] Error expected(std::string_view what) const;
  [[nodiscard]] Error unexpected(std::string_view expectation = {}) const;
  std::string advice_on_current_token() const;
  void report(Error fault);

  // Expressions (expressions.cpp).
  bool at_expression() const;
  const Expr* assigned_value();
  const Expr* tuple_of(const Expr* (Parser::*item)());
  const Expr* star_expressions() { return tuple_of(&Parser::star_expression); }
  const Expr* star_expression();
  const Expr* star_named_expression();
  const Expr* starred();
  const Expr* named_expression();
  const Expr* expression();
  const Expr* optional_expression(T introducer);
  const Expr* lambda();
  const Expr* yield_expression();
  const Expr* operation(int least_precedence);
  const Expr* prefix_operation(int least_precedence);
  const Expr* boolean_chain(uint32_t begin, const Expr* first);
  const Expr* comparison_chain(uint32_t begin, const Expr* first);
  const Expr* disjunction();
  const Expr* bitwise_or();
  const Expr* primary();
  const Expr* subscript_item();
  struct Arguments {
    std::vector<const Expr*> positional;
    std::vector<Keyword> keywords;
  };
  Arguments arguments();
  void keyword_argument(Arguments& arguments);
  void positional_argument(Arguments& arguments);
  const Expr* target_item();
  const Expr* loop_target();
  void check_target(const Expr& target, std::string_view action = "assign to");

  // Literals and displays (atoms.cpp).
  const Expr* atom();
  const Expr* parenthesised();
  const Expr* list_display();
  const Expr* brace_display();
  const Expr* dict_display(uint32_t begin, const Expr* first_key);
  std::vector<const Expr*> display_items(const Expr* first, T closer);
  bool continues_list(T closer);
  bool at_comprehension() const { return at(T::For) || at(T::Async); }
  Comprehension* comprehension(uint32_t begin, Comprehension::Form form, const Expr* key,
                               const Expr* element);
  const Expr* closed(Expr* display, T closer);
  /// The parts of a string so far, and the text that follows them.
  struct StringParts {
    std::vector<const Expr*> parts;
    std::string text;
  };
  const Expr* strings();
  void formatted_parts(StringParts& string, const StringStyle& style);
  void formatted_field(StringParts& string, const StringStyle& style);
  void flush_text(StringParts& string, uint32_t begin);
  const Expr* joined(StringParts& string, uint32_t begin);

  // Simple statements (statements.cpp).
  void simple_statements(std::vector<const Stmt*>& body);
  const Stmt* simple_statement();
  const Stmt* expression_statement();
  const Stmt* assignment(uint32_t begin, const Expr* first);
  const Stmt* jump();
  const Stmt* deletion();
  const Stmt* import_modules();
  const Stmt* import_from();
  Identifier dotted_name();
  Identifier optional_alias();
  std::vector<Identifier> names();
  const Stmt* type_alias();

  // Compound statements (blocks.cpp).
  void statement(std::vector<const Stmt*>& body);
  const Stmt* recover(uint32_t begin);
  const Stmt* compound_statement();
  Block indented_statements();
  void skip_indented();
  void expect_colon(const Token& keyword);
  Block block(const Token& keyword);
  Block loop_body(const Token& keyword);
  Block optional_block(T keyword);
  const Expr* condition();
  const Stmt* if_statement();
  const Stmt* while_statement();
  const Stmt* for_statement();
  const Stmt* with_statement();
  bool at_parenthesised_with_items() const;
  const Stmt* try_statement();
  Handler handler();
  const Stmt* definition();
  const Stmt* function_definition(const std::vector<const Expr*>& decorators);
  const Stmt* class_definition(const std::vector<const Expr*>& decorators);
  std::vector<Parameter> parameters(T closer);
  Parameter parameter(Parameter::Kind kind, bool allows_annotation);
  void check_parameters(const std::vector<Parameter>& parameters);
  std::vector<TypeParameter> type_parameters();

  // Pattern matching (patterns.cpp).
  bool at_match_statement() const;
  const Stmt* match_statement();
  MatchCase match_case();
  const Pattern* pattern();
  const Pattern* pattern_or_star();
  const Pattern* closed_pattern();
  const Pattern* sequence_pattern(uint32_t begin, const Pattern* first, T closer);
  const Pattern* bracketed_pattern();
  const Pattern* mapping_pattern();
  const Pattern* class_pattern(uint32_t begin, const Expr* type);
  const Expr* pattern_value();
  Identifier capture_name();

  const SourceFile& file_;
  std::string_view code_;
  Module& module_;
  Arena& arena_;
  Tokens tokens_;
  size_t next_ = 0;
  int nesting_ = 0;
  int block_depth_ = 0;
  Context context_;
};

template <typename Field>
int Parser::height_of(const Field& field) {
  if constexpr (std::is_convertible_v<Field, const Expr*> && std::is_pointer_v<Field>) {
    return field ? field->height : 0;
  } else if constexpr (std::is_same_v<Field, DictItem>) {
    return std::max(height_of(field.key), height_of(field.value));
  } else if constexpr (std::is_same_v<Field, ForClause>) {
    return std::max(
        {height_of(field.target), height_of(field.iterable), height_of(field.conditions)});
  } else if constexpr (std::is_same_v<Field, Comparison>) {
    return height_of(field.right);
  } else if constexpr (std::is_same_v<Field, Keyword>) {
    return height_of(field.value);
  } else if constexpr (std::is_same_v<Field, Parameter>) {
    return height_of(field.default_value);
  } else if constexpr (requires { field.begin(); } && !std::is_same_v<Field, std::string_view>) {
    int height = 0;
    for (const auto& item : field) height = std::max(height, height_of(item));
    return height;
  } else {
    return 0;
  }
}

}  // namespace kp::syntax
