"""Choose among the rows of a table that has more than a scene holds."""

import numpy as np
from numpy.typing import NDArray

_SAMPLE_SEED = 0
_FEWEST_SAMPLED = 10  # so that a rare class can still be fitted


def stratified_sample(indices: list[NDArray[np.int8]], class_count: int, most: int) -> list[NDArray[np.intp]]:
    """Return each table's rows, in order and at most `most` in all. Each class of each table keeps its share."""
    counts = np.concatenate([np.bincount(index[index >= 0], minlength=class_count) for index in indices])
    if counts.sum() <= most:
        return [np.flatnonzero(index >= 0) for index in indices]
    shares = counts * most / counts.sum()
    quotas = np.floor(shares).astype(int)
    quotas[np.argsort(quotas - shares, kind="stable")[: most - quotas.sum()]] += 1
    quotas = np.maximum(quotas, np.minimum(counts, _FEWEST_SAMPLED))
    quotas[quotas.argmax()] -= quotas.sum() - most
    random = np.random.RandomState(_SAMPLE_SEED)

    def draw(index: NDArray[np.int8], wanted: NDArray[np.int_]) -> NDArray[np.intp]:
        chosen = [random.permutation(np.flatnonzero(index == each))[:quota].copy() for each, quota in enumerate(wanted)]
        return np.sort(np.concatenate(chosen))

    return list(map(draw, indices, quotas.reshape(-1, class_count)))
