"""Uses the whole Python API of release 1.0, and prints what it learnt as JSON. It has no `__main__` guard."""

import json
from pathlib import Path

import cardgen

seen = {}


def about_problem(problem):
    assert isinstance(problem, cardgen.Problem)
    names = ("line", "column", "level", "rule", "message", "hint")
    return {"file": Path(problem.file).name} | {name: getattr(problem, name) for name in names}


def faults(problems):
    return [about_problem(problem) for problem in problems if problem.level != "note"]


def about_card(card):
    assert isinstance(card, cardgen.Card)
    about = {name: getattr(card, name) for name in ("id", "count", "name", "text", "type", "pile")}
    return about | {"tags": list(card.tags), "typed": card.as_typed()}


def about_deck(deck):
    assert isinstance(deck, cardgen.Deck)
    about = {name: getattr(deck, name) for name in ("title", "subtitle", "version", "lang", "name", "copies")}
    return about | {
        "path": deck.path.name,
        "cards": [about_card(card) for card in deck.cards],
        "printed": [card.id for card in deck.printed],
        "types": dict(deck.types),
        "piles": dict(deck.piles),
    }


def about_build(built):
    assert isinstance(built, cardgen.Built)
    assert all(file.is_file() for file in built.files)
    assert all(isinstance(sentence, str) for sentence in [*built.advice, *built.notes])
    return {
        "folder": built.folder.as_posix(),
        "files": {file.name: True for file in built.files},
        "copies": built.copies,
        "sheets": built.sheets,
        "advised": bool(built.advice),
        "problems": faults(built.problems),
        "outdated": [file.name for file in built.outdated],
        "title": built.deck.title,
    }


def about_changes(changes):
    return [[change.id, change.name, change.copies, change.reason] for change in changes]


deck = cardgen.load("ferry")
seen["deck"] = about_deck(deck)
seen["translated"] = about_deck(cardgen.load(Path("ferry/deck.yaml"), root=".", lang="de"))
seen["list"] = about_deck(cardgen.load("cards.csv"))
fields = deck.cards[0].fields
seen["numbers"] = [str(fields["value"]), fields["value"] + 1, str(fields["luggage"]), fields["luggage"] * 2]

checked = cardgen.check("ferry", render=True, draft=True, root=Path("."), lang="de", jobs=1, cache=True)
assert isinstance(checked, cardgen.Checked)
seen["sound"] = [checked.ok, checked.passes(strict=True), faults(checked.problems), checked.deck.title]
checked = cardgen.check("faulty.yaml")
seen["faulty"] = [checked.ok, checked.passes(strict=False), faults(checked.problems), checked.deck.title]
Path("unreadable.yaml").write_text("cards: [\n")
seen["unreadable"] = cardgen.check("unreadable.yaml").deck

steps = []
built = cardgen.build(
    "ferry",
    "dist",
    only=["cards", "rulesheet", "box"],
    paper="letter",
    orientation="portrait",
    layout="duplex",
    flip="long",
    offset=(0.5, "-1mm"),
    bleed="0.125in",
    gap=7,
    margin=8,
    marks="crosses",
    low_ink=True,
    card_thickness=0.4,
    sleeves=True,
    draft=False,
    root=".",
    lang="de",
    jobs=2,
    cache=False,
    progress=lambda task, done, total: steps.append(isinstance(task, str) and 0 <= done <= total),
)
seen["every option"] = about_build(built) | {"reprint": built.reprint, "progress": bool(steps) and all(steps)}

built = cardgen.build("ferry", output=Path("dist"), select="type == 'passenger'", one_each=True, paper=None)
seen["selected"] = about_build(built)

built = cardgen.build("ferry/winter.yaml", output="dist", since="manifests/ferry.json")
seen["since"] = about_build(built) | {
    "put_in": about_changes(built.reprint.put_in),
    "take_out": about_changes(built.reprint.take_out),
}
built = cardgen.build("ferry", output="dist", since=Path("manifests/ferry.json"))
seen["unchanged"] = [built.copies, built.sheets, bool(built.notes)]

failures = {
    "a deck that cannot be read": (cardgen.DeckError, lambda: cardgen.load("unreadable.yaml")),
    "a deck that must not be printed": (cardgen.DeckError, lambda: cardgen.build("faulty.yaml")),
    "no such deck": (cardgen.UsageError, lambda: cardgen.check("absent")),
    "a wrong option": (cardgen.UsageError, lambda: cardgen.build("ferry", paper="napkin")),
    "a file in the way": (cardgen.OutputError, lambda: cardgen.build("ferry", "cards.csv", only="cards")),
}
for what, (kind, attempt) in failures.items():
    try:
        attempt()
    except kind as error:
        assert isinstance(error, cardgen.CardgenError) and str(error)
        seen[what] = (
            [p.rule for p in error.problems if p.level == "error"] if kind is cardgen.DeckError else []
        )

print(json.dumps(seen, indent=1))
