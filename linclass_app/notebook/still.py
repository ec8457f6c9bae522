"""The picture of a board that a saved notebook shows where no kernel runs."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from secrets import token_hex

from IPython.display import DisplayHandle, display

from linclass_app.fitting import NoFit
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene
from linclass_app.stage.page import Page
from linclass_app.stage.shot import Shot


class Still:
    def __init__(self, page: Page, methods_of: Callable[[Scene], Sequence[Method]]) -> None:
        self.css_class = f"lc-{token_hex(6)}"  # by which a live board hides it
        self._page, self._methods_of = page, methods_of
        self._output: DisplayHandle | None = None
        self._scene: Scene | None = None

    def show(self, shot: Shot) -> None:
        self._output = display(self._bundle(shot), raw=True, display_id=True)

    def update(self, shot: Shot) -> None:
        if self._output and self._scene is not shot.scene:
            self._output.update(self._bundle(shot), raw=True)

    def _bundle(self, shot: Shot) -> dict[str, str]:
        from linclass_app.notebook import painting  # matplotlib is slow to import, and not every host shows this

        self._scene = scene = shot.scene
        unshown = self._page.why_no_script(scene)
        fits = [NoFit(unshown)] if unshown else [shot.fit(each) for each in self._methods_of(scene)]
        png, words = b64encode(painting.picture(scene, fits)).decode(), f"A board with {len(scene.points):,} points."
        image = f'<img class="{self.css_class}" alt="{words}" src="data:image/png;base64,{png}">'
        return {"text/html": image, "image/png": png, "text/plain": words}
