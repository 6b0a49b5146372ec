import pytest
from cachetools import cached
from hypothesis import settings
from werkzeug.routing import Rule

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def routes_compiled_once():
    """Hundreds of tests build an app, and most of that is Werkzeug compiling the same routes."""
    once = cached({}, key=lambda rule, append_unknown: (rule.rule, append_unknown))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", once(Rule._compile_builder))
        yield


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a scratch file, and return its path."""

    def save(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
