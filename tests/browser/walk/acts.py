"""What a user may do. Each act works the browser and tells the model, and returns what it chose."""

from playwright.sync_api import expect

from dtree_core import Forced
from dtree_core.explain.candidates import node_table
from dtree_core.settings import algorithm_titles
from tests.browser import actions, harness
from tests.browser.walk.model import BUNDLED, UPLOADS, Asked, csv_of

ACTS = []
PAGES = ("Grow", "Grow", "Grow", "Grow", "Prune", "Prune", "Data", "Data", "Predict", "Export", "Practice")


def act(weight, on=None, when=lambda model: True):
    def register(do):
        ACTS.append((do, weight, lambda model: on in (None, model.now.page) and when(model)))
        return do

    return register


def _open_menu(page, name):
    page.get_by_role("button", name=name).locator("visible=true").click()
    menu = page.get_by_test_id("stPopoverBody")
    expect(menu).to_be_visible()
    return menu


def _close_menu(page, name):
    harness.settle(page)
    page.get_by_role("button", name=name).locator("visible=true").first.click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()


@act(4, when=lambda model: model.now.page in ("Grow", "Prune"))
def open_and_close_a_menu(walk, page, model, dice):
    name = "Rows and noise" if model.now.page == "Prune" else dice.choice(["Growth", "Steps"])
    _open_menu(page, name)
    _close_menu(page, name)
    return name


@act(6, on="Grow")
def set_a_growth_value(walk, page, model, dice):
    menu, settings = _open_menu(page, "Growth"), model.now.settings
    field = dice.choice(["min_leaf", "ties", "criterion"] if model.now.data.classes else ["min_leaf", "ties"])
    menu.get_by_role("tab", name="Stopping" if field == "min_leaf" else "Splitting").click()
    if field == "min_leaf":
        value = dice.choice([size for size in (1, 2, 3) if size != settings.min_leaf])
        box = menu.get_by_label("Minimum rows per leaf")
        box.fill(str(value))
        box.press("Enter")
    elif field == "ties":
        value = "last" if settings.ties == "first" else "first"
        menu.get_by_text("Rightmost" if value == "last" else "Leftmost").click()
    else:
        value = "gini" if settings.criterion != "gini" else "entropy"
        menu.get_by_role("radio", name="Gini" if value == "gini" else "Information gain").click()
    _close_menu(page, "Growth")
    model.set(**{field: value})
    return field, value


@act(2, on="Grow")
def set_the_order(walk, page, model, dice):
    order = dice.choice(
        [one for one in ("depth-first", "breadth-first", "best-first") if one != model.now.order]
    )
    _open_menu(page, "Steps").get_by_text(order.capitalize()).click()
    _close_menu(page, "Steps")
    model.set(order=order)
    return order


@act(5)
def change_the_table(walk, page, model, dice):
    table = dice.choice([one for one in (*BUNDLED, *model.own) if one != model.now.table])
    actions.choose(page, "Dataset", Asked(table).title, exact=True)
    model.open(table)
    return table


@act(5)
def change_the_algorithm(walk, page, model, dice):
    titles = algorithm_titles(model.now.data.task)
    algorithm = dice.choice([one for one in titles if one != model.now.settings.algorithm])
    actions.choose(page, "Algorithm", titles[algorithm])
    model.use_algorithm(algorithm)
    return algorithm


def _step(page, model, keys, pause):
    step, last = model.now.step, len(model.now.walkthrough) - 1
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(pause)
        step = {"PageDown": min(step + 1, last), "PageUp": max(step - 1, 0)}[key]
    if (step, None) != (model.now.step, model.now.node):
        model.look(step=step, clicked=None)
    return len(keys), pause, step


@act(7, on="Grow")
def step_slowly(walk, page, model, dice):
    return _step(page, model, [dice.choice(["PageDown"] * 3 + ["PageUp"])], 0)


@act(7, on="Grow")
def step_in_a_burst(walk, page, model, dice):
    keys = dice.choices(["PageDown", "PageUp"], [3, 1], k=dice.randrange(3, 14))
    return _step(page, model, keys, dice.choice([0, 15, 60, 120]))


@act(5, on="Grow")
def click_a_node(walk, page, model, dice):
    now = model.now
    node = dice.choice(
        [int(one) for one in now.walkthrough.nodes if now.walkthrough.appears[one] <= now.step]
    )
    harness.tree_node(page, node).dispatch_event("click")  # it may be out of the camera's view
    model.look(clicked=None if node == now.node else node)
    return node


@act(6, on="Grow")
def open_a_panel(walk, page, model, dice):
    panel = dice.choice([one for one in model.now.panels if one != walk.shown_panel])
    page.get_by_role("tab", name=panel, exact=True).click()
    model.look(panel=panel)
    return panel


@act(3, on="Grow")
def overrule_the_root(walk, page, model, dice):
    now = model.now
    page.get_by_role("tab", name="Overrule").click()
    if now.node != 0:
        harness.tree_node(page, 0).dispatch_event("click")
    model.look(clicked=0, panel="Overrule")
    harness.settle(page)
    candidate = dice.choice(node_table(now.walkthrough.model.grown, 0).candidates)
    feature = now.data.features[candidate.feature].name
    actions.choose(page, "Test at the root", walk.starting(feature))
    actions.press(page, "Use this test")
    own = now.walkthrough.model.grown.split(0)
    if not (now.settings.forced and own.feature == candidate.feature):
        model.set(forced=(Forced((), feature),))
    after = model.now.walkthrough
    is_growing = now.step < now.walkthrough.growth_steps
    model.look(step=int(after.decided[0]) if is_growing else len(after) - 1, clicked=None)
    return feature


@act(12, on="Prune")
def drag_the_depth(walk, page, model, dice):
    slider = page.get_by_role("slider", name="Maximum depth")
    if slider.is_disabled():
        return None
    harness.drag(page, slider, dice.random(), release=False)
    text = slider.get_attribute("aria-valuetext")
    page.mouse.up()
    model.set(max_depth=int(text) if text.isdecimal() else None)
    return text


@act(14, on="Data")
def upload_a_table(walk, page, model, dice):
    table = dice.choice(UPLOADS)
    actions.upload(page, f"{table}.csv", csv_of(table))
    model.open(table)
    return table


@act(5, when=lambda model: model.undos)
def undo(walk, page, model, dice):
    page.get_by_role("button", name="Undo", exact=True).click()
    model.undo()


@act(4, when=lambda model: model.at > 0 and model.at > len(model.history) - 40)  # a browser keeps 50
def back(walk, page, model, dice):
    page.go_back()
    model.go(-1)


@act(8, when=lambda model: model.at < len(model.history) - 1)
def forward(walk, page, model, dice):
    page.go_forward()
    model.go(1)


@act(6)
def switch_the_page(walk, page, model, dice):
    name = dice.choice([one for one in PAGES if one != model.now.page])
    actions.go_to(page, name)
    model.look(page=name)
    return name


@act(8, when=lambda model: model.now.page not in ("Grow", "Prune"))
def return_to_grow(walk, page, model, dice):
    actions.go_to(page, "Grow")
    model.look(page="Grow")


@act(3)
def reload(walk, page, model, dice):
    page.reload()


@act(1)
def restart_the_server(walk, page, model, dice):
    walk.restart()
