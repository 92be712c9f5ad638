#include "source/encoding.h"

#include <gtest/gtest.h>

#include "source/reader.h"
#include "syntax/normal_name.h"

namespace kp::source {
namespace {

using namespace std::string_literals;

std::string fault_in(const std::string& bytes) {
  const SourceFile file("a.py", decode(bytes));
  const std::optional<Error> fault = encoding_fault(file);
  return fault ? render(fault->diagnostic()) : "";
}

TEST(Encoding, AMarkOrACodingLineIsFollowed) {
  const std::pair<std::string, std::string> cases[] = {
      {"\xEF\xBB\xBF"
       "x = 'é'",
       "x = 'é'"},
      {"\xFF\xFEx\0\xE9\0\x3D\xD8\x00\xDE"s, "xé😀"},
      {"\xFE\xFF\0x\0\xE9\xD8\x3D\xDE\x00"s, "xé😀"},
      {"# -*- coding: latin-1 -*-\n'\xE9\x80'", "# -*- coding: latin-1 -*-\n'é\u0080'"},
      {"#!/bin/python\r# vim: fileencoding=CP1252\r\x80\x9F\xE9",
       "#!/bin/python\r# vim: fileencoding=CP1252\r€Ÿé"},
      {"# coding: utf-8-unix\né", "# coding: utf-8-unix\né"},
      {"# coding: gbk\nx", "# coding: gbk\nx"},
      {"\xEF\xBB\xBF# coding: latin-1\né", "# coding: latin-1\né"},
      // Too late to count, as in Python.
      {"x\n# coding: latin-1\né", "x\n# coding: latin-1\né"},
      {"#\n#\n# coding: latin-1\né", "#\n#\n# coding: latin-1\né"}};
  for (const auto& [bytes, text] : cases) {
    EXPECT_EQ(decode(bytes), text);
    EXPECT_EQ(fault_in(bytes), "") << text;
  }
}

TEST(Encoding, WhatCannotBeDecodedIsLocated) {
  const std::pair<std::string, std::string> cases[] = {
      {"x = 1\n# é caf\xE9\n",
       "a.py:2:8: SyntaxError: the byte 0xE9 is not valid UTF-8\n    2 | # é caf\uFFFD\n"},
      {"'\xED\xA0\x80'", "a.py:1:2: SyntaxError: the byte 0xED is not valid UTF-8"},
      {"x\r\xFE", "a.py:2:1: SyntaxError: the byte 0xFE"},
      {"# coding: ascii\né", "a.py:2:1: SyntaxError: the byte 0xC3 is not valid ascii"},
      {"# coding: cp1252\n\x81", "a.py:2:1: SyntaxError: the byte 0x81 is not valid cp1252"},
      {"# coding: gbk\n# \xD6\xD0", "a.py:2:3: SyntaxError: the encoding 'gbk' is unsupported"},
      {"\xFF\xFEx\0\n\0y"s, "a.py:2:1: SyntaxError: this UTF-16 file holds half"},
      {"\xFF\xFEx\0\x3D\xD8y\0"s, "a.py:1:2: SyntaxError: this UTF-16 file holds half"},
      {"x\0=\0"s, "a.py:1:2: SyntaxError: the file holds a NUL byte"}};
  for (const auto& [bytes, start] : cases)
    EXPECT_EQ(fault_in(bytes).substr(0, start.size()), start);
}

TEST(Encoding, AnEditorsTextCanBeSavedAndReadAgain) {
  const std::string text = editor_text(SourceFile("a.py", decode("# coding: latin-1\n'\xE9'")));
  EXPECT_EQ(text, "# coding: utf-8\n'é'");
  EXPECT_EQ(decode(text), text);
}

TEST(Encoding, ProseThatLooksLikeACodingLineIsKept) {
  const std::string text = "# Position encoding: RoPE\nx = 1\n";
  EXPECT_EQ(editor_text(SourceFile("a.py", decode(text))), text);
}

TEST(Encoding, NamesAreComparedInTheFormNfkc) {
  const std::pair<const char*, const char*> cases[] = {
      {"\u00B5", "\u03BC"},     {"cafe\u0301", "caf\u00E9"},      {"\uFB01le", "file"},
      {"ｘ１𝐲", "x1y"},         {"\u1112\u1161\u11AB", "\uD55C"}, {"\uFF76\uFF9E", "\u30AC"},
      {"\u212B_ϕ", "\u00C5_φ"}, {"a\u0323\u0302", "\u1EAD"},      {"größe_漢字", "größe_漢字"}};
  for (const auto& [name, normal] : cases) EXPECT_EQ(syntax::normal_name(name), normal);
}

}  // namespace
}  // namespace kp::source
