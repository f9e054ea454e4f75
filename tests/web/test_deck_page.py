import pytest
from playwright.sync_api import expect

from tabulis_voice.cards.card import Card, Deck
from tabulis_voice.storage.decks import DeckLibrary
from tests.support.browser import PHONE, browser, new_page, server

__all__ = ["browser", "new_page", "server"]

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def library(server):
    return DeckLibrary(server.data_dir)


@pytest.fixture
def open_decks(server, new_page):
    def open_at(fragment="", **options):
        page = new_page(f"{server.url.rstrip('/')}/static/decks.html{fragment}", **options).page
        expect(page.locator(".decks-box").first).to_be_attached()
        return page

    return open_at


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_dropped_file_is_previewed_and_its_columns_named(open_decks, library):
    library.save(Deck("years", (Card("old"),)))
    page = open_decks()
    page.evaluate(DROP, ["years.csv", f"1969,moon,{MARKUP}\n1066,war,king\n,lost,row\n1492,ships,west\n"])
    expect(page.get_by_role("list", name="Problems")).to_contain_text("column 1 was left out")
    page.get_by_label("Column 1").select_option("target")
    expect(page.get_by_label("Column 2")).to_have_value("ignore")
    expect(page.get_by_role("list", name="Problems")).to_contain_text("line 3: left out")
    page.get_by_label("Column 2").select_option("taboo")
    expect(page.locator(".decks-card").first).to_have_text(f"1969moon{MARKUP}")

    press(page, "Save deck")
    expect(page.get_by_role("alert")).to_contain_text("already have")
    assert library.load("years").cards == (Card("old"),)
    page.get_by_label("Replace my deck").check()
    press(page, "Save deck")
    expect(page.get_by_role("link", name="years")).to_contain_text("3 cards")
    assert library.load("years").cards[0] == Card("1969", ("moon", MARKUP))


def test_a_file_that_cannot_be_read_says_why(open_decks):
    page = open_decks()
    page.get_by_label("Deck file").set_input_files({"name": "a.json", "mimeType": "", "buffer": b'[{"w":\n'})
    expect(page.get_by_role("alert")).to_contain_text("not valid JSON")
    expect(page.get_by_role("button", name="Save deck")).to_be_disabled()


