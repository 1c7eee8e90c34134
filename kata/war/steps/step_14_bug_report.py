"""Step 14: two complaints about a league table. Each bug is the code as supplied."""

from typing import Any

from kata.author import Call, War, bug, check, expect, show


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
        expect(
            found == wanted,
            "After Dick beat Spot once, Jane beat Spot twice, and Jane and Dick drew, "
            f"`{call}` is {show(found)}, but it should be {wanted!r}.",
        )


@check("League.table", includes=["league_still_works"])
def table_has_the_most_points_first(war: War) -> None:
    """Jane's complaint is answered: the table always has the most points first."""
    for jane, dick in [(4, 3), (7, 10), (34, 33)]:
        found = _league(war, Dick=dick, Jane=jane).table()
        lines = [f"{3 * jane} Jane", f"{3 * dick} Dick"][:: 1 if jane > dick else -1]
        expect(
            found == [*lines, "0 Spot"],
            f"With {jane} wins for Jane and {dick} for Dick, the table is {show(found)}.",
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
    """Sally's complaint is answered: the form guide never crashes."""
    league = _league(war, Jane=1)
    league.join("Sally")
    found = league.form_guide()[-1], league.average("Sally")
    expect(
        found == ("Sally: 0.0 a game", 0),
        f"Sally has joined and not played. The form guide ends with {show(found[0])}, and "
        f"her average is {show(found[1])}.",
        "The docstring of `average` says what it should be.",
    )


@bug(
    "League.average",
    witness=newcomer_has_an_average_of_zero,
    hint="Let a player join and not play, and assert their line of the form guide.",
    everywhere=True,
)
def newcomer_has_no_average(call: Call) -> Any:
    """`average` goes wrong again for a player who has played no game"""
    # Only a test that would crash on the supplied code gets here. This makes it assert.
    return call.real() if call.self.played(call.first) else -1
