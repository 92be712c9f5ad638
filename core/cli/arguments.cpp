#include "cli/arguments.h"

// Files are reached through `System` alone.
#define CLI11_HAS_FILESYSTEM 0
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace kp::cli {
namespace {

using Stream = Console::Stream;
using Examples = std::initializer_list<const char*>;

constexpr int kMostThreads = 1024;
/// Node's timers hold little more.
constexpr int kMostSeconds = 1'000'000;

constexpr const char* kStatuses =
    "\nExit status: 0 for success, 1 if the script fails, 2 for wrong usage,\n"
    "124 after --timeout, 130 after Ctrl+C.";

void add_footer(CLI::App& command, const Request& request, Examples examples) {
  std::string text = "Examples:\n";
  for (const char* example : examples) text += kp::format("  {} {}\n", request.program, example);
  command.footer(text);
}

CLI::App& add_command(CLI::App& app, const char* name, const char* summary, const char* operands,
                      Examples examples, const Request& request) {
  CLI::App& command = *app.add_subcommand(name, summary);
  command.usage(kp::format("Usage: {} {} [OPTIONS]{}", request.program, name, operands));
  add_footer(command, request, examples);
  return command;
}

/// The options that a link can carry.
void add_settings(CLI::App& command, Request& request) {
  command
      .add_option("--stray-loads", request.stray_loads,
                  "What a load outside its tensor does: stop the run (default), or warn and read 0")
      ->check(CLI::IsMember({"error", "warn"}))
      ->option_text("error|warn");
  command.add_flag("--tf32", request.options.tf32,
                   "Cut the float32 inputs of tl.dot to 10 mantissa bits, as tensor cores do");
  command.add_flag(
      "--check", request.options.check,
      "Look for races, uninitialised reads, overflow and other faults that results may hide");
}

void add_file(CLI::App& command, Request& request) {
  command
      .add_option("FILE", request.script.name,
                  "A Python script, - for standard input, or a share link in quotes")
      ->type_name("");
  add_settings(command, request);
}

/// The ids of web/src/shell/views.ts, which never change.
constexpr const char* kViews[] = {"output",  "findings", "launches", "memory", "profile",
                                  "debug",   "tensors",  "charts",   "ttir",   "ptx",
                                  "compare", "history",  "autotune"};

void add_link_command(CLI::App& app, Request& request) {
  CLI::App& command = add_command(
      app, "link", "Print a link that opens a script in the page", " FILE",
      {"link softmax.py", "link softmax.py --base https://example.org/kernelpad/ --view ttir",
       "link softmax.py --break 12 --program 3,0,0"},
      request);
  command.callback([&] { request.command = Request::Command::Link; });
  add_file(command, request);
  command
      .add_option("--base", request.base,
                  kp::format("The page's address (default: {})", request.base))
      ->option_text("URL");
  command.add_option("--view", request.view, "The side view to open, such as ttir")
      ->transform(CLI::IsMember(std::vector<std::string>(std::begin(kViews), std::end(kViews)),
                                CLI::ignore_case))
      ->option_text("NAME");
  link::Debugging& debugging = request.debugging;
  CLI::Option* lines =
      command
          .add_option("--break", debugging.lines, "Open the debugger at these lines' first stop")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->option_text("LINE,...");
  command.add_option("--launch", debugging.launch, "In this launch, counted from 0")
      ->needs(lines)
      ->option_text("N");
  command.add_option("--program", debugging.program, "From this program on")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs(lines)
      ->option_text("X,Y,Z");
}

void add_serve_command(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, "serve", "Serve the page on this machine (the npm package's command only)",
                  "", {"serve", "serve --port 8080"}, request);
  command.callback([&] { request.command = Request::Command::Serve; });
  command
      .add_option(
          "--port", request.port,
          kp::format("The port on 127.0.0.1; 0 picks a free one (default: {}, if it is free)",
                     kDefaultPort))
      ->check(CLI::Range(0, UINT16_MAX))
      ->option_text("N");
}

std::string problem_with_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= kMostSeconds) return {};
  return kp::format("'{}' is not a number of seconds above 0 and up to {}", text, kMostSeconds);
}

