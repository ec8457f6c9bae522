import pytest

from tests.rooms.hall import Hall


@pytest.fixture
def hall():
    hall = Hall()
    hall.command("begin")
    return hall
