"""Retake the pictures in docs/images: python -m e2e.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from e2e.conftest import LAPTOP, chromium_path
from e2e.player import Player
from e2e.server import ROOT, Server

IMAGES = ROOT / "docs" / "images"


def solo_round(player):
    player.play()
    player.enter("leap", "loot", "rope", "pear", "koala", "fork", "parole")
    expect(player.verdict).to_contain_text("parole")
    player.page.keyboard.type("lapto")
    player.page.screenshot(path=IMAGES / "play.png")
    player.end_round()
    player.page.screenshot(path=IMAGES / "reveal.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server.by_command(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=chromium_path())
            solo_round(Player(browser.new_context(**LAPTOP, reduced_motion="reduce"), server.url))
        finally:
            server.stop()
