from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stagedoor.language.return_times import return_time
from stagedoor.language.return_times.holidays import easter

PARIS = ZoneInfo("Europe/Paris")
TUESDAY_MORNING = "2027-06-08 09:20"


def read(text, now=TUESDAY_MORNING, zone=PARIS):
    moment = return_time(text, datetime.fromisoformat(now).replace(tzinfo=zone).astimezone(UTC), zone)
    return moment and f"{moment.astimezone(zone):%m-%d %H:%M}"


def table(rows):
    return [tuple(cell.strip() for cell in row.split("|")) for row in rows.strip().splitlines()]


EXPRESSIONS = table("""
    at 3 | 06-08 15:00
    3:18pm | 06-08 15:18
    at 8 a.m. | 06-09 08:00
    at seven thirty | 06-08 19:30
    ten to six | 06-08 17:50
    a quarter to noon | 06-08 11:45
    twenty five past 4pm | 06-08 16:25
    8 o'clock tonight | 06-08 20:00
    9 in the evening | 06-08 21:00
    at 1530 | 06-08 15:30
    5ish | 06-08 17:00
    between 2 and 4pm | 06-08 14:00
    4pm GMT | 06-08 18:00
    à quinze heures vingt | 06-08 15:20
    vingt et une heures | 06-08 21:00
    dix-sept heures trente-cinq | 06-08 17:35
    midi moins dix | 06-08 11:50
    3 heures trois quarts | 06-08 15:45
    minuit et demi | 06-09 00:30
    sept heures du soir | 06-08 19:00
    2h du matin | 06-09 02:00
    entre 14h et 16h jeudi | 06-10 14:00
    ce midi | 06-08 12:00
    cet après-midi | 06-08 15:00
    ce soir après le dîner | 06-08 21:00
    tonight at 1 | 06-09 01:00
    demain 9h | 06-09 09:00
    2m1 aprem | 06-09 15:00
    demain matin tôt | 06-09 07:00
    demain à minuit | 06-10 00:00
    tomorrow at 4 | 06-09 16:00
    early tomorrow morning | 06-09 07:00
    today | 06-08 10:00
    next tuesday | 06-15 10:00
    Thurs. 6pm | 06-10 18:00
    friday after next | 06-18 10:00
    wednesday of next week | 06-16 10:00
    a week on Friday | 06-18 10:00
    lundi en huit | 06-21 10:00
    vendredi en fin de journée | 06-11 18:00
    mardi de la semaine prochaine | 06-15 10:00
    en fin de semaine | 06-11 10:00
    middle of next week | 06-16 10:00
    le week-end prochain | 06-12 10:00
    after the weekend | 06-14 10:00
    next month | 07-01 10:00
    à la fin du mois | 06-30 10:00
    mi-juillet | 07-15 10:00
    in August | 08-01 10:00
    the twenty-first | 06-21 10:00
    on the 3rd | 07-03 10:00
    July 4th, 2027 at 6pm | 07-04 18:00
    Friday, June 18 | 06-18 10:00
    the first of July | 07-01 10:00
    le 1er juillet à 8h | 07-01 08:00
    le 5 sept. | 09-05 10:00
    jeudi 17 à 15h | 06-17 15:00
    le 02/07 | 07-02 10:00
    2027-06-20 | 06-20 10:00
    du 12 au 15 juin | 06-12 10:00
    first monday of July | 07-05 10:00
    le dernier vendredi de juin | 06-25 10:00
    à Noël | 12-25 10:00
    le lendemain de Noël | 12-26 10:00
    three days after Easter | 04-19 10:00
    Thanksgiving | 11-25 10:00
    in 90 seconds | 06-08 09:21
    in an hour and a half | 06-08 10:50
    in 2.5 hours | 06-08 11:50
    in 1h30 | 06-08 10:50
    in 2 hours and 10 minutes | 06-08 11:30
    in three quarters of an hour | 06-08 10:05
    in 1/2 hour | 06-08 09:50
    in a few days | 06-11 09:20
    in 2 weeks' time | 06-22 09:20
    3 days from now | 06-11 09:20
    dans une demi-heure | 06-08 09:50
    dans 3/4 d'heure | 06-08 10:05
    dans une dizaine de minutes | 06-08 09:30
    d'ici 2 ou 3 heures | 06-08 12:20
    dans un mois | 07-08 09:20
    dans 2 jours à 18h | 06-10 18:00
""")


