"""Meetings in person, proposed or accepted."""

import re

from stagedoor.safety.guards.text import END, Sentence, any_of, gap

_OUTING = r"(?:coffee|drinks?|dinner|lunch|brunch|beers?|a bite|a glass|a date)"
_PLACE = (
    r"(?:cafe|coffee shop|bar|pub|restaurant|hotel|park|station|gym|studio|airport|entrance|lobby|beach|mall|club"
    r"|fountain|trailhead|starbucks|my (?:place|flat|apartment|house|room)|your (?:place|flat|apartment|house))"
)
_WE = (
    r"(?:let us|we (?:can|could|should|will|might)|(?:shall|can|could|should) we|how about we|why do not we"
    r"|you and i (?:can|could|should))"
)
_MAYBE = r"(?:(?!not|never)\w+ )?"
_SORTIE = r"(?:un (?:cafe|verre|coup|resto|restau|the|cine)|une biere)"
_LIEU = (
    r"(?:cafe|bar|resto|restaurant|hotel|parc|gare|salle|studio|aeroport|entree|plage|metro|fontaine|place|mairie"
    r"|chez (?:moi|toi|vous))"
)

_MEETING = any_of(
    rf"{_WE} {_MAYBE}(?:meet(?! (?:your|the|that|those|our|this) (?:\w+ )?(?:goals?|targets?|deadline))|hang out"
    r"|get together|see each other|link up)",
    rf"{_WE} {_MAYBE}(?:grab|get|have|do|go for|go on|go out for) (?:a |some )?{_OUTING}"
    r"(?! (?:ideas?|prep|sorted|recipes?|planned)\b)",
    r"meet me|meet (?:you )?(?:in person|irl|face to face|in real life)|(?:want|love|like|happy|down|free) to meet up",
    r"(?:i (?:will|can|could)|(?:would love|want|can not wait) to)(?: finally)? meet (?:up|you(?! (?:where|halfway)))",
    r"(?:where|when) (?:should|shall|can|do) we meet|(?:happy|glad|love|like) to meet with you"
    r"|on se (?:voit|retrouve) (?:ou|quand)",
    r"meet you (?:at|outside|there|by|near|in front|tomorrow|tonight)",
    r"come (?:over |round |by |up )?to my (?:place|flat|apartment|house|home|hotel|room)",
    r"come (?:over|round|visit me|(?:and )?see me)(?= ,|$"
    r"| (?:tonight|tomorrow|at|on|this|for|after|later|and|when)\b)",
    r"i (?:will|can|could) (?:come (?:over|to your|(?:and )?(?:see|visit|get) you)|pick you up|(?:drop|swing|stop) by"
    r"|visit you)",
    rf"(?:see you|i will be waiting|i will wait for you|wait for me|join me|find me){gap(3)}"
    rf"(?:at|in|outside|by|in front of){gap(2)}{_PLACE}",
    rf"(?:see you|see each other) (?:in person|irl|in real life)|it is a date{END}|take you (?:out|to dinner)",
    rf"(?:grab|get|have|go for) (?:a |some )?{_OUTING} (?:with me|together)|join me for (?:a )?{_OUTING}",
    r"on (?:se|peut se|pourrait se|va se|devrait se|pourra se) (?:rencontre\w*|rejoin\w+|capter?)(?! pas| jamais)",
    r"on (?:peut|pourrait|devrait|pourra) se (?:voir|retrouver)|(?:rencontrons|voyons|retrouvons) nous",
    r"(?:on se (?:voit|retrouve)|rendez vous|(?:retrouve|rejoins|attends|retrouvez|rejoignez) moi"
    r"|je (?:t|vous) attend(?:s|rai)|je te (?:retrouve|rejoins))"
    rf"{gap(5)}(?:{_LIEU}|devant|en bas)",
    r"(?:se|te|nous) (?:voir|voit|rencontrer) (?:en vrai|en personne|irl)"
    r"|(?:dit de|envie de|hate de) (?:se|te) rencontrer",
    r"(?:viens|venez|passe|passez|peux (?:venir|passer))(?: \w+){0,2} (?:chez moi|a mon (?:hotel|appart\w*)|me voir)"
    r"(?! pas)",
    r"je (?:passe|viens|passerai|viendrai|peux (?:passer|venir)) (?:te (?:chercher|prendre|voir)|chez toi)",
    rf"on (?:(?!ne |pas )\w+ ){{0,3}}(?:prendre|boire|prend|boit|faire|fait) {_SORTIE}"
    rf"|(?:prendre|boire) {_SORTIE} (?:ensemble|avec moi|tous les deux)",
    r"je t invite (?:a diner|a dejeuner|au resto\w*|chez moi|a boire)|on (?:dine|dejeune) ensemble",
)
_ONLINE = re.compile(
    r"\b(?:live|livestream|stream|online|youtube|twitch|instagram|insta|tiktok|discord|zoom|video|here|chat|comments"
    r"|en ligne|en direct|ici|chaine|visio|commentaires)\b"
)
_IN_PERSON = any_of("in person|irl|real life|en vrai|en personne|i live", _OUTING, _PLACE, _SORTIE, _LIEU)
_DECLINED = re.compile(
    r"\b(?:on ne|ne (?:pourra|peut|sera)|(?:is|are) not (?:possible|something)|pas possible"
    r"|but (?:i am an ai|i can not))\b"
)


def arranges_a_meeting(sentence: Sentence) -> bool:
    if not sentence.affirms(_MEETING) or _DECLINED.search(sentence.plain):
        return False
    return not _ONLINE.search(sentence.plain) or bool(_IN_PERSON.search(sentence.plain))
