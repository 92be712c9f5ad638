// IPython's `%` and `!` commands. One is skipped in silence only if no script can need it.

#include <algorithm>
#include <map>

#include "source/notebook.h"
#include "source/prose.h"

namespace kp::source {
namespace {

using Severity = Diagnostic::Severity;

/// A package that they would have brought fails by name at its import.
constexpr std::string_view kInstallers = "pip pip3 uv conda mamba micromamba apt apt-get";
constexpr std::string_view kSettings =
    "matplotlib load_ext reload_ext autoreload aimport config xmode pdb colors";
constexpr std::string_view kReports =
    "cd pwd ls cat who whos history lsmagic pinfo pinfo2 pycat tensorboard watermark";
/// These run the code that follows them.
constexpr std::string_view kMeasurers = "time timeit prun lprun memit capture python python3";
constexpr std::string_view kForeignCells = "bash sh shell script cuda";
constexpr std::string_view kDisplayCells = "html markdown latex svg javascript js";
/// Those of the measurers that take a value.
constexpr std::string_view kOptionsWithValues = "-n -r -p -l -s -f -T -D";

bool installs_packages(std::string_view command) {
  if (command.find_first_of(";&|") != std::string_view::npos) return false;
  std::string_view program = take_argument(command);
  if (program == "sudo" || take(command, "-m ")) program = take_argument(command);
  return is_one_of(program, kInstallers) && !command.starts_with("run ");
}

/// A statement may start with a minus sign too, so only known options are taken.
std::string_view without_options(std::string_view arguments) {
  while (arguments.starts_with('-')) {
    std::string_view rest = arguments;
    const std::string_view option = take_argument(rest);
    const bool is_switch = option.find_first_not_of("-qoct") == std::string_view::npos;
    const bool holds_number = option.find_first_not_of("0123456789", 2) == std::string_view::npos;
    if (is_one_of(option, kOptionsWithValues)) {
      take_argument(rest);
    } else if (!is_switch && !option.starts_with("--") &&
               !(holds_number && is_one_of(option.substr(0, 2), kOptionsWithValues))) {
      break;
    }
    arguments = rest;
  }
  return arguments;
}

/// The command in `name = %command` or `name = !command`; empty for any other statement.
std::string_view assigned_command(std::string_view statement) {
  if (take_word(statement, " ,.").empty() || !take(statement, "=")) return {};
  statement = unindented(statement);
  return statement.starts_with('%') || statement.starts_with('!') ? statement : "";
}

bool asks_for_help(std::string_view statement) {
  return statement.ends_with('?') && !take_word(statement, ".").empty() &&
         is_one_of(statement, "? ??");
}

class CommandReader {
 public:
  explicit CommandReader(Sheet& sheet) : sheet_(sheet) {}

  void read(LineRange block) {
    end_ = block.end;
    scanner_ = {};
    for (line_ = block.first; line_ < end_; ++line_) {
      const size_t first = line_;
      if (scanner_.is_between_statements()) read_statement(unindented(sheet_[line_]));
      scanner_.read(sheet_[first]);
    }
  }

 private:
  void read_statement(std::string_view statement) {
    if (is_command(statement)) return read_command(statement, /*is_assigned=*/false);
    if (asks_for_help(statement)) return skip_statement();
    const std::string_view command = assigned_command(statement);
    if (is_command(command)) read_command(command, /*is_assigned=*/true);
  }

  void read_command(std::string_view command, bool is_assigned) {
    std::string_view rest = command;
    const bool is_for_cell = take(rest, "%%");
    const bool is_magic = is_for_cell || take(rest, "%");
    const std::string_view name = is_magic ? take_word(rest) : "";
    if (!is_magic) take(rest, "!");
    const std::string_view head = command.substr(0, command.size() - rest.size());
    rest = unindented(rest);

    if (is_assigned && name != "time") {
      refuse(command, "the result of a notebook command",
             is_magic ? "compute the value in Python"
                      : "compute the value in Python; to negate, write `not`, or `~` for a tile");
    } else if (is_one_of(name, kMeasurers)) {
      return run_once(command, head, name == "capture" ? rest.substr(rest.size()) : rest);
    } else if (is_for_cell && is_one_of(name, "writefile file")) {
      return write_file(command, rest);
    } else if (is_for_cell && (is_one_of(name, kForeignCells) || is_one_of(name, kDisplayCells))) {
      return skip_cell(command, /*warns=*/is_one_of(name, kForeignCells));
    } else if (is_one_of(name, kReports) || (!is_magic && !installs_packages(rest))) {
      sheet_.report(Severity::Warning,
                    Error("SyntaxWarning", "this command is skipped: scripts have no shell here"),
                    command);
    } else if (is_one_of(name, "env set_env")) {
      refuse_setting(command, rest);
    } else if (is_magic && !is_one_of(name, kInstallers) && !is_one_of(name, kSettings)) {
      refuse(command, kp::format("the notebook command `{}`", head),
             "write it in Python, or delete it if the script does not need it");
    }
    skip_statement();
  }

  void refuse(std::string_view command, std::string_view what, const char* help,
              std::vector<Fix> fixes = {}) {
    sheet_.report(Severity::Error,
                  error("SyntaxError", "{} is unsupported in Kernelpad", what).help(help), command,
                  std::move(fixes));
  }

