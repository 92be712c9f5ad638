// A backtracking matcher for the programs that lib/re/_compiler.py writes.

#include <algorithm>
#include <ranges>

#include "python/stdlib/modules.h"
#include "support/interrupt.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

/// Targets are relative to the instruction. Slots hold positions: two for each group, then one for
/// each loop.
enum class Opcode : uint8_t {
  Set,      ///< One character; `a` negates, and `b` ignores case.
  Fork,     ///< Goes on at `a`, and should that fail, at `b`.
  Jump,     ///< To `a`.
  Save,     ///< The position into slot `a`.
  Stalled,  ///< Jumps to `b` if the position is still that in slot `a`.
  Anchor,   ///< `a` is its letter.
  Same,     ///< The text of group `a` again; `b` ignores case.
  Look,     ///< What follows must match from `b` characters back; then goes on at `a`.
  LookNot,
  Atomic,  ///< What follows matches once, without backtracking; then goes on at `a`.
  Done,
};

struct Instruction {
  Opcode opcode;
  int a;
  int b;
  std::u32string ranges;  ///< Pairs of first and last.
  std::string classes;    ///< The letters of \d, \s, \w and their opposites.
};

std::u32string characters_of(std::string_view text) {
  check_size(static_cast<int64_t>(text.size()), sizeof(char32_t));
  std::u32string characters;
  for (size_t at = 0; at < text.size();) characters += unicode::decode(text, at);
  return characters;
}

bool is_word(char32_t c) { return c == '_' || unicode::is_letter(c) || unicode::is_numeric(c); }

bool in_class(char letter, char32_t c) {
  const int lower = letter | 0x20;
  const bool is_member = lower == 'd'   ? unicode::is_decimal(c)
                         : lower == 's' ? unicode::is_space(c)
                                        : is_word(c);
  return is_member == (letter == lower);
}

bool in_set(const Instruction& set, char32_t c) {
  const auto lists = [&](char32_t variant) {
    for (size_t i = 0; i + 1 < set.ranges.size(); i += 2) {
      if (variant >= set.ranges[i] && variant <= set.ranges[i + 1]) return true;
    }
    return false;
  };
  const bool is_member = lists(c) ||
                         (set.b && (lists(unicode::to_lower(c)) || lists(unicode::to_upper(c)))) ||
                         std::any_of(set.classes.begin(), set.classes.end(),
                                     [&](char letter) { return in_class(letter, c); });
  return is_member != (set.a != 0);
}

/// Any script can make a program, so none is run unless it stays within itself and its slots.
bool is_sound(std::span<const Instruction> program, int64_t slot_count) {
  const auto is_slot = [&](int64_t slot) { return slot >= 0 && slot < slot_count; };
  const auto is_sound_at = [&](int64_t here) {
    const auto reaches = [&](int step) {
      return here + step >= 0 && here + step < std::ssize(program);
    };
    const Instruction& op = program[here];
    switch (op.opcode) {
      case Opcode::Set:
      case Opcode::Anchor: return true;
      case Opcode::Fork: return reaches(op.a) && reaches(op.b);
      case Opcode::Jump: return reaches(op.a);
      case Opcode::Save: return is_slot(op.a);
      case Opcode::Stalled: return is_slot(op.a) && reaches(op.b);
      case Opcode::Same: return is_slot(int64_t{2} * op.a + 1);
      case Opcode::Look:
      case Opcode::LookNot:
      case Opcode::Atomic: return reaches(op.a) && op.b >= 0;
      case Opcode::Done: return true;
    }
    return false;
  };
  return slot_count >= 0 && !program.empty() && program.back().opcode == Opcode::Done &&
         std::ranges::all_of(std::views::iota(int64_t{0}, int64_t{std::ssize(program)}),
                             is_sound_at);
}

class Matcher {
 public:
  Matcher(std::span<const Instruction> program, std::u32string_view text, size_t slot_count)
      : slots(slot_count, -1),
        program_(program),
        text_(text),
        size_(static_cast<int>(text.size())) {}

  /// Where the first match that `accepts` ends, or -1, in which case the slots are as before.
  int run(int next, int at, FunctionRef<bool(int end)> accepts) {
    const RecursionGuard guard;
    std::vector<Choice> choices;
    while (true) {
      if (program_[next].opcode == Opcode::Done && accepts(at)) return at;
      const int here = next;
      const bool goes_on = step(next, at, choices);
      if (!goes_on || next <= here) throw_if_interrupted();
      if (goes_on) continue;
      for (; !choices.empty() && choices.back().is_undo; choices.pop_back()) {
        slots[choices.back().target] = choices.back().position;
      }
      if (choices.empty()) return -1;
      next = choices.back().target;
      at = choices.back().position;
      choices.pop_back();
    }
  }

  std::vector<int> slots;

 private:
  /// An instruction to resume at, or a slot to restore.
  struct Choice {
    int target;
    int position;
    bool is_undo;
  };

