"""Two dialogs on the method in use: its real source, and a cross-check against scikit-learn."""

from functools import partial
from importlib.metadata import version

import streamlit as st

from linclass_app.fitting import NoFit
from linclass_app.hosts.dialogs.wording import REAL_CODE, TEXTBOOK_FORM
from linclass_app.hosts.server.apart import Busy, OutOfTime, Workers
from linclass_app.hosts.streamlit.dialogs import Memory, fit_in_turn, in_turn, open_dialog, say
from linclass_app.limits import CROSS_CHECK_SECONDS, WORKER_PATIENCE, WORKER_SECONDS, WORKERS
from linclass_app.methods.scikit_learn.calls import source
from linclass_app.methods.scikit_learn.equivalent import Equivalent, NoEquivalent
from linclass_app.methods.scikit_learn.releases import installed
from linclass_app.scene.model import Scene
from linclass_app.sharing import cross_check
from linclass_app.sharing.cross_check import Agreement
from linclass_app.sharing.models import in_scikit_learn, known_differences
from linclass_app.sharing.source import source_files, textbook_form
from linclass_app.stage.markup import figure

ROUNDING = (
    "No difference in method is known for these settings. Places that lie on the boundary can fall to either side, "
    "and features of very unlike size magnify rounding and the solvers' tolerances."
)
BUSY = "The server is busy with other visitors' cross-checks. Close this and try again in a minute."
TOO_SLOW = (
    f"Cut short: scikit-learn may take {WORKER_SECONDS:g} s here, and needs more for this fit. Fewer points, "
    "classes or features would finish, and the script under Share runs on your own computer with no limit."
)

_workers = Workers(WORKERS, WORKER_SECONDS, WORKER_PATIENCE)


def open_source(scene: Scene) -> None:
    open_dialog("Source", partial(_source, scene), 1080)


def open_cross_check(scene: Scene) -> None:
    open_dialog("Cross-check with scikit-learn", partial(_cross_check, scene))


def _source(scene: Scene, _: Memory) -> None:
    entry = scene.method.entry
    st.markdown(f"**{entry.name}:** ${entry.formula}$" if entry.formula else f"**{entry.name}**")
    textbook, files = textbook_form(entry.estimator), source_files(scene.method, len(scene.points.training_classes))
    if textbook:
        st.caption(TEXTBOOK_FORM)
        st.container(key="textbook").code(textbook)
    if name := st.pills(REAL_CODE, files, default=None if textbook else next(iter(files), None)):
        st.code(files[name], line_numbers=True)


def _measure(scene: Scene) -> tuple[Equivalent, Agreement] | str:
    fit = fit_in_turn(scene.points, scene.method)
    if isinstance(fit, NoFit):
        return fit.reason
    equivalent = in_scikit_learn(fit)
    if isinstance(equivalent, NoEquivalent):
        return f"{equivalent.reason} So nothing was compared."
    places = cross_check.places_to_ask(fit, scene.frame)
    try:
        theirs = cross_check.their_answers(fit, equivalent, places, CROSS_CHECK_SECONDS, _workers.run)
        with in_turn():
            ours = cross_check.our_answers(fit, places[: len(theirs.labels)], CROSS_CHECK_SECONDS)
        return equivalent, cross_check.compare(fit, ours, theirs)
    except Busy:
        return BUSY
    except OutOfTime:
        return TOO_SLOW
    except ValueError as refusal:
        return str(refusal)


def _cross_check(scene: Scene, memory: Memory) -> None:
    if "result" not in memory:
        with st.spinner("Fitting both…"):
            memory["result"] = _measure(scene)
    if isinstance(memory["result"], str):
        say(memory["result"], kind="note")
        return
    equivalent, found = memory["result"]
    alike = "The predictions compared are identical." if found.cut_short else "The predictions are identical."
    verdict = alike if found.same_predictions else "Some predictions differ."
    st.markdown(f"**{verdict}** {scene.method.name} against scikit-learn {version('scikit-learn')}:")
    gaps = {
        "Largest difference in a probability": found.probability_gap,
        "Largest difference in a weight, over the largest weight": found.weight_gap,
    }
    rows = {
        "Points given the same class": f"{found.same_points:,} of {found.points:,}",
        "Places across the board given the same class": f"{found.same_places:,} of {found.places:,}",
        **{label: figure(gap, 2) for label, gap in gaps.items() if gap is not None},
    }
    st.markdown(
        "| Measure | Result |\n|---|--:|\n" + "\n".join(f"| {label} | {text} |" for label, text in rows.items())
    )
    if found.cut_short:
        sample = (
            f"{found.points:,} of the {len(scene.points):,} points and "
            f"{found.places:,} of the {cross_check.GRID_SIDE**2:,} places"
        )
        say(f"Cut short: each side may predict for {CROSS_CHECK_SECONDS:g} s. This is a random {sample}.", kind="note")
    if not found.same_predictions or any(gap is not None and not gap < 1e-3 for gap in gaps.values()):
        say(*([*known_differences(equivalent), *found.remarks] or [ROUNDING]), kind="note")
    st.code(source(equivalent.model.on(installed())))
