import numpy as np

from tests.lessons.recomputing.screen import follows, shows
from tests.pictures.scenes import shares, tiles_of


def four_pixels(screen):
    *terms, total = screen.numbers(r"# \cdot (#) + # \cdot (#) + # \cdot (#) + # \cdot (#) = #")
    picture, weights, _ = map(shares, tiles_of(screen.picture))
    assert (terms[::2], terms[1::2]) == (picture.tolist(), (2 * weights).tolist())
    assert total == np.dot(terms[::2], terms[1::2])


def one_point(screen):
    added, bias, score = screen.numbers("Contributions # + bias # = score #")
    assert follows(score, np.add, added, bias)
    row = screen.control("example.number") - 1
    is_ringed = screen.points.ids[row] in screen.plots["board"]["wrong"]
    assert is_ringed == screen.says("wrong: ") == ((score > 0) != screen.points.labels[row])


def adding_mistakes(screen):
    [curve] = screen.marks("path", "history")
    assert curve["places"][-1].tolist() == [screen.control("update"), screen.number("Wrong training pictures #")]
    _, wrong, _ = tiles_of(screen.picture)
    assert wrong["sign"] == {"a wrong [[1]]": "+", "a wrong [[0]]": "−"}[wrong["caption"]]


def templates(screen):
    drawing, *weights = tiles_of(screen.picture)
    if not shares(drawing).any():
        assert drawing["caption"] == "The pad is blank"
        return
    scores = [float(tile["caption"].strip("*").split(": ")[1].replace("−", "-")) for tile in weights]
    assert drawing["caption"] == f"Prediction: **[[{np.argmax(scores)}]]**"


def shifting(screen):
    templates(screen)
    still, moved = screen.number("Test accuracy #"), screen.number("move like this #")
    assert shows(moved, still) == (screen.control("shift") == 0)


CHECKS = [four_pixels, one_point, adding_mistakes, templates, shifting]
