"""The board, as a widget."""

import logging
import warnings
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.core.formatters import MimeBundleFormatter
from IPython.display import display
from numpy.typing import NDArray

from linclass_app.catalogue import CATALOGUE
from linclass_app.data.sources import recipe
from linclass_app.dialogs.base import Host
from linclass_app.dialogs.calls import Dialogs
from linclass_app.engine.conversation import Message
from linclass_app.fitting import Fit
from linclass_app.hosts.server.wire import encode
from linclass_app.limits import MAX_COMPARED
from linclass_app.notebook import files, models, points
from linclass_app.notebook.answer_queue import AnswerQueue
from linclass_app.notebook.app_pages import page_at
from linclass_app.notebook.points import Labelled
from linclass_app.notebook.running import Engine, is_board_thread
from linclass_app.notebook.saved import SavedBoard, running_cell
from linclass_app.notebook.still import Still
from linclass_app.opening import new_scene, portable
from linclass_app.scene.features import ticked
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.sharing import link
from linclass_app.stage.page import MAIN
from linclass_app.stage.shot import Shot
from linclass_core.shared.adopted import is_classifier
from linclass_core.shared.validation import column_names

COMPARE = "compare"
UNMATCHED = "The {} that you set is not on the board, as X and y differ in length. Set both: board.X, board.y = X, y."

_log = logging.getLogger(__name__)


