"""Finding text that cannot be read."""

from pathlib import Path

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def illegible(visitor, size=None):
    """What is sliced, cut short, off the screen or covered, at this size of the screen."""
    if size:
        visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
        visitor.page.evaluate(DRAWN)
    return visitor.page.evaluate(SCRIPT)
