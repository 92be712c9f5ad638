"""format, str.format and %."""

from transcript import show

for spec in ["", "8", "+.3", ".0", "#.0f", "10.2e", "E", "g", "#.3g", ".1%", "012,.1f", "z.1f", "*^9.1f", "=+9.2F"]:
    numbers = [0.0, -0.04, 2.5, 100.0, 1234567.891, 1e16, 1e-5, float("-inf"), float("nan")]
    print([format(number, spec) for number in numbers])
for spec in ["d", "+5", " <6", "#x", "#010X", "#_b", "o", "08,", "_", ".1f", "é>4"]:
    print([format(number, spec) for number in [0, True, -255, 1234567, 2**70]])

show(globals(), r'''
1e22, 1e15, 123456789012345680.0, 0.1 + 0.2, 5e-324, -0.0, 0.0001, 1.5e300
format("é", "^5"), format("abcdef", ">5.2"), format("a", "03"), format(65, "c"), format(None), len(format(1.0, ".5000f"))
format(1.5, "d")
format("a", "f")
format("a", "+")
format(1, ".2")
format(1, ",x")
format(1, "5.2fx")
"{} {!r:>5} {{}} {x:{w}.{p}f}".format(1, "a", x=2.5, w=6, p=2), "{1}{0}{1}".format("a", "b")
"{0[k][1]} {1.real} {2!a}".format({"k": [1, 2]}, 3, "é"), "{a}".format_map({"a": 1}), "{:{}}".format(1, 3)
"{} {}".format(1)
"{x}".format()
"}".format()
!"{0} {}".format(1, 2)
!"{:".format(1)
"%d|%5.2f|%-5s|%r|%%|%05d|%+i|% d" % (2.9, 3.14159, "é", "a", -42, 1, 2)
"%x %#X %#o %.3d %e %G %c%c %.2s %a" % (255, 255, 8, 5, 1234.5, 1e-10, 65, "b", "xyz", "é")
"%(a)s %(b)04.1f" % {"a": 1, "b": 2}, "%*.*f|%*d|" % (7, 2, 1, -3, 1), "%s" % [1], "%s" % ((1,),), "x" % {}
"%d %d" % (1,)
"%d" % (1, 2)
"%d" % "a"
"%y" % 1
"%" % ()
bin(-5), oct(8), hex(2**64), hex(True)
''')
print("ok")
