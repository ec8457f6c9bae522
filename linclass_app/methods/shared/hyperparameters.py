"""The settings that classifiers share, with their ranges and help."""

from dataclasses import replace

from linclass_app.limits import MAX_COORDINATE
from linclass_app.scene import method
from linclass_app.settings import Choice, Flag, Ladder, Number, Ticks

DECADES = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
POSITIVE = (1e-9, 1e9)
SEEDS = (0, 2**32 - 1)
PROBABILITIES = (1e-6, 1 - 1e-6)
ANY = (-MAX_COORDINATE, MAX_COORDINATE)
_AUTO = {None: "auto"}

L2 = Ladder(
    "l2",
    "Penalty l2",
    "A higher penalty keeps the weights smaller, "
    "so the model is less sure and follows noise less. In scikit-learn, C is 1 / l2.",
    1.0,
    (0.0, *DECADES),
    valid=(0.0, 1e9),
)
NO_L2 = replace(L2, default=0.0)
C = Ladder(
    "C",
    "Cost C",
    "How much a point inside the margin adds to the loss. A high C makes the margin narrow.",
    1.0,
    DECADES[2:],
    valid=POSITIVE,
)
RATE = Ladder(
    "learning_rate",
    "Learning rate η",
    "The size of each step of training. “auto” chooses a safe size.",
    None,
    DECADES,
    _AUTO,
    valid=POSITIVE,
)
EPOCHS = Ladder(
    "max_epochs",
    "Epoch limit",
    "Training stops after this many passes through the points. “auto” chooses by the number of points.",
    None,
    (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
    _AUTO,
)

BASIS = Choice(
    "basis",
    "Basis φ(x)",
    "Adds new features that are computed from the input x, so that the boundary can curve. They are called φ(x).",
    "identity",
    {"identity": "None", "polynomial": "Polynomial", "gaussian": "Gaussian", "terms": "Terms"},
)
DEGREE = Number(
    "degree",
    "Degree",
    "The highest power of a feature. A higher degree allows a more curved boundary.",
    2,
    2,
    6,
    1,
    applies=lambda v: v["basis"] == "polynomial",
)
BUMPS = Number(
    "bumps",
    "Bumps",
    "The number of bell-shaped features that cover the data.",
    9,
    2,
    25,
    1,
    applies=lambda v: v["basis"] == "gaussian",
)
WIDTH = Number(
    "width",
    "Bump width",
    "The width of each bump, as a multiple of the distance between bumps.",
    1.0,
    0.2,
    3.0,
    0.1,
    applies=BUMPS.applies,
    valid=(0.01, 100.0),
)
STANDARDIZE = Flag(
    "standardize",
    "Standardise x first",
    "Give each feature mean 0 and variance 1 on the training points, so that its units do not matter.",
    False,
    applies=lambda v: v["basis"] in ("identity", "polynomial"),
)
TERMS = Ticks(
    "terms",
    "Ticked terms",
    "The features that the classifier is given. Sines use radians.",
    ("x1", "x2"),
    {
        **{"x1": "x₁", "x1^2": "x₁²", "sin x1": "sin x₁", "ln x1": "ln x₁"},
        **{"x2": "x₂", "x2^2": "x₂²", "sin x2": "sin x₂", "ln x2": "ln x₂", "x1 x2": "x₁x₂"},
    },
    applies=lambda v: v["basis"] == "terms",
)
FEATURES = (BASIS, DEGREE, BUMPS, WIDTH, TERMS, STANDARDIZE)
_TERMS_OF_ONE = replace(TERMS, options={term: name for term, name in TERMS.options.items() if "x2" not in term})
FEATURES_OF_ONE = tuple(_TERMS_OF_ONE if setting is TERMS else setting for setting in FEATURES)
TEXTBOOK = Flag(
    method.TEXTBOOK, "Textbook", "Start each classifier with a textbook's settings.", False, applies=lambda _: False
)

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
    "threshold",
    "Threshold",
    "Predict the second class where its probability is above this.",
    0.5,
    0.01,
    0.99,
    0.01,
    valid=PROBABILITIES,
)
# Its slider is scaled to each fit's scores, which a polynomial of large coordinates makes huge.
SCORE_THRESHOLD = Number(
    "threshold",
    "Threshold",
    "Predict the second class where the score is above this.",
    0.0,
    -5.0,
    5.0,
    0.05,
    valid=(-1e200, 1e200),
)
NO_THRESHOLD = replace(SCORE_THRESHOLD, applies=lambda _: False)
