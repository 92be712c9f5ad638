#include <algorithm>
#include <charconv>

#include "emulator/ptx/syntax.h"
#include "emulator/ptx/terms.h"

namespace kp::emulator {
namespace {

constexpr Bits kMostRegisters = 1 << 24;

void flatten(Term term, std::vector<Term>& leaves) {
  if (term.kind != Term::Kind::Vector) return leaves.push_back(std::move(term));
  for (Term& item : term.items) flatten(std::move(item), leaves);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lexer_(text) {}

  Source parse_module() && {
    parse_header();
    while (!lexer_.sees(Token::Kind::End)) parse_top_level();
    return std::move(source_);
  }

 private:
  Failure refusal(std::string_view message) const {
    return invalid_ptx(lexer_.peek().line, message);
  }

  int parse_int() { return static_cast<int>(parse_integer(lexer_)); }
  std::string_view parse_identifier() { return lexer_.expect(Token::Kind::Name, "a name"); }

  void parse_header() {
    lexer_.expect(".version");
    const Term version = parse_term(lexer_);
    if (version.kind != Term::Kind::Double) throw refusal("expected a version such as 8.0");
    source_.version = static_cast<int>(std::lround(std::bit_cast<double>(version.value) * 10));

    lexer_.expect(".target");
    if (!lexer_.peek().text.starts_with("sm_")) throw lexer_.expected("a target such as sm_80");
    const std::string_view number = lexer_.next().text.substr(3);
    std::from_chars(number.data(), number.data() + number.size(), source_.target.architecture);
    source_.target.is_specific = number.ends_with('a') || number.ends_with('f');
    if (lexer_.accept(",")) lexer_.expect("debug");

    lexer_.expect(".address_size");
    lexer_.expect("64");
  }

  void parse_top_level() {
    if (parse_annotation()) return;
    const bool is_extern = lexer_.accept(".extern");
    if (!lexer_.accept(".visible") && !lexer_.accept(".weak")) lexer_.accept(".common");
    if (lexer_.sees(".entry") || lexer_.sees(".func")) return parse_function();
    for (const Variable* variable : parse_variables(is_extern)) {
      declare(source_.globals, variable->name, variable);
    }
  }

  /// Line information, debugging sections and pragmas.
  bool parse_annotation() {
    const int line = lexer_.peek().line;
    if (lexer_.accept(".loc")) {
      origin_.file = parse_int();
      origin_.line = parse_int();
      origin_.column = parse_int();
      lexer_.skip_line(line);
    } else if (lexer_.accept(".file")) {
      const int number = parse_int();
      const std::string_view quoted = lexer_.expect(Token::Kind::String, "a file's name");
      source_.files[number] = quoted.substr(1, quoted.size() - 2);
      lexer_.skip_line(line);
    } else if (lexer_.accept(".section")) {
      skip_through("}");
    } else if (lexer_.accept(".pragma")) {
      skip_through(";");
    } else {
      return false;
    }
    return true;
  }

  void skip_through(std::string_view closer) {
    while (!lexer_.sees(closer) && !lexer_.sees(Token::Kind::End)) lexer_.next();
    lexer_.expect(closer);
  }

  template <typename Map, typename Value>
  void declare(Map& names, std::string_view name, const Value& value) const {
    if (!names.emplace(name, value).second)
      throw refusal(kp::format("`{}` is declared twice", name));
  }

  std::optional<Space> space_ahead() const {
    return lexer_.sees(Token::Kind::Dotted) ? find_space(lexer_.peek().text.substr(1))
                                            : std::nullopt;
  }

  const Type& parse_type() {
    const Type* type =
        lexer_.sees(Token::Kind::Dotted) ? find_type(lexer_.peek().text.substr(1)) : nullptr;
    if (type == nullptr) throw lexer_.expected("a supported type");
    lexer_.next();
    return *type;
  }

  /// What comes before a variable's name.
  Variable parse_variable_kind(bool is_extern) {
    const std::optional<Space> space = space_ahead();
    if (!space) throw lexer_.expected("a supported directive");
    Variable variable{.space = *space, .is_extern = is_extern, .line = lexer_.next().line};
    if (lexer_.accept(".align")) variable.alignment = parse_integer(lexer_);
    if (!std::has_single_bit(variable.alignment)) throw refusal("`.align` needs a power of two");
    variable.type = &parse_type();
    variable.bytes = variable.type->bytes();
    variable.alignment = std::max(variable.alignment, variable.bytes);
    // These describe what a pointer points to.
    if (lexer_.accept(".ptr")) {
      if (space_ahead()) lexer_.next();
      if (lexer_.accept(".align")) parse_integer(lexer_);
    }
    return variable;
  }

  const Variable* parse_variable(Variable variable) {
    variable.name = parse_identifier();
    while (lexer_.accept("[")) {
      variable.bytes *= lexer_.sees("]") ? 0 : parse_integer(lexer_);
      lexer_.expect("]");
    }
    if (lexer_.accept("=")) flatten(parse_term(lexer_), variable.initialiser);
    const size_t initialised = variable.initialiser.size() * variable.type->bytes();
    if (variable.bytes == 0) variable.bytes = initialised;
    if (initialised > variable.bytes) throw refusal("the initialiser is too long");
    if (initialised > 0 && !is_in_device_memory(variable.space)) {
      throw refusal("only global and const variables can have an initialiser");
    }
    return &source_.variables.emplace_back(std::move(variable));
  }

  std::vector<const Variable*> parse_variables(bool is_extern) {
    const Variable kind = parse_variable_kind(is_extern);
    std::vector<const Variable*> variables;
    do {
      variables.push_back(parse_variable(kind));
    } while (lexer_.accept(","));
    lexer_.expect(";");
    return variables;
  }

  std::vector<const Variable*> parse_parameters(Scope& scope) {
    std::vector<const Variable*> parameters;
    if (!lexer_.accept("(") || lexer_.accept(")")) return parameters;
    do {
      if (!lexer_.sees(".param")) throw lexer_.expected("`.param`");
      parameters.push_back(parse_variable(parse_variable_kind(false)));
      declare(scope.variables, parameters.back()->name, parameters.back());
    } while (lexer_.accept(","));
    lexer_.expect(")");
    return parameters;
  }

  Extent parse_extent() {
    Extent extent{1, 1, 1};
    for (uint32_t& size : extent) {
      size = parse_int();
      if (!lexer_.accept(",")) break;
    }
    return extent;
  }

  void parse_function_directives(Function& function) {
    while (lexer_.sees(Token::Kind::Dotted)) {
      if (lexer_.accept(".reqntid")) {
        function.required_threads = parse_extent();
      } else if (lexer_.accept(".maxntid")) {
        function.most_threads = parse_extent();
      } else if (lexer_.accept(".minnctapersm") || lexer_.accept(".maxnreg")) {
        parse_integer(lexer_);
      } else if (!lexer_.accept(".noreturn") && !parse_annotation()) {
        throw lexer_.expected("a supported directive");
      }
    }
  }

  void parse_function() {
    Function function{.is_entry = lexer_.next().text == ".entry"};
    Scope& scope = function.scopes.emplace_back();
    if (!function.is_entry) function.results = parse_parameters(scope);
    const std::string_view name = parse_identifier();
    function.parameters = parse_parameters(scope);
    parse_function_directives(function);
    Function& known = source_.functions[name];
    if (lexer_.accept(";")) return;
    if (known.is_defined) throw refusal(kp::format("`{}` is defined twice", name));
    function.is_defined = true;
    parse_body(function);
    known = std::move(function);
  }

  void parse_body(Function& function) {
    lexer_.expect("{");
    origin_ = {};
    for (int scope = 0; scope >= 0;) {
      if (lexer_.accept("{")) {
        function.scopes.push_back({.parent = scope});
        scope = static_cast<int>(function.scopes.size()) - 1;
      } else if (lexer_.accept("}")) {
        scope = function.scopes[scope].parent;
      } else if (!lexer_.sees(Token::Kind::Dotted) || lexer_.sees(".branchtargets")) {
        if (!lexer_.accept(";")) parse_label_or_statement(function, scope);
      } else if (!parse_annotation()) {
        parse_declaration(function, function.scopes[scope]);
      }
    }
  }

  void parse_declaration(Function& function, Scope& scope) {
    if (lexer_.accept(".reg")) return parse_registers(function, scope);
    for (const Variable* variable : parse_variables(false)) {
      declare(scope.variables, variable->name, variable);
    }
  }

  void parse_registers(Function& function, Scope& scope) {
    const Type& type = parse_type();
    do {
      const std::string_view name = parse_identifier();
      const bool is_range = lexer_.accept("<");
      const Bits count = is_range ? parse_integer(lexer_) : 1;
      if (is_range) lexer_.expect(">");
      if (count > kMostRegisters - function.register_count) throw refusal("too many registers");
      declare(is_range ? scope.ranges : scope.registers, name,
              RegisterRange{&type, function.register_count, static_cast<uint32_t>(count)});
      function.register_count += count;
    } while (lexer_.accept(","));
    lexer_.expect(";");
  }

  void parse_label_or_statement(Function& function, int scope) {
    origin_.ptx_line = lexer_.peek().line;
    Statement statement{.scope = scope, .origin = origin_};
    if (lexer_.accept("@")) {
      const bool negated = lexer_.accept("!");
      statement.guard = Term{.negated = negated, .name = parse_identifier()};
    }
    statement.opcode = lexer_.sees(".branchtargets")
                           ? lexer_.next().text
                           : lexer_.expect(Token::Kind::Name, "an instruction");
    if (!statement.guard && lexer_.accept(":")) {
      return declare(function.scopes[scope].labels, statement.opcode, function.statements.size());
    }
    statement.modifiers.reserve(4);
    while (lexer_.sees(Token::Kind::Dotted)) {
      statement.modifiers.push_back(lexer_.next().text.substr(1));
    }
    statement.operands =
        statement.opcode == "call" ? parse_call_operands() : parse_terms(lexer_, ";");
    function.statements.push_back(std::move(statement));
  }

  /// The results, the function and the arguments; a list that is left out is empty.
  std::vector<Term> parse_call_operands() {
    std::vector<Term> operands(3, {.kind = Term::Kind::Vector});
    if (lexer_.accept("(")) {
      operands[0].items = parse_terms(lexer_, ")");
      lexer_.expect(",");
    }
    operands[1] = {.name = parse_identifier()};
    if (lexer_.accept(",")) {
      lexer_.expect("(");
      operands[2].items = parse_terms(lexer_, ")");
    }
    lexer_.expect(";");
    return operands;
  }

  Lexer lexer_;
  Source source_;
  Origin origin_;
};

}  // namespace

Source parse(std::string_view text) { return Parser(text).parse_module(); }

}  // namespace kp::emulator