void add_agent_options(CLI::App& command, AgentRequest& agent) {
  CLI::Option* url =
      command
          .add_option("--agent", agent.url, "Run kernels on the GPU of the agent that printed URL")
          ->check([](const std::string& text) { return problem_with_url(text); })
          ->excludes("--check")
          ->excludes("--profile")
          ->option_text("URL");
  command
      .add_flag("--timings", agent.shows_timings,
                "Time each launch and each autotune config, on standard error")
      ->needs(url);
  command
      .add_option(
          "--compiler", agent.compiler,
          "Use only this compiler (default: ours, and an agent's Triton is timed beside it)")
      ->check(CLI::IsMember({"kernelpad", "triton"}))
      ->needs(url)
      ->option_text("kernelpad|triton");
  command
      .add_flag("--compare", agent.compares,
                "Run each launch on the interpreter too, and show the largest differences")
      ->needs(url);
}

CLI::App& add_script_command(CLI::App& app, const char* name, const char* summary,
                             Examples examples, Request& request) {
  CLI::App& command =
      add_command(app, name, summary, " FILE [ARGUMENT...] [-- ARGUMENT...]", examples, request);
  command.footer(command.get_footer() + kStatuses);
  // The script's arguments. As an option's values, CLI11 would take "[1,2]" for a list.
  command.allow_extras();
  add_file(command, request);
  command
      .add_option("--threads", request.options.threads,
                  "Threads for kernels and tensors (default: one for each core)")
      ->check(CLI::Range(1, kMostThreads))
      ->option_text("N");
  command
      .add_flag("--reference", request.options.reference,
                "Run kernels on a plain, slow path, one program and one element at a time")
      ->excludes("--check");
  command.add_flag("--profile", request.profiles,
                   "Count the bytes, FLOPs, masked lanes and sectors of each line of each kernel");
  command.add_flag("--json", request.prints_json,
                   "Print one JSON document with the output, the errors and the findings");
  command.add_flag("--watch", request.watches,
                   "Run again whenever the script, or a file that it imports, changes");
  command
      .add_option("--timeout", request.timeout_seconds,
                  "Stop the run after this long, and say where it was")
      ->check([](const std::string& text) { return problem_with_seconds(text); })
      ->option_text("SECONDS");
  add_agent_options(command, request.agent);
  return command;
}

void describe_commands(CLI::App& app, Request& request) {
  app.set_version_flag("--version", "Kernelpad " KERNELPAD_VERSION, "Print the version and exit");
  app.get_formatter()->enable_footer_formatting(false);
  app.usage(kp::format("Usage: {} COMMAND [OPTIONS]", request.program));
  app.require_subcommand(0, 1);
  app.option_defaults()->disable_flag_override();
  add_script_command(app, "run", "Run a script, as `python FILE` would",
                     {"run softmax.py", "run softmax.py --check --watch",
                      "run attention.py --timeout 60 -- --seq-len 1024", "run - <softmax.py",
                      "run matmul.py --agent 'http://127.0.0.1:7420/?token=...' --timings"},
                     request);
  add_script_command(app, "test", "Run a file's test functions, as `pytest FILE` would",
                     {"test test_softmax.py test_matmul.py", "test test_softmax.py --check --watch",
                      "test test_softmax.py -- -k half"},
                     request)
      .callback([&] { request.options.mode = session::Options::Mode::Test; });
  add_script_command(
      app, "ir", "Run a script and write each launched kernel as TTIR; with --agent, as PTX too",
      {"ir softmax.py --out ttir"}, request)
      .callback([&] { request.options.mode = session::Options::Mode::Auto; })
      ->add_option("--out", request.ttir_directory, "The folder for the .ttir files (required)")
      ->required()
      ->check([](const std::string& path) { return path.empty() ? "needs a folder's name" : ""; })
      ->option_text("DIR");
  add_link_command(app, request);
  add_serve_command(app, request);
  add_footer(app, request, {"run softmax.py", "test test_softmax.py --watch", "run --help"});
  app.footer(app.get_footer() + kStatuses);
}

