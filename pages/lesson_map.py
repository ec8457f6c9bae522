"""The map of the course: the four families of methods, and the lessons in order."""

import streamlit as st

from linclass_app.catalogue import CATALOGUE
from linclass_app.controls.navigation import page_at
from pages.lessons import LESSONS

FAMILIES = {
    "Discriminant": (r"x \mapsto C_k", "Learn the boundary itself."),
    "Discriminative": (r"p(C_k \mid x)", "Learn each class's probability."),
    "Generative": (r"p(x \mid C_k)\, p(C_k)", "Learn what each class looks like."),
    "Non-parametric": (r"\{x_n, t_n\}", "Keep the data, and ask it."),
}


def show() -> None:
    st.header("Four ways to classify", anchor=False)
    with st.container(key="families"):
        for family, (formula, idea) in FAMILIES.items():
            methods = " · ".join(entry.name for entry in CATALOGUE.values() if entry.family == family)
            numbers = ", ".join(str(lesson.number) for lesson in LESSONS if lesson.family == family)
            with st.container(border=True, gap="xxsmall", height="stretch"):
                st.markdown(f"**{family}** &ensp; ${formula}$  \n{idea}  \n:small[{methods}]")
                st.markdown(f":violet-badge[Lesson{'s' * (',' in numbers)} {numbers}]")
    st.header("The lessons, in order", anchor=False)
    with st.container(key="lesson_list"):
        for lesson in LESSONS:
            label = f"**{lesson.number}. {lesson.name}**  \n{lesson.question}"
            st.page_link(page_at(lesson.route), label=label, width="stretch")
