#include <gtest/gtest.h>

#include "python/native.h"
#include "python/run_script.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

using Texts = std::vector<std::string>;

void define_host(Namespace& module) {
  module.def("fail()",
             [] { throw Error("OutOfBoundsError", "too far").note("lane 3").help("add a mask"); });
  module.def("interrupt()", [] { interrupt_flag = true; });
}

void expect_report(std::string script, std::string_view part) {
  const Transcript run = run_script(std::move(script), define_host);
  EXPECT_EQ(run.status, 1);
  EXPECT_NE(run.report_text.find(part), std::string::npos) << run.report_text;
}

TEST(PythonErrors, PathIsInnermostFirstWithNarrowSpans) {
  const Transcript run = run_script(R"(
def inner(x):
    return [1 + x.missing for _ in "a"]
def outer():
    try:
        return 2 * inner(None)
    finally:
        pass
print(sorted([1], key=lambda _: outer()))
)");
  EXPECT_EQ(run.blamed,
            (Texts{"missing", "inner(None)", "outer()", "sorted([1], key=lambda _: outer())"}));
}

TEST(PythonErrors, NativeDetailsSurviveBeingCaughtAndRaisedAgain) {
  const Transcript run = run_script(R"(
import host
try:
    host.fail()
except RuntimeError as error:
    error.add_note("seen")
    raise error
)",
                                    define_host);
  EXPECT_EQ(run.blamed, Texts{"host.fail()"});
  for (const char* part :
       {"OutOfBoundsError: too far", "note: lane 3", "note: seen", "help: add a mask"}) {
    EXPECT_NE(run.report_text.find(part), std::string::npos) << run.report_text;
  }
}

TEST(PythonErrors, SuggestFixes) {
  expect_report("length = 1\nlenght", "did you mean `length`?");
  expect_report("[].apend(1)", "did you mean `append`?");
  expect_report("def f(block): pass\nf(blok=1)", "did you mean `block`?");
  expect_report("tl.load", "add `import triton.language as tl`");
  expect_report("n = 0\ndef f():\n  n += 1\nf()", "declare `global n`");
}

TEST(PythonErrors, NameWhatIsUnsupported) {
  expect_report("import distant",
                "No module named 'distant': it does not exist, or is unsupported");
  expect_report("import host\nhost.fial", "host.fial does not exist, or is unsupported");
  expect_report("from host import absent", "ImportError: cannot import name 'absent'");
  expect_report("import host\nhost.fail(hard=True)",
                "'hard': it does not exist, or is unsupported");
  expect_report("memoryview(b'')", "`memoryview` is unsupported");
}

TEST(PythonErrors, ShowComparedValuesAndCauses) {
  expect_report("a = [1]\nassert a + a == a", "[1, 1] == [1]");
  expect_report("try: 1 / 0\nexcept Exception as e: raise KeyError(2) from e",
                "caused by ZeroDivisionError: division by zero (script.py:1)");
}

TEST(PythonErrors, FaultsOfScopeComeBeforeAnythingRuns) {
  const Transcript run = run_script("print(1)\ndef f():\n  nonlocal x");
  EXPECT_EQ(run.output, "");
  EXPECT_EQ(run.blamed, Texts{"x"});
}

TEST(PythonErrors, InterruptStopsEndlessWork) {
  expect_report("import host\nhost.interrupt()\nwhile True: pass", "KeyboardInterrupt");
  expect_report("import host\nhost.interrupt()\n0.5 in range(10**18)", "KeyboardInterrupt");
}

TEST(PythonErrors, HugeIntegersAreRefused) { expect_report("10**10**10", "MemoryError"); }

TEST(PythonErrors, ExitGivesTheStatus) {
  EXPECT_EQ(run_script("raise SystemExit").status, 0);
  EXPECT_EQ(run_script("raise SystemExit(3)").status, 3);
  EXPECT_EQ(run_script("raise SystemExit('why')").output, "why\n");
}

}  // namespace
}  // namespace kp::py
