"""Draws the pictures of the README and the gallery anew. Run it with `make gallery`."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageDraw

import cardgen
from cardgen.assets.themes import KINDS, built_in_themes
from cardgen.faces.face import Face, FaceOptions
from cardgen.faces.pictures import face_picture
from cardgen.faces.render import render_faces
from cardgen.model.deck import Deck
from cardgen.model.measures import CORNER, INCH, outline
from cardgen.pipeline.loading import load_checked

PROJECT = Path(__file__).resolve().parent.parent
PICTURES = PROJECT / "docs" / "pictures"
GAMES = ("hungry-aliens", "tacopocalypse", "hungry-hungry-hipsters", "feast", "so-youve-been-eaten")
FINE = 3  # drawn this much larger and scaled down, for smooth corners
GAP = 12


def cut_out(face: Face, dpi: int) -> Image.Image:
    picture = face_picture(face, dpi * FINE).convert("RGBA")
    scale = dpi * FINE / INCH
    mask = Image.new("L", picture.size)
    for image, style in ((mask, {"fill": 255}), (picture, {"outline": "#a8a29e", "width": FINE})):
        if face.shape == "rectangle":
            box = (0, 0, picture.width - 1, picture.height - 1)
            ImageDraw.Draw(image).rounded_rectangle(box, CORNER * scale, **style)
        else:
            ImageDraw.Draw(image).polygon(
                [(x * scale, y * scale) for x, y in outline(face.shape, face.size)], **style
            )
    picture.putalpha(mask)
    return picture.reduce(FINE)


def save(pictures: Sequence[Image.Image], name: str, across: int = 5) -> None:
    width, height = (max(sides) + GAP for sides in zip(*(picture.size for picture in pictures), strict=True))
    sheet = Image.new(
        "RGBA", (width * min(across, len(pictures)) - GAP, height * -(-len(pictures) // across) - GAP)
    )
    for index, picture in enumerate(pictures):
        left = index % across * width + (width - GAP - picture.width) // 2
        sheet.paste(picture, (left, index // across * height + (height - GAP - picture.height) // 2))
    sheet.save(PICTURES / name, **({"quality": 82} if name.endswith(".webp") else {"optimize": True}))


def samples(deck: Deck, number: int) -> list[Face]:
    """Fronts from each type in turn, the largest type first, and then a back."""
    cards = [card for card in deck.printed if card.fields.get("template") != "rules"]
    groups = sorted(([c for c in cards if c.type == kind] for kind in {c.type: 0 for c in cards}), key=len)[
        ::-1
    ]
    spread = [group[:: max(len(group) * len(groups) // number, 1)] for group in groups]
    chosen = [card for row in zip_longest(*spread) for card in row if card][: number - 1]
    faces = render_faces(deck, deck.cards, FaceOptions())
    return [*(faces.fronts[card.id] for card in chosen), faces.backs[chosen[0].id]]


def pages(pdf: Path, most: int) -> list[Image.Image]:
    pictures = [
        page.render(scale=0.62).to_pil().convert("RGBA") for page in list(pdfium.PdfDocument(pdf))[:most]
    ]
    for picture in pictures:
        ImageDraw.Draw(picture).rectangle((0, 0, picture.width - 1, picture.height - 1), outline="#a8a29e")
    return pictures


def main(scratch: Path) -> None:
    example = re.findall(
        r"```yaml\n(.*?)```", (PROJECT / "README.md").read_text(encoding="utf-8"), re.DOTALL
    )[0]
    for theme in built_in_themes():
        (path := scratch / f"{theme}.yaml").write_text(f"{example}theme: {theme}\n", encoding="utf-8")
        faces = render_faces(deck := load_checked(path)[0], deck.cards, FaceOptions()).distinct()
        save([cut_out(face, 60) for face in faces], "readme.png" if theme == "classic" else f"{theme}.png")
    listed = re.findall(
        r"```text\n(.*?)```", (PROJECT / "docs/card-design.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (path := scratch / "cards.csv").write_text(listed[0], encoding="utf-8")
    fronts = render_faces(deck := load_checked(path)[0], deck.cards, FaceOptions()).fronts
    save([cut_out(face, 90) for face in fronts.values()], "places.webp")
    kinds = []
    for kind in KINDS:
        deck = load_checked(PROJECT / "decks" / kind)[0]
        card = deck.cards[len(deck.cards) * 2 // 5]
        drawn = render_faces(deck, [card], FaceOptions())
        kinds += [cut_out(drawn.fronts[each.id], 90) for each in drawn.in_print(card, backs=False)]
    save(kinds, "templates.webp", 4)
    firsts = []
    for game in GAMES:
        faces = samples(load_checked(PROJECT / "decks" / game)[0], 10)
        save([cut_out(face, 90) for face in faces], f"{game}.webp")
        firsts.append(cut_out(faces[0], 90))
    save(firsts, "games.webp")
    save([cut_out(face, 90) for face in samples(load_checked(PROJECT / "decks" / "duel")[0], 5)], "duel.webp")
    cardgen.build(
        PROJECT / "decks" / GAMES[0], output=scratch, only=["cards", "rulebook", "rulesheet", "box"]
    )
    built = scratch / GAMES[0]
    shown = {"cards": 1, "rulebook": 3, "rulesheet": 1, "box": 1}
    upright = [page for name, most in shown.items() for page in pages(built / f"{name}.pdf", most)]
    save(
        [page.rotate(90, expand=True) if page.width > page.height else page for page in upright],
        "pages.webp",
        3,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
