"""Advice on refactoring is true of the code, and goes away when it is followed."""

import ast
import contextlib
import io
import random
import re
from textwrap import dedent, indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kata import course
from kata.judge.advice import advice_on
from kata.judge.advice.movable import Variables
from kata.judge.advice.rules import RULES
from kata.judge.outline import Outline
from kata.judge.syntax import blocks_in
from kata.submission import model_answer
from tests.support import CORPUS, MODEL_TESTS, WAR, edited, graded, submission_of

PROGRAMS = [
    path.read_text("utf-8")
    for path in sorted(CORPUS.glob("correct/*/war.py"))
    if "class Card" in path.read_text("utf-8")
]
FILL = """\
        for suit in SUITS:
            for value in range(1, 14):
                self.put([Card(value, suit)])
"""
DEAL = """\
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick.take(deck.deal(26))
        jane.take(deck.deal(26))
"""
ANNOUNCE = """\
        leader = self.leader(dick, jane)
        if leader is None:
"""
SET_UP = "    deck = Deck()\n    deck.fill()\n    deck.shuffle()\n"


def advice_for(code, tests=MODEL_TESTS):
    return advice_on(submission_of({"war.py": code, "war_test.py": tests}))


def changed(old, new):
    return edited(WAR, old, new), MODEL_TESTS


def with_a_method(text, name="extra"):
    """It is added to Game, and a test names it."""
    method = indent(dedent(text).strip(), "    ")
    code = edited(WAR, "    def start(", f"{method}\n\n    def start(")
    return code, f"{MODEL_TESTS}\nGame.{name}\n"


def with_tests(text):
    return WAR, f"{MODEL_TESTS}\n{text}\n"


def as_a_list():
    code = edited(WAR, "self.deck = Deck()", "self.hand = []")
    code = edited(code, "self.deck.size()", "len(self.hand)")
    code = edited(code, "self.deck.put(", "self.hand.extend(")
    return edited(code, "self.deck.get()", "self.hand.pop(0)"), MODEL_TESTS


def with_a_count():
    code = edited(WAR, "return len(self.cards)", "return self.held")
    code = edited(code, "index 0.\n", "index 0.\n        self.held = 0\n")
    code = edited(
        code, "extend(card_list)\n", "extend(card_list)\n        self.held += 9\n"
    )
    last = "        return self.cards.pop(0)"
    return edited(code, last, f"        self.held -= 1\n{last}"), MODEL_TESTS


def with_a_second_pop():
    code = edited(WAR, "dealt.append(self.get())", "dealt.append(self.cards.pop(0))")
    guard = '        if not self.cards:\n            raise IndexError("the deck is empty")\n'
    return edited(code, guard, ""), MODEL_TESTS