@pytest.mark.parametrize(("text", "expected"), EXPRESSIONS)
@pytest.mark.parametrize("carrier", ["{}", "I'll be back {}", "je reviens {} !"])
def test_a_future_time_is_read_alone_or_after_a_promise_to_return(carrier, text, expected):
    assert read(carrier.format(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    table("""
        off to work, back at six | 06-08 18:00
        off to work back at six | 06-08 18:00
        je file, à demain 9h | 06-09 09:00
        je file à demain 9h | 06-09 09:00
        brb 10 min | 06-08 09:30
        brb 2h | 06-08 11:20
        talk monday | 06-14 10:00
        on se reparle ce soir vers 21h30 | 06-08 21:30
        busy until the 14th | 06-14 10:00
        de retour dans 2 semaines | 06-22 09:20
        back from my trip on Friday 😊 | 06-11 10:00
        dentist at 10, lunch at 1, free at 4 | 06-08 16:00
        back at 5, actually no, back at 7 | 06-08 19:00
        I work 10 to 6 today | 06-08 18:00
        I'm working tomorrow until 3 | 06-09 15:00
        I can't talk before 2 | 06-08 14:00
        I won't be back till Thursday | 06-10 10:00
        the exam ends at noon, talk then | 06-08 12:00
        je suis en déplacement du 9 au 12 | 06-12 10:00
        je m'absente 2h | 06-08 11:20
        je ne reviens que jeudi | 06-10 10:00
        demain je suis dispo | 06-09 10:00
        demain je bosse mais je t'écris à 19h | 06-09 19:00
        I'm busy tomorrow, back at 6 | 06-09 18:00
        je te laisse. Jeudi 18h ? | 06-10 18:00
        ok à lundi | 06-14 10:00
        back mon | 06-14 10:00
        back at 6 😘 miss you | 06-08 18:00
        bon week-end, à lundi | 06-14 10:00
        je finis à 18h, à demain | 06-09 10:00
        meeting until 3 | 06-08 15:00
        2 min | 06-08 09:22
        see you tomorrow, I have a date tonight | 06-09 10:00
        I'll text you tomorrow if I can | 06-09 10:00
        I'll be back when the film ends, around 11 | 06-08 11:00
        je repasse après 21h | 06-08 21:00
        je serai de retour pour 17h30 | 06-08 17:30
        je reviens d'ici 18h | 06-08 18:00
        je reviens d'ici 2h | 06-08 11:20
        j'en ai pour 45 minutes | 06-08 10:05
        I'll be 20 min | 06-08 09:40
        going for a run, should take about 45 minutes | 06-08 10:05
        I land at 9pm, will text you when I do | 06-08 21:00
        le cours finit à 16h, à plus | 06-08 16:00
        I'm babysitting till 11 | 06-08 11:00
        je garde ma nièce jusqu'à 21h | 06-08 21:00
        je commence mon service, ça dure jusqu'à 22h | 06-08 22:00
        back tomorrow at 5. Actually make that 7pm | 06-09 19:00
        you won't hear from me before Monday | 06-14 10:00
        I'll charge my phone and come back in 30 mins | 06-08 09:50
        my break's over back at 5 | 06-08 17:00
        mind if we talk tomorrow at 3pm instead? | 06-09 15:00
        I'll drop you a line tomorrow evening | 06-09 20:00
        je te donne des nouvelles lundi | 06-14 10:00
        je te réponds après le service à 21h | 06-08 21:00
        could you message me tomorrow at noon? | 06-09 12:00
        swamped today. Tomorrow at 6pm works better for me | 06-09 18:00
    """),
)
def test_the_return_is_picked_out_of_a_whole_message(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "brb", "see you later", "à plus", "morning!", "10/10", "25 ans", "18", "3 days", "happy Easter"),
        *("I ran at 6 this morning", "my exam is tomorrow, any tips?", "are you free tonight?", "I came back at 6"),
        *("my back hurts since monday", "Mum is back on Friday", "I need to talk to my boss tomorrow"),
        *("I'm free until 6", "I'm leaving in 2 days", "I'm going back to school on Monday", "I'm busy tomorrow"),
        *("I've been working for 3 hours", "I work from 9 to 5 every day", "back at 2 dollars", "give me 5 photos"),
        *("t'es là demain ?", "il revient à 18h", "je suis revenu lundi", "c'est reporté à demain", "hier soir"),
        *("je travaille depuis 3 ans", "tomorrow is my birthday", "back on February 30", "back in 9999 years"),
        *("dispo ce soir ?", "on se parlait à 18h", "give me tomorrow's photo", "I wish I could talk tonight"),
        *("Saturday, what a day", "I'm going to Spain for 2 weeks in August", "je vais à la mer", "je pars à 18h"),
        *("I'm going to try it, it takes 20 minutes", "the sale ends on Friday, see you", "I'll be 30 next month"),
        *("I'm staying up until 2", "j'ai bossé jusqu'à 3h", "the shop is open until 8", "if I text you at 6 I lose"),
        *("je te dis que mon examen est lundi", "I'm working hard, I ran for 20 minutes"),
    ],
)
def test_other_talk_of_time_is_no_return(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("now", "text", "expected"),
    table("""
        2027-06-08 21:00 | back at 11 | 06-08 23:00
        2027-06-08 21:00 | off to bed, back at 11 | 06-09 11:00
        2027-06-08 16:00 | back at 3 | 06-09 15:00
        2027-06-08 23:30 | back at 1 | 06-09 01:00
        2027-06-08 21:00 | talk tonight | 06-08 23:00
        2027-06-09 01:00 | à demain 9h | 06-09 09:00
        2027-06-09 01:00 | talk wednesday | 06-09 10:00
        2027-06-09 01:00 | back tonight at 2 | 06-09 02:00
        2027-06-09 06:00 | à demain 9h | 06-10 09:00
        2027-06-08 23:30 | back in 2 days | 06-10 10:00
    """),
)
def test_the_hour_of_writing_settles_what_is_left_unsaid(now, text, expected):
    assert read(text, now) == expected


