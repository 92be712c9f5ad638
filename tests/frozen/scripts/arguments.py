import sys

print(sys.argv[1:])
print("é", file=sys.stderr)
sys.exit(len(sys.argv) - 1)
