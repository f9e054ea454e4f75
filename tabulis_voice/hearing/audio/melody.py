"""Judges the latest notes: is someone humming or whistling, or is it speech, a squeal, a beep or music?"""

from typing import NamedTuple

import numpy as np

from tabulis_voice.hearing.audio.notes import WOBBLE_FRAMES, Figure, NoteFinder, median
from tabulis_voice.hearing.audio.pitch import frames_in, semitones

# Pitches, steps, slides and wobbles are in semitones.


class _HumHearing(NamedTuple):
    seconds: float
    least_held_s: float
    most_like_speech: float


# The plainer a hum, the sooner it is known. Speech never holds notes for most of several seconds, so a
# tune that does may be rougher. The others of the longer hearings have room for the gaps of a staccato tune.
_HUM_HEARINGS = (
    _HumHearing(1.2, 0.75, 0.30),
    _HumHearing(1.5, 0.75, 0.33),
    _HumHearing(2.5, 1.5, 0.34),
    _HumHearing(2.5, 1.8, 0.48),
    _HumHearing(3.5, 1.4, 0.37),
    _HumHearing(5.0, 2.5, 0.41),
    _HumHearing(5.0, 3.2, 0.55),
)
_NOTES_OF_SOUND = 0.65
_VOICED = 0.65

_STEP = 0.9
_FEWEST_STEPS = 2
_MOST_SLIDE = 0.4
_NARROWEST_TUNE = 1.7
_LEAST_SPREAD = 0.5
_WIDEST_LEAP = 10.5

_WHISTLE_HEARING = frames_in(1.5)
_SHORTEST_WHISTLE = frames_in(0.5)
_TOOTS_OF_SOUND = 0.75
_MOST_OVERTONE = 10 ** (-25 / 10)

_UNACCOMPANIED = 0.93
_HIGHEST_BASS_LINE = float(semitones(115))
_IN_TUNE = 0.1
_LEAST_HUM_WOBBLE = 0.07
_LEAST_WHISTLE_WOBBLE = 0.06
_INSTRUMENT_WOBBLE = 0.05
_MUSIC_FRAMES = frames_in(1)
_ABOVE_MUSIC_DB = 6
_ABOVE_ROOM_DB = 8

# Far less is asked of a tune that is known already.
_LATELY = frames_in(1)
_LATELY_HELD = frames_in(0.3)
_LATELY_LIKE_SPEECH = 0.5


def hum_age(heard: NoteFinder) -> int | None:
    """If a tune is being hummed, how many frames ago it began. "La la la" counts too."""
    for hearing in _HUM_HEARINGS:
        notes = heard.notes(frames_in(hearing.seconds), frames_in(hearing.least_held_s))
        if (
            notes
            and len(notes.parts) > _FEWEST_STEPS
            and len(notes.held) >= _NOTES_OF_SOUND * len(notes.sounding)
            and _unlike_speech(notes, hearing.most_like_speech)
            and _is_melody(notes)
            and not _is_played(notes)
            and _stands_out(notes, heard.frames)
        ):
            return notes.age
    return None


def whistle_age(heard: NoteFinder) -> int | None:
    """Likewise for whistling. Speech has no such tone, so it need not be a tune."""
    toots = heard.toots(_WHISTLE_HEARING, _SHORTEST_WHISTLE)
    if (
        toots
        # The words before a whistle do not count against it.
        and len(toots.held) >= _TOOTS_OF_SOUND * np.count_nonzero(toots.sounding >= toots.held[0])
        and toots.typical("tone_purity") >= _UNACCOMPANIED
        # A squeal is as high, but has overtones.
        and toots.typical("overtone") <= _MOST_OVERTONE
        # Beeps, alarms and ringing glasses are steadier than lips.
        and toots.wobble("tone") >= _LEAST_WHISTLE_WOBBLE
        and _stands_out(toots, heard.frames)
    ):
        return toots.age
    return None


