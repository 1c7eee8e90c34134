"""Step 15: pinning a tangled function, making it smaller, and adding a rule."""

import ast
import inspect
import runpy
import textwrap
from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Any

from kata import course
from kata.author import Bug, BugFunction, Call, War, bug, check, expect, show

_MOST_STATEMENTS = 15
_BY_A_WHISKER = 27


@cache
def _as_supplied() -> Any:
    return runpy.run_path(str(course.supplied()["commentator.py"]))["commentary"]


def _expect_all(war: War, counts: list[int], verb: str = " wins") -> None:
    commentary = war.commentary
    for given in product(["Jane", ""], counts, [0, 1, 2, 11], [1, 10, 11, 25]):
        found = commentary(*given)
        wanted = _as_supplied()(*given).replace(" wins", verb)
        expect(
            found == wanted,
            f"`commentary{given}` returned {show(found)}, but it should be {wanted!r}.",
        )


# It holds as the function is supplied, so it earns nothing by itself.
@check("commentary", weight=0)
def commentary_is_unchanged(war: War) -> None:
    """`commentary` says all that it said before, apart from the new rule."""
    _expect_all(war, [cards for cards in range(53) if cards != _BY_A_WHISKER])


def _with(call: Call, place: int, old: object, new: object) -> Any:
    """Call it as if this argument were another, where it has the value `old`."""
    given = list(call.arguments.values())
    given[place] = new if given[place] == old else given[place]
    return call.real(*given)


def _pinned(hint: str) -> Callable[[BugFunction], Bug]:
    return bug("commentary", witness=commentary_is_unchanged, hint=hint)


@_pinned("Pin what it says of a player with 52 cards.")
def every_card_is_an_easy_win(call: Call) -> Any:
    """a player who holds every card only "wins easily\""""
    return _with(call, 1, 52, 51)


@_pinned("Pin what it says of a player with no cards.")
def wiped_out_is_a_loss(call: Call) -> Any:
    """a player with no cards merely "loses\""""
    return _with(call, 1, 0, 1)


@_pinned("Pin both sides of the boundary: 39 cards, and 40.")
def easy_win_starts_late(call: Call) -> Any:
    """an easy win takes one card more"""
    return _with(call, 1, 40, 39)


@_pinned("Pin a draw in a game with no wars.")
def quiet_draw_mentions_wars(call: Call) -> Any:
    """a draw with no wars is said to be "without a war", as any other result is"""
    return call.real().replace(" draws.", " draws without a war.")


@_pinned("Pin a game with exactly one war.")
def one_war_is_plural(call: Call) -> Any:
    """it says "1 wars\""""
    return call.real().replace(" 1 war", " 1 wars")


@_pinned("Pin both sides of the boundary: a win in 10 rounds, and one in 11.")
def quick_win_ends_early(call: Call) -> Any:
    """a win has to be one round quicker to get its "!\""""
    return _with(call, 3, 10, 11)


@_pinned('Pin a player whose name is "".')
def nameless_player_is_blank(call: Call) -> Any:
    """a player with no name is called nothing at all"""
    return call.real().removeprefix("Somebody")


@check("commentary", graded=False)
def commentary_keeps_its_boundaries(war: War) -> None:
    """`commentary` says all that it said before, and 27 cards are still a win."""
    commentary_is_unchanged.run(war)
    found = war.commentary("Jane", _BY_A_WHISKER, 2, 25)
    expect(
        " wins" in str(found), f"With 27 cards it says {show(found)}, which is no win."
    )


def _boundary(hint: str) -> Callable[[BugFunction], Bug]:
    """Such a bug only guides: the refactoring should not begin without its test."""
    return bug("commentary", witness=commentary_keeps_its_boundaries, hint=hint)


@_boundary("Pin both sides of the boundary: 26 cards, and 27.")
def win_starts_late(call: Call) -> Any:
    """a win takes one card more"""
    return _with(call, 1, 27, 25)


@_boundary("Pin both sides of the boundary: 25 cards, and 26.")
def draw_starts_early(call: Call) -> Any:
    """a draw takes one card fewer"""
    return _with(call, 1, 25, 26)


@_boundary("Pin both sides of the boundary: 39 cards, and 40.")
def easy_win_starts_early(call: Call) -> Any:
    """an easy win takes one card fewer"""
    return _with(call, 1, 39, 40)


@_boundary("Pin both sides of the boundary: 51 cards, and 52.")
def every_card_starts_early(call: Call) -> Any:
    """a player who lacks one card "takes every card\""""
    return _with(call, 1, 51, 52)


@_boundary("Pin both sides of the boundary: no cards, and one.")
def one_card_is_wiped_out(call: Call) -> Any:
    """a player who still has a card "is wiped out\""""
    return _with(call, 1, 1, 0)


@_boundary("Pin both sides of the boundary: a win in 10 rounds, and one in 11.")
def quick_win_ends_late(call: Call) -> Any:
    """a win that is one round too slow gets a "!\""""
    return _with(call, 3, 11, 10)


@_boundary("Pin a quick game that is not won.")
def every_quick_game_is_exciting(call: Call) -> Any:
    """a quick game gets a "!" even if it is not won"""
    _, _, _, rounds, *_ = call.arguments.values()
    return f"{call.real()[:-1]}!" if rounds <= 10 else call.real()


@_boundary("Pin a win or a loss in a game with no wars.")
def no_war_is_not_mentioned(call: Call) -> Any:
    """it never says "without a war\""""
    return call.real().replace(" without a war", "")


@check("commentary", includes=["commentary_is_unchanged"], weight=2)
def commentary_is_smaller(war: War) -> None:
    """Neither `commentary` nor any helper of it has more than 15 statements."""
    first = inspect.unwrap(war.commentary)
    found = [first]
    for each in found:
        tree = ast.parse(textwrap.dedent(inspect.getsource(each)))
        for node in ast.walk(tree):
            helper = first.__globals__.get(getattr(node, "id", ""))
            is_theirs = getattr(helper, "__module__", "") == first.__module__
            is_code = inspect.isfunction(helper) or inspect.isclass(helper)
            if is_theirs and is_code and inspect.unwrap(helper) not in found:
                found.append(inspect.unwrap(helper))
            if isinstance(node, ast.FunctionDef | ast.Lambda):
                size = _size(node)
                name = getattr(node, "name", "lambda")
                expect(size <= _MOST_STATEMENTS, f"`{name}` has {size} statements.")


def _size(function: ast.FunctionDef | ast.Lambda) -> int:
    """An `if` counts even inside an expression, or one long line would do."""
    parts = [n for n in ast.walk(function) if isinstance(n, ast.stmt | ast.IfExp)]
    texts = [
        n for n in parts if isinstance(n, ast.Expr) and type(n.value) is ast.Constant
    ]
    return len(parts) - len(texts) - 1


@check("commentary", includes=["commentary_is_unchanged"])
def closest_win_is_by_a_whisker(war: War) -> None:
    """A player who ends with 27 cards "wins by a whisker"."""
    _expect_all(war, [_BY_A_WHISKER], " wins by a whisker")


@bug(
    "commentary",
    witness=closest_win_is_by_a_whisker,
    hint="Assert the whole sentence for a player with 27 cards.",
)
def whisker_is_a_plain_win(call: Call) -> Any:
    """the new rule is taken out again"""
    return _with(call, 1, _BY_A_WHISKER, 28)
