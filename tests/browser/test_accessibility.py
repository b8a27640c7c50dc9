import pytest
from axe_playwright_python.sync_playwright import Axe

from . import tour
from .driving import DESKTOP, PHONE

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
    "preload": False,
}


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_page_has_a_serious_finding_or_scrolls_sideways(site, new_page, device):
    page, findings = new_page(device), []
    for pages in (
        tour.public_pages(page, site),
        tour.staff_pages(page, site, site.videos),
        tour.rater_pages(page, site, site.videos),
    ):
        for name in pages:
            page.wait_for_load_state()
            page.evaluate("scrollTo(0, 0)")
            for violation in Axe().run(page, options=WCAG).response["violations"]:
                if violation["impact"] in ("serious", "critical"):
                    findings.append(f"{name}: {violation['id']} at {violation['nodes'][0]['html'][:120]}")
            if page.evaluate("document.documentElement.scrollWidth") > device["viewport"]["width"]:
                findings.append(f"{name} is wider than the screen")
    assert not findings, "\n".join(findings)
