import numpy as np
import pytest
import soundfile

from tabulis_voice.errors import UserError
from tabulis_voice.hearing.audio.files import check_audio, read_audio, stream_audio
from tabulis_voice.hearing.audio.samples import RATE_HZ

FORMATS = ["wav", "flac", "ogg", "mp3"]


def tone(rate_hz, seconds=3):
    return 0.4 * np.sin(2 * np.pi * 440 * np.arange(seconds * rate_hz) / rate_hz)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize(("rate_hz", "channels"), [(8000, 1), (16000, 1), (44100, 2), (48000, 2)])
def test_every_format_gives_the_same_sound(tmp_path, capfd, suffix, rate_hz, channels):
    path = tmp_path / f"tōne.{suffix}"
    soundfile.write(path, np.tile(tone(rate_hz)[:, None], channels), rate_hz)
    blocks = list(stream_audio(path))
    assert {len(block) for block in blocks} == {RATE_HZ // 10}
    assert np.array_equal(np.concatenate(blocks), read_audio(path))
    assert np.abs(read_audio(path) - tone(RATE_HZ))[2000:-2000].max() < 0.08
    assert check_audio(path) == pytest.approx(3)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("kept", [0.005, 0.5, 0.99])
def test_a_cut_off_file_is_read_as_far_as_it_goes_or_named(tmp_path, suffix, kept):
    path = tmp_path / f"noise.{suffix}"
    soundfile.write(path, np.random.default_rng(0).normal(0, 0.1, RATE_HZ * 9), RATE_HZ)
    whole, sound = path.read_bytes(), read_audio(path)
    path.write_bytes(whole[: int(len(whole) * kept)])
    if suffix == "flac" or (suffix != "wav" and kept < 0.5):
        with pytest.raises(UserError, match=rf"noise\.{suffix}: .*cut off"):
            read_audio(path)
    else:
        start = read_audio(path)
        assert len(start) == pytest.approx(kept * len(sound), abs=RATE_HZ)
        assert np.array_equal(start, sound[: len(start)])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.wav", None, "No such file"),
        ("a.wav", b"", "cut off"),
        ("a.mp3", b"a shopping list\n" * 99, "not a WAV, FLAC, OGG or MP3"),
        ("a.raw", b"\0" * 99, "not a WAV, FLAC, OGG or MP3"),
    ],
)
def test_other_bad_files(tmp_path, capfd, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=f"{name}: .*{cause}"):
        read_audio(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_header_alone_and_a_folder_are_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(0), RATE_HZ)
    with pytest.raises(UserError, match="holds no audio"):
        read_audio(tmp_path / "a.wav")
    with pytest.raises(UserError, match="cannot be read"):
        read_audio(tmp_path)


def test_a_wav_recorded_through_a_pipe_is_not_taken_for_cut_off(tmp_path):
    path = tmp_path / "piped.wav"
    soundfile.write(path, tone(RATE_HZ), RATE_HZ)
    whole = path.read_bytes()
    path.write_bytes(whole[:40] + b"\xff" * 4 + whole[44:])
    assert check_audio(path) == 3


def test_samples_that_are_not_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.full(99, np.nan), RATE_HZ, subtype="FLOAT")
    assert not read_audio(tmp_path / "a.wav").any()


@pytest.mark.parametrize("name", ["x" * 300, "a\0b.wav"], ids=["too long", "null"])
def test_a_name_that_no_file_can_have_is_refused_plainly(tmp_path, name):
    with pytest.raises(UserError, match="cannot be read"):
        check_audio(tmp_path / name)


@pytest.mark.parametrize("rate_hz", [16000, 44100])
@pytest.mark.parametrize(
    "fault",
    [
        lambda sound: sound + 0.02,
        lambda sound: np.c_[sound, -sound],
        lambda sound: np.c_[sound + 0.3, 0.3 - sound],
        lambda sound: np.c_[0 * sound, sound],
    ],
    ids=["offset", "opposite phase", "both", "dead channel"],
)
def test_faults_of_wiring_give_the_same_sound(tmp_path, fault, rate_hz):
    sound = np.r_[np.zeros(rate_hz), tone(rate_hz), np.zeros(rate_hz)]
    soundfile.write(tmp_path / "clean.wav", sound, rate_hz)
    soundfile.write(tmp_path / "faulty.wav", fault(sound), rate_hz)
    clean, faulty = read_audio(tmp_path / "clean.wav"), read_audio(tmp_path / "faulty.wav")
    assert min(np.abs(faulty - clean).max(), np.abs(faulty + clean).max()) < 0.001
