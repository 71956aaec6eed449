import re

import pytest
from streamlit.testing.v1 import AppTest

from dtree_app.lessons.figures import FIGURES
from dtree_app.lessons.library import FOLDER_VARIABLE, find_lessons, read_sections
from dtree_app.widgets.learn.live_pieces import PIECES
from dtree_app.workspace.edits import on_lesson, on_page
from dtree_core.errors import InputError
from tests.paths import ROOT

HEAD = '+++\ntitle = "Mine"\n+++\n'
DOCS = (ROOT / "docs" / "lessons.md").read_text("utf-8")


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))

    def add(content, file="11-mine.md"):
        (tmp_path / file).write_bytes(content.encode() if isinstance(content, str) else content)
        return find_lessons()[0]

    return add


def learn_page(lesson):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run().switch_page("pages/learn.py")
    visit = app.session_state["dtree"]
    visit.workspace = on_lesson(on_page(visit.workspace, "learn"), lesson)
    return app.run()


def test_the_documented_lesson_works_as_windows_saves_it(add):
    text = re.search(r"```text\n(\+\+\+.*?)```", DOCS, re.DOTALL)[1]
    (section,) = read_sections(add(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())["mine"], PIECES)
    assert "0.971" in section.markdown
    assert [piece.name for piece in section.pieces] == ["gains"]
    assert section.buttons[0].table.work.settings.criterion == "gini"


def test_the_docs_name_every_figure_and_piece():
    assert [name for name in (*FIGURES, *PIECES) if f"`{name}" not in DOCS] == []


def test_own_lessons_follow_in_order_or_replace_one_of_their_name(add):
    for file in ("10-b.md", "9-a.md", "gain.md"):
        lessons = add(HEAD, file)
    assert list(lessons)[-2:] == ["a", "b"]
    assert list(lessons).index("gain") == 2
    assert lessons["gain"].title == "Mine"


def test_a_whole_link_is_a_table_and_formulas_keep_their_braces(add):
    link = "http://127.0.0.1:8501/prune?dataset=iris&max_depth=1&step=3"
    text = f'+++\ntitle = "x"\n[tables]\nt = "{link}"\n+++\n' + r"$\frac{{a}}{b}$ {{ leaves(t) }}"
    assert read_sections(add(text)["mine"], PIECES)[0].markdown == r"$\frac{{a}}{b}$ 2"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Just text", "must begin with"),
        (b"\xff\xfe+\x00", "UTF-8"),
        ("+++\ntitle = Mine\n+++\n", "line 2"),
        ("+++\ntitle = 3\n+++\n", "needs title"),
        ('+++\ntitle = "x"\ntitel = "y"\n+++\n', "titel"),
        ('+++\ntitle = "x"\ntables = 3\n+++\n', "under [tables]"),
        ('+++\ntitle = "x"\n[tables]\nt = "dataset=nope"\n+++\n', "nope"),
        ('+++\ntitle = "x"\n[tables]\nt = "iris"\n+++\n', "names no table"),
        ('+++\ntitle = "x"\n[tables]\nt = "dataset=iris&depth=2"\n+++\n', "depth"),
        ('+++\ntitle = "x"\n[tables]\nt = "dataset=iris&max_depth=-1"\n+++\n', "max_depth"),
        (
            HEAD + "\n{{ entropi(iris) }}",
            "Line 5: There is no figure or piece called entropi. Did you mean entropy?",
        ),
        (HEAD + "{{ entropy }}", "a name with plain values in brackets"),
        (HEAD + "{{ entropy(irs) }}", "irs"),
        (HEAD + '{{ entropy("iris") }}', "without quotes"),
        (HEAD + "{{ entropy() }}", "takes table, at"),
        (HEAD + "{{ entropy(iris)", "closing }}"),
        (HEAD + "{{ entropy(iris, key='x') }}", "takes table, at"),
        (HEAD + "{{ entropy(play_tennis, at='Snow') }}", "Overcast"),
        (HEAD + "{{ entropy(play_time) }}", "is for classification"),
        (HEAD + "{{ gini_index(play_tennis, 'Sky') }}", "no feature"),
        (HEAD + "{{ gini_index(play_tennis, 'Outlook', at='Sunny') }}", "cannot split"),
        (HEAD + "{{ test(play_tennis, at='Overcast') }}", "is a leaf"),
        (HEAD + "{{ impurity_of([0, 0]) }}", "count"),
        (HEAD + "{{ boolean_functions(99) }}", "from 0 to 7"),
        (HEAD + "{{ surprise(len('ab')) }}", "plain values"),
        (HEAD + "{{ surprise(iris) }}", "must be a number"),
        (HEAD + "{{ playground('many') }}", "must be a list"),
        (HEAD + "{{ button('Go', iris, page='away') }}", "page must be one of"),
        (HEAD + "## {{ rows(iris) }} rows", "heading"),
    ],
)
def test_a_fault_is_named_and_breaks_no_other_lesson(add, content, cause):
    lessons = add(content)
    with pytest.raises(InputError, match=r"11-mine\.md") as fault:
        read_sections(lessons["mine"], PIECES)
    assert cause in str(fault.value)
    assert read_sections(lessons["greed"], PIECES)


def test_a_missing_folder_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "absent"))
    lessons, problem = find_lessons()
    assert len(lessons) == 10
    assert FOLDER_VARIABLE in problem


def test_the_page_shows_a_fault_and_keeps_its_menu(add):
    add(HEAD + "{{ nope() }}")
    app = learn_page("mine")
    assert not app.exception
    assert "called nope" in app.error[0].value
    assert len(app.pills[0].options) == 11


@pytest.mark.parametrize("table", ["restaurant", "play_time", "penguins"])
def test_any_piece_on_any_table_shows_or_says_why_not(add, table):
    feature = {"restaurant": "Pat", "play_time": "Wind", "penguins": "body_mass_g"}[table]
    plain = ("table", "gains", "stumps", "tree", "steps", "smallest", "resampled", "trace", "surface")
    calls = [f"{name}({table})" for name in plain]
    calls += [f"{name}({table}, '{feature}')" for name in ("working", "thresholds", "first_question")]
    calls += [
        f"{name}({table}, '{rule}')" for name in ("slider", "error_curve") for rule in ("min_cv", "alpha")
    ]
    add(HEAD + "".join(f"## {at}\n{{{{ {call} }}}}\n" for at, call in enumerate(calls)))
    app = learn_page("mine")
    assert not app.exception
    assert len(app.subheader) == len(calls)
    assert all("cannot be shown" in error.value for error in app.error)
    assert len(app.error) <= 4


def test_every_tab_of_every_bundled_lesson_shows():
    for name, lesson in find_lessons()[0].items():
        app = learn_page(name)
        sections = read_sections(lesson, PIECES)
        for tab in range(max(len(section.pieces) for section in sections)):
            for control in app.segmented_control if tab else ():
                control.set_value(str(min(tab, len(control.options) - 1)))
            app.run()
            assert not app.exception and not app.error, (name, tab)
            assert [heading.value for heading in app.subheader] == [section.heading for section in sections]
