"""The time of day at which a fan is most likely to be around."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, time, timedelta
from typing import TypeAlias
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

Density: TypeAlias = NDArray[np.float64]
"""One weight for each minute of the local day."""
Prior: TypeAlias = Density

MIN_ACTIVE_DAYS = 3
MINUTES_IN_DAY = 24 * 60
# A chat that runs past midnight is one evening, not two days.
DAY_STARTS = timedelta(hours=6)
KERNEL_MINUTES = 120
# The crowd counts for as much as this many of the fan's own days.
PRIOR_DAYS = 10
# When this share of a fan's activity lies within an hour of one time, that is a habit and the crowd has no say.
HABIT_SHARE = 0.75
HABIT_MINUTES = 60


def contact_time(moments: Sequence[datetime], zone: ZoneInfo, prior: Prior | None = None) -> time | None:
    """The best local time to write to a fan who wrote at `moments`, or None while their habits are unknown."""
    activity, days = _activity(moments, zone)
    if days < MIN_ACTIVE_DAYS:
        return None
    density = _smooth(activity)
    habit = activity * (_minutes_from(int(density.argmax())) <= HABIT_MINUTES)
    if habit.sum() >= HABIT_SHARE * days:
        density = _smooth(habit)
    elif prior is not None:
        density += PRIOR_DAYS * prior
    return time(*divmod(int(density.argmax()), 60))


def crowd_prior(fans: Iterable[tuple[Sequence[datetime], ZoneInfo]]) -> Prior:
    """When a creator's fans write, each by their own clock. A regular weighs 1, a newcomer less."""
    crowd = np.zeros(MINUTES_IN_DAY)
    for moments, zone in fans:
        activity, days = _activity(moments, zone)
        crowd += activity / max(days, PRIOR_DAYS)
    # A handful of fans is no crowd: the prior reaches its full weight only as they add up.
    return _smooth(crowd) / (float(crowd.sum()) + 1)


def _activity(moments: Sequence[datetime], zone: ZoneInfo) -> tuple[Density, int]:
    """Messages by minute and the number of active days. Each day weighs 1, so one long chat sets no habit."""
    local = [moment.astimezone(zone) for moment in moments]
    days = [(moment - DAY_STARTS).date() for moment in local]
    messages_on = Counter(days)
    activity = np.zeros(MINUTES_IN_DAY)
    for moment, day in zip(local, days, strict=True):
        activity[moment.hour * 60 + moment.minute] += 1 / messages_on[day]
    return activity, len(messages_on)


def _minutes_from(minute: int) -> NDArray[np.int64]:
    gap = np.abs(np.arange(MINUTES_IN_DAY, dtype=np.int64) - minute)
    return np.where(gap > MINUTES_IN_DAY // 2, MINUTES_IN_DAY - gap, gap)


def _smooth(activity: Density) -> Density:
    """Convolve with a Gaussian round the clock, so that 23:50 and 00:10 are neighbours."""
    kernel = np.exp(-0.5 * (_minutes_from(0) / KERNEL_MINUTES) ** 2)
    return np.fft.irfft(np.fft.rfft(activity) * np.fft.rfft(kernel / kernel.sum()), MINUTES_IN_DAY)
