import io

import numpy as np
import pytest
import soundfile

from tabulis_voice.hearing.audio import samples as audio


@pytest.mark.parametrize("rate_hz", [8000, 16000, 44100, 48000])
def test_a_stream_resampled_in_blocks_is_the_same_tone(rate_hz):
    tone = np.sin(2 * np.pi * 440 * np.arange(rate_hz) / rate_hz).astype(np.float32)
    resampler = audio.Resampler(rate_hz)
    blocks = [resampler.convert(block) for block in np.array_split(tone, 37)]
    heard = np.concatenate([*blocks, resampler.convert(tone[:0], last=True)])
    expected = np.sin(2 * np.pi * 440 * np.arange(audio.RATE_HZ) / audio.RATE_HZ)
    assert np.allclose(heard[500:-500], expected[500:-500], atol=1e-3)


def test_pcm16_clips_instead_of_wrapping_and_ignores_a_stray_byte():
    pcm16 = audio.to_pcm16(np.array([-2, -0.5, 0, 2], np.float32))
    assert audio.from_pcm16(pcm16 + b"x") == pytest.approx([-1, -0.5, 0, 1], abs=1e-4)


def test_a_wav_in_memory_opens_elsewhere():
    samples, rate_hz = soundfile.read(io.BytesIO(audio.to_wav(np.full(800, 0.25, np.float32))))
    assert (list(samples), rate_hz) == ([0.25] * 800, audio.RATE_HZ)


def test_loudness():
    assert audio.loudness_db(np.full(10, 0.1, np.float32)) == pytest.approx(-20)
    assert audio.loudness_db(audio.silence(1)) == audio.loudness_db(audio.silence(0)) == -120


def test_an_offset_goes_whatever_the_size_of_the_blocks():
    sound = np.random.default_rng(0).normal(0.02, 0.001, audio.RATE_HZ).astype(np.float32)
    intake = audio.Intake(audio.RATE_HZ)
    heard = np.concatenate([intake.convert(block) for block in np.array_split(sound, 37)])
    assert heard == pytest.approx(audio.Intake(audio.RATE_HZ).convert(sound), abs=1e-6)
    assert audio.loudness_db(heard) == pytest.approx(-60, abs=0.5)


def test_two_microphones_that_hear_different_things_are_simply_mixed():
    frames = np.random.default_rng(0).normal(0, 0.1, (audio.RATE_HZ, 2)).astype(np.float32)
    downmix = audio.Downmix(audio.RATE_HZ, 2)
    mixed = np.concatenate([downmix.mix(block) for block in np.array_split(frames, 20)])
    assert mixed == pytest.approx(frames.mean(axis=1), abs=1e-6)
