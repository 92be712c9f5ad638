#pragma once

#include "checks/launch_scope.h"
#include "checks/marks.h"

namespace kp::checks {

/// Where the marks of one launch began, and the findings that they become.
class Origins {
 public:
  explicit Origins(LaunchScope& scope) : scope_(scope) {}

  /// The mark for lanes that an op makes suspect; 0 once a launch has too many origins. `detail`
  /// words an example, and is called once for each program.
  Mark mark(Suspicion kind, const vm::OpEvent& event, FunctionRef<std::string()> detail);

  /// A marked lane has come to matter at `sink`. `use` is as in "reaches a stored value".
  void report(Mark mark, const vm::OpEvent& sink, std::string_view use);
  /// An unfilled lane went into `sink`, where its being zero did no harm.
  void advise(Mark mark, const vm::OpEvent& sink);

 private:
  struct Origin {
    const ir::Op* op;
    int64_t position;
    std::string detail;
  };

  const Origin& origin(Mark mark) const;

  LaunchScope& scope_;
  std::vector<Origin> origins_[4];
};

}  // namespace kp::checks
