from tabulis_voice.hearing.audio.samples import silence
from tabulis_voice.live.protocol import Hear, Hide
from tabulis_voice.live.supervisor import MAX_BACKLOG_S, Outbox


def test_a_backlog_loses_its_oldest_audio_but_never_a_command():
    outbox, room = Outbox(), int(MAX_BACKLOG_S)
    outbox.put(Hide())
    dropped = [outbox.put(Hear(second, silence(1))) for second in range(room + 3)]
    assert dropped == [False] * room + [True] * 3
    hide, *audio = outbox.take_all(0)
    assert hide == Hide()
    assert [block.start_s for block in audio] == list(range(3, room + 3))
    assert outbox.take_all(0) == []


def test_audio_that_is_not_urgent_still_goes_in_its_order():
    outbox = Outbox()
    outbox.put(Hear(0, silence(1), urgent=False))
    assert len(outbox.take_all(0.01)) == 1
    outbox.put(Hear(1, silence(1), urgent=False))
    outbox.put(Hide())
    assert [type(command) for command in outbox.take_all(60)] == [Hear, Hide]
