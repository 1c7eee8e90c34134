"""A marker's browser, without the browser: it reads the page, and sends its forms."""

import html
import re

from werkzeug.test import Client

from kata.marking.marker import Marker
from kata.marking.server import Guard
from tests.grading.term import PEOPLE
from tests.support import flat

ORIGIN = "http://127.0.0.1:1234"


class Page:
    def __init__(self, root, name):
        self.marker = Marker(root, name)
        guard = Guard(self.marker, 1234)
        self.client, self.home = Client(guard), guard.address.removeprefix(ORIGIN)
        self.go()

    def go(self, key=None, to="student"):
        """Go to a student's page, or to the class's."""
        return self.follow(self.home + (f"{to}/{self.slug(key)}" if key else ""))

    def next_unmarked(self):
        link = re.search(r'href="([^"]*)">Next unmarked', self.html)
        return link and link[1].removeprefix(self.home)

    def follow(self, path):
        self.path = path if path.startswith("/") else self.home + path
        self.html = self.client.get(self.path, base_url=ORIGIN).text
        return self

    def slug(self, key):
        last = PEOPLE[key].split(",")[0].lower()
        return next(slug for slug in self.marker.standing().by_slug if last in slug)

    @property
    def text(self):
        body = self.html.partition("<body>")[2]
        return flat(html.unescape(re.sub(r"<[^>]*>", "", body)))

    def send(self, do, is_saved=True, **fields):
        """The hidden fields are those that the page had when it was last drawn."""
        hidden = dict(
            re.findall(r'name="(seen|student|version)" value="(.*?)"', self.html)
        )
        data = (
            hidden | {"do": do} | {k.replace("__", " "): v for k, v in fields.items()}
        )
        reply = self.client.post(
            self.path, base_url=ORIGIN, data=data, headers={"Origin": ORIGIN}
        )
        self.html = reply.text
        assert reply.status_code == (200 if is_saved else 409), self.text[-300:]
        return self

    def press(self, label, is_saved=True):
        """Press the first answer that begins with this."""
        for form in re.findall(
            r'(?s)<form method="post" class="answers">.*?</form>', self.html
        ):
            for word, inside in re.findall(
                r'name="word" value="(.*?)"(.*?)</button>', form
            ):
                if html.unescape(re.sub(r"^.*?>|<[^>]*>", "", inside)).startswith(
                    label
                ):
                    question = re.search(r'name="question" value="(.*?)"', form)[1]
                    return self.send(
                        "answer", is_saved, word=html.unescape(word), question=question
                    )
        raise AssertionError(f"There is no button {label} in: {self.text}")

    def remove(self, index=0):
        keys = re.findall(r'name="entry" value="(.*?)"', self.html)
        return self.send("removal", entry=html.unescape(keys[index]))

    def score(self, key):
        grade = self.marker.standing().by_slug[self.slug(key)]
        return grade.status if grade.is_held_back else grade.score
