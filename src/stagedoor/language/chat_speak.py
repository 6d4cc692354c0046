"""Spells chat out for the embedding model, which learnt from edited prose and makes little of "cc sa va"."""

import re
import unicodedata

from stagedoor.language.detect import detect_language
from stagedoor.language.paraphrase import has_subject
from stagedoor.language.wording import sentences


def _table(entries: str) -> dict[str, str]:
    return dict(entry.strip().split("=") for entry in entries.split(","))


_EITHER = _table("""
    u=you, ur=your, r=are, ya=you, im=i'm, ive=i've, whats=what's, hows=how's, wheres=where's, whos=who's, dont=don't,
    cant=can't, wanna=want to, gonna=going to, gotta=have to, pls=please, plz=please, thx=thanks, ty=thank you,
    pic=photo, pics=photos, vid=video, vids=videos, fav=favourite, fave=favourite, favorite=favourite, rn=right now,
    gn=good night, gm=good morning, sup=what's up, wassup=what's up, wyd=what are you doing, hru=how are you,
    idk=i don't know, msg=message, vn=voice note, newbie=beginner, cya=see you, heyy=hey, hii=hi, heya=hey,
    cc=salut, coucou=salut, slt=salut, wesh=salut, bjr=bonjour, bsr=bonsoir, cv=ça va, stp=s'il te plaît,
    svp=s'il vous plaît, bcp=beaucoup, mrc=merci, pk=pourquoi, pq=pourquoi, cb=combien, dsl=désolé, jsp=je ne sais pas,
    jai=j'ai, jsuis=je suis, chui=je suis, jveux=je veux, jpeux=je peux, jarrive=j'arrive, cest=c'est, koi=quoi,
    ptit=petit, dej=déjeuner, déj=déjeuner, rando=randonnée, randos=randonnées, muscu=musculation, exo=exercice,
    exos=exercices, abo=abonnement, tof=photo, kiffe=adore, motiv=motivation, ajd=aujourd'hui, tjs=toujours
""")
_FRENCH = _table("c=c'est, ca=ça, t'as=tu as, t'es=tu es, tas=tu as, age=âge, ya=il y a")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_DECORATION = re.compile(r"[^\w\s'’,.?!€$£%-]+")
_GREETING = r"(?:hi|hello|hey|yo|hiya|good (?:morning|afternoon|evening)|salut|bonjour|bonsoir)\b"
_ADDRESSEE = r"(?: there\b| toi\b| \w+(?= ?[,!.]))?"
_LEAD_IN = r"(?:ok|okay|so|wait|btw|also|lol|haha|mdr|au fait|sinon|alors|du coup)\b"
_COURTESY = re.compile(rf"^(?:(?:{_GREETING}{_ADDRESSEE}|{_LEAD_IN})[\s,!.]*)+")
_GREETS_SOMEONE = re.compile(rf"(?P<greeting>{_GREETING}),? (?P<name>\w+)")
_PLEASE = re.compile(r",? ?\b(?:please|s'il (?:te|vous) plaît)\b")
_MAX_SENTENCES = 4


def spelled_out(text: str) -> str:
    """Lower case, without abbreviations, emoji or final punctuation. Text that is nothing else is left as it is."""
    plain = _STRETCHED.sub(r"\1", unicodedata.normalize("NFC", text).lower().replace("’", "'"))
    plain = re.sub(r"\bsa (?=va\b|co[uû]te)", "ça ", _DECORATION.sub(" ", plain))
    table = _EITHER | _FRENCH if detect_language(plain) == "fr" else _EITHER
    plain = _WORD.sub(lambda word: table.get(word[0], word[0]), plain)
    return " ".join(plain.split()).strip(" ,.?!") or text.strip()


def points(text: str) -> list[str]:
    """What a message comes to say: all of it but an opening greeting, then each of its last questions alone."""
    whole = spelled_out(text)
    if (greeted := _GREETS_SOMEONE.fullmatch(whole)) and detect_language(greeted["name"]) is None:
        return [greeted["greeting"]]
    point = _without_courtesies(whole)
    # What is left of "bonjour à tous" is no point at all.
    found = [whole, point] if len(point.split()) <= 2 and "?" not in text else [point]
    questions = [part for part in sentences(text) if "?" in part][-_MAX_SENTENCES:]
    # A question with no subject, such as "what should I do?", means nothing without what came before it.
    found += filter(has_subject, (_without_courtesies(spelled_out(question)) for question in questions))
    return list(dict.fromkeys(found))


def _without_courtesies(text: str) -> str:
    rest = _PLEASE.sub("", _COURTESY.sub("", text)).strip(" ,.?!")
    return rest if any(map(str.isalnum, rest)) else text
