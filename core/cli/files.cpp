#include "cli/files.h"

#include "source/encoding.h"
#include "source/reader.h"

namespace kp::cli {
namespace {

/// What the page calls every script.
constexpr const char* kLinkedScript = "script.py";

std::optional<std::string> within_limit(std::optional<std::string> bytes, std::string_view name) {
  if (bytes && bytes->size() > kMostFileBytes) {
    throw error("OSError", "cannot read '{}': it is larger than {} MB", name,
                kMostFileBytes / 1'000'000);
  }
  return bytes;
}

std::optional<std::string> read_bytes(const std::string& path, const Request& request,
                                      System& system) {
  // First, so that a change during the read is not missed.
  if (request.watches) system.watch_file(path);
  return within_limit(system.read_file(path, kMostFileBytes + 1), path);
}

void load_link(Request& request) {
  link::State state = link::read(request.script.name);
  request.script.name = kLinkedScript;
  request.script.text = std::move(state.code);
  request.is_from_link = true;
  // As the page does.
  using enum session::Options::Mode;
  if (request.options.mode != Test) request.options.mode = Auto;
  request.options.tf32 |= state.tf32;
  request.options.check |= state.checks == link::Checks::On;
  if (request.stray_loads.empty() && state.warn_on_stray_loads) request.stray_loads = "warn";
}

}  // namespace

void load_script(Request& request, System& system) {
  session::Script& script = request.script;
  const bool is_piped = script.name == "-";
  if (is_piped) script.name = session::kPipedScript;
  std::optional<std::string> bytes =
      is_piped ? within_limit(system.read_input(kMostFileBytes + 1), script.name)
               : read_bytes(script.name, request, system);
  if (bytes) {
    script.text = source::decode(*bytes);
  } else if (link::looks_like_link(script.name)) {
    load_link(request);
  } else {
    throw error("OSError", "cannot read '{}': no such file, or not readable", script.name)
        .help("give one script; a folder is not searched");
  }
}

std::string text_for_link(const session::Script& script) {
  const SourceFile file(script.name, script.text);
  try {
    return source::editor_text(file);
  } catch (const Error& fault) {
    const Diagnostic& problem = fault.diagnostic();
    const LineColumn at = file.position(problem.path[0].span.begin);
    throw error("SyntaxError", "{}:{}:{}: {}", script.name, at.line, at.column, problem.message)
        .help(problem.help);
  }
}

std::optional<std::string> read_file(const std::string& path, const Request& request,
                                     System& system) {
  std::optional<std::string> bytes = read_bytes(path, request, system);
  if (!bytes) return std::nullopt;
  return path.ends_with(".py") ? source::decode(*bytes) : source::decode_utf8(*bytes);
}

}  // namespace kp::cli
