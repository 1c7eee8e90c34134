"""Tests of the league. These came with it; add yours below."""

from league import League


def test_a_win_is_worth_three_points():
    league = League()
    league.record("Dick", "Jane", "Jane")
    assert league.table() == ["3 Jane", "0 Dick"]


def test_a_draw_is_worth_one_point_each():
    league = League()
    league.record("Dick", "Jane", None)
    assert league.form_guide() == ["Dick: 1.0 a game", "Jane: 1.0 a game"]


def test_the_table_has_twelve_points_above_nine():
    league = League()
    for winner in ["Dick"] * 3 + ["Jane"] * 4:
        league.record("Dick", "Jane", winner)
    assert league.table() == ["12 Jane", "9 Dick"]


def test_the_table_goes_by_points_and_the_form_guide_by_averages():
    league = League()
    league.record("Dick", "Jane", "Dick")
    league.record("Dick", "Jane", None)
    assert league.table() == ["4 Dick", "1 Jane"]
    assert league.form_guide() == ["Dick: 2.0 a game", "Jane: 0.5 a game"]


def test_a_newcomer_is_in_the_form_guide():
    league = League()
    league.join("Sally")
    assert league.form_guide() == ["Sally: 0.0 a game"]
