import re

from playwright.sync_api import expect

from tests.browser.harness import visit
from tests.practice.by_hand import after, entropy


def loosely(text):
    """The escaper puts word joiners around punctuation."""
    return "\u2060*".join(map(re.escape, text))


def shows(page, text):
    expect(page.get_by_text(re.compile(loosely(text))).first).to_be_visible()


def answer(page, question, text):
    shows(page, question)
    box = page.get_by_label("Your answer")
    expect(box).to_have_value("")
    box.fill(text)
    box.press("Enter")


def press(page, heading, label):
    expect(page.get_by_role("heading", level=3)).to_have_text(re.compile(f"{loosely(heading)}$"))
    page.get_by_role("button", name=re.compile(f"^{loosely(label)}$")).click()


def gain(*branches):
    return f"{entropy(*map(sum, zip(*branches, strict=True))) - after(entropy, *branches):.3f}"


def test_a_whole_exercise_from_its_link(page):
    """Exercise 18: the fish bite in murky water at noon."""
    visit(page, "/practice?exercise=18")
    tree = page.locator(".practice-tree")
    expect(page.locator(".rows tbody tr")).to_have_count(11)
    answer(page, "entropy of this node", f"{entropy(3, 8, base=10):.3f}")
    shows(page, "base-10 logarithm")
    answer(page, "entropy of this node", "lots")
    shows(page, "Type one number")
    answer(page, "entropy of this node", f"{entropy(3, 8):.2f}".replace(".", ","))
    answer(page, "gain of Water?", gain((0, 6), (3, 2)))
    answer(page, "gain of Time?", gain((3, 3), (0, 5)))
    shows(page, "gain of Bait?")
    expect(page.get_by_label("Your answer")).to_be_focused()
    for label in ("Hint", "Another hint", "Show the working"):
        press(page, "Root", label)
    expect(page.locator(".katex").last).to_contain_text(gain((1, 3), (1, 3), (1, 2)))
    press(page, "Root", "Go on")
    press(page, "Root", "Time")
    shows(page, "but the highest information gain wins")
    expect(tree).not_to_contain_text("Water")
    press(page, "Root", "Water")
    expect(tree).to_contain_text("Water?")

    page.get_by_role("link", name="Learn", exact=True).click()  # looking something up loses nothing
    shows(page, "A tree is a set of questions")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("menuitem", name="Practice").click()

    press(page, "Water = Clear", "Leaf: No")
    press(page, "Water = Murky", "Look for a test")
    answer(page, "entropy of this node", "0.971")
    answer(page, "gain of Time?", "0.97")
    answer(page, "gain of Bait?", gain((1, 1), (1, 1), (1, 0)))
    press(page, "Water = Murky", "Time")
    press(page, "Time = Noon", "Leaf: Yes")
    press(page, "Time = Dawn", "Leaf: No")
    shows(page, "3 leaves. You answered 10 of 13 questions")
    expect(tree).to_contain_text("Time?")

    press(page, "Your tree is finished", "Try a fresh exercise")
    expect(page.get_by_role("heading", level=3)).to_have_text("Root")
    expect(page).to_have_url(re.compile(r"exercise=(?!18\b)\d+"))
