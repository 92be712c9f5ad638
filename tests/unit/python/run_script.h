#pragma once

#include <string>
#include <vector>

#include "python/interpreter.h"

namespace kp::py {

/// Keeps what a run prints, and its diagnostics as text, since their spans die with the run.
struct Transcript final : Console {
  void write(Stream /*stream*/, std::string_view text) override { output += text; }
  void report(const Diagnostic& diagnostic) override {
    report_text += render(diagnostic);
    for (const CallSite& site : diagnostic.user_path()) blamed.emplace_back(site.span.text());
  }

  int status = 0;
  std::string output;
  std::string report_text;
  /// The source text at each step of the call path.
  std::vector<std::string> blamed;
};

/// The script can import `host`, which `define_host` fills.
inline Transcript run_script(std::string text, Type::Define define_host = nullptr) {
  Transcript transcript;
  Interpreter interpreter(transcript, {});
  interpreter.add_native_module("host", define_host);
  transcript.status = interpreter.run_main("script.py", std::move(text));
  return transcript;
}

}  // namespace kp::py
