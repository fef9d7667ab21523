"""The weights of `calibration.terms`, as `python -m benchmarks.calibration fit` prints them."""

# By a game's id and options. Where the last weight is 0, the others were fitted without its term.
CURVES: dict[tuple[str, str], tuple[float, ...]] = {
    ("aces-up", ""): (-0.08, 0.01, 1.1, -0.04, 0.05, 0),
    ("canfield", "draw=3 start=dealt reserve=first"): (0.06, 0.06, 0.72, 0.07, -0.12, 0),
    ("easthaven", ""): (0.69, -0.15, 0.77, 0.15, 0.19, 0),
    ("florentine", "passes=1"): (0.81, -0.17, 0.79, 0.38, -0.24, 0),
    ("forty-thieves", ""): (0.93, 0.18, 0.62, 0.47, 0.02, 0),
    ("golf", "wrap=no"): (-0.19, 0.51, 0.72, 1.1, -0.38, -1.47),
    ("klondike", "draw=1 passes=unlimited scoring=standard"): (-0.13, 0.04, 1.18, 0.23, -0.52, 0),
    ("klondike", "draw=3 passes=3 scoring=standard"): (0.83, -0.06, 0.76, 0.09, 0.26, 0),
    ("klondike", "draw=3 passes=unlimited scoring=standard"): (0.53, 0.14, 0.96, 0.08, -0.33, 0),
    ("poker", "scoring=american"): (-0.18, 0.02, 1.02, -0.05, -0.07, 0),
    ("pyramid", "goal=all passes=3"): (1.76, 0.35, 0.37, 0.35, 0.08, -2.22),
    ("russian", ""): (-0.49, -0.19, 0.8, -0.63, 0.15, 0),
    ("scorpion", ""): (0.55, 0.0, 0.96, 0.21, 0.05, 0),
    ("spider", ""): (0.96, 0.22, 0.72, 0.6, 0.28, 0),
    ("spider", "suits=2"): (3.59, 2.19, -0.87, 1.48, -0.06, 0),
    ("spider", "suits=4"): (2.16, 3.15, -1.62, 2.62, -0.32, 0),
    ("spiderette", ""): (1.61, 3.57, -1.12, 4.5, 0.29, 0),
    ("stonewall", ""): (0.05, -0.01, 0.94, -0.08, -0.09, 0),
    ("tripeaks", "wrap=yes"): (-0.17, 0.2, 0.97, 0.49, -0.25, 0),
    ("yukon", ""): (-0.02, 0.24, 1.01, 0.02, -0.38, 0),
}
