import pytest


@pytest.fixture(autouse=True, scope="session")
def _needs_the_extra():
    for module in ("scipy", "sklearn", "matplotlib"):
        pytest.importorskip(module)


@pytest.fixture
def read(tmp_path):
    """Read a study from the text of its file."""
    from certnano.survey import read_study

    def run(text, encoding="utf-8", **options):
        path = tmp_path / "study.csv"
        path.write_bytes(text.encode(encoding))
        return read_study(path, **options)

    return run