# By rule: the files, the function that the advice is on, and some of its words.
CASES = {
    "long_function": (
        changed(
            "        self.deal(dick, jane)\n",
            f"{DEAL}        self.wars = self.first_pile\n",
        ),
        "Game.start",
        "deal the cards",
    ),
    "part_that_prints": (
        changed(
            "        self.deck.put(card_list)",
            "        self.deck.put(card_list)\n        print(1)",
        ),
        "Player.take",
        "has a `print`",
    ),
    "decision_among_prints": (
        changed(
            ANNOUNCE, ANNOUNCE.replace("leader is None", "dick.count() > jane.count()")
        ),
        "Game.start",
        "decides who has more cards",
    ),
    "list_instead_of_an_object": (as_a_list(), "Player.__init__", "`self.hand`"),
    "body_of_another_method": (with_a_second_pop(), "Deck.deal", "write `self.get()`"),
    "values_compared_by_hand": (
        changed("if difference > 0:", "if first.top.value > second.top.value:"),
        "Game.showdown",
        "you wrote `Card.compare`",
    ),
    "shuffle_by_hand": (
        changed(
            "random.shuffle(self.cards)",
            "self.put([self.cards.pop(random.randrange(9))])",
        ),
        "Deck.shuffle",
        "`random.shuffle`",
    ),
    "second_record_of_a_length": (with_a_count(), "Deck.size", "`self.held`"),
    "counting_by_hand": (
        changed(
            "return len(self.cards)",
            "total = 0\n        for _ in self.cards:\n            total += 1\n        return total",
        ),
        "Deck.size",
        "`len(self.cards)`",
    ),
    "appending_each": (
        changed(
            "self.cards.extend(card_list)",
            "for card in card_list:\n            self.cards.append(card)",
        ),
        "Deck.put",
        "`self.cards.extend(card_list)`",
    ),
    "reading_then_removing": (
        changed(
            "return self.cards.pop(0)",
            "top = self.cards[0]\n        del self.cards[0]\n        return top",
        ),
        "Deck.get",
        "`top = self.cards.pop(0)`",
    ),
    "lines_in_a_row": (
        changed(
            FILL,
            "".join(f"        self.put([Card({n}, 'Clubs')])\n" for n in range(52)),
        ),
        "Deck.fill",
        "the same thing 52 times",
    ),
    "twin_methods": (
        with_a_method(
            """
            def extra(self):
                return self.dick.count() == self.other()
            def other(self):
                return self.jane.count() == self.other()
            """
        ),
        "Game.other",
        "with `self.jane` for `self.dick`",
    ),
    "copied_lines": (
        with_a_method(
            """
            def extra(self, dick, jane):
                if dick:
                    card = dick.play()
                    self.first_pile.append(card)
                    dick.take(self.first_pile)
                    print(card)
                else:
                    card = jane.play()
                    self.first_pile.append(card)
                    jane.take(self.first_pile)
                    print(card)
            """
        ),
        "Game.extra",
        "with `jane` for `dick`",
    ),
    "same_set_up": (
        with_tests(
            "".join(f"def test_it_{n}():\n{SET_UP}    assert deck\n" for n in "abc")
        ),
        "test_it_a",
        "3 tests begin with the same lines",
    ),
    "another_objects_contents": (
        changed("self.deck.size()", "len(self.deck.cards)"),
        "Player.count",
        "`self.deck.cards`",
    ),
    "test_that_looks_inside": (
        with_tests("def test_inside():\n    assert Player('Al').deck.cards == []"),
        "test_inside",
        "through one object into another",
    ),
    "bare_number": (
        changed("rounds >= MAX_ROUNDS", "rounds >= 25"),
        "Game.is_over",
        "write your `MAX_ROUNDS`",
    ),
    "if_that_returns_true": (
        changed(
            "return player.count() >= WAR_CARDS",
            "if player.count() < WAR_CARDS:\n            return False\n        return True",
        ),
        "Game.can_fight",
        "its opposite",
    ),
    "compared_with_true": (
        changed(
            "not self.is_over(dick, jane, rounds)",
            "self.is_over(dick, jane, rounds) == False",
        ),
        "Game.start",
        "write `not self.is_over(dick, jane, rounds)`",
    ),
    "compared_with_none": (
        changed("leader is None", "leader == None"),
        "Game.start",
        "`is None`",
    ),
    "loop_over_indexes": (
        changed(
            FILL,
            FILL.replace("suit in SUITS", "n in range(len(SUITS))").replace(
                "suit)", "SUITS[n])"
            ),
        ),
        "Deck.fill",
        "loop over `SUITS` itself",
    ),
    "loop_counted_by_hand": (
        changed(
            "for _ in range(number):",
            "i = 0\n        while i < number:\n            i += 1",
        ),
        "Deck.deal",
        "counts with `i`",
    ),
    "chain_of_values": (
        with_a_method(
            "def extra(self, number):\n    "
            + "\n    el".join(
                f"if number == '{n}':\n        return 'x{n}'" for n in range(4)
            )
        ),
        "Game.extra",
        "in 4 branches",
    ),
    "sign_by_branches": (
        changed(
            "return self.value - other_card.value",
            "if self.value == other_card.value:\n            return 0\n"
            "        return 1 if self.value > other_card.value else -1",
        ),
        "Card.compare",
        "the difference",
    ),
    "attribute_of_one_method": (
        changed(
            "return len(self.cards)",
            "self.length = len(self.cards)\n        return self.length",
        ),
        "Deck.size",
        "Only `size` uses `self.length`",
    ),
    "answer_in_code": (
        with_a_method(
            """
            def extra(self, dick):
                return self.who(dick) == "dick"
            def who(self, dick):
                if dick:
                    return "dick"
                return "jane"
            """
        ),
        "Game.who",
        "answers with `'dick'` and `'jane'`",
    ),
    "special_method_called": (
        changed("{leader}", "{leader.__str__()}"),
        "Game.start",
        "`str(...)`",
    ),
    "unused_variable": (
        changed("        rounds = 0\n", "        rounds = 0\n        spare = 1\n"),
        "Game.start",
        "`spare`",
    ),
    "unused_import": (changed("import random", "import random, time"), "", "`time`"),
    "unused_function": (
        with_a_method("def extra(self):\n    return 1", name="start"),
        "Game.extra",
        "Nothing calls `extra`",
    ),
    "unused_attribute": (
        changed("self.name = name", "self.name = name\n        self.wins = 0"),
        "Player.__init__",
        "`self.wins`",
    ),
    "unreachable_line": (
        changed("return self.name", "return self.name\n        return ''"),
        "Player.__str__",
        "never runs",
    ),
    "global_statement": (
        changed("        rounds = 0\n", "        global rounds\n        rounds = 0\n"),
        "Game.start",
        "`rounds`",
    ),
    "object_at_the_top_of_the_file": (
        (
            edited(WAR, '        dick = Player("Dick")\n', "")
            + "dick = Player('Dick')",
            MODEL_TESTS,
        ),
        "Game.start",
        "works on `dick`",
    ),
    "attribute_of_the_class": (
        changed("self.second_pile = [second", "Game.second_pile = [second"),
        "Game.play_round",
        "`Game.second_pile`",
    ),
    "vague_attribute": (
        (WAR.replace("self.name", "self.xx"), MODEL_TESTS),
        "Player.__init__",
        "`self.xx`",
    ),
    "vague_function": (
        (WAR.replace("showdown", "helper2"), MODEL_TESTS),
        "Game.helper2",
        "`helper2`",
    ),
    "vague_variables": (
        (WAR.replace("dealt", "temp"), MODEL_TESTS),
        "Deck.deal",
        "`temp`",
    ),
    "hidden_built_in": (
        (WAR.replace("dealt", "list"), MODEL_TESTS),
        "Deck.deal",
        "`list`",
    ),
    "numbered_tests": (
        with_tests("def test_3():\n    assert Deck()"),
        "test_3",
        "`test_3`",
    ),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.find.__name__)
