import pytest

from certnano.grounding import load_grounder
from tests.grounding.helpers import ROLES, VOCABULARIES


@pytest.fixture(scope="session")
def grounder():
    return load_grounder([VOCABULARIES, ROLES])
