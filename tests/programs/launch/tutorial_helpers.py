"""What Triton's tutorials use beside Triton: tables, and the script's own place."""
import inspect

from tabulate import tabulate

rows = [["x", 1.5, 10], ["long", 12.25, None]]
assert tabulate(rows) == "----  -----  --\nx      1.5   10\nlong  12.25\n----  -----  --"
assert tabulate([["a", 1]], ["name", "n"]) == "name      n\n------  ---\na         1"
assert tabulate([["n"], [1]], "firstrow", "github") == "|   n |\n|-----|\n|   1 |"
assert tabulate([]) == ""
grid = "+-----+\n|   n |\n+=====+\n|   1 |\n+-----+\n|   2 |\n+-----+"
assert tabulate([{"n": 1}, {"n": 2}], "keys", "grid") == tabulate({"n": [1, 2]}, "keys", "grid") == grid
assert tabulate([[1]], ["n"], "psql") == "+-----+\n|   n |\n|-----|\n|   1 |\n+-----+"


def caller():
    return inspect.currentframe().f_back


assert inspect.getfile(inspect.currentframe()) == __file__
assert (caller().f_lineno, caller().f_code.co_name) == (21, "<module>")
print("ok")
