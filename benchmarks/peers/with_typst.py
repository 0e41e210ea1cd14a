import sys
from pathlib import Path

import typst

from benchmarks.peers.page import FONTS

SOURCE = """
#set page(paper: "a4", margin: (x: 9mm, y: 15mm))
#set text(font: "Fira Sans")
#set par(leading: 0.55em)
#let at(x, y, width, body) = place(dx: x, dy: y, box(width: width, body))
#let face(card) = box(width: 63.5mm, height: 88.9mm, {
  if "image" in card {
    place(image(card.image, width: 63.5mm, height: 88.9mm, fit: "cover"))
  } else {
    place(rect(width: 63.5mm, height: 15mm, fill: rgb(card.color)))
    at(4mm, 20mm, 55.5mm, text(9pt, card.text))
    at(4mm, 73mm, 55.5mm, text(8pt, style: "italic", card.flavor))
  }
  at(4mm, 7mm, 46mm, text(11pt, white, weight: "bold", card.name))
  at(51mm, 6.5mm, 8mm, align(right, text(16pt, white, weight: "bold", card.value)))
})
#let copies = csv("cards.csv", row-type: dictionary).map(card => (face(card),) * int(card.count))
#grid(columns: 3, ..copies.flatten())
"""

(source := Path(sys.argv[1]) / "cards.typ").write_text(SOURCE, encoding="utf-8")
typst.compile(str(source), output=sys.argv[2], font_paths=[str(FONTS)], ignore_system_fonts=True)
