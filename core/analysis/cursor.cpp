#include "analysis/cursor.h"

#include <algorithm>
#include <cctype>

namespace kp::analysis {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kBlanks = " \t\r\n";

size_t word_start(std::string_view text, size_t end) {
  while (end > 0 && is_word_byte(text[end - 1])) --end;
  return end;
}

/// The dotted name that `text` ends with.
std::vector<std::string_view> trailing_names(std::string_view text) {
  std::vector<std::string_view> names;
  for (;;) {
    const size_t start = word_start(text, text.size());
    names.insert(names.begin(), text.substr(start));
    const bool is_opaque = start == text.size() && names.size() > 1;
    if (is_opaque || start == 0 || text[start - 1] != '.') return names;
    text = text.substr(0, start - 1);
  }
}

/// The keyword in `text` that starts as `keyword=`, or nothing.
std::string_view keyword_of(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  const auto size =
      static_cast<size_t>(std::ranges::find_if_not(text, is_word_byte) - text.begin());
  const std::string_view rest =
      text.substr(std::min(text.find_first_not_of(' ', size), text.size()));
  return rest.starts_with('=') && !rest.starts_with("==") ? text.substr(0, size) : "";
}

/// Just past the string or comment that starts at `at`; `kNone` if the text ends inside it.
size_t skip_literal(std::string_view text, size_t at) {
  if (text[at] == '#') return text.find('\n', at);
  const std::string triple(3, text[at]);
  const std::string_view quote = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
  for (at += quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\n' && quote.size() == 1) return at;
  }
  return kNone;
}

struct Bracket {
  char opener;
  /// Where what it follows ends; for a launch, before the grid.
  size_t callee_end;
  bool follows_subscript;
  std::vector<size_t> argument_starts;
};

/// The brackets that are open at the end of `text`; nothing if it ends in a string or a comment.
std::optional<std::vector<Bracket>> open_brackets(std::string_view text) {
  std::vector<Bracket> open;
  size_t last_closed = 0;
  for (size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (byte == '#' || byte == '"' || byte == '\'') {
      const size_t end = skip_literal(text, at);
      if (end == kNone) return std::nullopt;
      if (byte == '#' && !open.empty()) {
        size_t& argument = open.back().argument_starts.back();
        if (text.find_first_not_of(kBlanks, argument) == at) argument = end;
      }
      at = end;
      continue;
    }
    if (byte == '(' || byte == '[' || byte == '{') {
      const bool follows_subscript = byte == '(' && at > 0 && text[at - 1] == ']';
      open.push_back({byte, follows_subscript ? last_closed : at, follows_subscript, {at + 1}});
    } else if (!open.empty() && (byte == ')' || byte == ']' || byte == '}')) {
      last_closed = open.back().callee_end;
      open.pop_back();
    } else if (!open.empty() && byte == ',') {
      open.back().argument_starts.push_back(at + 1);
    }
    ++at;
  }
  return open;
}

/// `text` runs to the cursor, and `rest` follows it.
std::optional<Cursor::OpenCall> call_in(std::string_view text, std::string_view rest,
                                        const std::vector<Bracket>& open) {
  for (auto bracket = open.rbegin(); bracket != open.rend(); ++bracket) {
    Cursor::OpenCall call{.callee = trailing_names(text.substr(0, bracket->callee_end)),
                          .is_launch = bracket->follows_subscript,
                          .argument_index = bracket->argument_starts.size() - 1};
    if (bracket->opener != '(' || call.callee.back().empty()) continue;
    for (const size_t start : bracket->argument_starts) {
      if (!call.keyword.empty()) call.earlier_keywords.push_back(call.keyword);
      call.keyword = keyword_of({text.data() + start, text.size() - start + rest.size()});
    }
    const size_t first = text.find_first_not_of(kBlanks, bracket->argument_starts.back());
    call.starts_argument = first == kNone || first == word_start(text, text.size());
    return call;
  }
  return std::nullopt;
}

}  // namespace

Cursor::Cursor(const Document& document, uint32_t offset) {
  const std::string_view text = document.file.text();
  const std::vector<uint32_t>& starts = document.index.statement_starts;
  const auto next = std::ranges::upper_bound(starts, offset);
  const uint32_t start = next == starts.begin() ? 0 : *(next - 1);
  const auto end = std::find_if_not(text.begin() + offset, text.end(), is_word_byte) - text.begin();
  word = document.span(std::max<uint32_t>(start, word_start(text, offset)),
                       static_cast<uint32_t>(end));
  names = trailing_names(text.substr(start, word.end - start));
  lead = text.substr(start, word.begin - start);

  const std::string_view before = text.substr(start, offset - start);
  const std::optional<std::vector<Bracket>> open = open_brackets(before);
  is_in_literal =
      !open || (!names[0].empty() && std::isdigit(static_cast<unsigned char>(names[0][0])) != 0);
  if (open) call = call_in(before, text.substr(offset), *open);
}

bool Cursor::is_on_keyword() const {
  return call && call->starts_argument && !call->keyword.empty();
}

}  // namespace kp::analysis
