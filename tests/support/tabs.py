"""Browser tabs that pass from one test to the next, emptied of all but their cache of files.

Each has a context of its own. A new one costs a process, and the fetching and compiling of every
script.
"""

from collections import defaultdict
from contextlib import ExitStack
from unittest.mock import patch

# With this, a context's pages share one process.
ONE_PROCESS = "--process-per-site"
_BLANK = "/healthz"
# What these do to a page is not undone: a new page takes its place.
_LASTING = ("on", "once", "add_init_script", "emulate_media", "set_default_timeout", "close")
# Any of these puts a false clock into the whole context, for good.
_TIMING = ("install", "set_fixed_time", "set_system_time", "fast_forward", "run_for", "pause_at")


class _Tab:
    def __init__(self, context):
        self._context, self._page = context, context.new_page()
        self._viewport, self._spying = self._page.viewport_size, ExitStack()
        self._page.goto(_BLANK)

    def lend(self, origin):
        context, page = self._context, self._page
        # From within too, so that it comes after whatever the last pages wrote as they were left.
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        devtools = context.new_cdp_session(page)
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()
        context.clear_cookies()
        self._lasting = self._spies(page, *_LASTING) + self._spies(context, "new_cdp_session")
        self._timing = self._spies(context.clock, *_TIMING)
        return page

    def take_back(self):
        """Whether it can be lent again."""
        self._spying.close()
        if any(spy.called for spy in self._timing):
            return False
        if any(spy.called for spy in self._lasting):
            self._page = self._context.new_page()
        page = self._page
        self._context.set_offline(False)
        page.goto(_BLANK)
        for other in self._context.pages:
            if other != page:
                other.close()
        for routing in (page, self._context):
            routing.unroute_all()
        if page.viewport_size != self._viewport:
            page.set_viewport_size(self._viewport)
        page.mouse.move(-1, -1)
        return True

    def close(self):
        self._context.close()

    def _spies(self, owner, *names):
        patches = (patch.object(owner, name, wraps=getattr(owner, name)) for name in names)
        return list(map(self._spying.enter_context, patches))


class TabPool:
    def __init__(self, browser, url):
        self._browser, self._url = browser, url
        self._spare, self._lent = defaultdict(list), []

    def take(self, **options):
        """A page, which is the only one of its context."""
        spare = self._spare[repr(options)]
        if not spare:
            spare.append(_Tab(self._browser.new_context(base_url=self._url, **options)))
        tab = spare.pop()
        self._lent.append((tab, spare))
        return tab.lend(self._url)

    def take_back_all(self):
        while self._lent:
            tab, spare = self._lent.pop()
            if tab.take_back():
                spare.append(tab)
            else:
                tab.close()

    def close(self):
        for spare in self._spare.values():
            while spare:
                spare.pop().close()
