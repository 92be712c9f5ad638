#include "vm/launch.h"
#include "vm/reference.h"
#include "vm/run_state.h"
#include "vm/scheduler.h"

namespace kp::vm {

struct Executable::State {
  std::shared_ptr<const ir::Kernel> kernel;
  Bytecode bytecode;
  std::set<const ir::Op*> warned;
};

Executable::Executable(std::shared_ptr<const ir::Kernel> kernel) {
  Bytecode bytecode = lower(*kernel);
  state_ = std::make_unique<State>(std::move(kernel), std::move(bytecode));
}

Executable::~Executable() = default;

void Executable::run(const Launch& launch) {
  RunState run(*state_->kernel, launch, state_->warned);
  if (launch.reference) {
    run_reference(run);
  } else {
    run_grid(state_->bytecode, run);
  }
  run.finish();
}

}  // namespace kp::vm
