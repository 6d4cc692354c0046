from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from stagedoor.domain.conversation import Message
from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.fact_rules import find_facts
from stagedoor.engine.agents.sensitive_facts import may_keep

WEDNESDAY = datetime(2027, 3, 10, 12, tzinfo=UTC)


def findings(text):
    return find_facts(Message("1", "fan", text, WEDNESDAY), ZoneInfo("Europe/Paris"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi, I'm Sam, how are you?", {"name: Sam"}),
        ("My name is Will what's yours?", {"name: Will"}),
        ("I live in Saint-Étienne", {"place: Saint-Étienne"}),
        ("my name is noor btw", {"name: Noor"}),
        ("Salut ! Moi c’est Chloé 😊", {"name: Chloé"}),
        ("je m'appelle jean-luc et je suis infirmier à l'hôpital", {"name: Jean-Luc", "job: infirmier"}),
        ("I live in New York", {"place: New York", "timezone: America/New_York"}),
        ("j'habite à lyon depuis deux ans", {"place: Lyon", "timezone: Europe/Paris"}),
        ("Je vis au Japon", {"place: Japon", "timezone: Asia/Tokyo"}),
        ("I live in Paris, Texas", {"place: Paris"}),
        ("I live in Canada", {"place: Canada"}),
        ("I'm on PST", {"timezone: America/Los_Angeles"}),
        ("my timezone is Europe/Lisbon", {"timezone: Europe/Lisbon"}),
        (
            "I'm a software engineer and I love hiking and chess",
            {"job: software engineer", "interest: hiking", "interest: chess"},
        ),
        ("I work as a beekeeper", {"job: beekeeper"}),
        ("j'adore l'escalade", {"interest: escalade"}),
        ("je fais du vélo tous les dimanches", {"interest: vélo"}),
        ("my hobby is origami", {"interest: origami"}),
        ("I have a dog named Rex", {"pet: dog (Rex)"}),
        ("mon chat s'appelle Moka", {"pet: chat (Moka)"}),
        ("my birthday is on June 4th", {"birthday: 4 June"}),
        ("I'm running a marathon in April", {"event: marathon (April 2027)"}),
        ("je pars au Japon en mai", {"event: voyage au Japon (mai 2027)"}),
    ],
)
def test_what_fans_say_of_themselves_is_found(text, expected):
    assert {f"{found.kind}: {found.text}" for found in findings(text) if not found.ended} == expected


@pytest.mark.parametrize(
    ("text", "what", "day"),
    [
        ("I have a job interview on Friday", "job interview", date(2027, 3, 12)),
        ("tomorrow I've got my driving test", "driving test", date(2027, 3, 11)),
        ("demain j'ai un entretien d'embauche", "entretien d'embauche", date(2027, 3, 11)),
        ("mon examen est le 2 avril", "examen", date(2027, 4, 2)),
        ("I'm getting married on June 12", "wedding", date(2027, 6, 12)),
        ("I'm flying to Rome on Monday!", "trip to Rome", date(2027, 3, 15)),
    ],
)
def test_an_event_gets_its_day(text, what, day):
    assert [(found.kind, found.text, found.day) for found in findings(text)] == [("event", what, day)]


@pytest.mark.parametrize(
    "text",
    [
        "I don't live in Paris",
        "I'm not a nurse",
        "je n'ai pas de chien",
        "j'aime pas le foot",
        "my name is not important",
        "my sister lives in Berlin and she is a nurse",
        "my brother's name is Tom",
        "ma sœur a un examen demain",
        "my sister's wedding is on Saturday",
        "do you think I live in Paris?",
        "I live in Paris 😅?",
        "tu crois que je suis prof ?",
        "if I had money, I'm moving tomorrow",
        'he wrote "my name is Tom"',
        "I'm a pilot, just kidding",
        "hey, I'm Tired",
        "hi I'm French",
        "call me tomorrow",
        "I live in hope",
        "je travaille comme un fou",
        "I live in nice weather",
        "I love you",
        "I love your photos",
        "j'adore la photo",
        "I love running with you",
        "I had an exam on Monday",
        "j'ai eu un entretien lundi",
        "I have a match every Sunday",
        "I'm going to bed tomorrow at ten",
        "moi c'est pareil",
        "I have a chat",
        "my dog died of laughter",
    ],
)
def test_denials_questions_jokes_and_other_people_are_not_facts(text):
    assert [found for found in findings(text) if not found.ended] == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("other", "has type 1 diabetes"),
        ("event", "rendez-vous chez le psy"),
        ("event", "knee surgery"),
        ("other", "est enceinte"),
        ("other", "is gay"),
        ("interest", "va à la mosquée"),
        ("other", "votes Republican"),
        ("other", "d'origine kabyle"),
        ("other", "is deep in debt"),
        ("place", "12 rue des Lilas, Lyon"),
        ("other", "reachable at sam@example.com"),
    ],
)
def test_a_sensitive_fact_is_kept_only_when_the_creator_chose_so(kind, text):
    finding = Finding(kind, text, Message("1", "fan", text, WEDNESDAY))
    assert not may_keep(finding, keep_sensitive=False)
    assert may_keep(finding, keep_sensitive=True)


@pytest.mark.parametrize(
    ("kind", "text", "kept"),
    [
        ("name", "Christian", True),
        ("job", "doctor", True),
        ("event", "marathon (15 March – 21 March)", True),
        ("other", "password is tulip", False),
        ("other", "card 4242 4242 4242 4242", False),
    ],
)
def test_some_facts_do_not_depend_on_the_setting(kind, text, kept):
    finding = Finding(kind, text, Message("1", "fan", text, WEDNESDAY))
    assert [may_keep(finding, keep_sensitive=setting) for setting in (False, True)] == [kept, kept]
