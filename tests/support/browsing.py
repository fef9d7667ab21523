"""Finding and starting the browser, and checks that any page must pass."""

import os
import shutil

from axe_playwright_python.base import AXE_SCRIPT

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# With no memory for tiles, pages are laid out, painted and hit as ever, but never rasterised.
# Screenshots are then blank: tests/engines looks at pixels.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
_NO_PHONING_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def system_browser():
    """Best the headless shell, which builds no window round each page."""
    preferred = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    """The system's browser; failing that, the one from `playwright install chromium`."""
    flags = [*_NO_PHONING_HOME, *flags]
    return playwright.chromium.launch(executable_path=system_browser(), args=flags)


def launch_with_profile(playwright, folder, **options):
    """A browser that keeps what it stores in a folder. Gives its one context."""
    flags = [*_NO_PHONING_HOME, NO_PIXELS]
    return playwright.chromium.launch_persistent_context(
        folder, executable_path=system_browser(), args=flags, **options
    )


# Axe's whole report is slow to carry out of the page.
_VIOLATIONS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""


def assert_accessible(page, only=()):
    """By all of axe's rules, or `only` some."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    found = page.evaluate(_VIOLATIONS, {"runOnly": list(only)} if only else {})
    assert not found, "\n".join([page.url, *found])


_CUT_OFF = """() => {
    const found = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const owner = text.parentElement;
        if (!text.data.trim() || !owner.checkVisibility({ visibilityProperty: true })) continue;
        // A name may be of any length.
        if (owner.closest("bdi")) continue;
        const range = document.createRange();
        range.selectNodeContents(text);
        const box = range.getBoundingClientRect();
        let isCut = box.left < -1 || box.right > document.documentElement.clientWidth + 1;
        for (let frame = owner; frame !== document.body; frame = frame.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(frame);
            const edge = frame.getBoundingClientRect();
            // Only heard, or reached by scrolling.
            if ((edge.width <= 1 && overflowX !== "visible") || /auto|scroll/.test(overflowX)) {
                isCut &&= edge.width > 1 && frame.scrollWidth <= frame.clientWidth;
                break;
            }
            const isWider = box.left < edge.left - 1 || box.right > edge.right + 1;
            if (overflowX !== "visible") isCut ||= isWider;
            if (overflowY !== "visible") isCut ||= box.bottom > edge.bottom + 4;
        }
        if (isCut) found.push(text.data.trim());
    }
    return found;
}"""


def cut_off(page):
    """The texts that run past the screen's sides, or past an element that hides the rest."""
    return page.evaluate(_CUT_OFF)
