#pragma once

#include "inspect/report.h"

namespace kp::inspect {

struct Listing {
  std::string text;
  /// For each line of `text`, the innermost line of the main script that it comes from, or 0.
  std::vector<uint32_t> source_lines;
};

/// The optimised TTIR of one of the report's specialisations.
Listing ttir_listing(const Report& report, const SpecializationRecord& specialization);

}  // namespace kp::inspect
