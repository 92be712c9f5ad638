#include "analysis/kept_sightings.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/index.h"

namespace kp::analysis {
namespace {

std::string_view word_at(std::string_view text, size_t offset) {
  text.remove_prefix(offset);
  return {text.begin(), std::ranges::find_if_not(text, is_word_byte)};
}

/// For a function, `def` and its name.
std::string_view heading(std::string_view piece) { return piece.substr(0, piece.find('(')); }

bool has_changed_a_type(const LastCompilation& last, std::span<const Span> pieces,
                        std::span<const Sighting> reached) {
  std::map<std::string_view, std::set<std::string_view>> types;
  for (const Sighting& old : last.sightings) {
    types[word_at(last.pieces[old.piece], old.offset)].insert(old.text);
  }
  return std::ranges::any_of(reached, [&](const Sighting& now) {
    const auto known = types.find(word_at(pieces[now.piece].text(), now.offset));
    return known != types.end() && !known->second.contains(now.text);
  });
}

/// The size of the whole lines at the end of a piece that are as they were, and below the error.
size_t kept_size(Span piece, std::string_view before, std::span<const Span> failure) {
  const std::string_view text = piece.text();
  size_t first =
      text.rend() - std::mismatch(text.rbegin(), text.rend(), before.rbegin(), before.rend()).first;
  for (const Span step : failure) {
    if (contains(piece, step)) first = std::max<size_t>(first, step.end - piece.begin);
  }
  return first == 0 ? text.size() : text.size() - std::min(text.find('\n', first), text.size());
}

}  // namespace

std::vector<Sighting> still_standing(const LastCompilation& last, std::span<const Span> pieces,
                                     std::span<const Sighting> reached,
                                     std::span<const Span> failure) {
  if (failure.empty() || has_changed_a_type(last, pieces, reached)) return {};
  std::vector<Sighting> kept;
  for (size_t piece = 0; piece < pieces.size(); ++piece) {
    const std::string_view text = pieces[piece].text();
    const auto before = std::ranges::find(last.pieces, heading(text), heading);
    if (before == last.pieces.end()) continue;
    const size_t size = kept_size(pieces[piece], *before, failure);
    for (const Sighting& old : last.sightings) {
      if (&last.pieces[old.piece] != &*before || before->size() - old.offset > size) continue;
      const auto offset = static_cast<uint32_t>(text.size() - (before->size() - old.offset));
      kept.push_back({piece, offset, old.text, old.is_constant});
    }
  }
  return kept;
}

}  // namespace kp::analysis
