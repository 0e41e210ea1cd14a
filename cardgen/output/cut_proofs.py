"""Names the pictures that show where a deck's PDFs were cut into cards."""

from __future__ import annotations

from cardgen.model.deck import Deck
from cardgen.source.pictures.rows import FoundFace


def cut_proofs(deck: Deck) -> dict[str, bytes]:
    """`cuts.png`, then `cuts-2.png` and so on: one for each `from` that names a PDF."""
    faces = (card.source.get("face") for card in (deck.original or deck).cards)
    proofs = dict.fromkeys(face.proof for face in faces if isinstance(face, FoundFace) and face.proof)
    return {f"cuts{f'-{number}' * (number > 1)}.png": proof for number, proof in enumerate(proofs, 1)}