def test_a_named_hour_follows_the_clock_change_and_a_duration_does_not():
    now = datetime(2027, 3, 27, 19, tzinfo=UTC)
    assert return_time("demain 9h", now, PARIS) == datetime(2027, 3, 28, 7, tzinfo=UTC)
    assert return_time("dans 24h", now, PARIS) == datetime(2027, 3, 28, 19, tzinfo=UTC)


def test_a_date_in_figures_is_read_in_the_writers_order():
    toronto = ZoneInfo("America/Toronto")
    assert read("back 7/8", zone=toronto) == "07-08 10:00"
    assert read("je reviens le 7/8", zone=toronto) == "08-07 10:00"
    assert read("back 7/8", zone=ZoneInfo("Europe/London")) == "08-07 10:00"


def test_easter_falls_on_its_known_dates():
    assert [easter(year) for year in (2024, 2025, 2038)] == [date(2024, 3, 31), date(2025, 4, 20), date(2038, 4, 25)]


@pytest.mark.parametrize("filler", ["at ", "1", "back 5 ", "a ", "de la ", "i m not ", "demain, ", "ﷺ", "\x00"])
def test_a_goodbye_is_found_at_the_end_of_a_flood(filler):
    assert read(filler * 100_000 + ". Anyway, back at six") == "06-08 18:00"


WORDS = sorted({word for text, _ in EXPRESSIONS for word in text.split()} | {"back", "busy", "until", "0", "99", ","})


@settings(max_examples=300, deadline=None)
@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)))
def test_any_text_gives_nothing_or_a_future_time_in_utc(text):
    now = datetime(2027, 10, 31, 0, 30, tzinfo=UTC)
    moment = return_time(f"back {text}", now, PARIS)
    assert moment is None or (moment > now and moment.tzinfo is UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("back at 1 in the morning", "06-09 01:00"),
        ("je reviens à 2h du mat", "06-09 02:00"),
        ("I'll text you tomorrow when I wake up, around 8", "06-09 08:00"),
        ("je file, demain même heure", "06-09 19:00"),
    ],
)
def test_an_hour_keeps_to_its_night_or_its_day(text, expected):
    assert read(text, "2027-06-08 19:00") == expected
