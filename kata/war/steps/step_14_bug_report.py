"""Step 14: two complaints about a league table. Each bug is the code as supplied."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show
from kata.war.check_helpers import fail_in


def _league(war: War, **wins: int) -> Any:
    league = war.League()
    for name, count in wins.items():
        for _ in range(count):
            league.record(name, "Spot", name)
    return league


# It holds as the league is supplied, so it earns nothing by itself.
@check("League.record", weight=0)
def league_still_works(war: War) -> None:
    """The league still does all that it did right."""
    league = _league(war, Dick=1, Jane=2)
    league.record("Jane", "Dick", None)
    league.join("Jane")
    for call, found, wanted in [
        ("table()", league.table(), ["7 Jane", "4 Dick", "0 Spot"]),
        ("played('Jane')", league.played("Jane"), 3),
        ("average('Dick')", league.average("Dick"), 2),
        ("form_guide()[0]", league.form_guide()[0], "Dick: 2.0 a game"),
    ]:
        if found != wanted:
            fail_in(
                f"League.{call.partition('(')[0]}",
                "After Dick beat Spot once, Jane beat Spot twice, and Jane and Dick drew, "
                f"`{call}` is {show(found)}, but it should be {wanted!r}.",
            )


@check("League.table", includes=["league_still_works"])
def table_has_the_most_points_first(war: War) -> None:
    """Jane's complaint is answered: the table always has the most points first."""
    for jane, dick in [(4, 3), (7, 10), (34, 33), (2, 1)]:
        found = _league(war, Richard=dick, Jane=jane).table()
        lines = [f"{3 * jane} Jane", f"{3 * dick} Richard"][:: 1 if jane > dick else -1]
        expect(
            found == [*lines, "0 Spot"],
            f"With {jane} wins for Jane and {dick} for Richard, the table is {show(found)}.",
        )


@bug(
    "League.table",
    witness=table_has_the_most_points_first,
    hint="Give one player 12 points and another 9, and assert the table.",
)
def table_is_as_supplied(call: Call) -> Any:
    """`table` is put back as it was supplied"""
    return sorted(call.real(), reverse=True)


@check("League.average", includes=["league_still_works"])
def newcomer_has_an_average_of_zero(war: War) -> None:
    """Sally's complaint is answered: she is in the form guide, and her average is 0."""
    league = _league(war, Jane=1)
    league.join("Sally")
    guide, average = league.form_guide(), league.average("Sally")
    story = "Sally has joined and not played."
    if len(guide) != 3 or "Sally" not in str(guide):
        fail_in("League.form_guide", f"{story} The form guide is {show(guide)}.")
    expect(average == 0, f"{story} Her average is {show(average)}, but it should be 0.")


@bug(
    "League.join",
    witness=newcomer_has_an_average_of_zero,
    hint="Let a player join and not play, and assert their line of the form guide.",
    variants=2,
)
def newcomer_has_no_average(call: Call) -> Any:
    """`average` and `form_guide` are put back as they were supplied"""
    # Those crash for a newcomer. These go wrong quietly, so that an assertion fails.
    league, name = call.self, call.first
    average, guide = league.average, league.form_guide
    wrong = [["?"] * 9, []][call.variant]
    league.average = lambda name: average(name) if league.played(name) else -1
    league.form_guide = lambda: guide() if league.played(name) else wrong
    return call.real()
