"""The Save dialog of a host without links, and the files and the script that Share offers too."""

from linclass_app.catalogue import CATALOGUE
from linclass_app.dialogs import offers
from linclass_app.dialogs.base import Dialog, Host
from linclass_app.dialogs.parts import choice, note, python, saver
from linclass_app.fitting import NoFit
from linclass_app.methods.scikit_learn.equivalent import NoEquivalent
from linclass_app.opening import portable
from linclass_app.panels.comparison import distinct_names
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.stage.blocks import Block, column, dialog_button, row, text
from linclass_app.stage.markup import plain

OWN_MODEL = "Your own model runs only here, so the scene file has logistic regression in its place."
PREDICTIONS_HELP = "Save what the classifier predicts, for these points or for another table."
NO_OWN_SCRIPT = "There is no script for a model that comes from your notebook."


class Save(Dialog):
    title = "Save"

    @staticmethod
    def is_offered(host: type[Host]) -> bool:
        return not host.has_links

    def draw(self) -> Block:
        page, scene = self.situation.page, self.situation.scene
        methods = [scene.method, *scene.compared]
        return column(
            files_section(*scene_buttons(self, portable(scene))),
            note(OWN_MODEL) if any(each.key not in CATALOGUE for each in methods) else None,
            script_section(self, page.as_shown(scene)),
        )


def files_section(*buttons: Block) -> Block:
    return column(text("**Files**"), row(*buttons, style="inline"))


def scene_buttons(dialog: Dialog, scene: Scene) -> list[Block]:
    page = dialog.situation.page
    buttons = [saver(file, dialog.wanted_file) for file in offers.scene_files(page, scene, page.as_shown(scene))]
    if not offers.why_no_script(page, scene):  # then what is shown is the fit of the scene's classifier
        buttons.append(dialog_button("Predictions", "predictions", icon="table", help=PREDICTIONS_HELP) | {"style": ""})
    return buttons


def chosen_classifier(dialog: Dialog, shown: Scene, heading: str) -> tuple[Method, Block]:
    """With its name after `heading`. On Compare that is a menu, named "classifier"."""
    if dialog.situation.page.route != "compare":
        return shown.method, text(f"{heading} {plain(shown.method.name)}")
    names = dict(enumerate(distinct_names(shown.compared, shown.points)))
    place = dialog.chosen["classifier"] if dialog.chosen.get("classifier") in names else 0
    return shown.compared[place], choice("classifier", heading, names, place, as_menu=True)


def script_section(dialog: Dialog, shown: Scene) -> Block | None:
    """Its controls are named "classifier" and "library"."""
    situation, chosen = dialog.situation, dialog.chosen
    if reason := offers.why_no_script(situation.page, situation.scene):
        return note(reason)
    fitted, title = chosen_classifier(dialog, shown, "**Python script** for")
    if fitted.key not in CATALOGUE:
        return column(title, note(NO_OWN_SCRIPT))
    fit = situation.fit(shown, fitted)
    if isinstance(fit, NoFit):
        return column(title, note(f"{offers.NO_FIT} {fit.reason}"))
    library = chosen.get("library") or offers.usual_library(fit)
    libraries = choice("library", "Library", {each: each for each in offers.LIBRARIES}, library, as_menu=False)
    script = offers.script(shown, fit, library)
    if isinstance(script, NoEquivalent):
        return column(title, row(libraries, style="inline unlabelled"), note(script.reason))
    file, opening_lines = script
    return column(
        title,
        row(libraries, saver(file, dialog.wanted_file), style="inline unlabelled"),
        column(python("script", opening_lines, copies=False), style="excerpt"),
    )
