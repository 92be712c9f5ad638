#pragma once

#include <gtest/gtest.h>

#include "remote/fake_agent.h"
#include "session/session.h"

namespace kp::remote {

/// Runs scripts whose one kernel, `add`, the fake agent imitates.
class OnAgent : public testing::Test, private Console {
 protected:
  static constexpr std::string_view kPrelude = R"(import torch, triton, triton.language as tl
@triton.jit(do_not_specialize=["n"])
def add(source, target, n, UNUSED: tl.constexpr = 1):
    i = tl.arange(0, 4 * UNUSED)
    tl.store(target + i, tl.load(target + i, i < n) + tl.load(source + i, i < n), i < n)
def ints(*values): return torch.tensor(values, dtype=torch.int32, device="cuda")
x, y = ints(1, 2, 3, 4), ints(10, 20, 30, 40)
)";
  /// The line on which a test's own code starts.
  static constexpr uint32_t kFirstLine = 8;

  OnAgent() {
    agent.load = [this](const std::string& /*ttir*/) { return loaded; };
    agent.launch = [this](const protocol::Launch& launch) { return add(launch); };
  }

  protocol::Reply add(const protocol::Launch& launch) {
    for (Bits i = 0; i < launch.arguments[2]; ++i) {
      agent.at(launch.arguments[1])[i] += agent.at(launch.arguments[0])[i];
    }
    return protocol::Launched{};
  }

  int run(const std::string& code, bool uses_agent = true) {
    printed.clear();
    reported.clear();
    session::Options settings{.threads = 1};
    if (uses_agent) settings.agent = options;
    return session::run({"a.py", std::string(kPrelude) + code}, settings, *this);
  }

  testing::AssertionResult passes(const std::string& code) {
    return run(code) == 0 ? testing::AssertionSuccess() : testing::AssertionFailure() << reported;
  }

  testing::AssertionResult has_reported(std::string_view words) const {
    return reported.find(words) != reported.npos ? testing::AssertionSuccess()
                                                 : testing::AssertionFailure() << reported;
  }

  FakeAgent agent;
  protocol::Loaded loaded{.ptx = ".entry add",
                          .registers = 17,
                          .spill_bytes = 8,
                          .shared_bytes = 512,
                          .parameters = {{8, true, true, false}, {8, true, true, true}, {4}}};
  Options options{.connect = [this] { return agent.connect(); }};
  std::string printed;
  std::string reported;

 private:
  void write(Stream /*stream*/, std::string_view text) override { printed += text; }
  void report(const Diagnostic& diagnostic) override { reported += render(diagnostic); }
};

}  // namespace kp::remote
