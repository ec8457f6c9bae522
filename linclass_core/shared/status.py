"""How an iterative solver ended."""

from enum import StrEnum


class Status(StrEnum):
    CONVERGED = "converged"
    STEP_LIMIT = "step limit"
    NO_FINITE_OPTIMUM = "separable: no finite optimum"
    DIVERGED = "diverged"
    STALLED = "stalled"
