"""What somebody does in the pack editor."""

from playwright.sync_api import expect


def new_pack(someone, title):
    someone.go("/")
    someone.press("The pack editor", "link")
    someone.press(f"A new {title} pack")
    expect(someone.page.get_by_text("Ready to play")).to_be_visible()
    someone.page.wait_for_load_state()
    return someone.page


def open_section(someone, title):
    if someone.touches:
        someone.touch(someone.page.get_by_text("All the parts"))
    someone.touch(someone.page.locator("#e-parts summary", has_text=title))


def saved(page):
    expect(page.locator("#e-saved")).to_have_text("Saved")


def field(page, label, nth=0):
    return page.get_by_label(label, exact=True).nth(nth)
