#include <unistd.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <fstream>
#include <iostream>

#include "compiler/compiler.h"
#include "protocol/messages.h"
#include "runner/triton_compiler.h"
#include "server/access.h"
#include "server/server.h"
#include "support/diagnostic.h"

namespace kp::agent {
namespace {

constexpr int kExitSuccess = 0;
constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

constexpr char kFooter[] = R"(Examples:
  kernelpad-agent
  kernelpad-agent --triton python3
  kernelpad-agent --port 0 --allow-origin https://example.org
  kernelpad-agent compile add_kernel.ttir --arch sm_90

Exit status: 0 for success, 1 for a failure, 2 for wrong usage.)";

struct CompileOptions {
  std::string file;
  Target target;
};

/// In the build's folder, or where `cmake --install` puts it.
std::filesystem::path built_site() {
  std::error_code ignored;
  const std::filesystem::path prefix =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  const std::filesystem::path installed = prefix / "share/kernelpad/web";
  return std::filesystem::exists(installed, ignored) ? installed : prefix / "web";
}

std::string to_origin(const std::string& text) {
  if (std::optional<std::string> origin = parse_origin(text)) return *origin;
  throw CLI::ValidationError(kp::format(
      "'{}' is not an origin such as https://example.org, with no path and no wildcard", text));
}

/// "sm_90" and "sm_90a" become "90".
std::string to_architecture(const std::string& text) {
  const size_t first = text.starts_with("sm_") ? 3 : 0;
  int number = 0;
  const std::string_view rest =
      std::from_chars(text.data() + first, text.data() + text.size(), number).ptr;
  if (number <= 0 || (!rest.empty() && rest != "a")) {
    throw CLI::ValidationError(kp::format("'{}' is not an architecture such as sm_90", text));
  }
  return std::to_string(number);
}

void add_triton_options(CLI::App& command, TritonChoice& triton, const char* summary) {
  CLI::Option* python =
      command.add_option("--triton", triton.python, summary)
          ->check([](const std::string& path) { return path.empty() ? "needs a Python" : ""; })
          ->option_text("PYTHON");
  command
      .add_option("--triton-timeout", triton.timeout_seconds,
                  kp::format("Seconds that Triton may take to start, or for a kernel (default: {})",
                             triton.timeout_seconds))
      ->check(CLI::Range(1, UINT16_MAX))
      ->needs(python)
      ->option_text("N");
}

void add_server_options(CLI::App& app, ServerOptions& options) {
  app.add_option(
         "--port", options.port,
         kp::format("The port on 127.0.0.1; 0 picks a free one (default: {}, if it is free)",
                    kDefaultPort))
      ->check(CLI::Range(0, UINT16_MAX))
      ->option_text("N");
  app.add_option("--driver", options.runner.gpu.driver,
                 kp::format("The CUDA driver's library (default: {})", options.runner.gpu.driver))
      ->option_text("LIB");
  app.add_option("--device", options.runner.gpu.device, "Which GPU to use, from 0 (default: 0)")
      ->check(CLI::Range(0, UINT16_MAX))
      ->option_text("N");
  add_triton_options(app, options.runner.triton,
                     "Also time kernels as compiled by the Triton of this Python");
  app.add_option("--allow-origin", options.allowed_origins,
                 "Let a copy of the page at this origin connect; it may be repeated")
      ->transform(to_origin)
      ->allow_extra_args(false)
      ->option_text("ORIGIN");
  app.add_option("--web", options.site,
                 "The folder of the built page (default: the one that came with this program)")
      ->check(CLI::ExistingDirectory)
      ->option_text("DIR");
}

CLI::App& add_compile_command(CLI::App& app, CompileOptions& options, TritonChoice& triton) {
  CLI::App& command = *app.add_subcommand("compile", "Print the PTX of a kernel; it needs no GPU");
  command
      .add_option("FILE", options.file, "TTIR, as `kernelpad ir` writes it; - is standard input")
      ->required()
      ->type_name("");
  command
      .add_option("--arch", options.target.architecture,
                  "sm_80 or any later architecture (default: sm_90)")
      ->transform(to_architecture)
      ->option_text("sm_NN");
  add_triton_options(command, triton, "Print what the Triton of this Python makes of it");
  return command;
}

int complain(std::string_view problem) {
  std::cerr << kp::format("kernelpad-agent: {}\nSee `kernelpad-agent --help`.\n", problem);
  return kExitUsage;
}

int print_ptx(const CompileOptions& options, const TritonChoice& triton) {
  std::ifstream file(options.file, std::ios::binary);
  std::istream& input = options.file == "-" ? std::cin : file;
  std::error_code ignored;
  if (!input || std::filesystem::is_directory(options.file, ignored)) {
    return complain(kp::format("cannot read '{}': no such file, or not readable", options.file));
  }
  std::string ttir(protocol::kMostMessageBytes + 1, '\0');
  ttir.resize(input.read(ttir.data(), std::ssize(ttir)).gcount());
  if (ttir.size() > protocol::kMostMessageBytes) {
    return complain(kp::format("cannot read '{}': it is larger than {} MiB", options.file,
                               protocol::kMostMessageBytes >> 20));
  }
  if (options.file.ends_with(".py")) {
    throw error("ValueError", "'{}' is a script, but `compile` takes TTIR", options.file)
        .help("write that with `kernelpad ir FILE --out DIR`");
  }
  std::string ptx = compile(ttir, options.target).ptx;
  if (!triton.python.empty()) {
    ptx = TritonCompiler(triton)
              .compile(ttir, options.target.architecture, TritonCompiler::Output::Ptx)
              .ptx;
  }
  if (std::cout << ptx << std::flush) return kExitSuccess;
  throw Error("OSError", "cannot write the PTX");
}

int run_command_line(int count, char** words) {
  CLI::App app(
      "Runs Kernelpad's kernels on this machine's NVIDIA GPU. It prints a URL: open that in a "
      "browser, or give it to `kernelpad run --agent`.",
      "kernelpad-agent");
  app.set_version_flag("--version", "Kernelpad " KERNELPAD_VERSION, "Print the version and exit");
  app.footer(kFooter);
  app.get_formatter()->enable_footer_formatting(false);
  app.require_subcommand(0, 1);
  ServerOptions server{.site = built_site()};
  add_server_options(app, server);
  CompileOptions compilation;
  const CLI::App& compile_command = add_compile_command(app, compilation, server.runner.triton);
  const CLI::App& runner_command = *app.add_subcommand(kRunnerCommand)->group("");
  const CLI::App& helper_command = *app.add_subcommand(kTritonHelperCommand)->group("");

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ExtrasError&) {
    return complain(kp::format("unknown argument '{}'", app.remaining(true).front()));
  } catch (const CLI::ParseError& problem) {
    return complain(problem.what());
  }

  if (compile_command.parsed()) return print_ptx(compilation, server.runner.triton);
  if (helper_command.parsed()) {
    become_triton_helper(server.runner.triton.python);
    return kExitFailure;
  }
  if (runner_command.parsed()) {
    serve_requests(STDIN_FILENO, server.runner);
  } else {
    serve(server);
  }
  return kExitSuccess;
}

}  // namespace
}  // namespace kp::agent

int main(int argc, char** argv) try {
  return kp::agent::run_command_line(argc, argv);
} catch (const kp::Error& problem) {
  std::cerr << kp::render(problem.diagnostic());
  return kp::agent::kExitFailure;
}
