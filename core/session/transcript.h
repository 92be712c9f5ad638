#pragma once

#include <string>
#include <vector>

#include "checks/findings.h"
#include "profile/run_profile.h"
#include "remote/options.h"
#include "support/console.h"

namespace kp::session {

inline constexpr int kTranscriptVersion = 1;

/// A JSON array. docs/checks.md lists the fields of a finding.
std::string to_json(const std::vector<checks::Finding>& findings);
std::string to_json(const checks::Finding& finding);

/// All that a run prints and reports, kept for one JSON document.
class Transcript final : public Console {
 public:
  void write(Stream stream, std::string_view text) override;
  void report(const Diagnostic& diagnostic) override;
  void set_findings(const std::vector<checks::Finding>& findings) { findings_ = to_json(findings); }
  void set_profile(const profile::RunProfile& profile);
  void add(const remote::TimedLaunch& launch);
  void add(const runtime::Tuning& tuning);
  void add(std::span<const remote::Difference> differences);

  /// On one line. docs/checks.md lists its fields.
  std::string json(int status) const;

 private:
  std::string streams_[2];
  /// As JSON already, because their sources live only as long as the run.
  std::vector<std::string> diagnostics_;
  std::string findings_ = "null";
  std::vector<std::string> timings_;
  std::vector<std::string> tunings_;
  std::string differences_ = "[]";
  std::string profile_ = "null";
};

}  // namespace kp::session
