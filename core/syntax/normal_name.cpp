#include "syntax/normal_name.h"

#include <algorithm>
#include <iterator>

#include "syntax/unicode.h"

namespace kp::syntax {
namespace {

/// Characters that stand for as many others, in the same order.
struct VariantRun {
  char32_t first;
  uint16_t count;
  uint16_t plain;
};

struct Ligature {
  uint16_t character;
  uint16_t first;
  uint16_t second;
  /// Zero if there are only two.
  uint16_t third;
};

struct Composition {
  uint16_t mark;
  uint16_t base;
  uint16_t composed;
};

#include "syntax/name_tables.inc"

/// Zero if the two do not make one character.
char32_t compose(char32_t base, char32_t mark) {
  // Hangul's syllables are numbered by their two or three letters.
  constexpr char32_t kSyllables = 0xAC00, kLeads = 0x1100, kVowels = 0x1161, kTails = 0x11A7;
  if (base - kLeads < 19 && mark - kVowels < 21) {
    return kSyllables + ((base - kLeads) * 21 + (mark - kVowels)) * 28;
  }
  if (base - kSyllables < 19 * 21 * 28 && (base - kSyllables) % 28 == 0 && mark - kTails - 1 < 27) {
    return base + (mark - kTails);
  }
  const auto* pair = std::ranges::partition_point(kCompositions, [&](const Composition& one) {
    return one.mark != mark ? one.mark < mark : one.base < base;
  });
  const bool found = pair != std::end(kCompositions) && pair->mark == mark && pair->base == base;
  return found ? pair->composed : 0;
}

char32_t plain_variant(char32_t character) {
  const auto* run = std::ranges::partition_point(
      kVariants, [&](const VariantRun& one) { return one.first + one.count <= character; });
  const bool found = run != std::end(kVariants) && run->first <= character;
  return found ? run->plain + (character - run->first) : character;
}

}  // namespace

std::string normal_name(std::string_view name) {
  std::u32string characters;
  const auto add = [&](char32_t character) {
    const char32_t composed = characters.empty() ? 0 : compose(characters.back(), character);
    if (composed != 0) characters.pop_back();
    characters += composed != 0 ? composed : character;
  };
  for (size_t at = 0; at < name.size();) {
    const char32_t character = plain_variant(unicode::decode(name, at));
    const auto* ligature = std::ranges::find(kLigatures, character, &Ligature::character);
    if (ligature == std::end(kLigatures)) {
      add(character);
    } else {
      add(ligature->first);
      add(ligature->second);
      if (ligature->third != 0) add(ligature->third);
    }
  }
  std::string text;
  for (const char32_t character : characters) unicode::append(text, character);
  return text;
}

}  // namespace kp::syntax