def test_the_preview_names_a_guessed_encoding_once_and_another_can_be_chosen(open_decks):
    page = open_decks()
    rows = "word,taboo\ncafé,crème\n".encode("cp850")
    page.get_by_label("Deck file").set_input_files({"name": "a.csv", "mimeType": "", "buffer": rows})
    expect(page.get_by_role("dialog")).to_contain_text("read as")
    assert page.get_by_role("dialog").inner_text().count("read as") == 1
    page.get_by_text("Name the columns").click()
    page.get_by_label("Letters").select_option("utf-8")
    expect(page.get_by_role("button", name="Save deck")).to_be_disabled()
    page.get_by_label("Letters").select_option(label="DOS (Western European)")
    expect(page.locator(".decks-card")).to_have_text("cafécrème")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_deck_is_made_edited_exported_and_deleted_on_a_phone(open_decks, library):
    name = "O'Neil/李"
    page = open_decks(device=PHONE)
    press(page, "New deck")
    page.keyboard.insert_text(name)
    page.keyboard.press("Enter")
    press(page, "Add a card")
    page.get_by_label("Target").fill(MARKUP)
    page.get_by_label("Taboo words").fill("wind\n\nstring, long\n")
    press(page, "Save card")
    press(page, f"Change {MARKUP}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_label("Target").fill("Café")
    page.keyboard.press("Enter")
    press(page, "Remove Café")
    expect(page.locator("#card-count")).to_have_text("0 cards")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    press(page, "Undo")
    expect(page.locator("#card-count")).to_have_text("1 card")
    expect(page.get_by_role("button", name="Change Café")).to_be_focused()
    assert library.load(name).cards == (Card("Café", ("wind", "string, long")),)

    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert '"Café","wind","string, long"' in download.value.path().read_text(encoding="utf-8-sig")
    press(page, "Delete deck")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    press(page, "Delete")
    expect(page.get_by_role("status")).to_contain_text("Deleted")
    assert not library.has(name)


def test_a_card_is_found_and_changed_among_50000(open_decks, library):
    library.save(Deck("large", tuple(Card(f"Card {number}", ("a", "b")) for number in range(50_000))))
    page = open_decks("#deck=large")
    expect(page.locator(".decks-card")).to_have_count(50)
    page.get_by_label("Search").fill("card 43210")
    press(page, "Change Card 43210")
    page.get_by_label("Difficulty").select_option("hard")
    press(page, "Save card")
    expect(page.locator(".decks-card")).to_contain_text("hard")
    assert library.load("large").cards[43210].difficulty == "hard"


PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def test_cards_are_pasted_and_removed_and_all_of_it_is_undone(open_decks, library):
    kite = Card("Kite", ("wind", "fly"))
    library.save(Deck("ours", (kite,)))
    page = open_decks("#deck=ours")
    count = page.locator("#card-count")
    expect(count).to_have_text("1 card")
    page.evaluate(PASTE, "Kite\twind\tfly\r\nWashington, D.C.\tcapital\tpresident\r\nTea\tcup\tpot\r\n")
    press(page, "Add to the deck")
    expect(page.locator(".decks-status")).to_contain_text("Added 2 cards. Left out as repeats: 1.")
    press(page, "Paste cards")
    page.get_by_label("Rows from a spreadsheet").fill("Word, ice cream\nsun")
    page.get_by_label("Make each word").check()
    press(page, "Add to the deck")
    expect(count).to_have_text("6 cards")
    pasted = library.load("ours").cards
    assert pasted[1] == Card("Washington, D.C.", ("capital", "president"))
    assert pasted[3:] == (Card("Word"), Card("ice cream"), Card("sun"))

    page.get_by_role("button", name="Remove Kite").dblclick(delay=60)
    expect(count).to_have_text("5 cards")
    press(page, "Remove sun")
    expect(page.locator(".decks-status")).to_contain_text("Removed 2 cards")
    press(page, "Undo")
    expect(count).to_have_text("6 cards")
    assert library.load("ours").cards == pasted
    for left in ("3 cards", "1 card"):
        press(page, "Undo")
        expect(count).to_have_text(left)
    assert library.load("ours").cards == (kite,)


def test_setup_imports_a_deck_in_another_language_and_counts_the_matching_cards(laptop, library):
    page, cards = laptop.page, laptop.page.get_by_role("region", name="Cards")
    rows = "Topic,Definition,Level\nbilgisayar,ekranı ve klavyesi olan bir makine,easy\n"
    rows += "gökkuşağı,yağmurdan sonra çıkan renkli bir yay,hard\n"
    rows += "öğretmen,okulda çocuklara ders veren bir kişi,easy\n"
    expect(cards.get_by_role("checkbox", name="classic", exact=True)).to_be_checked()
    expect(cards.get_by_role("checkbox", name="classic-tr")).to_have_count(0)
    page.evaluate(DROP, ["okul.csv", rows])
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("name the column")
    page.get_by_label("Topic").select_option("target")
    expect(page.get_by_label("Language of the cards")).to_have_value("tr")
    press(page, "Save deck")
    expect(cards).to_contain_text("“okul” is in Turkish")
    cards.get_by_text("Categories and difficulty").click()
    cards.get_by_role("checkbox", name="hard").check()
    expect(cards).to_contain_text("1 of 3 cards")
    cards.get_by_role("checkbox", name="junior", exact=True).check()
    press(page, "Play in Turkish")
    expect(cards.get_by_role("checkbox", name="junior-tr")).to_be_checked()
    expect(cards.get_by_role("status")).to_have_count(0)

    page.evaluate(DROP, ["OKUL.csv", "word,level\npH,hard\nsilgi,hard\n"])
    press(page, "Save deck")
    page.get_by_label("Replace my deck").check()
    press(page, "Save deck")
    expect(cards).to_contain_text("2 of ")
    for name in ("okul", "junior-tr"):
        expect(cards.get_by_role("checkbox", name=name, exact=True)).to_be_checked()

    laptop.start_game()
    laptop.start_turn()
    first = laptop["target"].inner_text()
    laptop.end_card("correct")
    assert {first, laptop["target"].inner_text()} == {"pH", "SİLGİ"}


def test_printed_cards_hold_any_words_and_take_as_many_sheets_of_a4_as_of_letter(
    open_decks, new_page, library
):
    long = "Donaudampfschifffahrtsgesellschaftskapitän"
    awkward = [
        Card(long, (long, "Wolfgang Amadeus Mozart", MARKUP), "wide words " * 18, "hard"),
        Card("W" * 200, ("many words in a row " * 10,) * 5),
        Card("bilgisayar", tuple(f"word {number}" for number in range(100)), "red"),
    ]
    library.save(Deck("ours", (*awkward, *[Card("pH", ("acid",))] * 15), "tr"))
    page = open_decks("#deck=ours")
    with page.expect_popup() as popup:
        press(page, "Print cards")
    sheets = new_page(popup.value.url).page  # The first is busy with its print dialog.
    expect(sheets.locator("article h2").nth(2)).to_have_text("BİLGİSAYAR")
    expect(sheets.get_by_text(MARKUP)).to_be_visible()
    overflowing = (
        "parts => parts.filter(p => p.scrollHeight > p.clientHeight + 1 || p.scrollWidth > p.clientWidth + 1)"
    )
    assert sheets.locator("article, article > *").evaluate_all(f"{overflowing}.map(p => p.innerText)") == []
    for paper in ("A4", "Letter"):
        assert sheets.pdf(format=paper).count(b"/Type /Page\n") == 2
