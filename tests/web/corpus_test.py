"""The page's Python gives the command line's scores. KATA_WHOLE_CORPUS=1 tries every work."""

import os

import pytest

from tests.judge.corpus_test import EVERY_WORK
from tests.support import as_bytes, graded

pytestmark = pytest.mark.slow

EVERY = 1 if os.environ.get("KATA_WHOLE_CORPUS") else 16
START = """() => {
  const script = document.querySelector("script").src;
  window.worker = new Worker(new URL("worker.js", script), {type: "module"});
}"""
SCORE = """files => new Promise(resolve => {
  worker.onmessage = ({data}) => data.alive || resolve(data.reply?.score.points ?? data);
  worker.postMessage({action: "score", files});
})"""


def test_the_corpus_gets_the_same_scores(context, site):
    page = context.new_page()
    page.goto(site)
    page.evaluate(START)
    here, there = {}, {}
    for name, files in list(EVERY_WORK.items())[::EVERY]:
        texts = {file: as_bytes(text).decode() for file, text in files.items()}
        here[name] = graded(others=files)["score"]
        there[name] = page.evaluate(SCORE, {"war_test.py": ""} | texts)
    assert there == here