def hum_goes_on(heard: NoteFinder) -> bool:
    notes = heard.notes(_LATELY, _LATELY_HELD)
    return notes is not None and _unlike_speech(notes, _LATELY_LIKE_SPEECH)


def whistle_goes_on(heard: NoteFinder) -> bool:
    return heard.toots(_LATELY, _LATELY_HELD) is not None


def _unlike_speech(notes: Figure, most: float) -> bool:
    """Flat or sing-song speech may lack any one of four marks, so it is their sum that must be small."""
    unvoiced = np.count_nonzero(notes.frames["purity"][notes.sounding] < _VOICED) / len(notes.sounding)
    hissing = np.count_nonzero(notes.frames["hiss"]) / len(notes.frames)
    marks = unvoiced + hissing + notes.wobble("pitch")
    # The last mark costs the most to measure, and most speech is known without it.
    return bool(marks <= most and marks + _mouth_movement(notes) <= most)


def _mouth_movement(notes: Figure) -> float:
    """How far the timbre strays within a note. With the lips closed it hardly can."""
    strays = np.concatenate([timbre - timbre.mean(axis=0) for timbre in notes.tracks("timbre")])
    return float(np.linalg.norm(strays, axis=1).mean())


def _is_melody(notes: Figure) -> bool:
    """A tune steps from note to note. A long "ummm" stays where it is, or slides."""
    tracks = notes.tracks("pitch")
    starts = np.array([track[: len(track) // 2].mean() for track in tracks])
    ends = np.array([track[len(track) // 2 :].mean() for track in tracks])
    steps = _without_octave_slips(starts[1:] - ends[:-1])
    heights = np.cumsum([0, *_without_octave_slips(np.diff(starts + ends) / 2)])
    each_frame = heights.repeat([len(track) for track in tracks])
    # Up and back again is still "mm-hm-m": the fewest steps must also reach a third pitch.
    third_pitch = np.any((heights >= heights.min() + _STEP) & (heights <= heights.max() - _STEP))
    return bool(
        np.count_nonzero(np.abs(steps) >= _STEP) >= _FEWEST_STEPS + (not third_pitch)
        and np.abs(ends - starts).mean() <= _MOST_SLIDE
        and np.ptp(heights) >= _NARROWEST_TUNE
        and np.abs(each_frame - median(each_frame)).mean() >= _LEAST_SPREAD
    )


def _without_octave_slips(steps: np.ndarray) -> np.ndarray:
    """A leap of about an octave is more often a creak in the voice, or the meter's mistake, than a tune."""
    return np.where(np.abs(steps) > _WIDEST_LEAP, steps - 12 * np.round(steps / 12), steps)


def _is_played(notes: Figure) -> bool:
    """Music is accompanied, or else lower, steadier or closer to concert pitch than people hum."""
    pitches = np.array([median(track) for track in notes.tracks("pitch")])
    return (
        notes.typical("purity") < _UNACCOMPANIED
        # Purer than the room allows: what was taken for its noise is the same music, playing without a break.
        or notes.typical("purity") > 1
        or notes.typical("pitch") < _HIGHEST_BASS_LINE
        or notes.wobble("pitch") < _LEAST_HUM_WOBBLE
        or median(np.abs(pitches - pitches.round())) < _IN_TUNE
    )


def _stands_out(tune: Figure, frames: np.ndarray) -> bool:
    """A singer or a solo is no louder than the band was a moment ago, but a player at the table is."""
    before = frames[: -tune.age]
    steady = np.abs(before["tone"][WOBBLE_FRAMES:] - before["tone"][:-WOBBLE_FRAMES]) < _INSTRUMENT_WOBBLE
    chords = (before["purity"] < _UNACCOMPANIED) & (before["above_room_db"] > 0)
    as_loud = before["level_db"] > tune.typical("level_db") - _ABOVE_MUSIC_DB
    music_frames = np.count_nonzero(steady & (chords & as_loud)[WOBBLE_FRAMES:])
    return bool(tune.typical("above_room_db") >= _ABOVE_ROOM_DB and music_frames < _MUSIC_FRAMES)
