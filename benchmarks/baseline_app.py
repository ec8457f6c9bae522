"""The yardstick for speed: a click-to-add classifier demo, built the conventional Streamlit way.

A Plotly chart reports no click on empty space, so it carries an invisible grid of targets. Selecting one reruns the
whole script, which refits with scikit-learn and sends a new figure.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LogisticRegression

POINTS = 200
REACH = 5.0
SHADING_CELLS = 200
TARGETS_ACROSS = 50

state = st.session_state
if "X" not in state:
    state.y = np.arange(POINTS) % 2
    state.X = np.random.default_rng(0).normal(size=(POINTS, 2)) + (2 * state.y[:, None] - 1)


def add_point() -> None:
    for point in state.plot.selection.points[:1]:
        state.X = np.vstack([state.X, [point["x"], point["y"]]])
        state.y = np.append(state.y, state.label)


def grid(across: int) -> np.ndarray:
    axis = np.linspace(-REACH, REACH, across)
    return np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)


st.sidebar.radio("Class", [0, 1], key="label")
model = LogisticRegression(C=st.sidebar.slider("C", 0.01, 10.0, 1.0)).fit(state.X, state.y)

cells, targets = grid(SHADING_CELLS), grid(TARGETS_ACROSS)
ticks = cells[:SHADING_CELLS, 0]
probability = model.predict_proba(cells)[:, 1].reshape(SHADING_CELLS, SHADING_CELLS)
figure = go.Figure(
    [
        go.Heatmap(x=ticks, y=ticks, z=probability, colorscale="RdBu", showscale=False, hoverinfo="skip"),
        go.Scatter(x=targets[:, 0], y=targets[:, 1], mode="markers", marker_opacity=0, hoverinfo="none"),
        go.Scatter(x=state.X[:, 0], y=state.X[:, 1], mode="markers", marker_color=state.y, hoverinfo="skip"),
    ]
)
figure.update_layout(
    showlegend=False, margin={"l": 0, "r": 0, "t": 0, "b": 0}, xaxis_range=[-REACH, REACH], yaxis_range=[-REACH, REACH]
)

chart, scores = st.columns([4, 1])
chart.plotly_chart(
    figure,
    key="plot",
    on_select=add_point,
    selection_mode="points",
    width=500,
    height=500,
    config={"displayModeBar": False},
)
scores.metric("Points", len(state.y))
scores.metric("Accuracy", f"{model.score(state.X, state.y):.3f}")
