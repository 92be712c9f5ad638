// Markdown: a chat's answer or a README, with its code between fences.

#include <algorithm>
#include <optional>

#include "source/prose.h"
#include "support/spelling.h"

namespace kp::source {
namespace {

constexpr std::string_view kPythonTags =
    "python python3 py py3 ipython ipython3 pycon python-repl triton code-cell";

struct Fence {
  std::string_view margin;
  std::string_view marks;
  /// In lower case; empty if it names no language.
  std::string tag;
};

std::optional<Fence> fence_in(std::string_view line) {
  std::string_view rest = unindented(line);
  if (!rest.starts_with("```") && !rest.starts_with("~~~")) return std::nullopt;
  const std::string_view marks = rest.substr(0, rest.find_first_not_of(rest[0]));
  rest = unindented(rest.substr(marks.size()));
  if (rest.find('`') != std::string_view::npos) return std::nullopt;
  take(rest, "{");
  take(rest, ".");
  return Fence{indentation_of(line), marks, lower_case(take_word(rest, "-+"))};
}

/// A fence for Python that follows words or a list's number on their line.
std::optional<Fence> fence_after_prose(std::string_view line) {
  const size_t start = line.find("```");
  if (start == std::string_view::npos || is_blank_or_comment(line)) return std::nullopt;
  std::optional<Fence> fence = fence_in(line.substr(start));
  if (!fence || !is_one_of(fence->tag, kPythonTags)) return std::nullopt;
  if (shape_of(line.substr(0, start)) != Shape::Prose) return std::nullopt;
  fence->margin = indentation_of(line);
  return fence;
}

struct Block {
  enum class Kind : uint8_t { Outside, Untagged, Python, OtherLanguage };

  Kind kind;
  LineRange lines;
  /// The one that opens it.
  Fence fence;
};

/// Whether `fence` ends the block. One that names a language does even if it opens another.
bool ends(const Block& block, const Fence& fence) {
  return block.kind == Block::Kind::Outside || fence.marks.starts_with(block.fence.marks);
}

Block::Kind kind_of(const Fence& fence) {
  if (is_one_of(fence.tag, kPythonTags)) return Block::Kind::Python;
  constexpr std::string_view kMeant[] = {"python", "triton"};
  const bool names_a_language = !fence.tag.empty() && closest_spelling(fence.tag, kMeant).empty();
  return names_a_language ? Block::Kind::OtherLanguage : Block::Kind::Untagged;
}

/// A fence stands on the line between each two blocks.
std::vector<Block> split(const Sheet& sheet) {
  std::vector<Block> blocks{{Block::Kind::Outside, {0, sheet.size()}}};
  Scanner scanner;
  for (size_t line = 0; line < sheet.size(); ++line) {
    Block& block = blocks.back();
    std::optional<Fence> fence;
    if (!scanner.is_in_string()) {
      fence = fence_in(sheet[line]);
      if (!fence && block.kind == Block::Kind::Outside) fence = fence_after_prose(sheet[line]);
    }
    if (!fence || !ends(block, *fence)) {
      if (block.kind != Block::Kind::OtherLanguage) scanner.read(sheet[line]);
      continue;
    }
    block.lines.end = line;
    // After code, a bare fence closes a block whose opening was not copied.
    const bool closes = fence->tag.empty() &&
                        (block.kind != Block::Kind::Outside || starts_as_code(sheet, block.lines));
    blocks.push_back(
        {closes ? Block::Kind::Outside : kind_of(*fence), {line + 1, sheet.size()}, *fence});
    scanner = {};
  }
  return blocks;
}

bool holds_code(const Sheet& sheet, LineRange lines) {
  for (size_t line = lines.first; line < lines.end; ++line) {
    if (has_prompt(sheet[line]) || shape_of(sheet[line]) == Shape::Statement) return true;
  }
  return false;
}

bool is_blank(const Sheet& sheet, LineRange lines) {
  for (size_t line = lines.first; line < lines.end; ++line) {
    if (!unindented(sheet[line]).empty()) return false;
  }
  return true;
}

/// Markdown takes the indentation of a fence from the lines of its block.
void trim_margin(Sheet& sheet, const Block& block) {
  const std::string margin(block.fence.margin);
  for (size_t line = block.lines.first; line < block.lines.end; ++line) {
    if (sheet[line].starts_with(margin)) sheet.trim(line, margin.size());
  }
}

}  // namespace

std::vector<LineRange> read_fences(Sheet& sheet) {
  using enum Block::Kind;
  const std::vector<Block> blocks = split(sheet);
  if (blocks.size() == 1) return {blocks[0].lines};
  const bool has_tags = std::ranges::count(blocks, Python, &Block::kind) > 0;
  const bool has_one_untagged = std::ranges::count(blocks, Untagged, &Block::kind) == 1;
  const auto is_code = [&](const Block& block) {
    if (block.kind == Outside) {
      return starts_as_code(sheet, block.lines) &&
             !(has_tags && holds_a_sentence(sheet, block.lines));
    }
    if (block.kind != Untagged) return block.kind == Python;
    if (has_tags || is_blank(sheet, block.lines)) return false;
    return has_one_untagged || holds_code(sheet, block.lines);
  };
  // Fences that were pasted into a script say nothing of its indentation.
  const bool is_script = std::ranges::any_of(
      blocks, [&](const Block& block) { return block.kind == Outside && is_code(block); });

  std::vector<LineRange> code;
  for (const Block& block : blocks) {
    if (is_code(block)) {
      if (!is_script) trim_margin(sheet, block);
      code.push_back(block.lines);
    } else if (block.kind == Outside) {
      ignore_with_care(sheet, block.lines, "it lies outside the Markdown fences");
    } else if (block.kind == Untagged) {
      ignore_with_care(sheet, block.lines, "its fence is not marked `python`");
    } else {
      for (size_t line = block.lines.first; line < block.lines.end; ++line) sheet.ignore_line(line);
    }
  }
  if (code.empty()) {
    sheet.report(Diagnostic::Severity::Error,
                 Error("SyntaxError", "none of these Markdown blocks holds Python")
                     .help("if one does, write `python` after its opening fence"),
                 unindented(sheet[blocks[0].lines.end]));
  }
  for (size_t i = 1; i < blocks.size(); ++i) sheet.ignore_line(blocks[i].lines.first - 1);
  return code;
}

}  // namespace kp::source
