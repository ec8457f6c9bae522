"""The View control, for a board of more than two features."""

from dataclasses import replace

from linclass_app.scene.model import Scene
from linclass_app.settings import Choice
from linclass_app.stage.blocks import Block, menu, row
from linclass_app.stage.markup import plain
from linclass_app.stage.views import choice as views

CLASS_LABELS = "Between", "and", "and also"


def view_controls(scene: Scene, has_own: bool = True) -> Block | None:
    """`has_own` says whether there is a classifier whose own view could be shown."""
    if not scene.points.has_many_features:
        return None
    chosen = views.chosen_view(scene)
    kinds = dict(views.KIND.options)
    if scene.points.has_texts:
        kinds = {kind: kinds[kind] for kind in views.OF_TEXTS}
    elif scene.points.width != 3:
        del kinds[views.SOLID]
    kind = chosen.kind
    if not has_own:
        del kinds[views.OWN]
        if kind == views.OWN:
            kind = views.in_place_of_own(scene)
    if len(kinds) == 1:
        return None
    options: list[Block] = []
    if kind == views.FEATURES:
        options = _feature_menus(scene, chosen)
    elif kind == views.OWN:
        options = _class_menus(scene, chosen)
    return row(menu(replace(views.KIND, options=kinds), kind), *options, style="inline options view")


def _feature_menus(scene: Scene, chosen: views.ViewChoice) -> list[Block]:
    across, up = (scene.features[feature] for feature in chosen.features)
    names = {column: plain(scene.column_names[column]) for column in scene.features}
    others = {column: name for column, name in names.items() if column != across}
    return [
        menu(Choice(setting.key, setting.label, setting.help, None, offered), column)
        for setting, column, offered in ((views.ACROSS, across, names), (views.UP, up, others))
    ]


def _class_menus(scene: Scene, chosen: views.ViewChoice) -> list[Block]:
    """Each option's value is the whole choice, with this menu's class changed."""
    classes = scene.method.entry.classes(scene.points)
    if len(classes) <= 3:
        return []
    shown = (*views.shown_classes(chosen, classes), views.NO_CLASS)[:3]
    menus = []
    for place, label in enumerate(CLASS_LABELS):
        names = {k: plain(scene.class_names[k]) for k in classes if k == shown[place] or k not in shown}
        if place == 2:
            names = {views.NO_CLASS: "no other", **names}
        options = {(*shown[:place], k, *shown[place + 1 :]): name for k, name in names.items()}
        menus.append(menu(Choice(views.CLASSES.key, label, "" if place else views.CLASSES.help, None, options), shown))
    return menus
