#include "support/source.h"

#include <algorithm>
#include <utility>

namespace kp {

SourceFile::SourceFile(std::string name, std::string text, Origin origin)
    : name_(std::move(name)), text_(std::move(text)), origin_(origin), line_starts_{0} {
  // A byte-order mark is no part of the first line.
  if (text_.starts_with("\xEF\xBB\xBF")) line_starts_[0] = 3;
  // A lone CR ends a line too, for Python and for editors.
  for (size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
  for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(at + 1));
  }
}

LineColumn SourceFile::position(uint32_t offset) const {
  offset = std::max(offset, line_starts_[0]);
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  const uint32_t start = *(next - 1);
  return {static_cast<uint32_t>(next - line_starts_.begin()),
          static_cast<uint32_t>(count_code_points(text().substr(start, offset - start)) + 1)};
}

std::string_view SourceFile::line(uint32_t number) const {
  if (number == 0 || number > line_starts_.size()) return {};
  std::string_view rest = text().substr(line_starts_[number - 1]);
  rest = rest.substr(0, rest.find('\n'));
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  return rest;
}

size_t count_code_points(std::string_view utf8) {
  return std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace kp
