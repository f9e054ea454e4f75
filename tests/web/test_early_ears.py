from tabulis_voice.live.ears import HearingStatus, Level
from tabulis_voice.live.live_ears import LiveEars
from tabulis_voice.web.early_ears import EarlyEars


def test_the_ears_start_once_and_the_game_learns_the_status_that_it_missed(monkeypatch):
    starts, told = [], []
    monkeypatch.setattr(LiveEars, "start", lambda ears, report: starts.append(report))
    with EarlyEars() as ears:
        starts[0](HearingStatus(listening=True))
        starts[0](Level(0.1))
        ears.start(told.append)
        starts[0](Level(0.2))
    assert (len(starts), told) == (1, [HearingStatus(listening=True), Level(0.2)])
