import os

from kata.common.workers import in_parallel


def doubled_unless_three(number):
    if number == 3:
        os._exit(1)
    return 2 * number


def test_a_task_that_kills_its_worker_costs_no_other_its_result():
    results = dict(in_parallel(doubled_unless_three, range(9), workers=2))
    assert results == {
        number: None if number == 3 else 2 * number for number in range(9)
    }
