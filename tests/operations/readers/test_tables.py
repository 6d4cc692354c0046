import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import SavedReply
from stagedoor.domain.errors import InvalidInput, TooLarge
from stagedoor.language.translations import translate
from stagedoor.operations.readers import read_catalogue, read_saved_replies

ITEMS = [
    CatalogueItem(id="007", kind="paid", description="Programme d’été, 8 semaines", price=29.9, file="plan.pdf"),
    CatalogueItem(id="beach", kind="photo", description="Café à la plage", file="beach.jpg"),
]
CLEAN = """id,kind,description,price,file
007,paid,"Programme d’été, 8 semaines",29.90,plan.pdf
beach,photo,Café à la plage,,beach.jpg
"""
FRENCH = """Mon catalogue;;;;;;
;;;;;;
;Fichier;Prix TTC (€);Référence;Remarques;Libellé;Type
;plan.pdf;29,90 €;007;à revoir;Programme d’été, 8 semaines;Payant
;;;;;;
;beach.jpg;;beach;;Café à la plage;Photo
;Total;29,90 €;;;;
""".replace("\n", "\r\n")


def workbook(*rows, edit=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def priced(price, currency="", heading="price"):
    content = f"id;description;{heading};currency\nplan;A plan;{price};{currency}".encode()
    [item] = read_catalogue(content, "shop.csv")
    return item.price, item.currency


def refusal(reader, content):
    with pytest.raises(InvalidInput) as raised:
        reader(content.encode() if isinstance(content, str) else content, "shop.csv")
    return str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize("text", [CLEAN, FRENCH], ids=["clean", "french"])
def test_a_catalogue_reads_the_same_in_any_encoding_and_layout(text, encoding):
    assert read_catalogue(text.encode(encoding), "shop.csv") == ITEMS


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + FRENCH,
        FRENCH.replace(";", "\t"),
        FRENCH.replace(";", " | "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(',"', ', "').replace('",', '" , '),
        CLEAN.replace("007", '="007"'),
        CLEAN.replace("beach,", "id,kind,description,price,file\nbeach,"),
        CLEAN.encode().decode("cp1252"),
        f"```csv\n{CLEAN}```\n",
    ],
    ids=["sep", "tabs", "bars", "old-mac", "padded", "protected", "pasted-twice", "saved-twice", "fenced"],
)
def test_the_way_a_table_was_saved_changes_nothing(text):
    assert read_catalogue(text.encode(), "shop.txt") == ITEMS


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_a_single_accent_tells_the_encoding(encoding):
    assert read_saved_replies("when,say\nhi,Un café ?".encode(encoding), "r.csv")[0].say == "Un café ?"


@pytest.mark.parametrize("last", ["Привет".encode("cp1251"), "é".encode() + b" \xe9"], ids=["cyrillic", "mixed"])
def test_an_encoding_that_cannot_be_told_is_refused_at_its_line(last):
    assert "Line 2: The text is damaged" in refusal(read_saved_replies, b"when,say\nhi," + last)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("29", (29, "EUR")),
        ("29,9", (29.9, "EUR")),
        ("29€90", (29.9, "EUR")),
        ("1\u202f234,50\xa0€", (1234.5, "EUR")),
        ("1.234,50 euros", (1234.5, "EUR")),
        ("$1,234.50", (1234.5, "USD")),
        ("CHF 1'234.-", (1234, "CHF")),
        ("£.99", (0.99, "GBP")),
        ("12 $ CA", (12, "CAD")),
        ("1,25E+03", (1250, "EUR")),
    ],
)
def test_prices_are_read_as_people_write_them(written, expected):
    assert priced(written) == expected


def test_the_heading_or_the_currency_column_says_which_dollar():
    assert priced("12 $", currency="cad") == priced("$12", heading="Prix (CAD)") == (12, "CAD")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("1.234", "two ways"),
        ("1,234 €", "two ways"),
        ("-5", "not a price"),
        ("10-20", "not a price"),
        ("12 50", "not a price"),
        ("1.2.3", "not a price"),
        ("5k", "not a price"),
        ("9.9999", "too many decimals"),
        ("£5", "several currencies"),
        ("999999999999", "over 100000000"),
    ],
)
def test_a_doubtful_price_is_refused_with_its_cell(written, cause):
    with pytest.raises(InvalidInput, match=f"Row 2, column “price”: .*{cause}"):
        priced(written, currency="EUR")


def test_stars_are_whole_numbers():
    table = "id;description;prix;étoiles\na;A;5;1.500\nb;B;5;250 ⭐\nc;C;5;40.0\n"
    assert [item.stars for item in read_catalogue(table.encode(), "shop.csv")] == [1500, 250, 40]
    assert "not a whole number" in refusal(read_catalogue, table + "d;D;5;2,5")


