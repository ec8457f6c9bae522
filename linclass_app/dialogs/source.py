"""The Source dialog: the code behind the method in use."""

from linclass_app.catalogue import CATALOGUE
from linclass_app.dialogs.base import Dialog
from linclass_app.dialogs.parts import choice, note, python
from linclass_app.sharing.source import source_files, textbook_form
from linclass_app.stage.blocks import Block, column, text

TEXTBOOK_FORM = "The method as a textbook gives it. Copy it into an empty file: it needs only NumPy."
REAL_CODE = "The code that the app runs, with its checks, options and speed-ups"
OWN_MODEL = "This model comes from your notebook. Choose one of the app's classifiers to see its source."


class SourceCode(Dialog):
    title = "Source"

    def draw(self) -> Block:
        scene = self.situation.page.as_shown(self.situation.scene)
        if scene.method.key not in CATALOGUE:
            return column(note(OWN_MODEL))
        entry = scene.method.entry
        textbook, files = textbook_form(entry.estimator), source_files(scene.method, len(scene.points.training_classes))
        name = self.chosen.get("file", None if textbook else next(iter(files), None))
        return column(
            text(f"**{entry.name}:** ${entry.formula}$" if entry.formula else f"**{entry.name}**"),
            column(text(TEXTBOOK_FORM, "hint"), python("textbook form", textbook)) if textbook else None,
            choice("file", REAL_CODE, {path: path for path in files}, name, as_menu=False) if files else None,
            python("source file", files[name], is_numbered=True) if name in files else None,
        )
