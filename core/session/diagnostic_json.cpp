#include "session/diagnostic_json.h"

#include <nlohmann/json.hpp>

namespace kp::session {
namespace {

using nlohmann::json;

const char* name_of(Diagnostic::Severity severity) {
  constexpr const char* kNames[] = {"error", "warning", "note"};
  return kNames[static_cast<int>(severity)];
}

/// Code points of four UTF-8 bytes take two UTF-16 units.
uint32_t utf16_column(std::string_view line, uint32_t column) {
  uint32_t code_points = 0;
  uint32_t surrogate_pairs = 0;
  for (const unsigned char byte : line) {
    if ((byte & 0xC0) != 0x80 && ++code_points == column) break;
    if (byte >= 0xF0) ++surrogate_pairs;
  }
  return column + surrogate_pairs;
}

json position_json(const SourceFile& file, uint32_t offset) {
  const LineColumn at = file.position(offset);
  return {{"line", at.line},
          {"column", at.column},
          {"utf16Column", utf16_column(file.line(at.line), at.column)}};
}

json site_json(const CallSite& site) {
  const SourceFile& file = *site.span.file;
  return {{"file", file.name()},
          {"function", site.function},
          {"start", position_json(file, site.span.begin)},
          {"end", position_json(file, site.span.end)}};
}

}  // namespace

std::string to_json(const Diagnostic& diagnostic) {
  json path = json::array();
  for (const CallSite& site : diagnostic.user_path()) path.push_back(site_json(site));
  const json object = {
      {"version", kDiagnosticJsonVersion}, {"severity", name_of(diagnostic.severity)},
      {"kind", diagnostic.kind},           {"message", diagnostic.message},
      {"help", diagnostic.help},           {"notes", diagnostic.notes},
      {"rendered", render(diagnostic)},    {"path", path}};
  return object.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace kp::session
