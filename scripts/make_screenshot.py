"""Takes the README's picture: the demo's first flag, from the real recogniser.

Run from the checkout: python -m scripts.make_screenshot
"""

from pathlib import Path

from tests.support.browser import LAPTOP, GamePage, chromium
from tests.support.server import running_command

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "flag.png"

if __name__ == "__main__":
    with (
        running_command("demo", "--port", 0) as server,
        chromium() as browser,
    ):
        game = GamePage(browser.new_page(**LAPTOP, reduced_motion="reduce"))
        game.page.goto(server.url)
        game["start-demo"].click(timeout=120_000)
        game["flag"].wait_for()
        game.page.wait_for_timeout(1500)
        game.page.screenshot(path=PICTURE)
