"""The Source dialog."""

from linclass_app.hosts.dialogs.wording import REAL_CODE, TEXTBOOK_FORM
from linclass_app.hosts.worker.dialogs.base import Dialog, choice, code
from linclass_app.sharing.source import source_files, textbook_form
from linclass_app.stage.blocks import Block, column, text


class SourceDialog(Dialog):
    def draw(self) -> Block:
        scene = self.situation.page.as_shown(self.situation.scene)
        entry = scene.method.entry
        textbook, files = textbook_form(entry.estimator), source_files(scene.method, len(scene.points.training_classes))
        name = self.chosen.get("file", None if textbook else next(iter(files), None))
        return column(
            text(f"**{entry.name}:** ${entry.formula}$" if entry.formula else f"**{entry.name}**"),
            column(text(TEXTBOOK_FORM, "hint"), code("textbook form", textbook)) if textbook else None,
            choice("file", REAL_CODE, {path: path for path in files}, name, as_menu=False) if files else None,
            code("source file", files[name]) if name else None,
        )