def test_a_forgotten_price_never_makes_an_item_free():
    table = "id,description,price,file\na,A,5,a.jpg\nb,B,gratuit,b.jpg\n"
    assert [item.kind for item in read_catalogue(table.encode(), "shop.csv")] == ["paid", "photo"]
    assert "Row 4: Give a kind" in refusal(read_catalogue, table + "c,C,,c.jpg")


def test_every_row_at_fault_is_named_in_the_readers_language():
    table = 'id,kind,description,price\na,paid,"Two\nlines",5\na,paid,A,5\nb,paid,B,\nc,paid,C,5,90\nd,video,D,5'
    with pytest.raises(InvalidInput) as raised:
        read_catalogue(table.encode(), "shop.csv")
    repeated, unpriced, stray, kind = (problem.message for problem in raised.value.problems)
    assert str(repeated) == "Row 3, column “id”: Row 2 already has the id “a”."
    assert str(unpriced) == "Row 4: A paid item needs a price."
    assert str(stray).startswith("Row 5: “90” is under no heading.")
    assert translate(kind, "fr").startswith("Ligne 6, colonne «\xa0kind\xa0»")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "empty"),
        ("a1,b1\n1,2", "headings are missing: id, description"),
        ("id,price\na,5", "Row 1: These column headings are missing: description"),
        ("id,description\n", "nothing under the headings"),
        ("id,description,price,curency\na,A,5,USD", "Did you mean “currency”"),
        ("id,description,price,prix\na,A,5,6", "mean the same"),
        ('id,description,price\na,A,5\nb,"B,5\nc,C,5', "Row 3: A quotation mark is not closed"),
        ("%PDF-1.7", "not a text file"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(table, cause):
    assert cause in refusal(read_catalogue, table)


def test_saved_replies_take_examples_from_lines_bars_and_columns():
    table = 'Questions, réponses\nQuestion 1;Question 2;Réponse;Langue\n"salut\ncoucou";yo | hé;"Oui ;\n""toi"" ?";FR'
    expected = SavedReply(when=["salut", "coucou", "yo", "hé"], say='Oui ;\n"toi" ?', language="fr")
    assert read_saved_replies(table.encode(), "r.csv") == [expected]


def test_a_markdown_table_is_a_table_too():
    table = b"| when | say |\n|---|---|\n| hi | Hello |\n"
    assert read_saved_replies(table, "r.md") == [SavedReply(when=["hi"], say="Hello")]


def test_a_workbook_is_read_as_the_spreadsheet_shows_it():
    def dress(book):
        book.active["A4"].number_format = "000"
        book.active["C4"].number_format = "#,##0.00\\ [$£-809]"
        book.create_sheet("Read me", 0).append(["Fill in the next sheet"])

    content = workbook(["Shop"], [], ["ID", "Description", "Prix"], [7, 2024, 0.1 + 0.2], edit=dress)
    expected = CatalogueItem(id="007", kind="paid", description="2024", price=0.3, currency="GBP")
    assert read_catalogue(content, "misnamed.csv") == [expected]


@pytest.mark.parametrize(
    ("price", "cause"),
    [
        ("=1+1", "formula has no result"),
        ("#REF!", "error #REF!"),
        (datetime.fromisoformat("2025-05-12"), "not a price"),
    ],
)
def test_a_workbook_cell_without_a_usable_value_is_named(price, cause):
    message = refusal(read_catalogue, workbook(["id", "description", "price"], ["a", "A", price]))
    assert "Row 2, column “price”" in message
    assert cause in message


def test_two_sheets_with_a_table_are_ambiguous_until_one_is_hidden():
    def hidden_copy(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"

    rows = ["when", "say"], ["hi", "Hello"]
    copied = workbook(*rows, edit=lambda book: book.copy_worksheet(book.active))
    assert "Several sheets" in refusal(read_saved_replies, copied)
    assert len(read_saved_replies(workbook(*rows, edit=hidden_copy), "r.xlsx")) == 1


@pytest.mark.parametrize("content", [workbook(["id"])[:900], b"\xd0\xcf\x11\xe0" + bytes(600)], ids=["cut", "xls"])
def test_a_workbook_that_cannot_be_opened_says_what_to_do(content):
    assert "Save it again as XLSX or CSV" in refusal(read_catalogue, content)


def test_a_zip_bomb_is_refused_before_it_is_unpacked():
    output = io.BytesIO(workbook(["id"]))
    with zipfile.ZipFile(output, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(51_000_000))
    with pytest.raises(TooLarge, match="unpacks"):
        read_catalogue(output.getvalue(), "shop.xlsx")


def test_a_small_workbook_with_a_vast_empty_grid_is_refused():
    def scatter(book):
        for row in range(1, 400):
            book.active.cell(row, 16_384, "x")

    with pytest.raises(TooLarge, match="too many cells"):
        read_catalogue(workbook(edit=scatter), "shop.xlsx")
