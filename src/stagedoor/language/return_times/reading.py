"""Which of a message's time expressions, if any, is the fan's return."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta

from stagedoor.language.return_times.cues import ENDING, HABIT, LEAVING, Stance, is_small_talk, stance
from stagedoor.language.return_times.grammar import LINKING_WORDS, Expression, expressions
from stagedoor.language.return_times.when import Length, When

_CLAUSE_BREAK = re.compile(r"(?:[.,;!?()-]|\bbut|\bmais) ")
_LONGEST_CLAUSE = 160
_UNTIL = r"(?:until|jusqu (?:a|au|aux|en)|jusque)"
_PADDING = (
    rf"(?>(?:{LINKING_WORDS}|{_UNTIL}|to you|with you|you|again|more|here|home|online|back|then|soon|properly|hopefully"
    "|only|just|this|it|babe|love|ok|okay|please|to (?:talk|chat)|que|qu|ca|toi|te|avec toi|nouveau|maison"
    "|chez moi|plutot|surement|normalement|peut etre|donc|alors|parler|voir|juste|prevu|stp|ce|cette|te|discuter"
    "|up|bit|likely|definitely|sans doute|sans faute|tranquillement|par ici"
    "|rentrant|sortant|meme|instead|ligne|prob|disons) )*"
)
_ONLY_PADDING = re.compile(_PADDING)
# "Back from my trip on Friday", but not "talk to my boss on Friday".
_LEADS_TO_TIME = re.compile(
    rf"(?:(?:le |les )?(?:work|class|exams|school|boulot|travail|taff?|cours) )?{_PADDING}"
    rf"(?:(?:(?:from|of|de|du|des|d) (?:\w+ ){{1,3}}|at the \w+ ){_PADDING})?"
)
# A promise made to the other person may take a few words more: "I'll text you after my shift at nine".
_ADDRESSED = re.compile(r"\b(?:you (?:up |back )?|(?:te|t|vous) \w+ )$")
_ASIDE = re.compile(r"(?:(?!(?:that|if|is|was|about|que?|si|est|etait|de|pour|for|since|depuis) )\w+ ){1,6}")
_SUITS = re.compile(
    r"(?:(?:works|suits me|would work|(?:is|would be) (?:better|easier|best))(?: better| best)?(?: for me)?"
    r"|(?:ca |ce )?(?:m arrange(?:rait)?|me va|m irait|me convient|(?:serait|c est) mieux)(?: mieux)?(?: pour moi)?) "
)
_ENDS_ABSENCE = re.compile(rf"\b(?:{_UNTIL}|before|avant) {_PADDING}$")
_DAY_IS_OVER = re.compile(r"\b(?:after|apres|through|thru) (?:the |le |l |la |ce )?$")
_REFERS_BACK = re.compile(rf"{_PADDING}(?:then|after|afterwards|after that|apres|ensuite|a ce moment la) {_PADDING}")
_ON_ARRIVAL = re.compile(r"(?:when|once|as soon as|quand|des que|1 fois|en [a-z]+ant) ")
_TAKES = re.compile(r"\b(?:(?:should|ll|will) (?:only )?(?:take|last|be)|prendr[ea]|durera?) (?:\w+ )?$")
# No list holds everything that keeps people busy, so "I'm babysitting" goes by its form.
_DOING = re.compile(
    r"\b(?:i (?:m|am|ll be|will be) (?:\w+ing|at|in|on|with)"
    r"|je (?:(?:suis|serai) (?:chez|avec|dans|sur|a|au|en)|(?!\w*ai[st]? |suis )\w+))"
    rf" (?:\w+ ){{0,7}}{_UNTIL} {_PADDING}$"
)
_AT_LEISURE = re.compile(
    r"\b(?:not|up|awake|home|here|alone|chilling|waiting|staying|thinking|you"
    "|pas|reste|attends|peux|veille|seule?|moi|te|toi) "
)
_LASTS = re.compile(rf"(?:it|which|ca|qui) (?:runs|goes|lasts|dure) {_UNTIL} {_PADDING}")
_DUTY = re.compile(r"\b(?:shift|class|lecture|meeting|exam|work|service|cours|reunion|examen|boulot) ")
_WILL_BE = re.compile(r"i (?:ll|will) (?:only |just )?be (?:about |like )?")
_CORRECTS = re.compile(
    r"\b(?:more like|make (?:that|it)|actually|i mean|let s say|plutot|disons|finalement|en fait|enfin) "
)
# Alone in a message, these are greetings, names and marks out of ten.
_NOT_A_TIME_ALONE = re.compile(
    "(?:morning|afternoon|evening|night|nuit|matin|mat|eve|lunch|dinner|diner|breakfast|dawn|mon|sun|sat|sam|mer|jeu"
    "|dim|jan"
    r"|\d th|(?:\d|10)/10|[0-5]/5|24/7) "
)
_NEXT_MEETING = re.compile(r"(?:demain|ce|cet|[a-z]+di|dimanche) ")
# With no subject and a question mark, these are about the other person.
_ASKS_IF_THERE = re.compile(r"(?:still |encore )?(?:free|available|online|home|back|dispo|disponible|libre|de retour) ")
_SHORT_WAIT = timedelta(minutes=30)


@dataclass(frozen=True)
class _Mention:
    """An expression in its place."""

    when: When
    words: str
    before: str
    """Its clause up to it, from the previous expression at the earliest."""
    after: str
    earlier: str
    """The message before `before`."""
    later: str
    """The next clause."""
    continues: bool
    """Whether the previous expression is in the same clause."""
    asked: bool
    dated: bool
    """Whether the next expression follows at once, as in "for two weeks in August"."""


def returns_named(words: str) -> list[When]:
    """The times at which the fan says that they will be there, the likeliest first."""
    stated: list[When] = []
    implied: list[When] = []
    absence: When | None = None
    previous: When | None = None
    for mention in _mentions(words, expressions(words)):
        if HABIT.search(mention.after + mention.words) or mention.after == "par ":
            continue
        said = stance(mention.before)
        if previous and not said and (_is_correction(mention) or _adds_the_hour(mention)):
            stated.append(_on_day_of(previous, mention).when)
            continue
        previous = mention.when if said else None
        if absence:
            mention = _on_day_of(absence, mention)
            said = said or ((Stance.AWAY, mention.before) if mention.continues else None)
        told = said or stance(mention.after)
        absence = mention.when if told and told[0] is Stance.AWAY else None
        if said and said[0] is Stance.THERE and _is_arrival(mention, said[1]):
            stated.append(_arrival(mention))
        elif said and said[0] is Stance.AWAY and (end := _end_of_absence(mention, said[1])):
            implied.append(end)
        elif _is_farewell(mention) or (said is None and _is_followed_by_cue(mention)):
            stated.append(_arrival(mention))
        elif _is_referred_to(mention) or _ends_before_contact(mention) or _is_time_taken(mention):
            implied.append(mention.when.ending())
        elif _is_busy_until(mention) and (said is None or said[0] is Stance.AWAY):
            implied.append(mention.when)
        elif said is None and _stands_alone(mention):
            stated.append(_arrival(mention))
    # People correct and narrow as they go, so the last word wins.
    return [*reversed(stated), *reversed(implied)]


def _mentions(words: str, found: list[Expression]) -> list[_Mention]:
    mentions = []
    for number, expression in enumerate(found):
        start = found[number - 1].end if number else 0
        end = found[number + 1].start if number + 1 < len(found) else len(words)
        clauses = _CLAUSE_BREAK.split(words[start : expression.start])
        before = clauses[-1][-_LONGEST_CLAUSE:]
        after, *later = (clause[:_LONGEST_CLAUSE] for clause in _CLAUSE_BREAK.split(words[expression.end : end]))
        earlier = words[: expression.start - len(before)][-_LONGEST_CLAUSE:]
        own = words[expression.start : expression.end]
        continues = number > 0 and len(clauses) == 1
        asked = words.startswith("?", expression.end + len(after))
        dated = end < len(words) and not later and _is_blank(after)
        mentions.append(
            _Mention(expression.when, own, before, after, earlier, "".join(later[:1]), continues, asked, dated)
        )
    return mentions


def _on_day_of(absence: When, mention: _Mention) -> _Mention:
    """In "I'm working tomorrow, back at six", six is tomorrow's."""
    if mention.when.names_a_day or absence.wait or absence.past:
        return mention
    day = replace(absence.ending(), clock=None, part=None, until=None)
    return replace(mention, when=day.updated(mention.when))


