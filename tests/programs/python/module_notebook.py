"""What the cells of a notebook do between their kernels."""

import sys

import matplotlib.patches as patches
import matplotlib.pyplot as plt
from IPython.display import Image, Markdown, display
from matplotlib.ticker import FuncFormatter

sys.stdout.reconfigure(encoding="utf-8")
display("text", [1, 2], Markdown("**bold**"), Image("figure.png", width=10))
plt.gca().add_patch(patches.Rectangle((0, 0), 1, 1))
plt.gca().xaxis.set_major_formatter(FuncFormatter(str))
print("ok")
