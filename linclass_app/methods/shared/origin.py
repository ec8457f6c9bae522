"""Whether a linear method has a bias, or its boundaries pass through the origin."""

from typing import Any

from linclass_app.scene.method import Method
from linclass_app.settings import Flag

BIAS = Flag("fit_intercept", "Bias ‹w₀›", "Without it, every boundary passes through the origin of the features.", True)


def has_bias(method: Method) -> bool:
    return method.values.get(BIAS.key, True)


def intercept_of(ours: Any) -> dict[str, bool]:
    """The argument that scikit-learn needs, if any."""
    return {} if ours.fit_intercept else {"fit_intercept": False}