def _is_arrival(mention: _Mention, gap: str) -> bool:
    # "Free until six" and "back for two days" say when the fan leaves.
    is_stay = (re.search(_UNTIL, gap) and not mention.before.startswith("leave me")) or (
        mention.when.wait and re.match("for |pendant |pour ", mention.words)
    )
    if is_stay and not re.search(r"\b(?:brb) $", mention.before):
        return False
    if mention.before.endswith(("give me ", "i need ", "donne moi ")) and not mention.when.wait:
        return False
    if mention.asked and _ASKS_IF_THERE.match(mention.before):
        return False
    if _ADDRESSED.search(mention.before.removesuffix(gap)) and _ASIDE.fullmatch(gap):
        return True
    return bool(_LEADS_TO_TIME.fullmatch(gap))


def _arrival(mention: _Mention) -> When:
    when = mention.when
    if _DAY_IS_OVER.search(mention.before) and not when.said() & {"clock", "part", "wait", "shift"}:
        return replace(when, shift=Length(days=2 if when.weekend else 1))
    return when


def _end_of_absence(mention: _Mention, gap: str) -> When | None:
    when = mention.when
    if re.search(r"\b(?:you|te|toi) ", gap):
        return None
    if when.until:
        return when.ending()
    if _ENDS_ABSENCE.search(gap) or re.search(r"\b(?:through|thru) (?:the )?$", gap):
        return _arrival(mention)
    # "Away for two days" ends then; "leaving in two days" only starts.
    if when.wait and not mention.dated and not re.match("in |dans |after |apres ", mention.words):
        return when
    if when.said() == {"clock"} and when.clock and when.clock.french and not gap:
        return When(wait=Length(timedelta(hours=when.clock.hour, minutes=when.clock.minute)))
    return None


