"""The dialog that saves a classifier's predictions, for the scene's rows or for another `table`."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from linclass_app.dialogs import upload_words as words
from linclass_app.dialogs.base import Dialog
from linclass_app.dialogs.held_files import name_of
from linclass_app.dialogs.offers import File, made_when_needed
from linclass_app.dialogs.parts import file_or_paste, note, refusal, said, saver
from linclass_app.dialogs.reading import SMALL_FILE_BYTES, Request, encoding_to_choose, has_ambiguous_numbers
from linclass_app.dialogs.save import chosen_classifier
from linclass_app.dialogs.upload import decimal_marks, encodings, request_for
from linclass_app.files.limits import MAX_FILE_BYTES
from linclass_app.files.predictions import Predicted, predict_table, write_own_predictions
from linclass_app.files.rows import at_most_a_few
from linclass_app.fitting import Fit, NoFit
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, button, column, row, text
from linclass_app.stage.markup import count

OWN_HELP = "Each point with its class, its predicted class, and its probabilities or scores."
OTHER_HELP = "Each row of the table with its prediction, or with the reason why it has none."
OTHER_TABLE = "**Another table.** It needs the columns of the features, and no classes."
OTHER_TEXTS = "**Other texts.** Give one text on each line, or a table with a column of texts."
CUT_SHORT = "The fit reached its time limit, so these are the predictions of an unfinished model."


@dataclass(frozen=True)
class _Outcome:
    predicted: Predicted | str  # or why nothing was
    encoding: str | None  # None if there is none to choose
    is_ambiguous: bool


class Predictions(Dialog):
    title = "Predictions"
    _too_large = ""

    def act(self, name: str, value: Any) -> None:
        if name != "table":
            super().act(name, value)
        elif value and value["size"] > MAX_FILE_BYTES:
            self._too_large = f"{name_of(value)} was not opened. {words.TOO_LARGE}"
        else:
            self.chosen |= {"table": value, "encoding": None, "decimal": None}

    def draw(self) -> Block:
        scene = self.situation.page.as_shown(self.situation.scene)
        method, title = chosen_classifier(self, scene, "**Predictions** of")
        fit = self.situation.fit(scene, method)
        if isinstance(fit, NoFit):
            return column(title, note(f"There is no fit to predict with. {fit.reason}"))
        data = made_when_needed(partial(write_own_predictions, scene, fit), scene)
        own = File(
            f"Save for the scene's {count(len(scene.points), 'point')}",
            data,
            "linclass-predictions.csv",
            "text/csv",
            OWN_HELP,
        )
        return column(
            title,
            note(CUT_SHORT) if fit.cut_short else None,
            row(saver(own, self.wanted_file), style="inline"),
            text(OTHER_TEXTS if scene.points.has_texts else OTHER_TABLE),
            # The two views have different places, so that neither is made out of the other's fields.
            self._other_table(scene, fit) if self.chosen.get("table") else None,
            None if self.chosen.get("table") else self._beginning(),
        )

    def _beginning(self) -> Block:
        too_large = refusal(self._too_large) if self._too_large else None
        return column(too_large, file_or_paste("table", "table", words.FILE_HELP))

    def _other_table(self, scene: Scene, fit: Fit) -> Block:
        request = request_for(self)
        asked, outcome = self.situation.cache.get("predicted", (None, None))
        if asked != (request, fit):
            with self.situation.host.heavy_work(request.size) if request.is_long else nullcontext():
                outcome = _predict(request, scene, fit)
            self.situation.cache["predicted"] = (request, fit), outcome
        predicted = outcome.predicted
        return column(
            row(said(request.source.name), button("Choose other data", "table", icon="undo"), style="inline"),
            encodings(outcome.encoding) if outcome.encoding else None,
            decimal_marks(request.decimal) if outcome.is_ambiguous or request.decimal else None,
            refusal(predicted) if isinstance(predicted, str) else self._result(predicted, scene),
        )

    def _result(self, predicted: Predicted, scene: Scene) -> Block:
        classified, total = predicted.classes.total(), predicted.classes.total() + predicted.reasons.total()
        sizes = ", ".join(f"{name} ({predicted.classes[name]:,})" for name in scene.class_names)
        reasons = [f"No prediction for {count(rows, 'row')} where {why}." for why, rows in predicted.reasons.items()]
        is_small = len(predicted.data) <= SMALL_FILE_BYTES
        data = predicted.data if is_small else lambda: predicted.data
        file = File(
            f"Save for the table's {count(total, 'row')}", data, "linclass-new-predictions.csv", "text/csv", OTHER_HELP
        )
        return column(
            said(f"{count(classified, 'row')} classified: {sizes}."),
            note(*at_most_a_few(reasons, "reasons"), *predicted.notes),
            row(saver(file, self.wanted_file), style="inline"),
        )


def _predict(request: Request, scene: Scene, fit: Fit) -> _Outcome:
    encoding, is_ambiguous = request.encoding, False
    try:
        table = request.table_in(request.source, scene.points.has_texts)
        encoding = encoding_to_choose(request.source, table) or encoding
        is_ambiguous = has_ambiguous_numbers(table)
        return _Outcome(predict_table(table, scene, fit), encoding, is_ambiguous)
    except ValueError as reason:
        if isinstance(reason.__cause__, UnicodeError):
            encoding = encoding or "utf-8"
        return _Outcome(str(reason), encoding, is_ambiguous)
