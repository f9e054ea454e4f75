import httpx
import pytest
from playwright.sync_api import expect

from tests.support.evenings import TEAMS, mixed_evening, save
from tests.support.server import PATIENCE_S


@pytest.fixture
def api(server):
    with httpx.Client(base_url=f"{server.url}/api", trust_env=False, timeout=PATIENCE_S) as client:
        yield client


def test_a_game_is_deleted_only_once_it_has_been_left(api, wire, server):
    wire.start_game()
    wire.start_turn()
    name = api.get("/games").json()["games"][0]["name"]
    assert "still open" in api.delete(f"/games/{name}").json()["error"]
    wire.send("leave_game")
    assert [offer["name"] for offer in wire.view["saves"]] == [name]
    (server.data_dir / "games" / f"{name}.jsonl.damaged-1").touch()
    assert api.delete(f"/games/{name}").is_success
    wire.until(lambda: not wire.view["saves"])
    assert list(server.data_dir.glob(f"games/{name}*")) == []
    assert api.get(f"/games/{name}").status_code == api.delete(f"/games/{name}").status_code == 404


def test_finished_games_outlast_the_games_after_them(api, wire, server):
    names = {save(mixed_evening(), server.data_dir) for _ in range(5)}
    wire.start_game()
    assert {
        game["name"] for game in api.get("/games").json()["games"] if game["summary"]["finished"]
    } == names


@pytest.mark.browser
def test_the_host_looks_back_on_a_game_exports_it_and_deletes_it(server, new_page):
    save(mixed_evening(keep_transcripts=True), server.data_dir)
    games = new_page(f"{server.url}/games")
    games.expect_scores(4, 5)
    games["game"].get_by_role("link").click()
    expect(games["outcome"]).to_have_text(f"Won by {TEAMS[1]}")
    expect(games["rounds"].locator("tbody td")).to_have_text(["0", "2", "3 +3", "3 +1", "4 +1", "5 +2"])
    expect(games["players"].locator("tbody tr").first.locator("td")).to_have_text(["1", "2", "1", "4.5"])
    expect(games["players"]).to_contain_text("late")
    expect(games["played-card"].first).to_contain_text("@home, sort of")
    expect(games["played-card"].filter(has_text="“taboo2”. Confirmed.")).to_contain_text("Taboo")
    expect(games["correction"]).to_have_count(2)
    with games.page.expect_download() as download:
        games["export-game"].click()
    assert "correction" in download.value.path().read_text(encoding="utf-8")

    games.page.emulate_media(media="print")
    expect(games["export-game"]).to_be_hidden()
    games.page.emulate_media(media="screen")
    games["delete-game"].click()
    games.button("Cancel").click()
    games["delete-game"].click()
    games.button("Delete the game").click()
    expect(games.page.get_by_text("No game has been played yet")).to_be_visible()
