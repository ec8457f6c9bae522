"""The settings of the classifiers that a scene was switched from. Only the browser's storage holds them."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from linclass_app import checks
from linclass_app.scene.method import Method
from linclass_app.scene.model import Scene

KEY = "earlier_settings"


def written(scene: Scene) -> dict[str, Any]:
    """What a kept document gains: the earlier settings of the scene's method, and then those of each compared one."""
    methods = scene.method, *scene.compared
    if not any(method.earlier for method in methods):
        return {}
    return {KEY: [{key: dict(values) for key, values in method.earlier.items()} for method in methods]}


def restored(scene: Scene, raw: Any) -> Scene:
    """Damaged settings are left out, since the scene is whole without them."""
    methods = scene.method, *scene.compared
    if not isinstance(raw, list) or len(raw) != len(methods):
        return scene
    method, *compared = map(_with_earlier, methods, raw)
    return replace(scene, method=method, compared=tuple(compared))


def forgotten(scene: Scene) -> Scene:
    return restored(scene, [{}] * (1 + len(scene.compared)))


def _with_earlier(method: Method, raw: Any) -> Method:
    if not isinstance(raw, dict):
        return method
    earlier = {}
    for key, values in raw.items():
        with suppress(checks.Refused):
            earlier[key] = Method.of(method.catalogue, key, checks.mapping(values, "The settings")).values
    return replace(method, earlier=earlier)
