#include "python/compiler/code.h"

#include <map>

#include "python/evaluator/frame.h"
#include "source/layout.h"

namespace kp::py {
namespace {

bool asks_for_text_annotations(syntax::Block body) {
  for (const syntax::Stmt* statement : body.subspan(syntax::docstring(body) ? 1 : 0)) {
    const auto* import = statement->try_as<syntax::ImportFrom>();
    if (import == nullptr || import->module.text != "__future__") break;
    for (const syntax::ImportName& feature : import->names) {
      if (feature.name.text == "annotations") return true;
    }
  }
  return false;
}

std::shared_ptr<const ParsedFile> parse(std::unique_ptr<SourceFile> file, bool is_expression) {
  // Only a file that a person saved is allowed fences, prompts and the like; `exec` is strict.
  const bool is_strict = file->is_library() || file->name() == "<string>";
  syntax::Module tree = is_expression ? syntax::parse_expression(*file)
                        : is_strict   ? syntax::parse_module(*file)
                                      : source::parse_script(*file);
  return std::make_shared<const ParsedFile>(ParsedFile{std::move(file), std::move(tree)});
}

/// Every run and every analysis starts a new interpreter, which imports the same libraries.
std::shared_ptr<const ParsedFile> parse_once(std::unique_ptr<SourceFile> library) {
  static auto& kept = *new std::map<std::string, std::shared_ptr<const ParsedFile>>;
  std::shared_ptr<const ParsedFile>& parsed = kept[library->name()];
  if (!parsed || parsed->file->text() != library->text()) parsed = parse(std::move(library), false);
  return parsed;
}

void compile_with_children(Code& code) {
  compile(code);
  for (Code* child : code.children) compile_with_children(*child);
}

}  // namespace

Value docstring_of(syntax::Block body) {
  const syntax::StringLiteral* docstring = syntax::docstring(body);
  if (docstring == nullptr) return None;
  std::vector<std::string_view> lines;
  size_t margin = std::string_view::npos;
  for (size_t start = 0; start <= docstring->value.size(); start += lines.back().size() + 1) {
    lines.push_back(docstring->value.substr(start, docstring->value.find('\n', start) - start));
    if (start > 0) margin = std::min(margin, lines.back().find_first_not_of(' '));
  }
  for (std::string_view& line : lines) {
    const size_t indent = std::min(line.find_first_not_of(' '), line.size());
    line.remove_prefix(&line == lines.data() ? indent : std::min(indent, margin));
  }
  return join(lines, "\n");
}

Code::~Code() { Frame::free_spares(*this); }

Program::Program(std::unique_ptr<SourceFile> file, bool is_expression)
    : parsed_(file->is_library() && !is_expression ? parse_once(std::move(file))
                                                   : parse(std::move(file), is_expression)),
      has_text_annotations_(asks_for_text_annotations(body())) {}

Code& Program::add_code(Code::Kind kind, Span span) {
  return *codes_.emplace_back(std::make_unique<Code>(*this, kind, span));
}

Code& Program::top_level(Code::Kind kind) {
  parsed_->tree.throw_if_faulty();
  Code& code = add_code(kind, {&file(), 0, 0});
  code.name = code.qualified_name = "<module>"_n;
  if (kind == Code::Kind::Expression) code.expression = body()[0]->as<syntax::ExprStmt>().value;
  if (!file().is_library()) compile_with_children(code);
  return code;
}

}  // namespace kp::py
