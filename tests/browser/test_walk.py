from tests.browser.walk.walking import walk


def test_a_short_random_walk(browser):
    """`python -m tests.browser.walk` takes long ones."""
    walk(browser, seed=0, acts=20)
