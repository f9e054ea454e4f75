import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from tabulis_voice.cli import check
from tabulis_voice.errors import UserError

GOOD = {"id": "a", "mode": "classic", "target": "sing", "taboo": ["song", "café"], "clue": "she sang"}


def run(*arguments, **options):
    app = typer.Typer()
    check.register(app)
    return (
        CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False, **options).stdout
    )


def batch(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "clues.jsonl"
    path.write_bytes(text.encode(encoding))
    return [json.loads(line) for line in run("--batch", path).splitlines()]


def test_one_clue_for_people():
    assert run("-t", "sing", "-x", "song, choir", "she", "sang") == "form: “sang” is a form of SING.\n"
    assert (
        run("-t", "sing", "-x", "song", "-x", "choir", "a choir") == "word: “choir”. CHOIR is on the card.\n"
    )
    assert run("-t", "sing", "use your voice") == "No rule is broken.\n"


def test_the_language_is_an_option_and_a_key_of_a_line(tmp_path):
    assert run("--language", "TR", "-t", "kedi", "kedilerimiz") == "form: “kedilerimiz” is a form of KEDİ.\n"
    path = tmp_path / "clues.jsonl"
    card = {"target": "schön", "clue": "schon"}
    path.write_text(
        "\n".join(json.dumps(card | each) for each in ({}, {"language": "en"}, {"language": None}))
    )
    lines = run("--language", "de", "--batch", path).splitlines()
    assert [len(json.loads(line)["flags"]) for line in lines] == [0, 1, 0]


def test_an_unknown_language_is_refused_with_the_known_ones(tmp_path):
    with pytest.raises(UserError, match="there is no language 'fr'; choose de, en, es, tr"):
        run("--language", "fr", "-t", "chat", "un chat")
    with pytest.raises(UserError, match=r"line 1: there is no language '\.\./en'; choose de, en, es, tr"):
        batch(tmp_path, json.dumps(GOOD | {"language": "../en"}))


def test_one_clue_as_json():
    [flag] = json.loads(run("-t", "cat", "--mode", "junior", "--json", "it rhymes with hat"))["flags"]
    assert (flag["rule"], flag["heard"], flag["card_word"]) == ("rhyme", "rhymes with", "")


def test_a_card_alone_lists_what_it_forbids():
    listing = run("-t", "sunflower", "-x", "colour")
    for expected in ("color", "colourful", "sunny", "girasol (es)", "confirm: "):
        assert expected in listing
    assert "rhyme" not in listing
    junior = json.loads(run("-t", "television", "--mode", "junior", "--json"))
    assert any(each["rule"] == "abbreviation" and "tv" in each["words"] for each in junior["forbidden"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_batch_answers_each_line(tmp_path, encoding):
    second = {"target": "sing", "taboo": ["café"], "clue": "a cafe"}
    answers = batch(tmp_path, f"{json.dumps(GOOD)}\r\n\r\n{json.dumps(second, ensure_ascii=False)}", encoding)
    found = [
        (answer["id"], flag["rule"], flag["card_word"]) for answer in answers for flag in answer["flags"]
    ]
    assert found == [("a", "form", "sing"), (3, "word", "café")]


def test_keys_and_modes_are_in_any_letter_case(tmp_path):
    [answer] = batch(tmp_path, '{" Target": 7, "TABOO": null, "Mode": "Limited ", "Clue": "seven"}')
    assert [flag["card_word"] for flag in answer["flags"]] == ["7"]
    assert run("-t", "cat", "--mode", "DRAWING", "hello").startswith("speech")


def test_a_line_is_judged_after_what_was_said_before(tmp_path):
    guesses = [GOOD | {"before": [{"by": "team", "text": guess}]} for guess in ("hum?", "sing?")]
    assert [len(answer["flags"]) for answer in batch(tmp_path, "\n".join(map(json.dumps, guesses)))] == [1, 0]


def test_a_batch_on_standard_input():
    assert json.loads(run("--batch", "-", input=json.dumps(GOOD)))["flags"][0]["heard"] == "sang"


@pytest.mark.parametrize(("limit", "words", "flags"), [(None, 30, 0), (None, 31, 1), (2, 3, 1)])
def test_the_word_limit_defaults_to_thirty(tmp_path, limit, words, flags):
    [answer] = batch(
        tmp_path, json.dumps(GOOD | {"mode": "limited", "word_limit": limit, "clue": "tune " * words})
    )
    assert len(answer["flags"]) == flags


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{not json", "not one JSON object"),
        ("[1]", "not one JSON object"),
        pytest.param("[" * 100_000, "not one JSON object.*recursion limit", id="nested"),
        pytest.param("x" * 1_000_001, "longer than", id="long"),
        ('{"target": "sing"}', '"clue": Field required'),
        (json.dumps(GOOD | {"target": []}), '"target": .* valid string'),
        (json.dumps(GOOD | {"target": " ?"}), "the target has no letter"),
        (json.dumps(GOOD | {"taboo": "song"}), '"taboo": .* valid list'),
        (json.dumps(GOOD | {"mode": "easy"}), "there is no mode 'easy'; choose classic"),
        (json.dumps(GOOD | {"word_limit": 0}), '"word_limit": .* greater than 0'),
        (json.dumps(GOOD | {"before": [{"by": "me", "text": ""}]}), "\"before.0.by\": .* 'giver' or 'team'"),
        (json.dumps(GOOD, ensure_ascii=False), "not UTF-8"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, cause):
    with pytest.raises(UserError, match=f"clues.jsonl, line 2: {cause}"):
        batch(tmp_path, f"{json.dumps(GOOD)}\n{line}\n", "cp1252")


def test_an_empty_batch_and_a_missing_card_are_refused(tmp_path):
    with pytest.raises(UserError, match="is empty"):
        batch(tmp_path, "\n")
    with pytest.raises(UserError, match="name a card"):
        run("a clue")


def test_a_missing_file_gets_one_line_and_a_failing_exit(tmp_path):
    command = [sys.executable, "-m", "tabulis_voice", "check", "--batch", str(tmp_path / "gone.jsonl")]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "gone.jsonl: No such file" in result.stderr
