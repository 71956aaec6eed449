"""The part of an edit that needs the new table or tree, and so may have to wait for it."""

from dataclasses import replace

from dtree_app.render.words.settings_text import edits_under, went
from dtree_app.widgets.state import background, session
from dtree_app.widgets.state.visit import PageEnds, visit
from dtree_app.workspace import carrying, edits, links
from dtree_app.workspace.workspace import Work
from dtree_core.explain.steps import Walkthrough
from dtree_core.growth import Progress
from dtree_core.model import fit
from dtree_core.pruning.by_hand import greedy
from dtree_core.reading import Table
from dtree_core.settings import Settings
from dtree_core.tree import Tree


def suit_the_table() -> None:
    """Drops, and names, the settings that the table cannot use."""
    table = session.prepared()
    if isinstance(table, Table):
        settings, notices = carrying.suited(session.work().settings, table.data)
        _amend(settings, *notices)


def settle() -> None:
    """Carries the edits by hand and the step over. Ends the page while a tree that this needs is growing."""
    earlier, now = visit().unsettled, session.screen()
    if earlier is None:
        return
    if now.step or now.work.settings.edited_by_hand:
        table, old_table = session.prepared(), session.prepared(earlier.work)
        if isinstance(table, Table) and isinstance(old_table, Table):
            # A link may have held settings that do not suit its table.
            old_settings = carrying.suited(earlier.work.settings, old_table.data)[0]
            earlier = replace(earlier, work=replace(earlier.work, settings=old_settings))
            old = session.walkthrough(earlier, old_table)
            settings = _carried(earlier.work, old.model.grown, table)
            new = session.walkthrough(replace(now, work=replace(now.work, settings=settings)))
            # Nothing changes until both trees are there, so an interrupted run can start this again.
            lost = edits_under(now.work.settings) - edits_under(settings)
            _amend(settings, went("The tree now grows differently", {}, edits=lost))
            _carry_step(old, new)
        elif earlier.work != now.work:
            lost = edits_under(now.work.settings)
            _amend(greedy(now.work.settings), went("The table cannot be read yet", {}, edits=lost))
    visit().unsettled = None


def _carried(earlier: Work, tree: Tree, table: Table) -> Settings:
    """The current settings, with those of the edits by hand on the earlier tree that still apply."""
    work = session.work()
    settings: Settings | None = work.settings
    old, new = (replace(one, settings=greedy(one.settings)) for one in (earlier, work))

    def carry(progress: Progress) -> Settings:
        def grow(tried: Settings) -> Tree:
            return fit(table.data, tried.for_growth(), progress=progress).grown

        return carrying.carried(work.settings, tree, grow)

    if work.settings.edited_by_hand and edits.regrows(old, new):
        settings = background.job("carry", (tree, table, work.settings), carry, "Growing the tree…", size=1)
    if settings is None:
        raise PageEnds
    return carrying.in_force(settings, session.fit(settings).grown)


def _carry_step(old: Walkthrough, new: Walkthrough) -> None:
    step = session.screen().step
    if old is not new:
        session.edit(edits.viewing, step=new.carry_over(step, old))
    elif step >= len(new):
        session.edit(edits.viewing, step=len(new) - 1)
        session.edit(edits.saying, links.left_out("step", str(step), f"The last step is {len(new) - 1:,}."))


def _amend(settings: Settings, *notices: str) -> None:
    state = visit()
    screen = state.workspace.screen
    if settings != screen.work.settings:
        amended = edits.amended(
            state.workspace, replace(screen, work=replace(screen.work, settings=settings))
        )
        state.workspace = edits.saying(amended, *notices)