def test_each_rule_finds_its_case_and_has_hints(rule):
    files, function, words = CASES[rule.find.__name__]
    (advice, *_) = [each for each in advice_for(*files) if each.rule == rule]
    place = advice.found.place
    assert (place.function, words in advice.message) == (function, True)
    text = files[place.file == "war_test.py"]
    assert text.split("\n")[place.line - 1].strip() == place.code
    assert rule.why.endswith(".") and ". " not in rule.why
    assert re.fullmatch(r"(?s)Before:\n.+\nAfter:\n.+", advice.hints[-1])
    assert not re.search("(?i)card|deck|player", advice.hints[-1])


def rules_in(files):
    return {each.rule.find.__name__ for each in advice_for(*files)}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("if_that_returns_true", "if self.first_pile:\n    return True\nreturn False"),
        ("loop_over_indexes", "for n in range(len(row)):\n    row[n] = row[n] + 1"),
        ("loop_over_indexes", "for n in range(len(row)):\n    print(n, row[n])"),
        (
            "loop_counted_by_hand",
            "n = 0\nwhile n < len(row):\n    row.pop()\n    n += 1",
        ),
        ("attribute_of_one_method", "self.calls = self.calls + 1\nreturn self.calls"),
        ("attribute_of_one_method", "if row:\n    self.kept = row\nreturn self.kept"),
        ("lines_in_a_row", "print(1)\nprint(2)\nprint(3)\nprint(4)\nprint(5)"),
        ("bare_number", "return row[3] + row[3] + row[3]"),
    ],
)
def test_a_change_that_would_be_wrong_is_not_advised(rule, text):
    files = with_a_method(f"def extra(self, row):\n{indent(text, '    ')}")
    assert rule in CASES
    assert rule not in rules_in(files)


