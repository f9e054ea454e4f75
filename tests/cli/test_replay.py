"""`tabulis replay`, as a user runs it: real speech, the default model, a process of its own."""

import json
import subprocess
import sys
import time

import pytest
import soundfile

from tabulis_voice.hearing.audio.samples import RATE_HZ
from tests.support import room
from tests.support.table import Line, StagedCard, stage_turn


def command(*arguments):
    return [sys.executable, "-m", "tabulis_voice", "replay", *map(str, arguments)]


def replay(*arguments):
    return subprocess.run(command(*arguments), capture_output=True, encoding="utf-8", check=False)


def events_of(kind, result):
    assert result.returncode == 0, result.stderr
    return [event for event in map(json.loads, result.stdout.splitlines()) if event["event"] == kind]


def short_turn(folder, **options):
    card = StagedCard(
        "kettle", ["water", "tea"], [Line("p1", "You fill it with water| every single morning.")]
    )
    return stage_turn(folder, [card], **options), card.lines[0]


def test_only_the_clue_giver_is_flagged_and_counted_and_the_team_guesses(tmp_path):
    foul = Line("p1", "Yesterday my brother ran| all the way home.")
    cards = [
        StagedCard("marathon", ["run", "race"], [foul, Line("p2", "Is it a race? A marathon!")]),
        StagedCard(
            "kettle", ["water", "tea"], [Line("p1", "It whistles."), Line("p3", "Hot water for tea?")]
        ),
    ]
    result = replay(stage_turn(tmp_path, cards), "--json")
    assert json.loads(result.stdout.splitlines()[0]) == {"event": "start"}
    [flag] = events_of("flag", result)
    assert (flag["card"], flag["rule"], flag["heard"], flag["speaker_known"]) == (0, "form", "ran", True)
    assert flag["at"] == pytest.approx(foul.foul_end_s, abs=0.4)
    counts = events_of("count", result)
    assert {count["card"]: count["words"] for count in counts} == {0: 8, 1: 2}
    assert counts[0]["words"] < 8
    assert [guess["card"] for guess in events_of("guess", result)] == [0]


def test_people_get_a_transcript_and_a_warning_for_a_useless_sample(tmp_path):
    path, _ = short_turn(tmp_path, known=())
    soundfile.write(tmp_path / "hum.wav", room.hum(3), RATE_HZ)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"voices": {"p1": "hum.wav"}}))
    result = replay(path, "--model", "base")
    assert "hum.wav: too little speech" in result.stderr
    assert 'FLAG word, "water"' in result.stdout
    assert "(speaker unknown)" in result.stdout
    assert "someone: You fill it with water" in result.stdout


def test_in_real_time_no_event_comes_before_its_audio(tmp_path):
    path, line = short_turn(tmp_path, known=["p1"])
    with subprocess.Popen(
        command(path, "--json", "--realtime", "--model", "base"), stdout=subprocess.PIPE
    ) as run:
        printed = {json.loads(text)["event"]: time.monotonic() for text in run.stdout}
    assert printed["flag"] - printed["start"] >= line.foul_end_s - 0.3


@pytest.mark.parametrize(
    ("damage", "options", "cause"),
    [
        (lambda folder: (folder / "turn.json").unlink(), [], "turn.json"),
        (lambda folder: (folder / "table.flac").write_bytes(b""), [], "table.flac"),
        (lambda folder: (folder / "voice-p1.flac").write_text("not audio"), [], "voice-p1.flac"),
        (lambda folder: None, ["--engine", "parrot"], "choose whisper or vosk"),
        (lambda folder: None, ["--language", "xx"], "there is no language 'xx'; choose"),
        (lambda folder: None, ["--model", "enormous"], "'enormous' is not a whisper model"),
    ],
)
def test_bad_input_gets_one_line_and_no_events(tmp_path, damage, options, cause):
    path, _ = short_turn(tmp_path, known=["p1"])
    damage(tmp_path)
    result = replay(path, "--json", *options)
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert cause in line
