from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT


def test_the_image_pins_every_requirement_to_a_version_that_it_allows():
    pinned = dict(line.split("==") for line in (ROOT / "deploy" / "requirements.lock").read_text().splitlines())
    for requirement in map(Requirement, (ROOT / "requirements.txt").read_text().splitlines()):
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier
