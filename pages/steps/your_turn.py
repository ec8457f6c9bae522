"""The question that ends each lesson."""

from functools import partial

from linclass_app.catalogue import method
from linclass_app.course.check import Check
from linclass_app.course.kit import cloud, exercise, prepared
from linclass_app.course.questions.hints import Topic
from linclass_app.course.questions.kinds import question
from linclass_app.course.questions.problem import Question
from linclass_app.scene.method import Method

SQUARE = (-5.0, 5.0, -5.0, 5.0)
APART = [(-3, -1), (-1, -3), (-2, 2)], [(2, 1), (3, -2), (1, 3)]
MIXED = [(-3, -1), (-1, -3), (-2, 2), (2, 2)], [(2, -1), (3, 3), (-1, 4), (-2, -1)]


def typed(w0: float, w1: float, w2: float, reading: str = "sign") -> Method:
    return method("own_weights", line=((w0, w1, w2),), reading=reading)


def choice(options: dict[str, str]) -> Question:
    """Each wrong option has its hint, and the right one has none."""
    hints = list(options.values())
    return question("choice", options="\n".join(options), right=hints.index("") + 1, hints="\n".join(hints))


GEOMETRY = Check(
    partial(exercise, APART, typed(-2, 4, 3), SQUARE, (3.0, 2.0)),
    question("number", figure="distance at"),
)
LEAST_SQUARES = Check(
    partial(
        prepared,
        [cloud((0, -1.1), 6, (1.2, 0.2), seed=1), cloud((0, 0.7), 6, (1.2, 0.2), seed=2)],
        method("least_squares"),
        (-5.0, 5.0, -3.0, 11.0),
    ),
    question("goal", goal="differ"),
    explanation="A point far out on its own side is right, but its squared error is large.",
    hidden=False,
)
PERCEPTRON = Check(
    partial(exercise, ([(-2, 3), (-3, -1), (1, -3)], [(3, 3), (4, 0), (1, 2)]), method("perceptron"), SQUARE),
    question("number", figure="weights after", step=2),
    "Visit the points in order. At a mistake, add ‹t› times φ = (1, x₁, x₂) to the weights. "
    "The [[?learning rate]] η is 1.",
)
MULTICLASS = Check(
    partial(
        prepared,
        [cloud(centre, 8, 0.45, seed=k) for k, centre in enumerate([(-3, 2), (0, 3), (3, 2), (2, -2), (-2, -2)])],
        method("logistic", multiclass="one_vs_one"),
    ),
    choice(
        {
            "4": "That counts only the pairs with one class in them. The other classes form pairs too.",
            "5": "That is one model for each class. Here there is one for each pair of classes.",
            "10": "",
            "20": "A against B is the same model as B against A.",
        }
    ),
    "There are five classes. How many two-class models does **[[?one-vs-one]]** train?",
    "One for each pair: $5 \\times 4 / 2$.",
    topic=Topic("one against one", "multiclass", 1),
)
ENCODINGS = Check(
    partial(prepared, [cloud((-1.5, -1), 20, seed=1), cloud((1.5, 1), 10, seed=2)], method("least_squares")),
    choice(
        {
            "It stays where it is": "",
            "It slides towards the smaller class": "Both outputs are shifted by the same amount. Which is then larger?",
            "It turns": "Both outputs are multiplied by the same number. Which is then larger?",
        }
    ),
    "Least squares has one output for each class, and the larger wins. The targets change from 0 and 1 to −1 and +1. "
    "What does the boundary do?",
    "Each output $‹y›$ becomes $2‹y› - 1$, which changes no winner.",
    topic=Topic("two encodings", "encodings", 0),
)
LOSSES = Check(
    partial(exercise, MIXED, typed(-0.5, 1, 1), SQUARE),
    question("pick", which="mistakes"),
    "A point is a mistake if its target $‹t›$ times its score $‹y›$ is 0 or less. Class B has $‹t› = +1$.",
)
LOGISTIC = Check(
    partial(exercise, APART, typed(-0.5, 0.8, 0.4, "sigmoid"), SQUARE, (1.0, 1.0)),
    question("number", figure="probability at"),
)
BASIS_FUNCTIONS = Check(
    partial(
        prepared,
        [[*cloud((-2, -2 * side), 8, 0.5, seed=1), *cloud((2, 2 * side), 8, 0.5, seed=2)] for side in (1, -1)],
        method("logistic", basis="polynomial"),
    ),
    choice(
        {
            "$x_1 + x_2$": "That feature gives a straight line. Can a straight line separate these classes?",
            "$x_1^2 + x_2^2$": "That measures the distance from the centre, which is similar for both classes.",
            "$x_1 x_2$": "",
            "$x_1^2$": "That is similar in all four corners. Look at the signs of both features.",
        }
    ),
    "You may give the classifier one new feature. Which one is enough to separate these classes?",
    "It is positive in two opposite corners, and negative in the other two.",
    topic=Topic("new features", "basis-functions", 1),
)
GENERATIVE = Check(
    partial(prepared, [cloud((-1.6, -1.2), 15, 0.8, seed=3), cloud((1.8, 1.0), 15, 0.8, seed=4)], method("lda")),
    question("line", tolerance=8),
    "[[?LDA]] puts a [[?Gaussian]] on each class, both of the same shape. Where are the two equally likely?",
    "The classes have equal priors, so it passes halfway between their means.",
)
NEIGHBORS = Check(
    partial(exercise, MIXED, method("knn", k=3), SQUARE, (0.0, -1.0)),
    question("pick", which="neighbours"),
)
MARGIN = Check(
    partial(
        exercise,
        ([(-1, 2), (-1, -2), (-3, 0), (-4, 3)], [(2, 0), (4, 2), (4, -3), (3, 4)]),
        method("svm", C="hard"),
        SQUARE,
    ),
    question("pick", which="supports"),
    "Imagine the widest empty band between the classes. Which points touch it?",
)
METRICS = Check(
    partial(exercise, MIXED, typed(-1.5, 1, 1), SQUARE),
    question("number", figure="recall"),
    hidden=False,
    lists_points=False,
)
FISHER = Check(
    partial(
        prepared,
        [cloud(centre, 20, (1.9, 0.4), tilt=40, seed=k) for k, centre in enumerate([(-1.4, 0), (1.4, 0)])],
        method("fisher"),
    ),
    question("line", tolerance=8),
    "Fisher's boundary depends on the shape of the classes, and not only on their means.",
    "It runs along the length of the classes. It is not at right angles to the line between their means.",
)
BIAS_VARIANCE = Check(
    partial(prepared, [cloud((-0.8, 0), 30, 1.3, seed=1), cloud((0.8, 0), 30, 1.3, seed=2)], method("knn", k=1)),
    choice(
        {
            "Bias": "Bias is the error of a model that is too simple. Is this boundary too simple?",
            "Variance": "",
            "Neither: it makes no training mistake": "The question is about new points, not the training points.",
        }
    ),
    "One nearest neighbour draws this boundary. A larger $k$ would mainly lower which part of its test error?",
    "Another sample would give other small regions. A vote of many points changes less.",
    topic=Topic("bias and variance", "bias-variance", 1),
    hidden=False,
)
MANY_FEATURES = Check(
    partial(prepared, APART, method("logistic"), SQUARE),
    choice(
        {
            "About 100%": "That is its result on the points that it has seen. What can it know about a new coin toss?",
            "About 50%": "",
            "About 0%": "To be always wrong, it would have to know the right answer. How often is a guess right?",
        }
    ),
    "These six points get 100 more features of random numbers, and their classes are then decided by tossing a coin. "
    "A linear classifier gets all six right. How many new points, labelled in the same way, will it get right?",
    "With more features than points, any labels can be separated. But nothing can predict a coin.",
    topic=Topic("useless features", "many-features", 4),
)