class _Following(traitlets.TraitType[Any, Any]):
    """A trait whose value is the board's, once that has caught up with the hand."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        obj._engine.catch_up()
        if obj._unmatched and self.name != "model":
            warnings.warn(UNMATCHED.format(*obj._unmatched), stacklevel=3)
        # A copy, or `board.y *= -1` would look like no change.
        return obj._values["model"] if self.name == "model" else np.copy(obj._values[self.name])

    def __set__(self, obj: Any, value: Any) -> None:
        obj._set(self.name, value)


def _is_same(new: NDArray[Any], old: NDArray[Any] | None) -> bool:
    return old is not None and new.dtype.kind == old.dtype.kind and np.array_equal(new, old)


class Board(anywidget.AnyWidget):
    """The Playground, in a cell. `X`, `y` and `model` follow the hand, and can be set and observed.

    X: points with any number of features, a data frame, a scene file or a link. Without it the board is empty.
    y: their labels, or the name of the frame's column that has them, which is otherwise its last.
    model: any classifier with `fit` and `predict`, or a list of two to six to compare.
    page: "training", "compare", or a lesson's route, such as "perceptron".
    """

    _esm = files.LOADER
    _place = traitlets.Dict().tag(sync=True)
    # The page raises it after each edit, so that a reactive notebook runs the cells that read the board.
    _revision = traitlets.Int(0).tag(sync=True)
    # The page saves the scene under this label once it has been edited by hand.
    _saved = traitlets.Dict().tag(sync=True)
    # With more than two columns the page lacks the values, so this is the scene that it saves.
    _wide_scene = traitlets.Unicode().tag(sync=True)
    _is_edited = traitlets.Bool(False).tag(sync=True)
    _is_restored = traitlets.Bool(False).tag(sync=True)
    X = _Following()
    y = _Following()
    model = _Following()

    def __init__(self, X: Any = None, y: Any = None, model: Any = None, *, page: str | None = None) -> None:
        # The labels of each y that has been given, by the name of their class. Undo may bring an earlier one back.
        self._given: list[Mapping[str, Any]] = [{}]
        self._columns: Sequence[str] = ()
        self._values: dict[str, Any] = dict.fromkeys(("X", "y", "model"))
        self._unmatched: dict[str, Any] = {}  # an X or a y that waits for the other
        self._newest: dict[str, Any] = {}  # X and y, with any change that is still on its way
        self._shot: Shot | None = None
        scene, linked = points.opened(X) if points.is_address(X) else (None, "")
        self._page = page_at(page if page is not None else COMPARE if isinstance(model, list | tuple) else "")
        if page is None and linked:
            with suppress(ValueError):  # it is the app's sub-path, or a page that a board cannot show
                self._page = page_at(linked)
        if self._page.scene != MAIN:
            if model is not None or (X is not None and scene is None):
                raise ValueError("A lesson has its own points and classifiers, so it takes neither X nor a model.")
            scene = scene or self._page.opening()
        scene = scene or self._first_scene(X, y)
        if model is not None:
            scene = self._with_models(scene, model)
        self._still = Still(self._page, self._methods)
        self._records = SavedBoard(scene, self._page.scene)
        scenes = self._records.opening()
        self._answers = AnswerQueue(lambda message: self.send(message))
        self._engine = Engine(self._page, scenes, self._answer, self._follow, self._still.update)
        self._dialogs = Dialogs(self._engine.workspace)
        super().__init__(
            _place={"page": self._page.route, "scene": self._page.scene, "still": self._still.css_class},
            _saved=self._records.for_the_page(),
            _is_restored=len(scenes) == 2,
        )
        self.on_msg(self._hear)
        self._engine.stir()

    def link(self, address: str = "http://localhost:8501") -> str:
        """The address that opens this scene in the web app at `address`. A model of your own stays here."""
        self._engine.catch_up()
        scene = self._engine.scene
        if any(each.key not in CATALOGUE for each in self._methods(scene)):
            warnings.warn("Your own model runs only here, so the link has logistic regression.", stacklevel=2)
        url = link.link_to(f"{address.rstrip('/')}/{self._page.route}", portable(scene))
        if len(url) > link.MAX_LINK_LENGTH:
            raise ValueError(
                f"These points would need a link of {len(url):,} characters, and one holds {link.MAX_LINK_LENGTH:,}. "
                "Round them, or save them as a CSV file and open that in the app."
            )
        return url

    def __repr__(self) -> str:
        return f"Board({len(self._engine.scene.points):,} points)"

    # From Python

    def _first_scene(self, X: Any, y: Any) -> Scene:
        if is_classifier(X):
            raise ValueError("The model comes third. For an empty board, write Board(model=…).")
        X, y = points.split(X, y)
        if (X is None) != (y is None):
            raise ValueError("Give both X and y, or neither.")
        empty = new_scene(recipe("empty"))
        labelled = Labelled.of([] if y is None else y)
        self._given, self._columns = [labelled.by_name], column_names(X) or ()
        return points.with_points(empty, points.features([] if X is None else X), labelled, points.axes_of(X))

    def _with_models(self, scene: Scene, model: Any) -> Scene:
        if isinstance(model, list | tuple) and not (self._page.route == COMPARE and 2 <= len(model) <= MAX_COMPARED):
            raise ValueError(f'A list of models needs page="compare", and must hold 2 to {MAX_COMPARED}.')
        board = weakref.proxy(self)  # the controls' cache outlives it
        return models.with_models(scene, model, lambda: board._naming())

    def _naming(self) -> tuple[NDArray[Any], Sequence[str]]:
        """A data frame's names go with its columns, of which the board may use only some."""
        scene, columns = self._engine.scene, self._columns
        if len(columns) == len(scene.column_names):
            columns = [columns[feature] for feature in ticked(scene)]
        return self._labels(scene), columns

    def _set(self, name: str, value: Any) -> None:
        if self._page.scene != MAIN:
            raise ValueError(f"A lesson has its own points and classifiers, so {name} cannot be set.")
        if name == "model":
            chosen = self._with_models(self._engine.scene, value)
            self._engine.post(lambda scene: replace(scene, method=chosen.method, compared=chosen.compared))
        else:
            self._set_points({name: value})
        self._engine.catch_up()

    def _set_points(self, change: dict[str, Any]) -> None:
        """`board.X, board.y = …` sets one at a time, so one that does not fit the other waits for it."""
        self._engine.catch_up()
        for waiting in self._unmatched, {}:
            wanted = {**self._newest, **waiting, **change}
            X, y = points.features(wanted["X"]), Labelled.of(wanted["y"])
            if len(X) == len(y.codes):
                break
        else:
            self._unmatched = change
            return
        axes = points.axes_of(wanted["X"])
        names = self._columns if len(self._columns) == X.shape[1] else self._naming()[1]
        self._unmatched, self._newest, self._columns = {}, wanted, column_names(wanted["X"]) or names
        self._given = [y.by_name, *(each for each in self._given if each.keys() != y.by_name.keys())]

        def with_these(scene: Scene) -> Scene:
            is_as_wide = max(2, X.shape[1]) == len(scene.features)
            return points.with_points(scene, X, y, axes or (scene.feature_names if is_as_wide else ()))

        drawn = None
        # Run All repeats what a cell sets, and then what was drawn on those points. It repeats no observer.
        if not is_board_thread() and running_cell():
            drawn = self._records.after_setting(with_these(self._engine.scene))
            self._is_edited, self._is_restored, self._saved = False, False, self._records.for_the_page()
        self._engine.post(with_these)
        if drawn:
            self._engine.post(lambda _: drawn)

    # From the page

    def _hear(self, _: object, message: Mapping[str, Any], buffers: object) -> None:
        if "file" in message:
            self.send({"file": message["file"]}, [files.contents(message["file"])])
            return
        if "dialog" in message:
            reply = self._dialogs.answer(message["dialog"], Host())
            if reply.get("isDone"):
                self._is_edited, self._is_restored = True, False
            self.send({"caller": message["caller"], "reply": encode(reply)})
            return
        view = message["view"]
        if "heard" not in message:  # the view has closed
            self._engine.forget(view)
            self._answers.forget(view)
            return
        self._answers.acknowledge(view, message["heard"])
        if "request" not in message:
            self._answers.repeat(view)
            return
        if message["request"].get("edits"):
            self._is_edited, self._is_restored = True, False
        self._engine.receive(view, message["request"])

    def _answer(self, view: str, answer: Message | None) -> None:
        self._answers.post(view, encode(answer) if answer else None)

    def _labels(self, scene: Scene) -> NDArray[Any]:
        fitting = (each for each in self._given if each.keys() <= set(scene.class_names))
        return points.labels_of(scene.class_names, next(fitting, self._given[0]))

    def _methods(self, scene: Scene) -> Sequence[Method]:
        return scene.compared if self._page.route == COMPARE else [self._page.as_shown(scene).method]

    def _follow(self, shot: Shot) -> None:
        scene, before, earlier = shot.scene, self._values, self._shot
        labels, (X, codes) = self._labels(scene), scene.points.training
        fits = [shot.fit(each) for each in self._methods(scene)]
        fitted = [models.as_model(fit, labels) if isinstance(fit, Fit) else None for fit in fits]
        self._newest = {"X": X, "y": labels[codes]}
        changes = {name: value for name, value in self._newest.items() if not _is_same(value, before[name])}
        if changes or earlier is None or self._methods(earlier.scene) != self._methods(scene):
            changes["model"] = fitted if self._page.route == COMPARE else fitted[0]
        self._values, self._shot = before | changes, shot
        if earlier and earlier.scene is not scene:
            self._wide_scene = self._records.wide_text(scene)
        for name, value in changes.items() if earlier else ():
            try:
                self.notify_change(traitlets.Bunch(name=name, old=before[name], new=value, owner=self, type="change"))
            except Exception:
                _log.exception("An observer of the board's %s failed", name)

    # In a saved notebook

    def _ipython_display_(self) -> None:
        """The picture is an output of its own, so that it can change while the board stays. A live board hides it."""
        data, metadata = MimeBundleFormatter()(self)
        display(data, metadata=metadata, raw=True)
        self._engine.catch_up()
        if self._shot:
            self._still.show(self._shot)
