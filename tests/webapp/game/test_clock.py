from hypothesis import given
from hypothesis import strategies as st

from webapp.game.clock import Phase, RoundClock


def test_the_round_is_over_from_the_deadline_on():
    clock = RoundClock.start(100, 30)
    assert (clock.phase(129.999), clock.phase(130)) == (Phase.PLAYING, Phase.OVER)
    assert (clock.remaining(110), clock.remaining(500)) == (20, 0)


def test_an_untimed_round_counts_up():
    clock = RoundClock.start(100, None).pause(110).resume(200)
    assert (clock.phase(10**9), clock.remaining(205), clock.elapsed(205)) == ("playing", None, 15)


def test_an_ended_round_stays_over_even_if_the_time_steps_back():
    assert RoundClock.start(100, 30).end(110).phase(105) is Phase.OVER


@given(st.lists(st.tuples(st.integers(0, 20), st.sampled_from(["pause", "resume", "end"]))))
def test_only_time_in_play_is_used_up(events):
    clock, now, played, phase = RoundClock.start(0, 60), 0, 0, Phase.PLAYING
    for wait, change in events:
        now += wait
        if phase is Phase.PLAYING:
            played = min(60, played + wait)
        if played == 60 or change == "end":
            phase = Phase.OVER
        elif phase is not Phase.OVER:
            phase = Phase.PAUSED if change == "pause" else Phase.PLAYING
        clock = getattr(clock, change)(now)
        assert clock.phase(now) is phase
        assert (clock.elapsed(now), clock.remaining(now)) == (played, 60 - played)
