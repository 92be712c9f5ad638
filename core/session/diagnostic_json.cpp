#include "session/diagnostic_json.h"

#include "session/json.h"

namespace kp::session {
namespace {

const char* name_of(Diagnostic::Severity severity) {
  constexpr const char* kNames[] = {"error", "warning", "note"};
  return kNames[static_cast<int>(severity)];
}

Json position_json(const SourceFile& file, uint32_t offset) {
  const LineColumn at = file.position(offset);
  return {{"line", at.line},
          {"column", at.column},
          {"utf16Column", utf16_column(file.line(at.line), at.column)}};
}

}  // namespace

/// Code points of four UTF-8 bytes take two UTF-16 units.
Json json_of(const CallSite& site) {
  const SourceFile& file = *site.span.file;
  return {{"file", file.name()},
          {"function", site.function},
          {"start", position_json(file, site.span.begin)},
          {"end", position_json(file, site.span.end)}};
}

Json json_of(const Diagnostic& diagnostic) {
  Json path = Json::array();
  for (const CallSite& site : diagnostic.shown_path()) path.push_back(json_of(site));
  return {{"version", kDiagnosticJsonVersion}, {"severity", name_of(diagnostic.severity)},
          {"kind", diagnostic.kind},           {"message", diagnostic.message},
          {"help", diagnostic.help},           {"notes", diagnostic.notes},
          {"rendered", render(diagnostic)},    {"path", path}};
}

std::string to_json(const Diagnostic& diagnostic) { return dump(json_of(diagnostic)); }

}  // namespace kp::session
