"""The table."""

from app.web.pages.page import page_router

router = page_router()
