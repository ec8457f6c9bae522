"""The dialog that opens a table of points or a scene file.

Its memory holds the `request`, what was `found` for it, and whether the visitor wants a `textbook` start.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from linclass_app.files.classes import ALL_CLASSES
from linclass_app.files.placing import with_points
from linclass_app.hosts.dialogs import wording
from linclass_app.hosts.dialogs.reading import Reading, Request, Source, read
from linclass_app.hosts.streamlit import table_fields as fields
from linclass_app.hosts.streamlit.dialogs import Memory, close_dialog, in_turn, open_dialog, say
from linclass_app.hosts.streamlit.session import workspace
from linclass_app.limits import MAX_CLASSES
from linclass_app.scene.model import Scene
from linclass_app.sharing.scene_file import looks_like_scene, read_scene


def open_upload(_: Scene) -> None:
    open_dialog(wording.UPLOAD_TITLE, _body)


def _body(memory: Memory) -> None:
    if memory and "found" not in memory:
        fields.renew_fields()
        _read(memory)
    found, request = memory.get("found"), memory.get("request")
    if request and isinstance(found, Reading | Scene):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(request.source.name)
            st.button("Choose other data", type="tertiary", icon=":material/undo:", on_click=partial(_go_back, memory))
        if isinstance(found, Reading):
            _offer_table(found, memory)
        else:
            _offer_scene(found, request.source.name)
        return
    if found:
        say(found, kind="refusal")
        if request:
            fields.ask_for_encoding(partial(_recode, memory), request.encoding)
    if kept := st.session_state.get("kept_table"):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(f"Last used: {kept['request'].source.name}")
            st.button("Change its columns", icon=":material/view_column:", on_click=partial(_begin, memory, **kept))
    fields.ask_for_source(
        lambda source: _begin(memory, request=Request(source, language=st.context.locale or "")),
        "table",
        wording.FILE_LABEL,
        "Up to 10 MB.",
        "pasted",
        wording.EXAMPLE,
    )


def _begin(memory: Memory, **contents: object) -> None:
    memory.clear()
    memory.update(contents)


def _change(memory: Memory, **changes: Any) -> None:
    if "request" in memory:
        memory["request"] = replace(memory["request"], **changes)


def _recode(memory: Memory, encoding: str) -> None:
    """Columns and classes may come out differently, so they are chosen afresh."""
    _change(memory, encoding=encoding, columns=None, classes=ALL_CLASSES)
    if "request" in memory:
        memory.pop("found", None)


def _go_back(memory: Memory) -> None:
    if (request := memory.get("request")) and request.source.is_pasted:
        st.session_state.pasted = request.source.data.decode()
    memory.clear()


def _read(memory: Memory) -> None:
    """Streamlit may break a run off at any of its own calls, so `memory` is always left fit to start again from."""
    request = memory["request"]
    with st.spinner("Reading…"), in_turn(long=request.is_long):
        is_scene = not request.source.is_packed and looks_like_scene(request.source.data)
        memory["request"] = request = request.packed()
        try:
            memory["found"] = read_scene(request.source.data) if is_scene else read(request)
        except ValueError as refusal:
            memory["found"] = f"{request.source.name} was not opened. {refusal}"
            if not (request.encoding or isinstance(refusal.__cause__, UnicodeError)):
                del memory["request"]  # no other encoding would help


def _offer_scene(scene: Scene, name: str) -> None:
    say(wording.scene_found(scene))
    if st.button("Open this scene", type="primary", help=wording.SCENE_HINT):
        workspace().post(lambda _: scene, name)
        close_dialog()
        st.rerun()


def _offer_table(reading: Reading, memory: Memory) -> None:
    columns = fields.ask_for_columns(list(reading.preview), reading.columns)
    _change(memory, columns=columns)
    if columns[2] != reading.columns[2]:
        _change(memory, classes=ALL_CLASSES)
    request = memory["request"]
    st.html(fields.preview(reading, columns))
    menus = st.container(horizontal=True)
    # The spinner stays in here, since fields that shift their place lose the focus.
    with st.container():
        if request != reading.request:
            _read(memory)
            reading = memory["found"]
            if not isinstance(reading, Reading):  # a workbook may run out of time on a busy server
                st.rerun()
        _describe(reading)
    with menus:
        if reading.offers_encodings:
            fields.ask_for_encoding(partial(_recode, memory), reading.encoding)
        if reading.offers_decimal:
            fields.ask_for_decimal(lambda mark: _change(memory, decimal=mark), request.decimal)
    points = None if isinstance(reading.points, str) else reading.points
    with st.expander("More options", expanded=len(reading.classes) > MAX_CLASSES):
        _offer_more(reading, memory)
        textbook = points is not None and not reading.is_exercise and _ask_for_textbook(memory, default=False)
    if reading.is_exercise:
        textbook = _ask_for_textbook(memory, default=True)
    if st.button("Use these points", type="primary", help=wording.POINTS_HINT, disabled=not points) and points:
        workspace().post(partial(with_points, points=points, textbook=textbook), request.source.name, edited=True)
        kept = {key: value for key, value in memory.items() if key != "found"}
        st.session_state.kept_table = kept if request.is_small else None
        close_dialog()
        st.rerun()


def _describe(reading: Reading) -> None:
    if isinstance(reading.points, str):
        say(reading.points, kind="refusal")
        return
    summary, notes = wording.points_found(reading)
    say(summary)
    say(*notes, kind="note")


def _offer_more(reading: Reading, memory: Memory) -> None:
    request = reading.request
    if reading.offers_classes:
        fields.ask_for_classes(
            lambda classes: _change(memory, classes=classes), reading.classes, request.classes, reading.columns[2]
        )
    if request.test is None:
        fields.ask_for_source(
            lambda test: _change(memory, test=test), "test set", "Test set", wording.TEST_HINT, "pasted_test"
        )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        say(f"Test set: {request.test.name}")
        remove = partial(_remove_test, memory, request.test)
        st.button("Remove the test set", type="tertiary", icon=":material/close:", on_click=remove)


def _remove_test(memory: Memory, test: Source) -> None:
    if test.is_pasted:
        st.session_state.pasted_test = test.data.decode()
    _change(memory, test=None)


def _ask_for_textbook(memory: Memory, default: bool) -> bool:
    key = fields.field_key(f"textbook_{default}")

    def take() -> None:
        if "request" in memory:
            memory["textbook"] = st.session_state[key]

    return st.checkbox("Start as a textbook would", memory.get("textbook", default), key, wording.TEXTBOOK_HINT, take)
