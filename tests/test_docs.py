"""The manual stays true."""

import re
from pathlib import Path

import pytest

from webapp.cli import serve

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_every_server_setting_is_documented():
    manual = (ROOT / "docs/server.md").read_text()
    for option in serve.params:
        assert f"| `{option.opts[0]}` | `{option.envvar}` |" in manual


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_library_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)
    assert examples
    for example in examples:
        exec(example, {})
        assert "'leap'" in capsys.readouterr().out
