#include "syntax/unicode.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace kp::unicode {
namespace {

struct CaseRun {
  char32_t first;
  char32_t last;
  uint32_t step;
  int32_t shift;
};

#include "syntax/unicode_tables.inc"

bool within(std::span<const char32_t> edges, char32_t character) {
  return (std::upper_bound(edges.begin(), edges.end(), character) - edges.begin()) % 2 == 1;
}

char32_t shifted(std::span<const CaseRun> runs, char32_t character) {
  const auto run = std::partition_point(runs.begin(), runs.end(),
                                        [&](const CaseRun& run) { return run.last < character; });
  const bool found =
      run != runs.end() && character >= run->first && (character - run->first) % run->step == 0;
  return found ? character + run->shift : character;
}

}  // namespace

char32_t decode(std::string_view text, size_t& offset) {
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  const size_t trailing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || trailing > text.size() - offset) return kInvalid;
  char32_t character = lead & (0x3F >> trailing);
  for (const char byte : text.substr(offset, trailing)) {
    if ((byte & 0xC0) != 0x80) return kInvalid;
    character = character << 6 | (byte & 0x3F);
  }
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  if (character < kSmallest[trailing] || character > kMaxCodePoint) return kInvalid;
  offset += trailing;
  return character;
}

void append(std::string& text, char32_t character) {
  constexpr unsigned kLeads[] = {0, 0xC0, 0xE0, 0xF0};
  int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  text += static_cast<char>(kLeads[trailing] | character >> (6 * trailing));
  while (trailing-- > 0) text += static_cast<char>(0x80 | (character >> (6 * trailing) & 0x3F));
}

bool is_letter(char32_t character) { return within(kLetterEdges, character); }
bool is_decimal(char32_t character) { return within(kDecimalEdges, character); }
bool is_digit(char32_t character) { return within(kDigitEdges, character); }
bool is_numeric(char32_t character) { return within(kNumericEdges, character); }
bool is_space(char32_t character) { return within(kSpaceEdges, character); }
bool is_printable(char32_t character) { return within(kPrintableEdges, character); }
bool is_name_part(char32_t character) { return within(kNamePartEdges, character); }
bool is_name_start(char32_t character) {
  return character == '_' || (is_letter(character) && is_name_part(character));
}

char32_t to_lower(char32_t character) { return shifted(kToLowerRuns, character); }
char32_t to_upper(char32_t character) { return shifted(kToUpperRuns, character); }

}  // namespace kp::unicode
