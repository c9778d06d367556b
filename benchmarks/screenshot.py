"""Remake docs/report.png from the example corpus, whose authors are fictional.

It needs playwright, and chromium on PATH.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # The tests know how to start Chromium.
from tests.report.browser import chromium

ROOT = Path(__file__).parents[1]
WIDTH = 1200
# The top of the page with a short first page of citations, so that the first chain fits in the picture.
SHORTEN = """() => {
    const citations = document.querySelector("#citations");
    const rest = [...citations.querySelectorAll(".shown")].slice(1);
    for (const element of [...rest, citations.querySelector(".pager")]) element.hidden = true;
    return document.querySelector(".chain").getBoundingClientRect().bottom;
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        mine = [sys.executable, "-m", "certnano", "mine", ROOT / "examples" / "corpus", "--out", folder]
        subprocess.run(mine, check=True)
        page = browser.new_page(viewport={"width": WIDTH, "height": 900}, offline=True)
        page.goto((Path(folder) / "report.html").as_uri())
        area = {"x": 0, "y": 0, "width": WIDTH, "height": page.evaluate(SHORTEN) + 10}
        page.screenshot(path=ROOT / "docs" / "report.png", full_page=True, clip=area)


if __name__ == "__main__":
    main()
