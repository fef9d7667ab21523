"""The pages that search engines should list, and the pictures that links to them show."""

from app.rules.games import GAMES
from app.web.assets import PREVIEWS, all_assets, asset_url

LANDING_PAGES = ("/", "/daily", "/lessons", "/rules", *(f"/rules/{kind}" for kind in GAMES))


def preview_picture(path: str) -> str:
    """The picture of the game whose page this is, or else the site's. Neither is of a real deal."""
    own = f"{PREVIEWS}{path.partition('?')[0].rpartition('/')[2]}.png"
    return asset_url(own if own in all_assets() else f"{PREVIEWS}site.png")
