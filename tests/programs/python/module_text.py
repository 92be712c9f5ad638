"""re, textwrap, string, paths, io and versions."""

from transcript import show

import io
import os
import re
import string
import textwrap
from pathlib import PurePath

from packaging.version import Version

show(globals(), r'''
re.match(r"(\d+)\.(?P<minor>\d+)(rc\d)?", "3.13.0").groups(), re.search(r"b+", "abbc"), re.fullmatch("a|ab", "ab"), re.match("b", "ab")
re.findall(r"\w+", "é1 b_c"), re.findall(r"(a)|(b)", "ab"), re.findall(r"a*", "baac"), re.findall(r"\b|\w+", "ab c"), re.findall(r"(?a)\W", "é a")
re.sub(r"(\w)(?P<n>\d)", r"\g<n>\1\n", "a1 b2"), re.subn("x*", "-", "axb"), re.sub(r"\d", lambda m: m[0] * 2, "1 2", count=1), re.split(r"(,)\s*", "a, b,c"), re.split(r"\s", "a b c", maxsplit=1)
[re.search(p, "xaaab")[0] for p in (r"a+?", r"a{2}", r"a{,2}b", r"a{2,}?b", r"(?:a|aa)*b", r"(a*)*b", r"(?<=x)a", r"a(?!a)\w", r"(a)\1", r"[^x-z]++", r"(?>a)b")]
re.findall(r"^\w$", "a\nb\n", re.M), re.findall("A.", "a\nab", re.I | re.S), re.match(r"(?x) a \s # comment" "\n b", "a b"), re.findall(r"[\]\d-]|{", "]1-{a")
re.escape("a.b*c d"), re.match(r"(?P<k>a)(b)?", "a").groupdict(), re.match(r"(?P<k>a)|(?P<l>b)", "b").lastgroup, re.compile("a").search("aba", 1).span(), len(re.match("(?:a|b)*", "ab" * 5000)[0])
!re.compile("(a")
!re.compile("*a")
!re.compile("[a")
!re.compile(r"\q")
textwrap.dedent("\n    a\n      b\n  \n    c"), textwrap.indent("a\n\nb", "> "), textwrap.wrap("the quick brown fox jumps abcdefghijklmnop", 10), textwrap.wrap(" ab c", 2), textwrap.shorten("one two three four", 14)
string.Template("$a ${b}c $$").substitute(a=1, b=2), string.Template("$a $b").safe_substitute(a=1), string.punctuation, string.capwords("ab cd")
os.path.join("a", "/b", "c"), os.path.split("/a/b/"), os.path.dirname("/a"), os.path.splitext("a.b/.c.d"), os.path.normpath("a/../../b/./c"), os.path.relpath("/a/b", "/a/c")
(p := PurePath("/a") / "b.tar.gz"), p.parent, p.stem, p.suffixes, p.with_suffix(".x").name, p.parts, p.relative_to("/a"), os.fspath(p)
os.environ.setdefault("KERNELPAD_TEST", "1"), os.getenv("KERNELPAD_TEST"), os.environ.get("KERNELPAD_ABSENT", "0")
os.environ.__setitem__("A", 1)
(s := io.StringIO("a\nb\n")).readline(), s.write("cd"), s.getvalue(), s.seek(0), list(s)
sorted(map(Version, ["2.10", "2.9.1+cpu", "2.10.0rc1", "2.10.dev3", "2.10.post1", "2.9.1"])), Version("3.0") == Version("3"), Version("2.4.0a0+git1").release
''')
print("ok")
