#pragma once

#include "session/session.h"
#include "vm/launch.h"

namespace kp::session {

/// The settings that decide a launch's results, which a replay must share with its run.
inline vm::Launch result_settings(const Options& options) {
  return {.stray_loads = options.warn_on_stray_loads ? vm::StrayLoads::Warn : vm::StrayLoads::Error,
          .tf32 = options.tf32};
}

}  // namespace kp::session
