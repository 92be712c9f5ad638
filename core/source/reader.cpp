#include "source/reader.h"

#include "source/encoding.h"
#include "source/layout.h"
#include "source/notebook.h"
#include "support/limits.h"
#include "syntax/literals.h"

namespace kp::source {
namespace {

std::vector<WrittenModule> modules_in(const SourceFile& file) {
  if (file.text().find("%%") == std::string_view::npos) return {};
  return find_layout(file).modules;
}

}  // namespace

std::string editor_text(const SourceFile& file) {
  if (is_notebook(file)) return read_notebook(file).script;
  if (std::optional<Error> fault = encoding_fault(file)) throw std::move(*fault);
  if (file.text().size() > kMostScriptBytes) {
    throw syntax::syntax_error(
        {&file, 0, 0},
        kp::format("the script is too large: the limit is {} MB", kMostScriptBytes / 1'000'000));
  }
  return declared_as_utf8(file.text());
}

std::vector<Diagnostic> remarks_on(const SourceFile& file) {
  std::vector<Diagnostic> remarks;
  for (Problem& problem : find_layout(file).problems) {
    if (problem.diagnostic.severity == Diagnostic::Severity::Error) continue;
    remarks.push_back(std::move(problem.diagnostic));
  }
  return remarks;
}

std::vector<std::unique_ptr<SourceFile>> Reader::parts_of(std::string path, std::string text) {
  std::vector<std::unique_ptr<SourceFile>> parts;
  auto file = std::make_unique<SourceFile>(path, std::move(text));
  if (!is_notebook(*file)) {
    for (const auto& [name, body] : modules_in(*file)) {
      modules_[name] = {path, file->position(body.begin).line, std::string(body.text())};
    }
    parts.push_back(std::move(file));
    return parts;
  }

  const Notebook notebook = read_notebook(*notebooks_.emplace_back(std::move(file)));
  // Only the whole shows which cells are imported.
  const SourceFile whole(path, notebook.script);
  const std::vector<WrittenModule> modules = modules_in(whole);
  auto module = modules.begin();
  for (const auto& [number, begin, end] : notebook.cells) {
    std::string name = kp::format("{}:cell {}", path, number);
    uint32_t code_end = end;
    for (; module != modules.end() && module->body.begin < end; ++module) {
      const uint32_t line = whole.position(module->body.begin).line;
      modules_[module->name] = {name, line + 1 - whole.position(begin).line,
                                std::string(module->body.text())};
      const auto command = static_cast<uint32_t>(whole.line(line).data() - whole.text().data());
      code_end = std::min(code_end, std::max(begin, command));
    }
    parts.push_back(std::make_unique<SourceFile>(std::move(name),
                                                 notebook.script.substr(begin, code_end - begin)));
  }
  return parts;
}

std::optional<Reader::ModuleText> Reader::written_module(std::string_view name) const {
  const auto found = modules_.find(name);
  if (found == modules_.end() || name.empty()) return std::nullopt;
  const auto& [path, line, body] = found->second;
  return ModuleText{path, std::string(line - 1, '\n') + body};
}

}  // namespace kp::source
