"""The dialog that compares the method in use with scikit-learn's."""

from importlib.metadata import version

from linclass_app.dialogs.base import Dialog, Host
from linclass_app.dialogs.parts import note, python
from linclass_app.fitting import NoFit
from linclass_app.limits import CROSS_CHECK_SECONDS
from linclass_app.methods.scikit_learn.calls import source
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent
from linclass_app.methods.scikit_learn.releases import installed
from linclass_app.scene.model import Scene
from linclass_app.sharing import cross_check
from linclass_app.sharing.cross_check import Agreement
from linclass_app.sharing.models import in_scikit_learn, known_differences
from linclass_app.stage.blocks import Block, column, table, text
from linclass_app.stage.markup import figure, plain

ROUNDING = (
    "No difference in method is known for these settings. Places that lie on the boundary can go to either side, "
    "and features of very different size magnify rounding and the solvers' tolerances."
)
# A larger gap in a probability or a weight is explained.
SMALL_GAP = 1e-3


class CrossCheck(Dialog):
    title = "Cross-check with scikit-learn"

    @staticmethod
    def is_offered(host: type[Host]) -> bool:
        """scikit-learn cannot be interrupted, so it needs a process of its own."""
        return host.has_processes

    def draw(self) -> Block:
        scene = self.situation.page.as_shown(self.situation.scene)
        result = self._measure(scene)
        if isinstance(result, str):
            return column(note(result))
        return _report(scene, *result)

    def _measure(self, scene: Scene) -> tuple[Equivalent, Agreement] | str:
        """Or why nothing was compared."""
        fit = self.situation.fit(scene, scene.method)
        if isinstance(fit, NoFit):
            return fit.reason
        equivalent = in_scikit_learn(fit)
        if isinstance(equivalent, NoEquivalent):
            return f"{equivalent.reason} So nothing was compared."
        places, run = cross_check.places_to_ask(fit, scene.frame), self.situation.host.run_apart
        try:
            theirs = cross_check.their_answers(fit, equivalent, places, CROSS_CHECK_SECONDS, run)
            ours = cross_check.our_answers(fit, places[: len(theirs.labels)], CROSS_CHECK_SECONDS)
            return equivalent, cross_check.compare(fit, ours, theirs)
        except ValueError as refusal:
            return str(refusal)


def _report(scene: Scene, equivalent: Equivalent, found: Agreement) -> Block:
    alike = "The predictions compared are identical." if found.cut_short else "The predictions are identical."
    verdict = alike if found.same_predictions else "Some predictions differ."
    gaps = {
        "Largest difference in a probability": found.probability_gap,
        "Largest difference in a weight, over the largest weight": found.weight_gap,
    }
    where = "between the points" if scene.points.has_many_features else "across the board"
    rows = {"Points given the same class": f"{found.same_points:,} of {found.points:,}"}
    sample = f"{found.points:,} of the {len(scene.points):,} points"
    if places := cross_check.other_places(scene.points):
        rows[f"Places {where} given the same class"] = f"{found.same_places:,} of {found.places:,}"
        sample += f" and {found.places:,} of the {places:,} places"
    rows |= {label: figure(gap, 2) for label, gap in gaps.items() if gap is not None}
    notes = []
    if found.cut_short:
        notes.append(f"Not finished: each side may predict for {CROSS_CHECK_SECONDS:g} s. This is a random {sample}.")
    if not found.same_predictions or any(gap is not None and not gap < SMALL_GAP for gap in gaps.values()):
        notes += [*known_differences(equivalent), *found.remarks] or [ROUNDING]
    return column(
        text(f"**{verdict}** {plain(scene.method.name)} against scikit-learn {version('scikit-learn')}:"),
        table(["Measure", "Result"], rows.items()),
        note(*notes),
        python("scikit-learn model", source(equivalent.model.on(installed()))),
    )
