"""The display of a scene of images."""

from linclass_app.panels.why.displays import Display, OwnExample
from linclass_app.panels.why.images import drawing, gallery, learned, reasons

IMAGES = Display(
    suits=lambda shot, fit: shot.scene.image is not None,
    weights=learned.learned,
    why=reasons.why,
    rows=gallery.listed,
    own_example=OwnExample("Draw", drawing.section, drawing.on_board),
    knobs=(drawing.DRAWING,),
    act=drawing.change_drawing,
    weights_label=learned.label,
    overview=gallery.mistakes,
)
