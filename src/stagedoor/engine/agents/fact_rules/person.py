"""Rules for a fan's name, work, pets and interests. Each pattern starts at the subject, so a negation breaks it."""

import re
from collections.abc import Iterator

from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.fact_rules.statements import I_AM, I_HAVE, JAI, JE_SUIS, Statement, is_common_word
from stagedoor.engine.agents.fact_rules.vocabulary import JOB, METIER, NOT_A_NAME, PASTIME, PET, TRADE
from stagedoor.engine.agents.sensitive_facts import is_sensitive

_NAME = r"(?P<name>[^\W\d_]{2,20}(?:['-][^\W\d_]{2,20})?)"
_NAMED = re.compile(
    r"(?:my (?:real |first )?name(?: is|'?s)|(?:you can|u can|just|please|(?:my )?friends|everyone|people) calls? me"
    r"|je m'? ?appelle|moi,? c'? ?est|mon (?:prenom|nom) (?:c'? ?est|est)|(?:tu peux|vous pouvez) m'appeler"
    rf"|on m'appelle) {_NAME}(?P<rest> .*)?"
)
_MAYBE_NAMED = re.compile(rf"(?:(?P<asked>call me|appelle[sz]?[- ]moi)|{I_AM}|{JE_SUIS}) {_NAME}(?P<rest> from .*)?")

_SINCE = r"(?: (?:at|in|for|since|from|a|au|en|de|dans|chez|depuis) .*)?"
_TRADE = rf"(?P<job>(?:{TRADE} )?{JOB}|{METIER})"
_JOB = re.compile(
    rf"(?:(?:{I_AM}(?: now)?|i (?:now )?work as|i became) an?|{JE_SUIS}(?: une?| devenue?)?"
    rf"|je (?:travaille|bosse) (?:comme|en tant qu[e'])) ?{_TRADE}{_SINCE}"
)
_ANY_JOB = re.compile(
    rf"(?:i (?:now )?work as an?|je (?:travaille|bosse) comme) (?P<job>[a-z-]{{3,}}(?: [a-z-]{{3,}})??){_SINCE}"
)
_JOB_ENDED = re.compile(
    rf"(?:{I_AM} (?:no longer|not) an?|(?:je ne suis|{JE_SUIS}) (?:plus|pas)) {_TRADE}(?: any ?more)?"
    rf"|i (?:just )?(?:quit|left|lost) my job|{JAI} (?:demissionne|(?:quitte|perdu) mon (?:travail|boulot|job|taff?))"
)

_PET = rf"(?:(?:little|new|small|big|petite?|gros|jeune) )?(?P<pet>{PET})"
_HAS_PET = re.compile(
    rf"(?:(?:{I_HAVE}|i (?:just )?adopted|i just got) an?|{JAI}(?: adopte)? une?) {_PET}"
    rf"(?: (?:named|called|qui s'appelle|nommee?|appelee?) {_NAME}| at home| a la maison)?"
)
_PET_NAMED = re.compile(rf"(?:my|mon|ma) {_PET}(?:'?s name is| is called| is named| s'appelle) {_NAME}")
_PET_GONE = re.compile(
    rf"(?:my|mon|ma) {_PET}(?: [a-z]+)? (?:died|passed away|est morte?|est decedee?)"
    r"(?! (?:of|de) (?:laugh|rire|faim)).*"
)

_LIKES = re.compile(
    rf"(?:i (?:really |absolutely |also |just )?(?:love|like|enjoy|adore|play|do|practi[sc]e|started|took up)"
    rf"|{I_AM} (?:really |also )?(?:into|a (?:big |huge )?fan of|learning)"
    r"|j'?(?:adore|aime)(?: bien| beaucoup| trop| vraiment| aussi)?|je (?:kiffe|pratique|fais|joue)"
    rf"(?: beaucoup| aussi)?|{JE_SUIS} fan|je me suis mise?) (?P<what>.+)"
)
_PASSION = re.compile(
    rf"(?:my (?:main |favou?rite )?(?:hobby|passion) is|my hobbies are|{I_AM} passionate about"
    rf"|ma passion (?:c'est|est)|mes passions sont|{JE_SUIS} passionnee?(?: par)?) (?P<what>.+)"
)
_NO_LONGER_LIKES = re.compile(
    r"(?:i (?:do ?n[o']?t|no longer) (?:like|love|enjoy|play|do)|i (?:hate|stopped|quit|gave up)"
    rf"|{I_AM} (?:not|no longer) into|(?:je n'|j'?)aime (?:plus|pas)|je deteste|je (?:ne )?(?:fais|joue) plus"
    rf"|{JAI} (?:arrete|abandonne)) (?P<what>.+?)(?: any ?more)?"
)
_AND = re.compile(r" (?:and|et) ")
_ARTICLE = r"(?:(?:to|go|going|playing|doing|watching|the|faire|jouer|du|de|des|au|aux|a|le|la|les) |[ld]')*"
_HOW_OFTEN = (
    r"(?: (?:every|on|at|in|since|for|with|twice|once|depuis|tous|toutes|chaque|le|en|avec)\b"
    r"(?!.*\b(?:you|toi)\b).*)?"
)
_KNOWN_PASTIME = re.compile(rf"{_ARTICLE}(?P<pastime>{PASTIME}){_HOW_OFTEN}")
_ANY_PASTIME = re.compile(rf"{_ARTICLE}(?P<pastime>[a-z-]{{3,}}(?: [a-z-]{{3,}})?)")

