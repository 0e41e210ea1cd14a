"""Scores the web rulebook's search on the questions in rulebook/questions.txt."""

from pathlib import Path

_ASK = """questions => questions.map(question => {
  const input = document.querySelector('.search input');
  input.value = question;
  input.dispatchEvent(new Event('input'));
  return [...document.querySelectorAll('.results a')].slice(0, 3).map(link => link.hash.slice(1));
})"""


def questions():
    """By game: each question, the starts of the ids that answer it, and whether it is kept aside."""
    games, number = {}, 0
    for line in (
        (Path(__file__).parent / "rulebook" / "questions.txt").read_text(encoding="utf-8").splitlines()
    ):
        if line.startswith("["):
            asked = games[line.strip("[]")] = []
        elif "|" in line:
            question, answers = line.split(" | ")
            number += 1
            asked.append((question, tuple(answers.split()), number % 3 == 0))
    return games


def missed(page, asked):
    """The questions whose answer is not among the first three results, with what came instead."""
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert [start for _, answers, _ in asked for start in answers if not _answers(ids, [start])] == []
    results = page.evaluate(_ASK, [question for question, _, _ in asked])
    return [
        (question, aside, found)
        for (question, answers, aside), found in zip(asked, results, strict=True)
        if not _answers(found, answers)
    ]


def _answers(ids, answers):
    """A section's id must match whole. A question's or a card's is long, and its start is enough."""
    starts = tuple(answer for answer in answers if answer.startswith(("q-", "card-")))
    return any(found in answers or found.startswith(starts) for found in ids)
