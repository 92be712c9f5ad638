"""A script that plots runs to its end."""

import matplotlib
import matplotlib.pyplot as plt

matplotlib.use("Agg")
plt.rcParams["font.size"] = 9
figure, (left, right) = plt.subplots(1, 2, figsize=(8, 4))
(line,) = left.plot([1, 2], [3, 4], label="kernel")
right.xaxis.set_label_text("size")
assert len(plt.subplots(2, 3)[1].flatten()) == 6
plt.show()
print("ok")
