#pragma once

#include "analysis/document.h"
#include "analysis/lessons.h"
#include "analysis/libraries.h"

namespace kp::analysis {

/// What a kernel's variable holds at one place where its name is written.
struct Fact {
  /// As in "float32[64]", or for a constant "128". A helper or an unrolled loop may give several.
  std::string text() const;

  std::vector<std::string> alternatives;
  bool is_constant = true;
};

struct KernelFindings {
  std::vector<Problem> problems;
  /// By the offset of the name.
  std::map<uint32_t, Fact> facts;
};

/// Compiles the text of each kernel that a run has launched, for the arguments that it had then.
/// The work is bounded: what does not fit the bound gives no findings.
KernelFindings check_kernels(const Document& document, const Lessons& lessons,
                             Libraries& libraries);

/// The scope of the body of a lesson's kernel; null if the script no longer has it.
const Scope* find_kernel(const Index& index, const KernelLesson& lesson);

std::vector<Hint> hints_for(const Index& index, const std::map<uint32_t, Fact>& facts);

}  // namespace kp::analysis