def test_a_subtraction_is_not_advised_where_a_caller_wants_exactly_one():
    (code, tests), _, _ = CASES["sign_by_branches"]
    exact = "def test_it():\n    assert Card(5, 'Clubs').compare(Card(1, 'Clubs')) == 1"
    assert rules_in((code, tests)) - rules_in((code, tests + exact)) == {
        "sign_by_branches"
    }


@pytest.mark.parametrize("step", course.all_steps(), ids=lambda step: step.id)
def test_our_answers_and_stubs_and_supplied_code_draw_none(step):
    assert advice_on(model_answer(step)) == []
    files = course.answers_after(step.number - 1)
    files |= {p.name: p for p in step.folder.glob("*.py") if p != step.given_tests}
    texts = {name: path.read_text("utf-8") for name, path in files.items()}
    assert advice_on(submission_of(texts)) == []


def test_supplied_code_gets_advice_once_it_is_theirs():
    tangle = course.supplied()["commentator.py"].read_text("utf-8")
    theirs = edited(tangle, '" loses"', '" lost"')
    found = advice_on(submission_of({"war.py": WAR, "commentator.py": theirs}))
    assert (found[0].rule.kind, found[0].found.place.function) == (
        "too much",
        "commentary",
    )


def gist_of(code):
    messages = (each.message for each in advice_for(code))
    return [
        re.sub(r"(?i)(lines?|at) \d+((, | and | to )\d+)*", "", each)
        for each in messages
    ]


@settings(max_examples=20)
@given(st.sampled_from(PROGRAMS), st.randoms(use_true_random=False))
def test_comments_docstrings_and_layout_change_no_advice(code, chance):
    lines = []
    for line in ast.unparse(ast.parse(code)).replace("    ", "\t").split("\n"):
        lines.append(line)
        is_plain = line.strip().startswith(("return", "self.", "if ", "for "))
        lines += chance.choices(
            ["", "# x = 25", "\t# global x"], k=chance.randrange(3) * is_plain
        )
    assert gist_of("\n".join(lines)) == gist_of(code)


def game_of(tree):
    printed = io.StringIO()
    for seed in range(4):
        random.seed(seed)
        names = {"__name__": __name__}
        with contextlib.redirect_stdout(printed), contextlib.suppress(SystemExit):
            exec(compile(tree, "war.py", "exec"), names)
            names["Game"]().start()
    return printed.getvalue()


def with_lines_moved(code, lines):
    """Do just what the hint says."""
    tree, first = ast.parse(code), lines.statements[0]
    (owner,) = [each for each in tree.body if getattr(each, "name", "") == "Game"]
    for method in [each for each in owner.body if isinstance(each, ast.FunctionDef)]:
        for block in blocks_in(method.body):
            starts = [(each.lineno, each.col_offset) for each in block]
            if (first.lineno, first.col_offset) in starts:
                start = starts.index((first.lineno, first.col_offset))
                moved = slice(start, start + len(lines.statements))
                new = ast.parse(f"{lines.header} return {', '.join(lines.gives_back)}")
                new.body[0].body[:0] = block[moved]
                block[moved] = ast.parse(lines.call).body
                owner.body += new.body
                return ast.parse(ast.unparse(tree))
    raise AssertionError("The lines are not there.")


def all_movable_in(code):
    for method in Outline(submission_of({"war.py": code})).program:
        if re.fullmatch(r"Game\.\w+", method.name):
            variables = Variables(method)
            for block in blocks_in(method.body):
                for end in range(len(block) + 1):
                    runs = (block[start:end] for start in range(end))
                    found = filter(None, map(variables.movable, runs))
                    yield from (each for each in found if each.is_a_method)


