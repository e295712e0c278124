"""What the tests do to a page in a browser."""

from contextlib import contextmanager


def press(page, name):
    page.get_by_role("button", name=name).click()


@contextmanager
def receipts_lost(page):
    """Moves land, and the page does not hear that they have."""
    page.route("**/rpc", lambda it: it.abort() if "Receipt" in it.request.post_data else it.continue_())
    yield
    page.unroute("**/rpc")
