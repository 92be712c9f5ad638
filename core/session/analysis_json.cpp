#include "session/analysis_json.h"

#include "analysis/analysis.h"
#include "analysis/assistant.h"
#include "analysis/controls.h"
#include "session/standby.h"
#include "source/encoding.h"
#include "source/reader.h"
#include "syntax/unicode.h"

namespace kp::ir {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ElementType, scalar, indirection)
}

namespace kp::analysis {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spelling, expression, needs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ArgumentLesson, kind, value, element, is_multiple_of_16, members,
                                   block_shape, pads_with_nan)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelLesson, name, ordinal, launch_line, arguments, constants,
                                   globals, num_warps, debug)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lessons, kernels, globals, modules, switches)
}  // namespace kp::analysis

namespace kp::session {
namespace {

using namespace analysis;

constexpr int kLessonsVersion = 1;

Json position_json(const SourceFile& file, uint32_t offset) {
  const LineColumn at = file.position(offset);
  return {{"line", at.line}, {"column", utf16_column(file.line(at.line), at.column)}};
}

/// A position past the end of its line, or of the file, stands for that end.
uint32_t offset_of(const SourceFile& file, const Json& position) {
  const std::string_view line = file.line(std::max(1, position.at("line").get<int>()));
  if (line.data() == nullptr) return static_cast<uint32_t>(file.text().size());
  size_t size = 0;
  for (int64_t units = position.at("column").get<int>() - 1; size < line.size(); ++size) {
    const int starting = static_cast<int>(count_utf16_units(line.substr(size, 1)));
    if (starting > 0 && units <= 0) break;
    units -= starting;
  }
  return static_cast<uint32_t>(line.data() - file.text().data() + size);
}

Json json_of(Span span) {
  return {{"start", position_json(*span.file, span.begin)},
          {"end", position_json(*span.file, span.end)}};
}

Json json_of(const Edit& edit) { return {{"range", json_of(edit.span)}, {"text", edit.text}}; }

Json json_of(const Fix& fix);
Json json_of(const Problem& problem);
Json json_of(const Symbol& symbol);
Json json_of(const Control::Choice& choice);
Json json_of(const Control& control);

template <typename Item>
Json json_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

Json json_of(const Fix& fix) { return {{"title", fix.title}, {"edits", json_of(fix.edits)}}; }

Json json_of(const Problem& problem) {
  Json json = session::json_of(problem.diagnostic);
  json["fixes"] = json_of(problem.fixes);
  json["fileFixes"] = problem.file_fixes;
  return json;
}

Json json_of(const Analysis& analysis, const SourceFile& file) {
  Json hints = Json::array();
  for (const Hint& hint : analysis.hints) {
    hints.push_back({{"position", position_json(file, hint.offset)}, {"label", hint.label}});
  }
  return {{"problems", json_of(analysis.problems)},
          {"hints", std::move(hints)},
          {"fileFixes", json_of(analysis.file_fixes)},
          {"ignored", json_of(analysis.ignored)}};
}

Json json_of(const Hover& hover) {
  return {
      {"range", json_of(hover.span)}, {"code", hover.code}, {"documentation", hover.documentation}};
}

Json json_of(const Symbol& symbol) {
  return {{"label", symbol.name},
          {"kind", symbol.kind},
          {"detail", symbol.is_callable ? symbol.signature() : ""},
          {"documentation", symbol.documentation}};
}

Json json_of(const Completions& completions) {
  return {{"range", json_of(completions.word)}, {"items", json_of(completions.items)}};
}

Json json_of(const SignatureHelp& help) {
  Json places = Json::array();
  uint32_t start = count_utf16_units(help.callee.name + "(");
  for (const std::string& parameter : help.callee.parameters) {
    places.push_back({start, start + count_utf16_units(parameter)});
    start += count_utf16_units(parameter + ", ");
  }
  return {{"label", help.callee.signature()},
          {"parameters", std::move(places)},
          {"activeParameter", help.active_parameter},
          {"documentation", help.callee.documentation}};
}

Json json_of(const Control::Choice& choice) {
  return {{"value", choice.value}, {"edits", json_of(choice.edits)}};
}

Json json_of(const Control& control) {
  return {{"kernel", control.kernel},
          {"name", control.name},
          {"value", control.value},
          {"origin", json_of(control.origin)},
          {"choices", json_of(control.choices)},
          {"note", control.note}};
}

template <typename Item>
Json json_of(const std::optional<Item>& item) {
  return item ? json_of(*item) : Json();
}

}  // namespace

Json json_of(const Lessons& lessons) {
  Json json = lessons;
  json["version"] = kLessonsVersion;
  return json;
}

Lessons lessons_from(const Json& json) {
  return json.is_object() && json.at("version") == kLessonsVersion ? json.get<Lessons>()
                                                                   : Lessons();
}

Json read_for_editor(const Json& question) {
  const std::string& characters = question.at("bytes").get_ref<const std::string&>();
  std::string bytes;
  for (size_t at = 0; at < characters.size();)
    bytes += static_cast<char>(unicode::decode(characters, at));
  const SourceFile file(question.at("fileName"), source::decode(bytes));
  try {
    return {{"text", source::editor_text(file)}};
  } catch (const Error& fault) {
    return {{"problem", session::json_of(fault.diagnostic())}};
  }
}

Json analyse(const Json& question, const Lessons& lessons) {
  const std::string ask = question.at("ask");
  const Document document(question.at("source").get<std::string>());
  if (ask == "controls") return json_of(find_controls(document, lessons));
  Libraries& libraries = libraries_for(document.file.text().size());
  if (ask == "check") return json_of(check(document, lessons, libraries), document.file);
  Assistant assistant(document, offset_of(document.file, question.at("position")), lessons,
                      libraries);
  if (ask == "hover") return json_of(assistant.hover());
  if (ask == "complete") return json_of(assistant.complete());
  if (ask == "signature") return json_of(assistant.signature());
  if (ask == "definition") return json_of(assistant.definition());
  throw error("ValueError", "there is no question called {}", ask);
}

}  // namespace kp::session
