#pragma once

#include <unordered_map>

#include "profile/flops.h"
#include "profile/sectors.h"
#include "support/function_ref.h"
#include "vm/observed_access.h"

namespace kp::profile {

/// Counts one launch of a kernel, as it was written.
class Counter : public vm::Observer {
 public:
  /// `kernel` is the very one that is run, and must outlive this.
  explicit Counter(const ir::Kernel& kernel);

  Interest interest_in(const ir::Op& op) const override;
  void before(const vm::OpEvent& event) override;

  /// `run` runs the launch under this observer. Of its errors, only a Stop is passed on.
  Profile count(const Grid& grid, FunctionRef<void()> run);

 protected:
  const Coverage& latest_coverage() const { return coverage_; }

 private:
  struct Site {
    Flops flops;
    std::optional<vm::AccessShape> access;
    Counts counts;
  };

  void count_access(Site& site, const vm::OpEvent& event);
  Profile summarise(const Grid& grid, bool failed) const;

  const ir::Kernel& kernel_;
  std::unordered_map<const ir::Op*, Site> sites_;
  Coverage coverage_;
  Footprint read_;
  Footprint written_;
};

}  // namespace kp::profile
