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
