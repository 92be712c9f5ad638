#include "support/diagnostic.h"

#include <algorithm>

namespace kp {
namespace {

constexpr size_t kMostCallersShown = 12;
constexpr size_t kMostColumnsBeforeCaret = 120;
constexpr size_t kMostColumnsShown = 200;

std::string paint(std::string_view text, const char* code, bool colour) {
  return colour ? kp::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string place(const Span& span) {
  const LineColumn at = span.file->position(span.begin);
  return kp::format("{}:{}:{}", span.file->name(), at.line, at.column);
}

/// A line's columns from `first` on, as many as are shown. Control characters become spaces so that
/// the caret lines up, and a surrogate, which stands for an undecodable byte, becomes U+FFFD.
std::string columns_of(std::string_view line, size_t first) {
  std::string shown;
  for (size_t column = 0; !line.empty() && column < first + kMostColumnsShown; ++column) {
    size_t size = 1;
    while (size < line.size() && (line[size] & 0xC0) == 0x80) ++size;
    std::string_view character = line.substr(0, size);
    line.remove_prefix(size);
    if (character < " ") character = " ";
    if (character >= "\xED\xA0" && character < "\xEE") character = "\uFFFD";
    if (column >= first) shown += character;
  }
  return shown;
}

std::string excerpt(const Span& span, const char* caret_code, bool colour) {
  const LineColumn at = span.file->position(span.begin);
  const std::string_view line = span.file->line(at.line);
  const size_t columns = count_code_points(line);
  const size_t caret = std::min<size_t>(at.column - 1, columns);
  const size_t first = caret > kMostColumnsBeforeCaret ? caret - kMostColumnsBeforeCaret / 2 : 0;
  const size_t last = std::min(columns, first + kMostColumnsShown);

  std::string shown = first > 0 ? "..." : "";
  const size_t indent = shown.size() + caret - first;
  shown += columns_of(line, first);
  if (last < columns) shown += "...";
  const size_t width = std::max<size_t>(1, std::min(count_code_points(span.text()), last - caret));
  const std::string marker = "^" + std::string(width - 1, '~');
  return kp::format("{:5} | {}\n      | {}{}\n", at.line, shown, std::string(indent, ' '),
                    paint(marker, caret_code, colour));
}

std::string caller_line(const CallSite& site) {
  std::string_view line = site.span.file->line(site.span.file->position(site.span.begin).line);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return kp::format("  called from {}{}{}\n      {}\n", place(site.span),
                    site.function.empty() ? "" : " in ", site.function, columns_of(line, 0));
}

}  // namespace

std::vector<CallSite> Diagnostic::user_path() const {
  std::vector<CallSite> sites = path;
  std::erase_if(sites, [](const CallSite& site) { return site.span.file == nullptr; });
  const auto in_library = [](const CallSite& site) { return site.span.file->is_library(); };
  if (!std::all_of(sites.begin(), sites.end(), in_library)) std::erase_if(sites, in_library);
  return sites;
}

std::vector<CallSite> Diagnostic::shown_path() const {
  std::vector<CallSite> sites = user_path();
  if (!sites.empty() && sites[0].span.file->is_library()) sites.clear();
  return sites;
}

std::string render(const Diagnostic& diagnostic, bool colour) {
  const std::vector<CallSite> path = diagnostic.shown_path();
  const char* code = diagnostic.severity == Diagnostic::Severity::Error ? "1;31" : "1;33";
  std::string text = path.empty() ? "" : paint(place(path[0].span) + ":", "1", colour) + " ";
  text += paint(diagnostic.kind, code, colour);
  if (!diagnostic.message.empty()) text += ": " + diagnostic.message;
  text += '\n';
  if (!path.empty()) text += excerpt(path[0].span, code, colour);
  for (const std::string& note : diagnostic.notes) text += kp::format("  note: {}\n", note);
  if (!diagnostic.help.empty()) {
    text += kp::format("  {} {}\n", paint("help:", "1;36", colour), diagnostic.help);
  }
  for (size_t i = 1; i < path.size(); ++i) {
    const size_t skipped = path.size() - 1 - std::min(path.size() - 1, kMostCallersShown);
    if (skipped > 0 && i == kMostCallersShown / 2 + 1) {
      text += kp::format("  ... {} more calls ...\n", skipped);
      i += skipped;
    }
    text += caller_line(path[i]);
  }
  return text;
}

Error::Error(std::string kind, std::string message)
    : diagnostic_{.kind = std::move(kind), .message = std::move(message)} {}

Error&& Error::help(std::string text) && {
  diagnostic_.help = std::move(text);
  return std::move(*this);
}

Error&& Error::note(std::string text) && {
  diagnostic_.notes.push_back(std::move(text));
  return std::move(*this);
}

Error&& Error::at(Span span, std::string function) && {
  diagnostic_.path.push_back({span, std::move(function)});
  return std::move(*this);
}

Error unsupported(std::string_view what) {
  return error("NotImplementedError", "{} is unsupported in Kernelpad", what);
}

}  // namespace kp
