import hashlib
import subprocess
import sys

import pytest

from certnano.errors import InputError
from certnano.readers import discover, fingerprint


def _make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def test_a_folder_yields_what_may_be_a_paper_once_and_in_order(tmp_path):
    papers = ["a.XML", "b.docx", "c/d.nxml.gz", "c/summary.json"]
    others = [".hidden.xml", ".git/a.txt", "__MACOSX/a.xml", "fig.PNG", "metadata.csv", "README.md", "out/a.json"]
    _make(tmp_path, dict.fromkeys(papers + others, "{}") | {"out/summary.json": '{"certnano": "1"}'})
    _make(tmp_path, {"tex/main.tex": r"\documentclass{article}\input{a}", "tex/a.tex": "Text."})
    (tmp_path / "c" / "loop").symlink_to(tmp_path)
    assert list(discover([tmp_path, tmp_path / "a.XML"])) == [tmp_path / name for name in [*papers, "tex"]]


def test_a_file_that_is_named_is_never_passed_over(tmp_path):
    _make(tmp_path, {"README.md": ""})
    assert list(discover([tmp_path / "README.md"])) == [tmp_path / "README.md"]


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(InputError, match="nowhere does not exist"):
        discover([tmp_path / "nowhere"])


def test_a_fingerprint_follows_the_sources(tmp_path):
    _make(tmp_path, {"main.tex": "a", "parts/b.tex": "b"})
    assert fingerprint(tmp_path / "main.tex") == hashlib.sha256(b"a").hexdigest()
    before = fingerprint(tmp_path)
    _make(tmp_path, {"main.log": "noise"})
    assert fingerprint(tmp_path) == before
    _make(tmp_path, {"parts/b.tex": "c"})
    assert fingerprint(tmp_path) != before


def test_discovery_imports_no_parser(tmp_path):
    _make(tmp_path, {"main.tex": r"\documentclass{article}"})
    script = (
        "import sys, pathlib; from certnano.readers import discover, fingerprint;"
        "[fingerprint(path) for path in discover([pathlib.Path(sys.argv[1])])]; print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert not {"lxml", "numpy", "pypdfium2", "pylatexenc", "markdown_it", "yaml"} & set(modules.stdout.split())
