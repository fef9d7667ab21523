"""Browser contexts that pass from one test to the next, emptied of all but their cache of files.

A new one costs a process, and the fetching and compiling of every script.
"""

from collections import defaultdict

# With this, a context's pages share the process that its first one keeps alive.
ONE_PROCESS = "--process-per-site"


class ContextPool:
    def __init__(self, browser, url):
        self._browser, self._url = browser, url
        self._spare, self._lent = defaultdict(list), []

    def take(self, **options):
        spare = self._spare[repr(options)]
        context = self._emptied(spare.pop()) if spare else self._new(options)
        self._lent.append((context, spare))
        return context

    def take_back_all(self):
        while self._lent:
            context, spare = self._lent.pop()
            first, *others = context.pages
            for page in others:
                page.close()
            # A clock that a test has set cannot be taken out again.
            if first.evaluate("Date === RealDate"):
                spare.append(context)
            else:
                context.close()

    def close(self):
        for spare in self._spare.values():
            while spare:
                spare.pop().close()

    def _new(self, options):
        context = self._browser.new_context(base_url=self._url, **options)
        first = context.new_page()
        first.goto("/healthz")
        first.evaluate("void (window.RealDate = Date)")
        return context

    def _emptied(self, context):
        (first,) = context.pages
        context.set_offline(False)
        context.unroute_all()
        # From within too, so that it comes after whatever the last pages wrote as they closed.
        first.evaluate("localStorage.clear()")
        devtools = context.new_cdp_session(first)
        devtools.send("Storage.clearDataForOrigin", {"origin": self._url, "storageTypes": "all"})
        devtools.detach()
        context.clear_cookies()
        return context
