"""Makes print-and-play PDFs as other programs do, and reads cards back by their colours."""

import colorsys
import io

import pypdfium2
from PIL import Image, ImageDraw
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

POKER = (63.5, 88.9)
BACK = 20
RULES = "Shuffle the cards and deal five to each player, then take turns until the pile of cards has run out."


def color(number):
    """The colour of a card's design, from 0 to 255."""
    hue, light = number * 0.382 % 1, 0.55 + number % 3 * 0.15
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue, 0.75, light))


def card_picture(number, size=(250, 350)):
    picture = Image.new("RGB", size, color(number))
    draw = ImageDraw.Draw(picture)
    draw.ellipse((size[0] * 0.3, size[1] * 0.1, size[0] * 0.7, size[1] * 0.1 + size[0] * 0.4), "white")
    draw.text((size[0] * 0.42, size[1] * 0.16), str(number), "black", font_size=size[0] // 7)
    return picture


class Pnp:
    """Each page is a list of designs by their numbers, with None for an empty cell."""

    def __init__(self, paper=A4, card=POKER, shape=(3, 3), gap=0, bleed=0, style="filled", marks=False):
        self.file, self.card, self.shape, self.gap, self.bleed = io.BytesIO(), card, shape, gap, bleed
        self.canvas, self.style, self.marks = Canvas(self.file, paper), style, marks
        self.width, self.height = paper[0] / mm, paper[1] / mm

    def cells(self):
        (columns, rows), (width, height) = self.shape, self.card
        left = (self.width - columns * (width + self.gap) + self.gap) / 2
        top = (self.height + rows * (height + self.gap) - self.gap) / 2
        return [
            (left + column * (width + self.gap), top - row * (height + self.gap) - height)
            for row in range(rows)
            for column in range(columns)
        ]

    def page(self, designs, marks=None):
        canvas, (width, height) = self.canvas, self.card
        canvas.scale(mm, mm)
        canvas.setLineWidth(0.15)
        for (x, y), number in zip(self.cells(), designs, strict=False):
            if number is not None:
                self._card(x, y, number)
        if self.marks if marks is None else marks:
            xs = sorted({x + side for x, _ in self.cells() for side in (0, width)})
            ys = sorted({y + side for _, y in self.cells() for side in (0, height)})
            near, far = self.bleed + 0.5, self.bleed + 4
            canvas.lines(
                [(x, y + way * near, x, y + way * far) for x in xs for y, way in ((ys[0], -1), (ys[-1], 1))]
            )
            canvas.lines(
                [(x + way * near, y, x + way * far, y) for y in ys for x, way in ((xs[0], -1), (xs[-1], 1))]
            )
        if self.shape != (1, 1):
            canvas.setFillGray(0)
            canvas.setFont("Helvetica", 2.5)
            canvas.drawString(12, 3, f"Sample game, sheet {canvas.getPageNumber()}")
        canvas.showPage()
        return self

    def _card(self, x, y, number):
        canvas, (width, height), bleed = self.canvas, self.card, self.bleed
        box = (x - bleed, y - bleed, width + 2 * bleed, height + 2 * bleed)
        canvas.setFillColorRGB(*(part / 255 for part in color(number)))
        if self.style == "pictures":
            canvas.drawImage(ImageReader(card_picture(number)), *box)
            return
        if self.style == "filled":
            canvas.rect(*box, stroke=0, fill=1)
        else:
            canvas.circle(x + width / 2, y + height / 2, 9, stroke=0, fill=1)
        if self.style == "outlined":
            canvas.roundRect(x, y, width, height, 3)
        canvas.setFillGray(1 if self.style == "filled" else 0)
        canvas.setFont("Helvetica", 5)
        canvas.drawString(x + 6, y + height - 12, f"Card {number}")
        canvas.setFont("Helvetica", 3)
        canvas.drawString(x + 6, y + 8, "Draw two cards.")

    def rules(self):
        self.canvas.setFont("Helvetica", 11)
        for line in range(45):
            self.canvas.drawString(20 * mm, (self.height - 25 - 5.5 * line) * mm, RULES)
        self.canvas.showPage()
        return self

    def data(self):
        self.canvas.save()
        return self.file.getvalue()


def scanned(data, tilt=0.0, dpi=150):
    """Each page as one JPEG, on paper that is not quite white."""
    pages = []
    for page in pypdfium2.PdfDocument(data):
        picture = page.render(scale=dpi / 72).to_pil().convert("RGB")
        picture = picture.rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white")
        pages.append(picture.point(lambda level: level * 0.96))
    pages[0].save(file := io.BytesIO(), "PDF", save_all=True, append_images=pages[1:], resolution=dpi)
    return file.getvalue()
