"""A board, painted by matplotlib."""

import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from linclass_app.fitting import Fit, NoFit
from linclass_app.notebook.faults import Fault
from linclass_app.notebook.flattening import Flattened
from linclass_app.scene.layout import frame_including, outside
from linclass_app.scene.model import Scene
from linclass_app.stage import palette
from linclass_app.stage.fields import grid_over
from linclass_app.stage.markup import percent

MARKERS = "o^sDvP*Xp>"
NODES, INCHES, COLUMNS = 140, 4.0, 3


def picture(scene: Scene, fits: Sequence[Fit | NoFit]) -> bytes:
    """A PNG, with a panel for each fit. It shows every point, since some may have been drawn after zooming out."""
    if not scene.points.has_many_features:
        scene = replace(scene, frame=frame_including(scene.frame, outside(scene.frame, scene.points.X)))
    rows, columns = -(-len(fits) // COLUMNS), min(len(fits), COLUMNS)
    figure = Figure((1.15 * INCHES * columns, INCHES * rows), layout="constrained")
    for place, fit in enumerate(fits, 1):
        axes = figure.add_subplot(rows, columns, place)
        flat = Flattened.of(scene, fit)
        if isinstance(fit, Fit):
            _regions(axes, flat, fit)
        _points(axes, flat.scene)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=100, facecolor="white")
    return file.getvalue()


def _regions(axes: Axes, flat: Flattened, fit: Fit) -> None:
    scene, side = flat.scene, flat.side(NODES)
    places = flat.rows(grid_over(scene.view, side, side))
    try:
        found, undefined = fit.predictions(places), fit.undefined(places)
    except Fault:
        return
    labels = np.array(fit.classes, float)[found.winner].reshape(side, side)
    if undefined is not None:
        labels[undefined.reshape(side, side)] = np.nan
    colours = ListedColormap([palette.LIGHT[colour] for colour in scene.colours])
    limits = -0.5, len(scene.markers) - 0.5
    axes.imshow(labels, colours, alpha=0.18, extent=scene.view, origin="lower", aspect="auto", clim=limits)
    title = f"{fit.method.name}: {percent(fit.accuracy())} right" if len(fit.points) else fit.method.name
    axes.set_title(f"{title}\nA plane through {flat.width:,} features" if fit.points.has_many_features else title)


def _points(axes: Axes, scene: Scene) -> None:
    points = scene.points
    for label, (name, shape) in enumerate(zip(scene.class_names, scene.markers, strict=True)):
        own, colour = points.labels == label, palette.LIGHT[scene.colours[label]]
        faces = np.where(points.held_out[own], "white", colour).tolist()
        x, y = points.places[own].T
        axes.scatter(x, y, 22, marker=MARKERS[shape], facecolors=faces, edgecolors=colour, label=name)
    axes.set(xlim=scene.view[:2], ylim=scene.view[2:], xlabel=scene.feature_names[0])
    axes.set(yticks=[]) if scene.one_feature else axes.set(ylabel=scene.feature_names[1])
    for words in axes.xaxis.label, axes.yaxis.label, *axes.legend(loc="upper right", fontsize="small").get_texts():
        words.set_parse_math(False)
