#include "source/lookalikes.h"

#include <optional>

#include "source/lines.h"
#include "syntax/stray_character.h"
#include "syntax/unicode.h"

namespace kp::source {
namespace {

/// Reads code as its writer meant it, with curly quotes around strings.
class Finder {
 public:
  Finder(const SourceFile& file, std::string_view code) : file_(file), code_(code) {}

  std::vector<std::vector<Edit>> run() && {
    uint32_t at = code_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    while (at < code_.size()) {
      const Character character = character_at(at);
      if (character.plain == "#" && !character.is_lookalike) {
        at = static_cast<uint32_t>(std::min(code_.find('\n', at), code_.size()));
      } else if (character.plain == "\"" || character.plain == "'") {
        at = read_string(at, character.plain);
      } else {
        if (character.is_lookalike) add_lone({{&file_, at, character.end}, character.plain});
        at = character.plain == "\\" ? character_at(character.end).end : character.end;
      }
    }
    return std::move(places_);
  }

 private:
  struct Character {
    /// Itself if it is ASCII, or else what it stands in for.
    std::string plain;
    uint32_t end;
    bool is_lookalike = false;
  };

  struct Quotes {
    uint32_t end;
    std::vector<Edit> edits;
  };

  Character character_at(uint32_t at) const {
    if (at >= code_.size()) return {"", at};
    size_t end = at;
    const char32_t character = unicode::decode(code_, end);
    if (const std::optional<syntax::Lookalike> lookalike = syntax::find_lookalike(character)) {
      return {lookalike->plain, static_cast<uint32_t>(end), true};
    }
    return {std::string(character < 0x80 ? 1 : 0, code_[at]), static_cast<uint32_t>(end)};
  }

  void add_lone(Edit edit) {
    const bool goes_on =
        run_end_ > 0 && unindented(code_.substr(run_end_, edit.span.begin - run_end_)).empty();
    const bool is_blank = unindented(edit.text).empty();
    run_end_ = is_blank ? edit.span.end : 0;
    if (!goes_on || !is_blank) places_.emplace_back();
    places_.back().push_back(std::move(edit));
  }

  std::optional<Quotes> quotes_at(uint32_t at, const std::string& quote, int count) const {
    Quotes quotes{at};
    for (; count > 0; --count) {
      const Character character = character_at(quotes.end);
      if (character.plain != quote) return std::nullopt;
      if (character.is_lookalike)
        quotes.edits.push_back({{&file_, quotes.end, character.end}, quote});
      quotes.end = character.end;
    }
    return quotes;
  }

  /// Gives the offset after the string.
  uint32_t read_string(uint32_t begin, const std::string& quote) {
    const int count = quotes_at(begin, quote, 3) ? 3 : 1;
    Quotes opening = *quotes_at(begin, quote, count);
    std::optional<Quotes> closing;
    uint32_t at = opening.end;
    while (at < code_.size() && (count == 3 || code_[at] != '\n')) {
      std::optional<Quotes> here = quotes_at(at, quote, count);
      // One before a letter is an apostrophe.
      const bool is_curly = here && !here->edits.empty();
      if (is_curly && here->end < code_.size() && unicode::digit_value(code_[here->end]) < 36)
        here = {};
      // A string that opens with a straight quote may hold curly ones, if it also closes with one.
      if (here && (!is_curly || !opening.edits.empty())) {
        closing = std::move(here);
        break;
      }
      if (!closing) closing = std::move(here);
      if (code_[at] == '\\') at += code_.substr(at + 1).starts_with("\r\n") ? 2 : 1;
      at = character_at(at).end;
    }
    if (closing)
      opening.edits.insert(opening.edits.end(), closing->edits.begin(), closing->edits.end());
    if (!opening.edits.empty()) places_.push_back(std::move(opening.edits));
    run_end_ = 0;
    return closing ? closing->end : at;
  }

  const SourceFile& file_;
  std::string_view code_;
  std::vector<std::vector<Edit>> places_;
  /// Where the last place ends, if it is a run of blanks.
  uint32_t run_end_ = 0;
};

}  // namespace

std::vector<std::vector<Edit>> find_lookalikes(const SourceFile& file, std::string_view code) {
  return Finder(file, code).run();
}

}  // namespace kp::source