int complain(const CLI::App& app, std::string_view problem, System& system) {
  std::string command = app.get_name();
  for (const CLI::App* chosen : app.get_subcommands()) command += " " + chosen->get_name();
  system.write(Stream::Err,
               kp::format("{}: {}\nSee `{} --help`.\n", app.get_name(), problem, command));
  return session::kExitUsage;
}

int complain_of_extra(const CLI::App& app, const std::string& word, System& system) {
  if (app.get_subcommands().empty()) {
    return complain(app, kp::format("unknown command '{}': use run, test, ir, link or serve", word),
                    system);
  }
  return complain(
      app, kp::format("unknown {} '{}'", word.starts_with('-') ? "option" : "argument", word),
      system);
}

/// Not "-" or a negative number.
bool looks_like_option(const std::string& word) {
  return word.size() > 1 && word[0] == '-' && word[1] != '.' &&
         std::isdigit(static_cast<unsigned char>(word[1])) == 0;
}

/// pytest's `FILE::NAME`. A link may hold `::` too, in its host.
void split_off_selector(session::Script& script) {
  for (const std::string_view end_of_file : {".py::", ".ipynb::"}) {
    const size_t at = script.name.find(end_of_file);
    if (at == std::string::npos) continue;
    script.test_selector = script.name.substr(at + end_of_file.size());
    script.name.resize(at + end_of_file.size() - 2);
    return;
  }
}

std::optional<int> parse_options(CLI::App& app, std::vector<std::string> words, System& system) {
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    system.write(Stream::Out, kp::format("{}\n", version.what()));
    return session::kExitSuccess;
  } catch (const CLI::Success&) {
    system.write(Stream::Out, app.help());
    return session::kExitSuccess;
  } catch (const CLI::ExtrasError&) {
    return complain_of_extra(app, app.remaining(true).front(), system);
  } catch (const CLI::ParseError& problem) {
    return complain(app, problem.what(), system);
  }
  if (!app.get_subcommands().empty()) return std::nullopt;
  system.write(Stream::Err, app.help());
  return session::kExitUsage;
}

}  // namespace

std::optional<int> parse_arguments(const std::vector<std::string>& arguments, Request& request,
                                   System& system) {
  CLI::App app("Runs Triton scripts, PyTorch host code included, without a GPU.", request.program);
  describe_commands(app, request);
  // CLI11 would swallow "++", so that is where the script's own arguments begin too.
  auto rest = std::ranges::find_if(
      arguments, [](const std::string& word) { return word == "--" || word == "++"; });
  if (const std::optional<int> status = parse_options(app, {arguments.begin(), rest}, system)) {
    return status;
  }
  if (rest != arguments.end() && *rest == "--") ++rest;

  session::Script& script = request.script;
  const CLI::App& command = *app.get_subcommands().front();
  script.arguments = command.remaining();
  if (const auto option = std::ranges::find_if(script.arguments, looks_like_option);
      option != script.arguments.end()) {
    return complain(app, kp::format("unknown option '{}'; a script's own go after --", *option),
                    system);
  }
  if (request.command != Request::Command::Serve && command.count("FILE") == 0) {
    if (rest == arguments.end()) return complain(app, "FILE is required", system);
    script.name = *rest++;
  }
  if (request.command != Request::Command::Run && rest != arguments.end()) {
    return complain_of_extra(app, *rest, system);
  }
  script.arguments.insert(script.arguments.end(), rest, arguments.end());
  if (request.options.mode == session::Options::Mode::Test) split_off_selector(script);
  return std::nullopt;
}

}  // namespace kp::cli
