"""A class that drags while each of the teacher's pictures takes seconds."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import replace

import numpy as np
from websockets.exceptions import ConnectionClosed

from benchmarks.costly import POLYNOMIAL
from benchmarks.pupils import Student, Teacher
from benchmarks.rows import Row
from benchmarks.sizes import sized
from linclass_app.catalogue import method
from linclass_app.data.sources import recipe
from linclass_app.opening import new_scene
from linclass_app.sharing.document import to_document

# As a phone sends a drag.
MOVES, PACE_SECONDS = sized(150, tiny=5), 0.1
PICTURE_SECONDS, PATIENCE_SECONDS = 6, 60
# Each runs until it is stopped, after 1.5 s.
ENDLESS = tuple(
    method("logistic", l2=0.0, solver="stochastic", max_epochs=5000, **POLYNOMIAL | {"degree": degree})
    for degree in (3, 4, 5, 6)
)


async def _drag(student: Student, chance: random.Random) -> float:
    """Place a point, drag it, and return its last x."""
    point, started = student.own["ids"][0], time.monotonic() + chance.random()
    places = [[round(chance.uniform(-2, 2), 4) for _ in "xy"] for _ in range(MOVES + 1)]
    with suppress(ConnectionClosed):
        await student.edit({"kind": "add", "places": places[:1], "label": 0, "id": point})
        for move, place in enumerate(places[1:]):
            await asyncio.sleep(started + move * PACE_SECONDS - time.monotonic())
            await student.edit({"kind": "move", "place": place, "id": point})
    return places[-1][0]


async def _is_thrown_out(student: Student) -> bool:
    try:
        while student.applied <= MOVES:
            await student.hear(decodes=False)
    except ConnectionClosed:
        return True
    return False


async def _time_pictures(teacher: Teacher, times: list[float]) -> None:
    while True:
        if "drawn" in await teacher.answer():
            times.append(time.monotonic())


async def dragging_in_a_slow_room(url: str, size: int) -> Row:
    mixed = recipe("blobs", {"size": sized(1000, tiny=20), "classes": 3, "label_noise": 0.5})
    scene = replace(new_scene(mixed), compared=sized(ENDLESS, tiny=(method("logistic"), method("lda"))))
    async with Teacher(url, page="compare", saved=to_document(scene)) as teacher:
        await teacher.open_room()
        await teacher.command("mode", "add")
        students = await asyncio.gather(*(Student(url, teacher.claim["code"]).join() for _ in range(size)))
        times, chance = [time.monotonic()], random.Random(0)
        watcher = asyncio.create_task(_time_pictures(teacher, times))
        hearing = asyncio.gather(*map(_is_thrown_out, students))
        last_places = await asyncio.gather(*(_drag(student, chance) for student in students))
        thrown_out = sum(await asyncio.wait_for(hearing, PATIENCE_SECONDS))
        watcher.cancel()
        await asyncio.wait([watcher])
        await teacher.ask()
        await teacher.until("changes")
        shown = dict(zip(teacher.document["points"]["id"], teacher.document["points"]["x"], strict=True))
    right = 0
    for student, x in zip(students, last_places, strict=True):
        right += shown.get(student.own["ids"][0]) == x and student.applied == student.edits and not student.refusals
        student.leave()
    slowest = np.diff(times).max(initial=0)
    return Row(
        f"{size} students drag while a picture takes {PICTURE_SECONDS} s",
        f"{thrown_out} thrown out; {right} of {size} last places right; the slowest picture took {slowest:.1f} s",
        "",
        "nobody; all",
        not thrown_out and right == size and slowest >= PICTURE_SECONDS,
    )
