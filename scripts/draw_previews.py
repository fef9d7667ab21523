"""Draws static/previews, the pictures that a shared link shows. Needs the dev dependencies.

They have no words, so one serves every language.
Run `python -m scripts.draw_previews` after adding a game or changing the cards.
"""

from io import BytesIO

from PIL import Image
from playwright.sync_api import Route, sync_playwright

from app.messages import ENGLISH
from app.players.preferences import Preferences
from app.resources import resource_folder
from app.rules.games import GAMES
from app.web.assets import PREVIEWS, all_assets
from app.web.jinja import environment
from app.web.pages.pictures import diagram
from tests.support.browsing import launch

_PAGE = """<!doctype html><meta charset="utf-8">
{% for name in ("base", "pages/parts", "pages/rules") %}
<link rel="stylesheet" href="{{ asset('css/' ~ name ~ '.css') }}">
{% endfor %}
<style>
  .diagram { display: grid; grid-template: 550px / 1100px; place-items: center; height: 630px;
    padding: 40px 50px; border: 0; border-radius: 0; }
  .diagram > svg, .diagram .picture { max-height: 550px; }
  .diagram { background: var(--felt); }
  .pin { display: none; }
</style>
<body class="diagram">
{% if picture %}
{{ picture }}
{% else %}
<svg viewBox="-165 -40 330 230">
  {% for card in ("TC", "JD", "QS", "KH", "AS") %}
  <use href="{{ asset('cards-traditional.svg') }}#card-{{ card }}" x="-50" width="100" height="140"
    transform="rotate({{ loop.index0 * 13 - 26 }} 0 260)"/>
  {% endfor %}
</svg>
{% endif %}
"""


def answer(route: Route) -> None:
    """Stands in for the server."""
    path = route.request.url.split("/", 3)[3]
    if path.startswith("static/"):
        asset = all_assets()[path.split("/", 2)[2]]
        return route.fulfill(body=asset.body, content_type=asset.media_type)
    picture = diagram(path, Preferences(), ENGLISH).picture if path in GAMES else None
    html = environment().from_string(_PAGE).render(picture=picture)
    return route.fulfill(body=html, content_type="text/html")


def main() -> None:
    folder = resource_folder("static") / PREVIEWS
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1200, "height": 630})
        page.route("**/*", answer)
        for name in ("site", *GAMES):
            page.goto(f"http://previews.invalid/{name}")
            shot = Image.open(BytesIO(page.screenshot())).convert("RGB")
            shot.quantize(128, Image.Quantize.FASTOCTREE).save(
                folder / f"{name}.png", optimize=True
            )


if __name__ == "__main__":
    main()
