#include "session/session.h"

#include <gtest/gtest.h>

#include "session/diagnostic_json.h"
#include "support/allocation.h"
#include "support/interrupt.h"

namespace kp::session {
namespace {

struct Transcript : Console {
  void write(Stream /*stream*/, std::string_view text) override { output += text; }
  void report(const Diagnostic& diagnostic) override { output += render(diagnostic); }

  std::string output;
};

constexpr const char* kLaunches = R"(
import sys, torch, triton, triton.language as tl
@triton.jit
def put(out, value):
    tl.store(out, value)
out = torch.rand(2, device="cuda")
put.warmup(out, 16, grid=(1,))
for value in (2, 3, 0.5):
    put[(1,)](out, value)
print(out, hasattr(torch.Tensor, "mark"), sys.argv)
torch.Tensor.mark = 1
)";

TEST(Session, RunsLeaveNothingBehind) {
  for (int round = 0; round < 2; ++round) {
    Transcript console;
    EXPECT_EQ(run({"a.py", kLaunches, {"x"}}, {}, console), kExitSuccess);
    EXPECT_EQ(console.output, "tensor([0.5000, 0.7682], device='cuda:0') False ['a.py', 'x']\n");
    EXPECT_EQ(Allocation::live_bytes(), 0U);
  }
}

TEST(Session, HandsOverEachLaunchedSpecialisationOnce) {
  Transcript console;
  std::vector<std::string> names;
  const auto collect = [&](std::string_view name, std::string_view) { names.emplace_back(name); };
  run({"a.py", kLaunches}, {.on_ttir = collect}, console);
  EXPECT_EQ(names, (std::vector<std::string>{"put", "put"}));
}

TEST(Session, AStopEndsOnlyItsOwnRun) {
  Transcript console;
  interrupt_flag = true;
  EXPECT_NE(run({"a.py", "while True: pass"}, {}, console), kExitSuccess);
  EXPECT_EQ(run({"a.py", "for i in range(9): pass"}, {}, console), kExitSuccess);
}

TEST(DiagnosticJson, CountsColumnsInCodePointsAndInUtf16) {
  const SourceFile file("a.py", "\n'😀é' + x\n");
  const Error problem = Error("NameError", "no \"x\"").help("define it").at({&file, 12, 13}, "f");
  const std::string json = to_json(problem.diagnostic());
  EXPECT_NE(json.find(R"("path":[{"end":{"column":9,"line":2,"utf16Column":10},"file":"a.py",)"
                      R"("function":"f","start":{"column":8,"line":2,"utf16Column":9}}])"),
            std::string::npos)
      << json;
  EXPECT_NE(json.find(R"("message":"no \"x\"")"), std::string::npos);
  EXPECT_NE(json.find(R"("version":1)"), std::string::npos);
}

}  // namespace
}  // namespace kp::session
