#include "link/link.h"

#include <gtest/gtest.h>

#include <random>

#include "link/base64url.h"
#include "link/zlib_stream.h"
#include "support/diagnostic.h"

namespace kp::link {
namespace {

using namespace std::string_literals;

constexpr const char* kBase = "https://pad.test/";

std::string link_holding(std::string_view json) {
  return "#v1." + to_base64url(deflate(json)) + ".end";
}

/// The message of the error, or nothing if the link opens.
std::string refusal(std::string_view link) {
  try {
    read(link);
    return "";
  } catch (const Error& problem) {
    return problem.what();
  }
}

std::string random_text(std::mt19937& random, size_t size, unsigned kinds) {
  std::string text(size, ' ');
  for (char& character : text) character = static_cast<char>(' ' + random() % kinds);
  return text;
}

TEST(Link, KeepsTheStateAndOddText) {
  for (const std::string& code :
       {""s, "é 漢 😀"s, "a\r\nb\rc"s, "a\0b"s, "\xEF\xBB\xBF"s + "x", R"("\ud800" \\ud800)"s}) {
    const State state{code, "ü.py", "ttir", true, true};
    EXPECT_EQ(read(make(kBase, state)), state);
  }
}

TEST(Link, KeepsTextsOfEverySizeAndDensity) {
  std::mt19937 random(1);
  for (size_t size = 1; size < 80'000; size += size / 2 + 1) {
    for (const unsigned kinds : {1, 5, 95}) {
      const State state{random_text(random, size, kinds)};
      ASSERT_EQ(read(make(kBase, state)), state) << size << " of " << kinds;
    }
  }
}

TEST(Link, LeavesOutWhatInTheBaseMayBeSecret) {
  for (const char* base : {"https://pad.test", "https://pad.test/?token=1#x",
                           "https://a:b@pad.test", "https://pad.test?token=a/b"}) {
    EXPECT_EQ(make(base, {}), make(kBase, {})) << base;
  }
  EXPECT_TRUE(make("http://pad.test/@me/", {}).starts_with("http://pad.test/@me/#v1."));
  for (const char* base : {"", "pad.test", "javascript:alert(1)", "https://"}) {
    EXPECT_THROW(make(base, {}), Error) << base;
  }
}

TEST(Link, RefusesAScriptThatItCannotHold) {
  std::mt19937 random(2);
  EXPECT_THROW(make(kBase, {"caf\xE9"}), Error);
  EXPECT_THROW(make(kBase, {std::string(kMostStateBytes, 'x')}), Error);
  EXPECT_THROW(make(kBase, {random_text(random, kMostCharacters, 95)}), Error);
}

TEST(Link, IsCutOffAtEveryLength) {
  const std::string link = make(kBase, {"print('ok')"});
  for (size_t size = 0; size < link.size(); ++size) {
    EXPECT_NE(refusal(link.substr(0, size)).find("cut off"), std::string::npos) << size;
  }
}

TEST(Link, NeverOpensWithOtherCodeAfterAChange) {
  std::mt19937 random(3);
  const State state{random_text(random, 150, 20)};
  const std::string link = make(kBase, state);
  for (size_t at = link.find("#v1.") + 4; at < link.rfind(".end"); ++at) {
    std::string changed = link;
    changed[at] = link[at] == 'A' ? 'x' : 'A';
    // A few bits of a stream are padding.
    const std::string message = refusal(changed);
    EXPECT_TRUE(message.empty() ? read(changed) == state : message == "this link is corrupt") << at;
  }
}

TEST(Link, StopsInflatingAtTheLimit) {
  const std::string fits = R"({"code":")" + std::string(kMostStateBytes - 11, 'x') + R"("})";
  EXPECT_EQ(refusal(link_holding(fits)), "");
  EXPECT_NE(refusal(link_holding(fits + ' ')).find("too large"), std::string::npos);
}

TEST(Link, SurvivesDeepNesting) {
  const std::string nest = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_EQ(read(link_holding(R"({"code":"1","options":{"tf32":)" + nest + "}}")), State{"1"});
}

TEST(Link, ReplacesOnlyLoneSurrogates) {
  const State state = read(link_holding(R"({"code":"\ud83d\ude00 \ud83d \ude00\ud83d\\ud83d"})"));
  EXPECT_EQ(state.code, "😀 \uFFFD \uFFFD\uFFFD\\ud83d");
}

}  // namespace
}  // namespace kp::link
