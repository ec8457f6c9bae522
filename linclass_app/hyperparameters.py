"""The settings that classifiers share, with their ranges and help."""

from dataclasses import replace

from linclass_app.settings import Choice, Flag, Ladder, Number

_DECADES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
_AUTO = {None: "auto"}

L2 = Ladder("l2", "Penalty l2", "Pulls the weights towards zero; scikit-learn's C is 1 / l2.", 1.0, (0.0, *_DECADES))
NO_L2 = replace(L2, default=0.0)
C = Ladder("C", "Cost C", "The price of a point inside the margin: a high C narrows it.", 1.0, _DECADES[2:])
RATE = Ladder("learning_rate", "Learning rate η", "The size of a step; auto picks a safe one.", None, _DECADES, _AUTO)
UNIT_RATE = Ladder("learning_rate", "Learning rate η", "From a start at zero it only scales w.", 1.0, _DECADES[4:11])
EPOCHS = Ladder(
    "max_epochs",
    "Epoch limit",
    "The most passes over the points; auto suits their number.",
    None,
    (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
    _AUTO,
)
SHUFFLE = Flag("shuffle", "Shuffle the points", "Visit them in a random order, not class by class.", True)
ORDER = Number(
    "random_state", "Order", "Another number gives another random order.", 0, 0, 20, 1, applies=lambda v: v["shuffle"]
)
VARIANT = Choice(
    "variant",
    "Variant",
    "Keep the last weights, the best seen so far, or their average.",
    "classic",
    {"classic": "Classic", "pocket": "Pocket", "averaged": "Averaged"},
)
ENCODING = Choice(
    "encoding",
    "Targets",
    "The numbers that stand for a class. The boundary is the same.",
    "one_hot",
    {"one_hot": "One-hot", "plus_minus": "±1"},
)
DESCENTS = {"gradient": "Batch", "stochastic": "Stochastic"}
DESCENT = Choice("solver", "Descent", "Step after all the points, or after each one.", "stochastic", DESCENTS)
SOLVER = Choice(
    "solver", "Solver", "Newton also uses the loss's curvature.", "newton", {"newton": "Newton", **DESCENTS}
)
PRIORS = Ladder(
    "priors",
    "Prior of the first class",
    "How likely each class is before x is seen; the others share the rest.",
    None,
    (0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99),
    {None: "from data", "equal": "equal"},
)
DDOF = Choice("ddof", "Variance", "Divide by N (maximum likelihood) or by N − 1.", 0, {0: "÷ N", 1: "÷ (N − 1)"})
ALPHA = Ladder("alpha", "Smoothing α", "Imaginary counts, so that nothing is impossible.", 1.0, _DECADES[4:13])
BINARIZE = Ladder(
    "binarize",
    "Binarise at",
    "A feature above this counts as 1; “mean” is each feature's own.",
    "mean",
    (-5.0, -3.0, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0),
    {"mean": "mean"},
)
K = Ladder(
    "k",
    "Neighbours k",
    "How many points vote; “best” is chosen by cross-validation.",
    5,
    (*range(1, 16), 20, 25, 31, 41, 51, 75, 101),
    {"cv": "best"},
)
METRIC = Choice(
    "metric",
    "Distance",
    "In a straight line, along the axes, or the larger of the two gaps.",
    "euclidean",
    {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev"},
)
VOTES = Choice(
    "weights",
    "Votes",
    "One each, or more for nearer points.",
    "uniform",
    {"uniform": "Equal", "distance": "By nearness"},
)

BASIS = Choice(
    "basis",
    "Basis φ(x)",
    "Fixed features of x: a boundary that is straight in φ can be curved in x.",
    "identity",
    {"identity": "None", "polynomial": "Polynomial", "gaussian": "Gaussian"},
)
DEGREE = Number("degree", "Degree", "The highest power.", 2, 2, 6, 1, applies=lambda v: v["basis"] == "polynomial")
BUMPS = Number("bumps", "Bumps", "How many lie over the data.", 9, 2, 25, 1, applies=lambda v: v["basis"] == "gaussian")
WIDTH = Number("width", "Bump width", "As a multiple of their spacing.", 1.0, 0.2, 3.0, 0.1, applies=BUMPS.applies)
STANDARDIZE = Flag(
    "standardize",
    "Standardise x first",
    "Give each axis mean 0 and variance 1, so that its units do not matter.",
    False,
    applies=lambda v: v["basis"] != "gaussian",
)
FEATURES = (BASIS, DEGREE, BUMPS, WIDTH, STANDARDIZE)

MULTICLASS = Choice(
    "multiclass",
    "Many classes",
    "Most methods fit all classes at once. Several two-class models can contradict each other.",
    "native",
    {
        "native": "The method's own way",
        "one_vs_rest": "One-vs-rest, K models",
        "one_vs_rest_but_last": "One-vs-rest, K − 1 models",
        "one_vs_one": "One-vs-one",
    },
)
PROBABILITY_THRESHOLD = Number(
    "threshold", "Threshold", "Predict the second class where its probability is above this.", 0.5, 0.01, 0.99, 0.01
)
SCORE_THRESHOLD = Number(
    "threshold", "Threshold", "Predict the second class where the score is above this.", 0.0, -5.0, 5.0, 0.05
)