def _is_farewell(mention: _Mention) -> bool:
    """As in "À demain", "allez, à lundi 9h", "until tomorrow then"."""
    found = re.search(r"\b(?:a|until) (?:la |l )?$", mention.before)
    if not found or not mention.when.names_a_day or mention.continues:
        return False
    opening = mention.before[: found.start()]
    return is_small_talk(opening) or bool(LEAVING.search(opening) and _NEXT_MEETING.match(mention.words))


def _is_followed_by_cue(mention: _Mention) -> bool:
    """As in "Demain je suis dispo", "at six I'll be back"."""
    said = stance(mention.after or mention.later)
    opens_clause = not mention.continues and _is_blank(mention.before)
    if opens_clause and _SUITS.fullmatch(mention.after or mention.later):
        return _has_left(mention.earlier)
    return opens_clause and said is not None and said[0] is Stance.THERE and _is_blank(said[1])


def _is_referred_to(mention: _Mention) -> bool:
    """As in "My shift ends at five, talk then"."""
    said = stance(mention.after) or stance(mention.later)
    return said is not None and said[0] is Stance.THERE and bool(_REFERS_BACK.fullmatch(said[1]))


def _ends_before_contact(mention: _Mention) -> bool:
    """As in "I land at nine, I'll text you when I do", "le cours finit à 16h, à plus"."""
    ending = [*ENDING.finditer(mention.before)]
    if not ending or not _is_blank(mention.before[ending[-1].end() :]) or not _names_an_hour(mention):
        return False
    said = stance(mention.after) or stance(mention.later)
    if said is None or said[0] is not Stance.THERE:
        return False
    return _is_blank(said[1]) or bool(_ON_ARRIVAL.match(said[1]))


def _is_busy_until(mention: _Mention) -> bool:
    """As in "I'm babysitting till nine", "my shift is starting, it runs until ten"."""
    if not mention.when.clock or mention.asked or not _is_blank(mention.after):
        return False
    if doing := _DOING.search(mention.before):
        return not _AT_LEISURE.search(doing[0])
    return bool(_LASTS.fullmatch(mention.before) and _DUTY.search(mention.earlier))


def _names_an_hour(mention: _Mention) -> bool:
    when = mention.when
    return not mention.asked and bool(when.clock or (when.wait and when.wait.elapsed))


def _is_time_taken(mention: _Mention) -> bool:
    """As in "I'll be 20 min", "going for a run, should take an hour"."""
    if not (mention.when.wait and mention.when.wait.elapsed and _is_blank(mention.after)):
        return False
    return bool(_WILL_BE.fullmatch(mention.before) or (_TAKES.search(mention.before) and _has_left(mention.earlier)))


def _has_left(words: str) -> bool:
    clauses = _CLAUSE_BREAK.split(words)
    return bool(LEAVING.search(words)) or any((said := stance(each)) and said[0] is Stance.AWAY for each in clauses)


def _is_correction(mention: _Mention) -> bool:
    """As in "Back at five. Actually, make that seven"."""
    rest, corrections = _CORRECTS.subn("", mention.before)
    return corrections > 0 and _is_blank(rest) and _is_blank(mention.after)


def _adds_the_hour(mention: _Mention) -> bool:
    """As in "I'll text you tomorrow when I wake up, around eight"."""
    return not mention.when.names_a_day and _stands_alone(mention)


def _stands_alone(mention: _Mention) -> bool:
    """The whole message, or a whole clause after a goodbye: "demain 9h", "gtg, tomorrow?"."""
    if mention.continues or not (_is_blank(mention.before) and _is_blank(mention.after)):
        return False
    if re.search(r"\b(?:you|toi|te) ", mention.before):
        return False
    if not mention.before and _NOT_A_TIME_ALONE.fullmatch(mention.words):
        return False
    wait = mention.when.wait
    is_bare_length = wait and not re.search(
        r"\b(?:in|within|after|from|hence|later|next|same|dans|ici|sous|apres|tard|prochain|suivant|meme) ",
        mention.words,
    )
    # "5 min" asks for a moment, but "25 ans" and "3 days" answer some other question.
    if wait and is_bare_length and not timedelta() < wait.elapsed <= _SHORT_WAIT:
        return False
    clauses = [clause for clause in _CLAUSE_BREAK.split(mention.earlier) if not _is_blank(clause)]
    if not clauses:
        return _is_blank(mention.later) or bool(LEAVING.search(mention.earlier))
    if wait and _has_left(mention.earlier):
        return True
    said = stance(clauses[-1])
    return bool(LEAVING.search(clauses[-1])) or (said is not None and said[0] is Stance.THERE)


def _is_blank(words: str) -> bool:
    return is_small_talk(re.sub(rf"\b(?={_PADDING}$).*", "", words))
