"""The manual names only pages, headings and files that are there."""

import re

import pytest

from tests.support import REPOSITORY

PAGES = [*sorted(REPOSITORY.glob("*.md")), *sorted(REPOSITORY.glob("docs/*.md"))]


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)


def test_the_architecture_names_only_files_that_exist():
    text = (REPOSITORY / "docs/architecture.md").read_text("utf-8")
    named = re.findall(r"`([\w/]+\.py)`", text)
    files = [*REPOSITORY.glob("kata/**/*.py"), *REPOSITORY.glob("tests/**/*.py")]
    assert named
    assert [name for name in named if not any(f.match(name) for f in files)] == []
