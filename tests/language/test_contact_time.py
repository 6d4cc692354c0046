from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from stagedoor.language.contact_time import contact_time, crowd_prior

PARIS = ZoneInfo("Europe/Paris")


def daily(*times, first_day=1):
    """One message a day, in March 2027; the clocks change on the 28th."""
    start = datetime(2027, 3, first_day, tzinfo=PARIS)
    return [(start + timedelta(days=day, hours=hours)).astimezone(UTC) for day, hours in enumerate(times)]


def crowd_at(hour, zone=PARIS):
    return crowd_prior([(daily(*[hour] * 10), zone)] * 50)


def test_habits_are_unknown_under_three_active_days():
    assert contact_time([], PARIS) is None
    assert contact_time(daily(9, 9) * 40, PARIS, crowd_at(9)) is None


def test_a_chat_past_midnight_is_one_day():
    assert contact_time(daily(23, 23) + daily(25, 25), PARIS) is None


@pytest.mark.parametrize("crowd_hour", [9, 11, 22])
def test_a_fan_with_one_hour_gets_it_whatever_the_crowd_does(crowd_hour):
    assert contact_time(daily(7.5, 7.5, 7.5), PARIS, crowd_at(crowd_hour)) == time(7, 30)


def test_times_either_side_of_midnight_meet_at_midnight():
    assert contact_time(daily(23.5, 24.5, 23.5, 24.5), PARIS) == time(0)


def test_one_long_chat_sets_no_habit():
    assert contact_time(daily(20, 20, 20) + daily(9, first_day=10) * 200, PARIS) == time(20)


def test_the_hour_holds_across_a_clock_change():
    assert contact_time(daily(*[18] * 6, first_day=25), PARIS) == time(18)


def test_the_crowd_decides_for_a_fan_with_no_clear_habit():
    moments = daily(8, 8, 14, 21)
    assert contact_time(moments, PARIS).hour == 8
    assert contact_time(moments, PARIS, crowd_at(21.5)).hour == 21


def test_the_crowd_is_read_on_its_own_clocks():
    six_hours_behind = crowd_at(21.5, ZoneInfo("America/New_York"))
    assert contact_time(daily(8, 8, 15.5, 21.5), PARIS, six_hours_behind).hour == 15


def test_an_empty_crowd_changes_nothing():
    moments = daily(8, 8, 14, 21)
    assert contact_time(moments, PARIS, crowd_prior([([], PARIS)])) == contact_time(moments, PARIS)
