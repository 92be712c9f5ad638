#include "source/lines.h"

#include <algorithm>

#include "syntax/unicode.h"

namespace kp::source {
namespace {

bool is_blank(char byte) { return byte == ' ' || byte == '\t' || byte == '\f'; }

template <typename Test>
std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view taken(text.begin(), std::find_if_not(text.begin(), text.end(), test));
  text.remove_prefix(taken.size());
  return taken;
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line =
      take_while(text, [](char byte) { return byte != '\n' && byte != '\r'; });
  take(text, "\r");
  take(text, "\n");
  return line;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  take(text, kByteOrderMark);
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_word(std::string_view& text, std::string_view others) {
  return take_while(text, [&](char byte) {
    return byte == '_' || unicode::digit_value(byte) < 36 ||
           others.find(byte) != std::string_view::npos;
  });
}

std::string_view take_argument(std::string_view& text) {
  const std::string_view argument = take_while(text, [](char byte) { return !is_blank(byte); });
  text = unindented(text);
  return argument;
}

std::string_view unindented(std::string_view line) {
  take_while(line, is_blank);
  return line;
}

std::string_view indentation_of(std::string_view line) { return take_while(line, is_blank); }

bool is_blank_or_comment(std::string_view line) {
  line = unindented(line);
  return line.empty() || line[0] == '#';
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter;
  return lower;
}

bool is_one_of(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_argument(words) == word) return true;
  }
  return false;
}

Span span_of(const SourceFile& file, std::string_view part) {
  const auto begin = static_cast<uint32_t>(part.data() - file.text().data());
  return {&file, begin, begin + static_cast<uint32_t>(part.size())};
}

void Scanner::read(std::string_view line) {
  is_continued_ = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    if (byte == '\\') {
      is_continued_ = ++at == line.size();
    } else if (is_in_string()) {
      if (byte != quotes_[0] || !line.substr(at).starts_with(quotes_)) continue;
      at += quotes_.size() - 1;
      quotes_ = {};
    } else if (byte == '#') {
      break;
    } else if (!is_blank(byte)) {
      last_ = byte;
      if (byte == '(' || byte == '[' || byte == '{') ++depth_;
      if ((byte == ')' || byte == ']' || byte == '}') && depth_ > 0) --depth_;
      if (byte != '"' && byte != '\'') continue;
      const std::string_view three = byte == '"' ? R"(""")" : "'''";
      quotes_ = three.substr(0, line.substr(at).starts_with(three) ? 3 : 1);
      at += quotes_.size() - 1;
    }
  }
  if (quotes_.size() == 1 && !is_continued_) quotes_ = {};
}

}  // namespace kp::source
