"""Pictures that lie in a workbook, and picture names in other capitals."""

import io

import pypdfium2
import pytest
from list_files import as_xlsx, cards_of, ods_row, ods_with, parts_of, said, xlsx_with, zipped
from openpyxl.drawing.image import Image as Drawing
from PIL import Image

import cardgen

RED, BLUE = (200, 0, 0), (0, 0, 200)


def png(color):
    stream = io.BytesIO()
    Image.new("RGB", (700, 700), color).save(stream, "PNG")
    return stream.getvalue()


def colors_of(path):
    deck = cardgen.load(path)
    images = (card.fields.get("image") for card in deck.cards)
    return [name and Image.open(io.BytesIO(deck.find(name).read_bytes())).getpixel((0, 0)) for name in images]


def over_cells(header, **pictures):
    def place(sheet):
        for cell, color in pictures.items():
            sheet.add_image(Drawing(io.BytesIO(png(color))), cell)

    return as_xlsx([header, ["Imp", 1], ["Bat", 2], ["Elk", 1]], place)


@pytest.mark.parametrize("header", [["Name", "Qty", "Art"], ["Name", "Qty", "Portrait"], ["Name", "Qty"]])
def test_a_picture_over_a_row_is_the_art_of_its_card(write, header):
    assert colors_of(write(over_cells(header, C2=RED, C4=BLUE), "cards.xlsx")) == [RED, None, BLUE]


def test_a_lone_picture_beside_the_table_is_no_art(write):
    path = write(over_cells(["Name", "Qty"], H3=RED), "cards.xlsx")
    assert colors_of(path) == [None] * 3 and "1 picture over this sheet" in said(path, "note")


def test_a_picture_that_is_placed_in_a_cell(write):
    text = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = f'<row>{text("Name")}{text("Art")}</row><row>{text("Imp")}<c t="e" vm="1"><v>#VALUE!</v></c></row>'
    relation = '<Relationship Id="{}" Type="x/{}" Target="{}"/>'.format
    parts = parts_of(xlsx_with(rows))
    name, end = "xl/_rels/workbook.xml.rels", b"</Relationships>"
    parts[name] = parts[name].replace(end, relation("m", "sheetMetadata", "metadata.xml").encode() + end)
    parts |= {
        "xl/metadata.xml": '<m><rvb i="0"/><valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvaluestructure.xml": '<a><s><k n="_rvRel:LocalImageIdentifier"/></s></a>',
        "xl/richData/rdrichvalue.xml": '<a><rv s="0"><v>0</v><v>5</v></rv></a>',
        "xl/richData/richValueRel.xml": '<a><rel r:id="p"/></a>',
        "xl/richData/_rels/richValueRel.xml.rels": f"<a>{relation('p', 'image', '../media/a.png')}</a>",
        "xl/media/a.png": png(RED),
    }
    assert colors_of(write(zipped(parts), "cards.xlsx")) == [RED]


def test_pictures_in_an_ods_cell_and_on_its_page(write):
    frame = (
        '<draw:frame svg:y="{}" svg:height="10pt"><draw:image xlink:href="Pictures/{}"/></draw:frame>'.format
    )
    rows = f"<table:shapes>{frame('26pt', 'b.png')}</table:shapes>{ods_row(['Name', 'Image'])}"
    rows += ods_row(["Imp", "@"]).replace("<text:p>@</text:p>", frame("0pt", "a.png")) + ods_row(["Bat"])
    parts = parts_of(ods_with(rows)) | {"Pictures/a.png": png(RED), "Pictures/b.png": png(BLUE)}
    assert colors_of(write(zipped(parts), "cards.ods")) == [RED, BLUE]


def test_placed_pictures_are_printed_from_a_new_deck_and_from_a_folder(write, cardgen_cli, tmp_path):
    path = write(over_cells(["Name", "Qty", "Art"], C2=RED), "lists/cards.xlsx")
    assert colors_of(write("cards: [{from: lists/cards.xlsx}]"))[0] == RED
    cardgen_cli("new", tmp_path / "new", "--from", path)
    assert cardgen_cli("build", tmp_path / "new", "--jobs", 1, "-o", tmp_path / "out").exit_code == 0
    page = pypdfium2.PdfDocument(tmp_path / "out" / "new" / "cards.pdf")[0].render(0.3).to_pil()
    assert any(
        red > 180 and green < 30 and blue < 30
        for _, (red, green, blue) in page.convert("RGB").getcolors(10**6)
    )


@pytest.mark.parametrize("cell", ["scout.png", "images/SCOUT.png", "IMAGES\\scout.png"])
def test_a_picture_name_matches_in_any_case(write, cell):
    write(png(RED), "Images/Scout.PNG")
    assert colors_of(write(f"Name,Image\nScout,{cell}\n", "cards.csv")) == [RED]


def test_so_it_does_in_a_deck_and_under_images(write):
    write(png(RED), "My Art/Scout.PNG")
    write("Name\nScout\n", "cards.csv")
    deck = write("cards: [{name: A, image: my art/scout.png}, {from: {file: cards.csv, images: my art}}]")
    assert colors_of(deck) == [RED, RED]


def test_of_two_files_that_fit_neither_is_taken(write):
    one, other = write(png(RED), "Scout.png"), write(png(BLUE), "SCOUT.png")
    if one.samefile(other):
        pytest.skip("this file system does not tell capitals apart")
    path = write("Name,Image\nScout,scout.png\n", "cards.csv")
    assert cards_of(path)[0]["image"] == "scout.png"
    assert [problem.rule for problem in cardgen.check(path).faults] == ["missing-file"]
