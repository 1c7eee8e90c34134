"""Only a browser that has the printed address gets an answer."""

import pytest

from tests.marking.page import ORIGIN
from tests.support import kata


@pytest.fixture
def page(styled, opened):
    return opened()


@pytest.mark.parametrize(
    "path", ["/", "/wrong/", "/static/marking.js", "/%ff/", "{}x/"]
)
def test_nothing_is_served_without_the_secret(page, path):
    reply = page.client.get(path.format(page.home[:-1]), base_url=ORIGIN)
    assert reply.status_code == 403
    assert page.home not in reply.text


@pytest.mark.parametrize(
    "host", ["example.org:1234", "127.0.0.1:1", "127.0.0.1.example.org"]
)
def test_another_name_for_this_computer_is_refused(page, host):
    assert page.client.get(page.home, base_url=f"http://{host}").status_code == 403


@pytest.mark.parametrize(
    "origin", ["", "null", "http://example.org", "http://127.0.0.1:1"]
)
def test_a_form_from_elsewhere_is_refused(page, origin):
    headers = {"Origin": origin} if origin else {}
    reply = page.client.post(
        page.home, base_url=ORIGIN, data={"do": "write"}, headers=headers
    )
    assert reply.status_code == 403


@pytest.mark.parametrize(
    "path", ["copies/..%2Fgrades.csv", "download/..", "student/..%2F.."]
)
def test_no_other_file_is_served(page, path):
    assert page.client.get(page.home + path, base_url=ORIGIN).status_code in (404, 409)


def test_a_folder_without_results_and_a_name_without_letters_are_refused(tmp_path):
    assert "Run `kata grade` first" in kata("mark", ".", cwd=tmp_path, expect=2).stderr
    assert (
        "--as needs" in kata("mark", ".", "--as", "../", cwd=tmp_path, expect=2).stderr
    )
    assert list(tmp_path.iterdir()) == []
