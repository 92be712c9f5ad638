#pragma once

#include <memory>
#include <unordered_map>

#include "python/compiler/scope.h"
#include "python/signature.h"
#include "syntax/parser.h"

namespace kp::py {

class Frame;
class Program;

enum class Op : uint8_t {
#define KP_OP(name, pushed, popped_per_a) name,
#include "python/compiler/bytecode.def"
#undef KP_OP
};

struct Instruction {
  Op op;
  uint8_t variant = 0;
  int32_t a = 0;
  int32_t b = 0;
};

/// A step that is too rare to deserve an instruction of its own.
using Intrinsic = Value (*)(Frame& frame, std::span<const Value> operands);

inline constexpr int32_t kNowhere = -1;

/// A stretch of instructions that has an exception handler, or that is one.
struct Region {
  int32_t parent;
  /// Where to go with an exception; `kNowhere` inside a handler.
  int32_t handler;
  /// Receives the exception, and holds it while it is being handled.
  int32_t slot;
};

/// Where an instruction came from.
struct Origin {
  uint32_t begin, end;
  int32_t region;
};

/// One use of a global's or an attribute's name, with what its last look-up found.
struct NameSite {
  Name name;
  /// Its place in the dictionary of the instance, or of the globals or the builtins.
  int32_t hint = 0;
  /// While `classes_version` is `version`, this class leaves the name to instances' dictionaries.
  const Type* type = nullptr;
  uint64_t version = 0;
  /// What that class has under the name, if it is a plain method.
  const Value* method = nullptr;
};

struct Variable {
  Name name;  ///< Null for the compiler's own.
  bool is_cell = false;
};

/// A body of Python. It is compiled when it first runs, and lasts as long as its `Program`.
class Code {
 public:
  enum class Kind : uint8_t {
    Module,
    Snippet,     ///< For `exec`: its variables live in a dictionary apart from the globals.
    Expression,  ///< The same for `eval`.
    Class,
    Function,
    Lambda,
    Comprehension,
  };

  Code(Program& program, Kind kind, Span span) : program(program), kind(kind), span(span) {}
  ~Code();

  bool has_local_slots() const { return kind >= Kind::Function; }
  size_t frame_size() const { return variables.size() + stack_size; }
  [[gnu::always_inline]] bool is_compiled() const { return !instructions.empty(); }

  Program& program;
  const Kind kind;
  const Span span;
  /// Whichever of these the kind has.
  const syntax::Stmt* statement = nullptr;
  const syntax::Expr* expression = nullptr;

  Name name;
  Name qualified_name;
  /// Without the values of the defaults.
  Signature signature;
  /// Of the innermost enclosing class, which private names are prefixed with.
  std::string_view class_name;
  /// The first parameter of the innermost `def`, which `super()` passes.
  std::string_view self_name;
  /// Whether it sees the local dictionary of an `exec` or `eval` that it is a comprehension in.
  bool borrows_names = false;
  /// The variables of enclosing code that it uses, and their slots there. Here they follow the
  /// parameters.
  std::vector<Name> closure;
  std::vector<int32_t> closure_slots;

  // Filled in by `compile`.
  bool is_generator = false;
  std::vector<Instruction> instructions;
  std::vector<Origin> origins;
  std::vector<Region> regions;
  std::vector<Variable> variables;
  size_t stack_size = 0;
  std::vector<Value> constants;
  std::vector<NameSite> names;
  std::vector<std::vector<Name>> keywords;
  std::vector<Intrinsic> intrinsics;
  std::vector<Code*> children;

  /// Frames of finished calls, for the next ones.
  Frame* spare_frames = nullptr;
};

/// A file with its tree. It holds no Python objects, so it may outlive an interpreter.
struct ParsedFile {
  std::unique_ptr<SourceFile> file;
  syntax::Module tree;
};

/// A parsed file, with all the code that has been made from it.
class Program {
 public:
  Program(std::unique_ptr<SourceFile> file, bool is_expression);

  const SourceFile& file() const { return *parsed_->file; }
  syntax::Block body() const { return parsed_->tree.body; }
  /// Whether it begins with `from __future__ import annotations`.
  bool has_text_annotations() const { return has_text_annotations_; }
  /// Whether functions' annotations wait until somebody asks. Libraries start sooner that way.
  bool defers_annotations() const { return has_text_annotations_ || file().is_library(); }
  Scopes& scopes() { return scopes_; }

  Code& add_code(Code::Kind kind, Span span);
  /// The code of the whole file. Throws syntax errors, and in a user's file faults of scope too.
  Code& top_level(Code::Kind kind);

 private:
  std::shared_ptr<const ParsedFile> parsed_;
  bool has_text_annotations_ = false;
  Scopes scopes_;
  std::vector<std::unique_ptr<Code>> codes_;
};

void compile(Code& code);

/// Without the indentation that its later lines share; None if there is none.
Value docstring_of(syntax::Block body);

}  // namespace kp::py