_CONFIDES = re.compile(
    rf"(?:{I_AM}|{I_HAVE}|i suffer from|i was diagnosed with|{JE_SUIS}|{JAI}|je souffre) "
    r"(?!.*\b(?:not|no|never|pas|plus|jamais|aucune?|who|qui|you|your|toi|ton|ta|friend|amie?|of)\b)"
    r"(?P<what>\S+(?: \S+){0,3})"
)


def _name(statement: Statement) -> Iterator[Finding]:
    if found := _NAMED.fullmatch(statement.plain):
        # "My name is hard to spell" goes on, where "my name is sam" does not.
        is_name = not found["rest"] or statement.part(found, "name").istitle()
    elif found := _MAYBE_NAMED.fullmatch(statement.plain):
        is_name = statement.part(found, "name").istitle() and bool(found["asked"] or statement.introduces)
    else:
        return
    if is_name and (name := _as_name(statement, found)):
        yield Finding("name", name, statement.source)


def _as_name(statement: Statement, found: re.Match[str]) -> str:
    name = statement.part(found, "name")
    # "My name is Will" leaves no doubt, though "will" is a word.
    is_stated = name.istitle() and bool(re.search("name|appelle ", statement.plain[: found.start("name")]))
    if not name or (is_common_word(name) and not is_stated) or re.fullmatch(NOT_A_NAME, found["name"]):
        return ""
    return name.title() if name.islower() or name.isupper() else name


def _job(statement: Statement) -> Iterator[Finding]:
    if found := _JOB.fullmatch(statement.plain) or _ANY_JOB.fullmatch(statement.plain):
        if not re.search(r"at heart|dans l'ame|comme une? |as a team", statement.plain):
            yield Finding("job", statement.part(found, "job"), statement.source)
    elif found := _JOB_ENDED.fullmatch(statement.plain):
        yield Finding("job", statement.part(found, "job"), statement.source, ended=True)


def _pet(statement: Statement) -> Iterator[Finding]:
    if found := _HAS_PET.fullmatch(statement.plain) or _PET_NAMED.fullmatch(statement.plain):
        pet, name = statement.part(found, "pet").lower(), _as_name(statement, found)
        # In English, a chat is no animal.
        if pet != "chat" or statement.plain.startswith(("j", "mon")):
            yield Finding("pet", f"{pet} ({name})" if name else pet, statement.source, subject=pet)
    elif found := _PET_GONE.fullmatch(statement.plain):
        yield Finding("pet", "", statement.source, subject=found["pet"], ended=True)


def _interests(statement: Statement) -> Iterator[Finding]:
    for cue, pastime in ((_LIKES, _KNOWN_PASTIME), (_NO_LONGER_LIKES, _KNOWN_PASTIME), (_PASSION, _ANY_PASTIME)):
        if not (said := cue.fullmatch(statement.plain)):
            continue
        start = said.start("what")
        for item in _AND.split(said["what"]):
            start = statement.plain.index(item, start)
            found = pastime.fullmatch(statement.plain, start, start + len(item))
            if found and (pastime is _KNOWN_PASTIME or not any(map(is_common_word, found["pastime"].split()))):
                text = statement.part(found, "pastime").lower()
                yield Finding("interest", text, statement.source, ended=cue is _NO_LONGER_LIKES)


def _confidence(statement: Statement) -> Iterator[Finding]:
    """Only kept for a creator who keeps sensitive facts."""
    if (found := _CONFIDES.fullmatch(statement.plain)) and is_sensitive(found["what"], "job"):
        yield Finding("other", statement.text, statement.source, subject=found["what"])


RULES = (_name, _job, _pet, _interests, _confidence)
