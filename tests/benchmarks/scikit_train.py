"""The equivalent of `train FILE` in scikit-learn. `FILE last` prints the last line, and `FILE best` the best.

It is run by its path, so that its timing includes no import of this project.
"""

import csv
import sys

import numpy
from sklearn.linear_model import Perceptron

DRAW_COUNT = 100_000

file, mode = sys.argv[1:]
with open(file, newline="") as lines:
    _, *rows = csv.reader(lines)
cards = numpy.array([[float(x), float(y), 1] for *_, x, y in rows])
labels = numpy.array([1 if row[1] == "table" else -1 for row in rows])
pass_count, start_line = DRAW_COUNT // len(rows), [[1.0, -1.0, 0.0]]
model = Perceptron(
    eta0=0.1, fit_intercept=False, shuffle=False, tol=None, warm_start=True, max_iter=pass_count
)
if mode == "last":
    print(model.fit(cards, labels, coef_init=start_line).coef_)
else:
    # scikit-learn exposes the line only after a whole pass, so this compares fewer lines than `train` does.
    model.set_params(max_iter=1).fit(cards, labels, coef_init=start_line)
    print(
        max((model.fit(cards, labels).score(cards, labels), *model.coef_[0]) for _ in range(pass_count - 1))
    )
