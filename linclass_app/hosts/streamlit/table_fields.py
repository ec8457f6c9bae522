"""The fields of the upload dialog: where a table comes from, and how it is to be read."""

from collections.abc import Callable
from html import escape

import streamlit as st

from linclass_app.files.classes import ClassChoice
from linclass_app.files.guessing import Columns
from linclass_app.hosts.dialogs.reading import Reading, Source, class_choice
from linclass_app.hosts.dialogs.wording import (
    AGAINST_REST_HINT,
    COLUMN_FIELDS,
    DECIMAL_HINT,
    DECIMAL_MARKS,
    ENCODING_HINT,
    ONE_FEATURE,
    PASTED,
    encoding_titles,
)
from linclass_app.hosts.streamlit.dialogs import say
from linclass_app.hosts.streamlit.internals import can_upload, forget_uploads

NO_UPLOADS = (
    "Files cannot be uploaded here, because the browser withholds this page's cookie, as it does inside another site. "
    "Copy the cells or the file's text and paste them below, or open LinClass in a tab of its own."
)


def field_key(field: str) -> str:
    """Each table gets fresh fields, since Streamlit would keep the last one's values."""
    return f"{field}_{st.session_state.get('readings', 0)}"


def renew_fields() -> None:
    st.session_state.readings = st.session_state.get("readings", 0) + 1


def ask_for_source(
    take: Callable[[Source], None], what: str, label: str, hint: str, key: str, example: str | None = None
) -> None:
    """Offer to upload or paste `what`. The pasted text is kept under `key`."""
    # A new key after each file makes Streamlit forget the last one.
    file_key = f"{key}_upload_{st.session_state.setdefault('uploads', 0)}"

    def take_file() -> None:
        if file := st.session_state[file_key]:
            take(Source.of(file.name, file.getvalue()))
        st.session_state.uploads += 1
        forget_uploads()

    def take_text() -> None:
        take(Source.of(PASTED, st.session_state[key].encode(errors="replace"), is_pasted=True))

    if can_upload():
        st.file_uploader(label, key=file_key, on_change=take_file, help=hint)
    else:
        say(NO_UPLOADS, kind="note")
    with st.form(f"{key}_form", border=False):
        invitation = f"Or paste a {what}" if can_upload() else f"Paste a {what}"
        st.text_area(invitation, key=key, placeholder=example, help="Cells from a spreadsheet will do.")
        st.form_submit_button(f"Read the pasted {what}", on_click=take_text)


def ask_for_encoding(take: Callable[[str], None], current: str | None) -> None:
    titles, key = encoding_titles(current), field_key("encoding")
    index = list(titles).index(current) if current else None
    st.selectbox(
        "Encoding",
        titles,
        index,
        titles.__getitem__,
        key,
        ENCODING_HINT,
        lambda: take(st.session_state[key]),
        width=300,
    )


def ask_for_decimal(take: Callable[[str | None], None], current: str | None) -> None:
    marks, key = {title: mark for mark, title in DECIMAL_MARKS.items()}, field_key("decimal")
    st.selectbox(
        "Decimal mark",
        marks,
        list(DECIMAL_MARKS).index(current),
        key=key,
        help=DECIMAL_HINT,
        on_change=lambda: take(marks[st.session_state[key]]),
        width=300,
    )


def ask_for_columns(names: list[str], current: Columns) -> Columns:
    # Streamlit tells options apart by their titles.
    titles = [*(f"“{name}”" if name == ONE_FEATURE else name for name in names), ONE_FEATURE]
    none = len(names)
    fields = zip(st.columns(3), COLUMN_FIELDS.items(), (none, none + 1, none), current, strict=True)
    x, y, label = (
        place.selectbox(role, range(count), none if first is None else first, titles.__getitem__, field_key(role), hint)
        for place, (role, hint), count, first in fields
    )
    return x, None if y == none else y, label


def ask_for_classes(take: Callable[[ClassChoice], None], names: list[str], current: ClassChoice, column: int) -> None:
    keep_key, one_key = field_key(f"keep_{column}"), field_key(f"one_{column}")

    def take_both() -> None:
        take(class_choice(st.session_state[keep_key], st.session_state.get(one_key)))

    left, right = st.columns(2)
    left.multiselect(
        "Keep only these classes", names, current.keep, key=keep_key, on_change=take_both, placeholder="All classes"
    )
    kept = list(filter(current.keeps, names))
    if len(kept) > 2:
        st.session_state[one_key] = current.against_rest
        right.selectbox(
            "One against the rest",
            kept,
            None,
            key=one_key,
            help=AGAINST_REST_HINT,
            on_change=take_both,
            placeholder="No",
        )


def preview(reading: Reading, chosen: Columns) -> str:
    shown, rows = reading.previewed(chosen)

    def row(tag: str, cells: tuple[str, ...]) -> str:
        marks = (' class="lc-chosen"' if column in chosen else "" for column in shown)
        written = (f"<{tag}{mark}>{escape(cells[column])}</{tag}>" for mark, column in zip(marks, shown, strict=True))
        return f"<tr>{''.join(written)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    region = 'class="lc-preview" role="region" aria-label="The first rows" tabindex="0"'
    return f"<div {region}><table>{row('th', tuple(reading.preview))}{body}</table></div>"
