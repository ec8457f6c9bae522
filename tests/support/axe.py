"""axe-core's findings on a whole page, with every rule that it runs by default."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

VIOLATIONS = """async () => (await axe.run(document, {resultTypes: ['violations']})).violations
    .flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`))"""
# Streamlit's own buttons fade from one theme to the other.
NO_FADING = """Promise.allSettled(
    document.getAnimations().filter(each => each.transitionProperty).map(each => each.finished))"""


def violations(page: Page) -> list[str]:
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(NO_FADING)
    return page.evaluate(VIOLATIONS)


def violations_in_both_themes(page: Page) -> list[str]:
    found = []
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function(f"document.querySelector('.lc-stage').stage.theme.dark === ('{scheme}' === 'dark')")
        found += [f"{scheme}, {each}" for each in violations(page)]
    return found
