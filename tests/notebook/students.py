"""Classifiers and training loops as students write them."""

import time

import numpy as np

RANDOM = np.random.RandomState(3)
X = np.round(np.vstack([RANDOM.normal((-1, 0.5), 0.8, (10, 2)), RANDOM.normal((2.5, 2.5), 0.8, (10, 2))]), 2)
X = X[ORDER := RANDOM.permutation(20)]
T = np.repeat([-1, 1], 10)[ORDER]


class Signs:
    """It knows only −1 and +1, and its `fit` returns nothing."""

    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        for _ in range(60):
            for x, t in zip(X, y, strict=True):
                if t * (x @ self.w + self.b) <= 0:
                    self.w, self.b = self.w + t * x, self.b + t

    def predict(self, X):
        return np.sign(X @ self.w + self.b)


class Bits:
    """It knows only 0 and 1, and predicts a list."""

    def fit(self, X, y):
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        for _ in range(60):
            for x, t in zip(X, y, strict=True):
                error = t - (x @ self.w + self.b > 0)
                self.w, self.b = self.w + error * x, self.b + error
        return self

    def predict(self, X):
        return [int(x @ self.w + self.b > 0) for x in X]


class Means:
    """It takes any labels."""

    pause = 0.0

    def fit(self, X, y):
        time.sleep(self.pause)
        self.labels = np.unique(y)
        self.means = np.array([X[y == label].mean(axis=0) for label in self.labels])

    def predict(self, X):
        return self.labels[np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)]


def perceptron(
    t=T, is_mistake=lambda margin: margin <= 0, rate=1.0, bias=1.0, start=(0, 0, 0), order=range(20), **more
):
    w, run = np.array(start, float), [np.array(start, float)]
    for _ in range(more.get("epochs", 50)):
        for n in order:
            if is_mistake(t[n] * (w @ np.r_[1, X[n]])):
                w = w + rate * t[n] * np.r_[bias, X[n]]
                run += [w] * (more.get("each", "update") == "update")
            run += [w] * (more.get("each") == "visit")
        run += [w] * (more.get("each") == "epoch")
    return run


def descent(t=(T + 1) / 2, output=lambda a: 1 / (1 + np.exp(-a)), rate=0.1, share=1 / 20, l2=(0, 0, 0), bias=1):
    phi, run = np.c_[np.ones(20), X], [np.zeros(3)]
    for _ in range(30):
        gradient = (output(phi @ run[-1]) - t) @ phi * [bias, 1, 1] + l2 * run[-1]
        run.append(run[-1] - rate * share * gradient)
    return run