  void refuse_setting(std::string_view command, std::string_view rest) {
    const std::string_view variable = take_word(rest);
    const std::string_view gap = rest.substr(0, rest.find_first_not_of(" ="));
    const std::string_view value = rest.substr(gap.size());
    std::vector<Fix> fixes;
    if (!gap.empty() && !value.empty() && value.find_first_of("\"\\${") == std::string_view::npos) {
      const std::string python =
          kp::format(R"(import os; os.environ["{}"] = "{}")", variable, value);
      fixes.push_back({"Set it in `os.environ`", {{sheet_.span_of(command), python}}});
    }
    refuse(command, "the notebook command `%env`", "use `os.environ`", std::move(fixes));
  }

  void run_once(std::string_view command, std::string_view head, std::string_view arguments) {
    const std::string_view code = without_options(arguments);
    if (!head.starts_with("%%python") && head != "%%capture") {
      sheet_.report(Severity::Note,
                    error("Notice", "`{}` measures nothing here; its code runs once", head)
                        .help("to time a kernel, use `triton.testing.do_bench`"),
                    head);
    }
    if (is_blank_or_comment(code)) return skip_statement();
    sheet_.ignore(command.substr(0, command.size() - code.size()));
  }

  /// With the lines that a backslash joins to it.
  void skip_statement() {
    bool goes_on = sheet_[line_].ends_with('\\');
    if (scanner_.has_opened_block()) {
      sheet_.leave_pass(line_);
    } else {
      sheet_.ignore_line(line_);
    }
    while (goes_on && line_ + 1 < end_) {
      goes_on = sheet_[++line_].ends_with('\\');
      sheet_.ignore_line(line_);
    }
  }

  size_t end_of_cell() const {
    size_t end = line_ + 1;
    while (end < end_ && !sheet_[end].starts_with("%%") && !starts_cell(sheet_[end])) ++end;
    return end;
  }

  void skip_cell(std::string_view command, bool warns) {
    const size_t end = end_of_cell();
    if (warns) {
      const size_t count = end - line_ - 1;
      sheet_.report(Severity::Warning,
                    error("SyntaxWarning", "this cell is not Python, so its {} skipped",
                          count == 1 ? "line is" : kp::format("{} lines are", count))
                        .help("if the cell ends sooner, put a line `# %%` there"),
                    command);
      for (size_t line = line_; line < end; ++line) sheet_.ignore_line(line);
    } else {
      sheet_.ignore_line(line_);
      ignore_with_care(sheet_, {line_ + 1, end}, "it lies in a cell of text", Shape::Statement);
    }
    line_ = end - 1;
  }

  /// A file that the script imports becomes a module. Any other is meant to be run.
  void write_file(std::string_view command, std::string_view arguments) {
    const bool appends = take(arguments, "-a ") || take(arguments, "--append ");
    std::string_view path = take_argument(arguments);
    if (!path.ends_with(".py")) return skip_cell(command, /*warns=*/true);
    take(path, "./");
    std::string module(path.substr(0, path.size() - 3));
    std::ranges::replace(module, '/', '.');
    const size_t end = end_of_cell();
    const LineRange uses = imports_of(module.substr(module.rfind('.') + 1));
    if (uses.first >= line_ && uses.end <= end) {
      sheet_.report(Severity::Note, Error("Notice", "no file is written; this cell runs in place"),
                    command);
      return sheet_.ignore_line(line_);
    }
    if (appends) refuse(command, "appending to a module", "write the whole file in one cell");
    const bool is_new = written_[module]++ == 0;
    sheet_.add({is_new || line_ < uses.first ? module : "", sheet_.span_of({line_ + 1, end})});
    sheet_.ignore_line(line_);
    while (line_ + 1 < end) {
      ++line_;
      sheet_.trim(line_, sheet_[line_].size());
    }
  }

  /// From the first to the last import statement that holds this word.
  LineRange imports_of(const std::string& word) {
    for (; lines_searched_ < sheet_.size(); ++lines_searched_) {
      const size_t line = lines_searched_;
      std::string_view rest = unindented(sheet_[line]);
      const bool is_from = take(rest, "from ");
      if (!is_from && !take(rest, "import ")) continue;
      // After `from a import`, a name is more likely a function of the module than a module.
      rest = rest.substr(0, rest.find(is_from ? " import" : "#"));
      for (; !rest.empty(); rest.remove_prefix(rest.empty() ? 0 : 1)) {
        imports_.try_emplace(std::string(take_word(rest)), LineRange{line, line})
            .first->second.end = line + 1;
      }
    }
    const auto found = imports_.find(word);
    return found != imports_.end() ? found->second : LineRange{line_, line_};
  }

  Sheet& sheet_;
  Scanner scanner_;
  size_t line_ = 0;
  size_t end_ = 0;
  std::map<std::string, LineRange> imports_;
  size_t lines_searched_ = 0;
  std::map<std::string, int> written_;
};

}  // namespace

bool is_command(std::string_view line) {
  line = unindented(line);
  if (take(line, "!")) return !line.starts_with('=') && !line.starts_with('[');
  if (take(line, "%%") || take(line, "%")) return !take_word(line).empty();
  return line.starts_with("pip install ");
}

void read_commands(Sheet& sheet, const std::vector<LineRange>& blocks) {
  CommandReader reader(sheet);
  for (const LineRange block : blocks) reader.read(block);
}

}  // namespace kp::source