@pytest.mark.parametrize("number", range(0, len(PROGRAMS), 3))
def test_lines_that_are_said_to_be_movable_play_the_same_game_when_moved(
    number, monkeypatch
):
    monkeypatch.setattr("builtins.input", lambda *_: "")
    monkeypatch.setattr("time.sleep", lambda _: None)
    code = PROGRAMS[number]
    everything, before = list(all_movable_in(code)), game_of(ast.parse(code))
    assert before and everything
    for lines in random.Random(number).sample(everything, min(len(everything), 12)):
        assert game_of(with_lines_moved(code, lines)) == before, lines.call


@pytest.mark.parametrize(
    ("body", "call"),
    [
        ("b = a + 1\nreturn b", "b = new_name(a)"),
        ("if a:\n    b = 1\nreturn b", None),
        ("if c:\n    a = 1\nreturn a", "a = new_name(c, a)"),
        ("b = [c for c in a]\nreturn b, c", "b = new_name(a)"),
        ("for b in a:\n    c += b\nreturn c", "c = new_name(a, c)"),
        ("if a:\n    return 1\nreturn 2", None),
        ("if a:\n    return 1\nelse:\n    return c", "return new_name(a, c)"),
        ("b = a\nreturn lambda: b", None),
    ],
)
def test_what_a_first_statement_needs_and_gives_back(body, call):
    code = f"def f(a, c):\n{indent(body, '    ')}"
    function = Outline(submission_of({"war.py": code})).find("f")
    lines = Variables(function).movable(function.body[:1])
    assert (lines and lines.call) == call


def test_a_value_that_only_the_next_time_round_reads_is_given_back():
    code = (
        "def f(a):\n    while a:\n        print(a)\n        a = g()\n        if h():\n"
    )
    code += "            continue\n        a = 0\n"
    function = Outline(submission_of({"war.py": code})).find("f")
    loop = function.body[0].body
    assert Variables(function).movable(loop[1:2]).call == "a = new_name()"
    assert Variables(function).movable(loop[1:3]) is None


def test_code_that_is_too_deep_or_too_long_to_read_gets_no_advice():
    assert advice_for(WAR + "def long():\n" + "    x = len([])\n" * 300)
    assert advice_for(WAR + "def long():\n" + "    x = len([])\n" * 1000) == []
    deep = "return " + " + ".join(["1"] * 900) + " == True"
    assert advice_for(edited(WAR, "return self.name", deep)) == []


def test_the_report_has_advice_and_the_same_score():
    code = edited(WAR, "self.deck.size()", "len(self.deck.cards)")
    report = graded(code, MODEL_TESTS)
    (advice,) = report["advice"]
    line = code.split("\n")[advice.pop("line") - 1]
    assert "Use the method that you have" in advice.pop("message")
    assert advice == {
        "kind": "reaches inside",
        "file": "war.py",
        "function": "Player.count",
    }
    assert (line.strip(), report["score"]) == ("return len(self.deck.cards)", 100)


def messages_for(files):
    return " ".join(each.message for each in advice_for(*files))


def test_a_change_is_advised_with_all_that_it_needs():
    (code, tests), _, _ = CASES["shuffle_by_hand"]
    starred = code.replace("import random", "from random import *")
    assert "import random" in messages_for((starred, tests))
    assert "import random" not in messages_for((code, tests))

    (code, tests), _, _ = CASES["global_statement"]
    assert "a plain variable" in messages_for((code, tests))
    shared = edited(code, "return self.name", "return self.name or rounds")
    assert "a plain variable" not in messages_for((shared, tests))


def test_a_number_is_not_lumped_with_another_meaning():
    code = edited(
        WAR, "while not self.is_over(dick, jane, rounds)", "for _ in range(1, 26)"
    )
    (advice,) = advice_for(code)
    assert "`MAX_ROUNDS + 1`" in advice.message
    assert advice.found.amount == 1


def test_code_that_should_go_gets_no_other_advice():
    files = with_a_method("def extra(self, x):\n    return x == True", name="start")
    assert rules_in(files) == {"unused_function"}


def test_a_code_is_to_be_replaced_and_not_named():
    text = "def extra(self, one):\n    return self.who(one) == 3\n"
    text += "def who(self, one):\n    if one:\n        return 3\n    return 1"
    assert rules_in(with_a_method(text)) == {"answer_in_code"}
