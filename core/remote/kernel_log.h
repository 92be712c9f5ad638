#pragma once

#include <vector>

#include "ir/ir.h"
#include "protocol/messages.h"
#include "support/console.h"

namespace kp::remote {

/// Turns what a kernel logs on the GPU into what the interpreter would have printed and thrown.
class KernelLog {
 public:
  /// `sites` are those that the agent found in the TTIR of `kernel`, which must outlive this.
  KernelLog(const ir::Kernel& kernel, const std::vector<protocol::LogSite>& sites);

  /// Prints in grid order, up to the failed assertion of the lowest program, which it throws.
  void show(const protocol::Launched& launched, const Grid& grid, Console& console) const;

 private:
  struct Record;

  std::vector<Record> read_records(std::string_view log, const Grid& grid) const;
  size_t payload_bytes(const ir::Op& op) const;
  std::string printed_lines(const Record& record) const;

  const ir::Kernel& kernel_;
  std::vector<const ir::Op*> sites_;
};

}  // namespace kp::remote
