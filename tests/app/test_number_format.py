"""Numbers on the screen, as Python and the browser write them."""

import json
import math
import subprocess
from decimal import Decimal

import numpy as np
import pytest

from linclass_app import number_format
from linclass_app.hosts.server.assets import STATIC
from linclass_app.hosts.site.programs import node_and_npm
from linclass_app.number_format import distribution, figure, fixed, percent, probability, tex

EXAMPLES = [
    (figure, 0.012345, 3, "0.0123"),
    (figure, -12345.6, 3, "−12,346"),
    (figure, 999.7, 3, "1,000"),
    (figure, 100.0, 3, "100"),
    (figure, 0.125, 2, "0.13"),
    (figure, -0.0, 3, "0"),
    (figure, 1.2e-7, 3, "1.2e−7"),
    (figure, 2.5e11, 3, "2.5e11"),
    (figure, 2.5e11, 15, "250000000000"),
    (figure, -math.inf, 3, "−∞"),
    (figure, math.nan, 3, "–"),
    (fixed, 0.5, 2, "0.50"),
    (fixed, -0.0, 2, "0.00"),
    (fixed, -0.0031, 2, "−0.003"),
    (fixed, 0.0097, 2, "0.01"),
    (fixed, 2.5, 0, "3"),
    (probability, 0.9971, 2, "0.997"),
    (probability, 1.0, 2, "1.00"),
    (percent, 0.0000871, 0, "0.009%"),
    (percent, 0.999839, 0, "99.98%"),
    (percent, 0.0000021, 0, "0.0002%"),
    (percent, 0.0, 0, "0%"),
    (percent, 1.0, 1, "100.0%"),
    (percent, 0.125, 0, "13%"),
    (percent, -0.012, 1, "−1.2%"),
    (percent, math.nan, 0, "–"),
]
SIZES = 10 ** np.random.RandomState(0).uniform(-16, 13, 300)
VALUES = [*SIZES, *-SIZES[:50], *(1 - SIZES[SIZES < 1]), *np.arange(0, 201) / 200, 1 - 2**-53, 5e-324, 1e300]
CASES = [
    *(
        (write, float(value), digits)
        for write in (fixed, probability, percent)
        for value in VALUES
        for digits in (0, 2)
    ),
    *((figure, float(value), digits) for value in VALUES for digits in (1, 3, 15)),
]
IN_NODE = """
import { readFileSync } from "node:fs";
const format = await import(process.argv[1]);
const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map(([name, value, digits]) => format[name](Number(value), digits))));
"""


@pytest.mark.parametrize(("write", "value", "digits", "written"), EXAMPLES)
def test_a_number_is_written_as_on_paper(write, value, digits, written):
    assert write(value, digits) == written


def test_what_is_written_is_the_value_rounded_and_only_0_reads_0_and_only_the_whole_reads_whole():
    for write, value, digits in CASES:
        whole, written = 100 if write is percent else 1, write(value, digits)
        read = Decimal(written.replace("−", "-").replace(",", "").removesuffix("%"))
        assert abs(read - Decimal(whole * value)) <= Decimal(10) ** read.as_tuple().exponent / 2, written
        assert (read == 0) == (value == 0), written
        assert written.startswith("−") == (value < 0), written
        if write in (percent, probability) and value < 1:
            assert read < whole, written


def test_the_browser_writes_what_python_writes():
    cases = [*CASES, *(example[:3] for example in EXAMPLES)]
    sent = json.dumps([[write.__name__, json.dumps(value), digits] for write, value, digits in cases])
    command = [*node_and_npm()[0], "--input-type=module", "-e", IN_NODE, (STATIC / "js/text/number_format.js").as_uri()]
    answer = subprocess.run(command, input=sent, capture_output=True, encoding="utf-8", check=True)
    assert json.loads(answer.stdout) == [write(value, digits) for write, value, digits in cases]


def test_a_probability_that_only_binary_rounding_makes_whole_says_what_it_lacks():
    assert distribution([1.0, 2e-20, 1e-20]) == ["100% − 3e−18%", "2e−18%", "1e−18%"]
    assert distribution([1.0, 0.0], probability) == ["1.00", "0.00"]


def test_a_number_in_a_formula_keeps_its_sign_exponent_and_unit():
    assert number_format.tex_figure(-12345.6) == r"-12\,346"
    assert tex(percent(2e-9)) == r"2{\cdot}10^{-7}\%"
