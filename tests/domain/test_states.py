from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stagedoor.domain.creator import AutoReply
from stagedoor.domain.hours import Hours
from stagedoor.domain.states import (
    ConversationState,
    DropFollowUp,
    FollowUp,
    MoveFollowUp,
    Run,
    Wait,
    hold,
    next_step,
)

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)
PARIS = ZoneInfo("Europe/Paris")

moments = st.integers(-3_000, 3_000).map(lambda minutes: NOON + timedelta(minutes=minutes))
follow_ups = st.builds(
    FollowUp,
    st.integers(1, 9),
    moments,
    st.sampled_from(["suspension", "rule", "operator"]),
    st.booleans(),
    st.booleans(),
)


@st.composite
def states(draw):
    waiting = sorted(draw(st.lists(moments.filter(lambda moment: moment <= NOON), max_size=2)))
    takeover = draw(st.sampled_from([None, None, "taken_over", "handed_over"]))
    return ConversationState(
        settings=AutoReply(
            resume_on_message=draw(st.booleans()),
            quiet_hours=draw(st.sampled_from([None, "22:00-08:00", "11:00-15:00"])),
        ),
        timezone=PARIS,
        stopped=draw(st.sampled_from([False, False, False, True])),
        flags=draw(st.frozensets(st.sampled_from(["opt_out", "minor", "crisis", "hardship"]), max_size=1)),
        off=draw(st.sampled_from([False, False, False, True])),
        takeover=takeover,
        takeover_until=draw(moments) if takeover == "taken_over" else None,
        paused_until=draw(st.none() | moments),
        oldest_waiting=waiting[0] if waiting else None,
        newest_waiting=waiting[-1] if waiting else None,
        has_request=draw(st.booleans()),
        follow_ups=draw(st.lists(follow_ups, max_size=2)),
        follow_ups_unanswered=draw(st.integers(0, 1)),
        window_closes=draw(st.none() | moments),
    )


@given(states())
@settings(max_examples=1_500, deadline=None, derandomize=True)
def test_whatever_the_state_the_next_step_respects_the_holds_and_forgets_nothing(state):
    step, held = next_step(state, NOON), hold(state)
    match step:
        case Run("manual"):
            assert held not in ("stopped", "opt_out", "minor", "crisis")
        case Run(_, follow_up):
            assert held is None or (held == "suspended" and follow_up.origin == "operator")
        case Wait(None):
            assert held in ("stopped", "handed_over") or not (state.oldest_waiting or state.follow_ups)
        case Wait(until):
            assert until > NOON
        case MoveFollowUp(follow_up, to):
            assert to > NOON
            assert not follow_up.named_time
            assert not (state.settings.quiet and state.settings.quiet.contain(to, PARIS))


def test_the_strongest_hold_wins():
    weaker = {"paused_until": NOON}
    assert hold(ConversationState(AutoReply(), **weaker)) == "suspended"
    for expected, field in [
        ("taken_over", {"takeover": "taken_over"}),
        ("off", {"off": True}),
        ("minor", {"flags": {"minor"}}),
        ("opt_out", {"flags": {"minor", "opt_out"}}),
        ("stopped", {"stopped": True}),
    ]:
        weaker |= field
        assert hold(ConversationState(AutoReply(), **weaker)) == expected


def test_a_window_that_closes_at_night_brings_the_follow_up_to_the_evening_before():
    follow_up = FollowUp(1, NOON + timedelta(hours=30), "suspension")
    state = ConversationState(AutoReply(), follow_ups=[follow_up], window_closes=NOON + timedelta(hours=15))
    assert next_step(state, NOON).to == NOON.replace(hour=21, minute=45)


def test_a_time_that_the_fan_named_outside_the_window_is_shown_to_an_operator():
    follow_up = FollowUp(1, NOON + timedelta(hours=30), "suspension", named_time=True)
    state = ConversationState(AutoReply(), follow_ups=[follow_up], window_closes=NOON + timedelta(hours=24))
    assert next_step(state, NOON) == Wait(follow_up.at)
    step = next_step(state, follow_up.at)
    assert isinstance(step, DropFollowUp)
    assert step.needs_attention


@pytest.mark.parametrize(
    ("night", "morning"), [("2027-03-27T23:00", "2027-03-28T06:00"), ("2027-10-30T23:00", "2027-10-31T07:00")]
)
def test_quiet_hours_end_by_the_fans_clock_when_it_changes_overnight(night, morning):
    moment = datetime.fromisoformat(f"{night}Z")
    assert Hours.parse("22:00-08:00").first_moment_outside(moment, PARIS) == datetime.fromisoformat(f"{morning}Z")
