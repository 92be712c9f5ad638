"""The methods of str, bytes and bytearray."""

from transcript import show

show(globals(), r'''
" a  b c ".split(), " a  b c ".split(None, 1), " a  b c ".rsplit(None, 1), "".split(), "\u2003a\x1cb".split()
"a,b,,c".split(","), "a,b,,c".split(",", 2), "a,b,,c".rsplit(",", 1), "".split(","), "aaa".rsplit("aa")
"a".split("")
"a\r\nb\rc\n\nd\u2028".splitlines(), "a\r\nb\n".splitlines(True), b"a\x0bb\nc".splitlines()
"xxaxx".strip("x"), "éaé".lstrip("é"), " a \n".rstrip(), "".strip(), "éè".strip("è"), "   ".strip()
"héllo".find("l"), "héllo".rfind("l"), "héllo".find("l", 3), "abc".find("", 3), "abc".find("", 4), "abc".find("c", -2, -1)
"abc".index("d")
"aaaa".count("aa"), "héé".count(""), "abc".count("a", 1), b"aab".count(97)
"abc".startswith(("x", "ab")), "abc".endswith("b", 0, 2), "abc".startswith("", 4), "abc".startswith("c", -1)
!"abc".startswith(1)
"abc".removeprefix("ab"), "abc".removesuffix("bc"), "abc".removesuffix(""), "abc".removeprefix("c")
"a=b=c".partition("="), "a=b=c".rpartition("="), "a".partition("="), "a".rpartition("=")
"aaa".replace("a", "bb", 2), "hé".replace("", "-"), "".replace("", "x"), "abc".replace("", "-", 2), "aa".replace("a", "", count=0)
", ".join(str(i) for i in range(3)), "".join([]), b"-".join([b"a", bytearray(b"b")])
", ".join(["a", 1])
"Straße É".upper(), "ÀB".lower(), "they're 2nd_x".title(), "hELLO wORLD".capitalize(), "aB1".swapcase(), "ßA".casefold()
[(s.islower(), s.isupper(), s.istitle()) for s in ["ab1", "AB1", "Ab Cd", "AbC", "1", ""]]
[(s.isalpha(), s.isalnum(), s.isdecimal(), s.isdigit(), s.isnumeric()) for s in ["é", "a1", "12", "²", "½", ""]]
[(s.isspace(), s.isprintable(), s.isascii(), s.isidentifier()) for s in [" \t", "a_1", "1a", "π", ""]]
"a".center(4), "ab".center(5, "é"), "a".ljust(3, "."), "abc".rjust(2), "-12".zfill(6), "".zfill(2), "a\tbc\td\n\te".expandtabs(4)
"a".center(3, "ab")
"abcd".translate(str.maketrans("ab", "xy", "c")), "ab".translate(str.maketrans({"a": "11", 98: None}))
"é€😀".encode(), "é".encode("latin-1"), "é".encode("ascii", "replace"), b"\xc3\xa9".decode(), b"a\xffb".decode(errors="replace")
!b"\xff".decode()
!"é".encode("ascii")
str(), str(b"a"), str(b"a", "ascii"), str(None), ascii("é€😀"), chr(955), ord("λ"), ord(b"\xff")
chr(-1)
ord("ab")
bytes(), bytes(2), bytes([1, 255]), bytes("é", "utf-8"), bytes.fromhex("01 fF"), b"\x01\xab\x03".hex(), b"abc".hex(":", 2)
!bytes([256])
bytes("a")
b" a\xa0".strip(), b"a\xe9".upper(), b"a,b".split(b","), bytearray(b"ab").replace(b"a", b"c"), b"ab".find(98)
b"a".split("a")
(b := bytearray(b"ab"), b.append(99), b.extend([100]), b.insert(0, 65), b.pop(), b.remove(97), b.reverse(), b.copy())
''')
print("ok")
