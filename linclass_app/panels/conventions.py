"""The one line that says which conventions are in force."""

from linclass_app.fitting import Fit
from linclass_app.methods.entry import Entry
from linclass_app.methods.shared.phrases import stated
from linclass_app.settings import Choice, Quantity, Ticks
from linclass_app.stage.blocks import Block, text
from linclass_app.stage.markup import chip, count


def conventions_line(fit: Fit, heading: str = "Conventions") -> Block | None:
    phrases = [f"{chip(fit.classes[1])} is positive"] if len(fit.classes) == 2 else []
    if fit.method.entry.learns:
        held_out = int(fit.points.held_out.sum())
        phrases.append(count(held_out, "test point") if held_out else "no test set")
        phrases.append("standardised" if getattr(fit.basis, "standardize", False) else "unscaled")
        phrases += _other_settings(fit)
    elif fit.threshold is not None:
        phrases.append(stated(fit.method, fit.method.entry.threshold))
    phrases += Entry.of(fit.method).conventions(fit.method, fit.points)
    return text(f"**{heading}:** {'; '.join(phrases)}.", "hint") if phrases else None


def _other_settings(fit: Fit) -> list[str]:
    """Those that have been changed, and on which the method's own phrases are silent."""
    method, entry, phrases = fit.method, Entry.of(fit.method), []
    own = entry.conventions(method, fit.points)
    for setting in entry.in_force(method, fit.points):
        if not isinstance(setting, Choice | Quantity | Ticks) or setting.read(method.values) == setting.default:
            continue
        if entry.conventions(method.changed(**{setting.key: setting.default}), fit.points) == own:
            phrases.append(stated(method, setting))
    return phrases
