"""What the browser tests do again and again."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
TV = {"width": 1920, "height": 1080}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

DOUBLE_TAP_MS = 360


def online(page):
    expect(page.locator("#live")).to_have_attribute("data-online", "yes")
    return page


def button(page, name, **how):
    return page.get_by_role("button", name=name, **how)


def start_example(page, title):
    page.locator("button.card strong").get_by_text(title, exact=True).click()
    expect(online(page).get_by_role("heading", name=title, level=2, exact=True)).to_be_visible()


def act(page, action):
    """Do something that the server must accept, and wait for the screen to show it."""
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.evaluate("() => { window.shown = new Promise(r => addEventListener('updated', r)) }")
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        action()
    assert answer.value.status == 204, answer.value.text()
    page.evaluate("() => window.shown.then(() => true)")


def press(page, control=None):
    """The Warden's main press, or another control."""
    act(page, (control or page.locator(".go button").first).click)


def play_to_end(page, most=60):
    """Press on to the verdict. Returns how many presses that took."""
    for presses in range(most):
        if page.locator(".verdict").count():
            return presses
        for missing in page.locator(".ask.missing input[data-die]").all():
            missing.fill("30")
        press(page)
    raise AssertionError("the scene didn't end")


def link_for(warden, role):
    button(warden, "Invite players").click()
    link = warden.locator(f"[data-link={role}]").get_attribute("href")
    button(warden, "Close", exact=True).click()
    return link


def join(device, link, name):
    phone = online(device(link, PHONE))
    button(phone, name, exact=True).click()
    expect(phone.locator(".me")).to_contain_text(name)
    return phone


def assert_accessible(page):
    """No axe-core violation, and nothing wider than the screen."""
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
