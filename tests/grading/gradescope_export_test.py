"""Gradescope's metadata: who handed in each folder, and when."""

import pytest

from kata.grading.intake.gradescope_export import Submitter, submissions_in

TWO = """\
---
submission_1:
  :submitters:
  - :name: Al One
    :sid: '007'
  :results:
    output: |+
      :submitters:
      ...

    tests:
    - name: [never closed
  :created_at: 2026-10-01 12:00:00.250000000 -07:00
  :history:
  - :submitters:
    - :name: Someone Else
...
submission_2:
  :history: []
  :submitters:
  - :name: !binary |-
      SmFuw6kgQg==
  :created_at: 2026-10-01 13:00:00 Z
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_submitters_and_the_times_are_read(newline):
    first, second = submissions_in(TWO.replace("\n", newline).encode()).values()
    assert first.submitters == [Submitter("Al One", "007")]
    assert second.submitters == [Submitter("Jan\u00e9 B")]
    assert first.order[0] - second.order[0] == 6 * 3600


def test_a_time_that_cannot_be_read_says_nothing():
    (only,) = submissions_in(b"submission_1:\n  :created_at: Monday\n").values()
    assert only.order == ()