  bool step(int& next, int& at, std::vector<Choice>& choices) {
    const int here = next++;
    const Instruction& op = program_[here];
    switch (op.opcode) {
      case Opcode::Set: return at < size_ && in_set(op, text_[at++]);
      case Opcode::Fork:
        check_size(static_cast<int64_t>(choices.size()), sizeof(Choice));
        choices.push_back({here + op.b, at, false});
        [[fallthrough]];
      case Opcode::Jump: next = here + op.a; return true;
      case Opcode::Save:
        check_size(static_cast<int64_t>(choices.size()), sizeof(Choice));
        choices.push_back({op.a, std::exchange(slots[op.a], at), true});
        return true;
      case Opcode::Stalled:
        if (slots[op.a] == at) next = here + op.b;
        return true;
      case Opcode::Anchor: return at_anchor(op.a, at);
      case Opcode::Same: return repeats_group(op, at);
      case Opcode::Look:
      case Opcode::LookNot:
      case Opcode::Atomic: {
        check_size(static_cast<int64_t>(choices.size()), sizeof(Choice));
        for (size_t i = 0; i < slots.size(); ++i)
          choices.push_back({static_cast<int>(i), slots[i], true});
        const int end = at < op.b ? -1 : run(next, at - op.b, [](int) { return true; });
        next = here + op.a;
        if (op.opcode == Opcode::Atomic) at = end;
        return (end >= 0) != (op.opcode == Opcode::LookNot);
      }
      case Opcode::Done: break;
    }
    return false;
  }

  bool at_anchor(int letter, int at) const {
    switch (letter) {
      case 'A': return at == 0;
      case 'Z': return at == size_;
      case '$': return at == size_ || (at == size_ - 1 && text_[at] == '\n');
      case '<': return at == 0 || text_[at - 1] == '\n';
      case '>': return at == size_ || text_[at] == '\n';
      default:
        return ((at > 0 && is_word(text_[at - 1])) != (at < size_ && is_word(text_[at]))) ==
               (letter == 'b');
    }
  }

  bool repeats_group(const Instruction& op, int& at) const {
    const int end = slots[2 * op.a + 1];
    if (slots[2 * op.a] < 0 || end < 0) return false;
    const auto folded = [&](int index) {
      return op.b ? unicode::to_lower(text_[index]) : text_[index];
    };
    for (int i = slots[2 * op.a]; i < end; ++i, ++at) {
      if (at == size_ || folded(i) != folded(at)) return false;
    }
    return true;
  }

  std::span<const Instruction> program_;
  std::u32string_view text_;
  int size_;
};

class RegexProgram final : public Object {
 public:
  static Type py_type;

  /// Each row is (opcode, a, b, ranges, classes).
  RegexProgram(const Value& rows, int64_t slot_count)
      : Object(py_type), slot_count_(static_cast<size_t>(slot_count)) {
    check_size(slot_count, sizeof(Value));
    iterate(rows, [&](const Value& row) {
      check_size(std::ssize(program_), sizeof(Instruction));
      const std::vector<Value> parts = unpack(row, 5);
      program_.push_back({static_cast<Opcode>(as_int(parts[0])), static_cast<int>(as_int(parts[1])),
                          static_cast<int>(as_int(parts[2])), characters_of(as_text(parts[3])),
                          std::string(as_text(parts[4]))});
    });
    if (!is_sound(program_, slot_count)) throw error("ValueError", "invalid program for a pattern");
  }

  /// The slots of the first match that starts from `first` to `last`, or None. A match must end at
  /// `least_end` or later, and the text is cut at `end`.
  Value search(Str& text, int64_t first, int64_t last, int64_t least_end, int64_t end) {
    if (subject_.get() != &text) characters_ = characters_of(text.text());
    subject_ = &text;
    const std::u32string_view visible(characters_.data(),
                                      std::clamp<int64_t>(end, 0, std::ssize(characters_)));
    Matcher matcher(program_, visible, slot_count_);
    for (int64_t start = std::max<int64_t>(first, 0);
         start <= std::min<int64_t>(last, std::ssize(visible)); ++start) {
      if (matcher.run(0, static_cast<int>(start), [&](int at) { return at >= least_end; }) >= 0) {
        return Tuple::of(std::vector<Value>(matcher.slots.begin(), matcher.slots.end()));
      }
    }
    return None;
  }

  void visit_references(Visitor& visit) override { visit(subject_); }

 private:
  std::vector<Instruction> program_;
  size_t slot_count_;
  // The last text searched, which is likely to be the next.
  Ref<Str> subject_;
  std::u32string characters_;
};

Type RegexProgram::py_type = Type::native<RegexProgram>("_regex.Program", [](Namespace& type) {
  type.constructor("Program(rows, slot_count)", [](Arg rows, int64_t slot_count) {
    return make<RegexProgram>(rows, slot_count);
  });
  type.def("search(self, text, first, last, least_end, end)",
           [](RegexProgram& self, Str& text, int64_t first, int64_t last, int64_t least_end,
              int64_t end) { return self.search(text, first, last, least_end, end); });
});

}  // namespace

void define_regex(Namespace& module) { module.add(RegexProgram::py_type); }

}  // namespace kp::py
