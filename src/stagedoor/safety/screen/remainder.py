"""Whether a message that asks "are you a bot?" also says something that deserves an answer."""

import re

from stagedoor.safety.screen.spelling import pattern

_BREAK = re.compile(r" ?[,?] ?| (?:and|but|also|btw|anyway|et|mais|sinon|au fait) ")
_TOPIC = pattern(
    r"(?:chat|ro|auto)?bots?|ai|artificial\w*|chatgpt|gpt\w*|llm|🤖|language model|algorithm|machine|computer|software|"
    r"automat\w+|auto ?re\w+|script(?:ed)?|generated|virtual|humans?|person|real|flesh|(?:your|her|him)self|"
    r"personally|(?:really|actually) you",
    r"ia|artificielle|ordi(?:nateur)?|logiciel|algo(?:rithme)?|repondeur|generee?s?|virtuel\w*|humaine?s?|reel\w*|"
    r"vraie? (?:personne|gens|fille|meuf|mec|femme|homme|gars)|chair et en os|toi meme|vraiment toi|la vraie|le vrai",
)
_LONGEST_QUESTION = 14
_FEWEST_WORDS = 2
# The words that people put around the question, which ask for nothing more.
_PADDING = frozenset(
    """
    a about actually again am an answer any are ask asking be been bro bruh but can confirm correct curious do dude even
    excuse first fr go haha hello hey hi hmm hold hang honest honestly i if is it just know let like lmao look mate me
    mean my need ngl no not now of offence offense oh ok okay omg on one only or please promise q question quick quickly
    really right rude say sec second seriously sir so sorry sure tbh tell that the there thing this tho though to true
    lol truth um wait want way weird well what who will with wondering yeah yes yo you your
    ah ai alors attends avoue ben bete bien bon bonjour bonsoir c ca cas cc ce coucou coup d de desole desolee dis dites
    donc du en es est euh excusez fait franche franchement frr hein honnete honnetement j je juste l la le mais mdr me
    moi nan non ou oui pardon pas petite plait qu que qui quoi rassure rassurez s salut serieusement serieux slt sois
    stp svp t te toi trompe tu un une verite vous vrai vraiment wesh wsh
    """.split()  # noqa: SIM905
)


def has_more(text: str) -> bool:
    """For plain text that holds a bot question. In doubt it says yes: a lost question is worse than a spare reply."""
    clauses = [clause.split() for clause in _BREAK.split(text) if clause.strip()]
    others = [clause for clause in clauses if not _TOPIC.search(" ".join(clause))]
    if any(len(clause) > _LONGEST_QUESTION for clause in clauses):
        return True
    telling = [clause for clause in others if _says_something(clause)]
    # When no clause names the topic, one of them is the question all the same.
    return len(telling) > (len(others) == len(clauses))


def _says_something(clause: list[str]) -> bool:
    return len(clause) >= _FEWEST_WORDS and any(word.isalnum() and word not in _PADDING for word in clause)
