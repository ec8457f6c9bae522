"""The board's rule for a tie is that of the core."""

from itertools import product

import numpy as np
import pytest

from linclass_app.hosts.server import assets
from linclass_core.arrays import with_constant
from linclass_core.numerics.ties import weighted_sums

PREDICT = """async ([assets, fields, places]) => {
  const { predict } = await import(`/${assets}js/plot/scores.js`);
  return fields.map((field) => places.map((place) => predict(field, ...place)).map((each) => [each.label, each.score]));
}"""


@pytest.mark.parametrize(("rows", "cut"), [(1, 0), (1, 3), (3, 0)])
@pytest.mark.slow
def test_decimal_weights_classify_as_in_exact_arithmetic(visit, rows, cut):
    grid = np.array(list(product(range(-4, 5), repeat=2)))
    tenths = np.random.RandomState(0).randint(-5, 6, (20, rows, 3))
    fields = [
        {"weights": each, "cut": cut / 10, "classes": [0, 1, 2], "basis": None} for each in (tenths / 10).tolist()
    ]
    found = np.array(visit("/_stcore/health").evaluate(PREDICT, [assets.address(""), fields, grid.tolist()]))
    exact = tenths @ with_constant(grid)
    assert np.array_equal(found[..., 0], exact[:, 0] > cut if rows == 1 else exact.argmax(axis=1))
    assert np.array_equal(found[..., 1] == 0, weighted_sums(tenths / 10, with_constant(grid)).max(axis=1) == 0)
