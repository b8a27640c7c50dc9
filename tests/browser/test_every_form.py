"""A walk over every form that a researcher or an admin has, as a hurried person would use it.

Requests are answered here and never reach the site, so that the walk changes nothing. What the site does with a stale
copy of each form is in `tests/aura_site/test_stale_forms.py`.
"""

import pytest

from . import tour

FORMS = "main form[method=post], main form[data-url]:not(#upload)"
# Enter in a field presses its form's first button. That must save what was typed, and do nothing graver.
FOR_ENTER = {
    *("Save", "Save password", "Save profile", "Save and reprocess", "Set", "Blur", "Reject", "Apply", "Add"),
    *("Create draft", "Make prompts", "Invite the ticked", "Register", "Compute"),
}
# Opens what is folded, lets an empty form go, and notes each button that sends one.
PREPARE = """() => {
    document.querySelectorAll("details").forEach((details) => (details.open = true));
    for (const form of document.forms) form.noValidate = true;
    window.pressed = [];
    addEventListener("submit", ({ submitter }) => pressed.push(submitter?.textContent.trim()));
}"""
# As Back does, so that the page takes another press.
START_AFRESH = """() => {
    dispatchEvent(new Event("pageshow"));
    document.querySelectorAll(".tap-shield").forEach((shield) => shield.remove());
    return pressed.splice(0);
}"""
EDITABLE = "input:not([type=hidden], [readonly], [type=file], [type=range], [form]):enabled:visible"
MOST_ALIKE = 4  # A list's rows all have the same buttons.


@pytest.fixture
def walk(site, new_page):
    """Yields each form with its page's name, and the list of the requests that the page has sent."""
    page, sent = new_page(), []

    def swallow(route):
        if route.request.method != "POST" or "rescore" in route.request.url:
            return route.fallback()
        sent.append(route.request)
        return route.fulfill(status=204)  # The browser stays on its page.

    def forms():
        for name in tour.staff_pages(page, site, site.videos):
            page.wait_for_load_state()
            page.evaluate(PREPARE)
            page.route("**/*", swallow)
            for form in page.locator(FORMS).all()[: 3 * MOST_ALIKE]:
                yield name, form
            page.unroute_all()
            page.evaluate(START_AFRESH)

    return page, forms(), sent


def test_enter_only_saves_and_a_double_click_sends_once(walk):
    page, forms, sent = walk
    faults, fields, buttons = [], 0, 0
    for name, form in forms:
        kinds = form.locator(EDITABLE).evaluate_all("fields => fields.map((field) => field.type)")
        for at, kind in enumerate(kinds):
            form.locator(EDITABLE).nth(at).press("Enter")
            pressed = page.evaluate(START_AFRESH)
            if set(pressed) - (set() if kind == "checkbox" else FOR_ENTER):
                faults.append(f"{name}: Enter in field {at} presses {pressed}")
            fields += 1
        for button in form.locator("button:not([type=button]):enabled:visible").all()[:MOST_ALIKE]:
            page.wait_for_timeout(30)
            sent.clear()
            # Without a pointer, as from a key that bounces, so that no shield helps.
            button.evaluate("button => { button.click(); return new Promise((go) => setTimeout(go, 0)); }")
            button.evaluate("button => button.click()")
            page.wait_for_timeout(60)
            if len(sent) > 1 and not form.get_attribute("data-url"):
                faults.append(f"{name}: “{button.inner_text()}” is sent {len(sent)} times")
            buttons += bool(sent)
            page.evaluate(START_AFRESH)
    assert faults == []
    assert fields > 60
    assert buttons > 50
