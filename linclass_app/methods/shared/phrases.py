"""What several methods say alike in the line of conventions."""

from linclass_app.methods.shared.origin import has_bias
from linclass_app.scene.method import Method
from linclass_app.settings import Choice, Ladder, Setting, Ticks
from linclass_app.stage.markup import figure

ORDERS = {
    False: "points in their listed order",
    True: "points shuffled once",
    "every_epoch": "points shuffled every epoch",
    "random_mistake": "a random misclassified point at each step",
}


def typed(value: float) -> str:
    return figure(value, 12)


def stated(method: Method, setting: Setting) -> str:
    """A setting under its own label, as in "cost C = 10" or "kernel: RBF"."""
    label, value = setting.label[0].lower() + setting.label[1:], setting.read(method.values)
    if isinstance(setting, Ticks):
        return f"{label}: {', '.join(setting.options[each] for each in value)}"
    if isinstance(setting, Choice):
        return f"{label}: {setting.options[value]}"
    if isinstance(setting, Ladder) and value in setting.named:
        return f"{label}: {setting.named[value]}"
    return f"{label} = {typed(value)}"


def bias(method: Method) -> str:
    """Under a basis, or standardised, the features' origin is not the board's."""
    is_plain = method.values["basis"] == "identity" and not method.values["standardize"]
    return "with a bias" if has_bias(method) else "through the origin" if is_plain else "no bias"


def penalty(method: Method) -> str:
    in_force = [each.key for each in method.entry.arguments if each.key in ("l2", "l1") and each.applies(method.values)]
    amounts = [f"{key} = {typed(method.values[key])}" for key in in_force if method.values[key]]
    return f"penalty {' and '.join(amounts)}" if amounts else "no penalty"


def rate(method: Method) -> str:
    return f"η = {typed(given)}" if (given := method.values["learning_rate"]) else "automatic η"
