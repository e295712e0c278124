"""What the tests do to a page in a browser."""


def press(page, name):
    page.get_by_role("button", name=name).click()
