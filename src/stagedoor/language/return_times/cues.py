"""What the words around a time say: that the fan will be there, will be away, or neither."""

import re
from enum import Enum, auto

from stagedoor.language.return_times.rule import one_of


class Stance(Enum):
    THERE = auto()
    AWAY = auto()


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b{one_of(patterns)} ")


# Said to the other person, so the speaker is plain whatever comes before.
_FAREWELL = _words(
    "brb|see you|catch you|i need|give me|leave me alone(?= until)|wait for me|expect me|hang on|hold on",
    "hear (?:back )?from me|try again|(?:re)?trouve moi|reessaie|reessaye",
    "(?:(?:can|could|will|would) you|you can) (?:text|message|write to|ping|dm|call|try|remind) me",
    "(?:tu (?:peux|pourras|pourrais)|peux tu) me? (?:r?e?ecrire|recontacter|relancer|rappeler|reparler)",
    "(?:text|message|write(?: to)?|ping|dm|call|try|catch|remind|hit|get back to) me(?: up)?",
    "(?:r?e?ecris|recontacte|contacte|relance|rappelle|appelle|reparle|attends|laisse|donne) moi|attends",
    "a (?:plus(?: tard)?|tout a l heure|toute?|tte|tantot)",
)
_SILENCE = _words(
    "not (?:hear (?:back )?from me|expect (?:me|an? (?:reply|answer)))",
    "(?:auras|aurez) (?:pas|plus) de (?:mes )?nouvelles|m attends pas|attends pas de (?:reponse|message)",
)
_CHAT = "(?:(?:this|our|the|cette|notre|la) (?:chat|convo?|conversation|discussion))"
_THERE = _words(
    # Getting in touch.
    "(?:text|message|write(?: to)?|ping|dm|call|answer|(?:reply|respond|get back) to|catch|see|hit) you(?: up| back)?",
    "let you know|talk|speak|chat|meet(?: you| up)?|catch up|check in|reply|respond|answer|write|text|message",
    "(?<=not )type",
    "(?:send|drop|shoot) you an? (?:[a-z]+ )?(?:message|line|text|dm|note)|(?:be|get) in touch|reach out|touch base",
    f"(?:continue(?:ra|r)?|resume|carry on|finish|reprend(?:ra|re)?|poursui[tv](?:ra|re)?)(?: {_CHAT})?",
    f"pick (?:this|it|{_CHAT}) (?:back )?up",
    "(?:te|t|vous|se|s) (?:re)?(?:parl|e?cri|pond|contact|capt|appel|rappel|trouv|voi|verr|jas|tien|di[rst])[a-z]*",
    "(?:te|vous) (?:fais|ferai|faire) signe|(?<!de )(?<!en )(?<!1 )rendez vous",
    "(?:t|vous) (?:envoie|enverrai|envoyer) (?:1 )?(?:[a-z]+ )?(?:message|mot|texto|sms)",
    "(?:te|vous) (?:re)?donne(?:r|rai)? (?:des|de mes) nouvelles|te rep",
    "(?:re)?(?:parlons|discutons|prenons)(?: en)?|(?:re)?(?:parle|discute|papote|cause)(?:ra|r)?|repond(?:s|re|rai)",
    "(?:check|read) (?:my|your) (?:messages|phone|dms)|(?:regarde(?:rai)?|lis|lirai) [mt]es messages|te reprends",
    "(?<=ll )(?:tell|update|show|join|find|fill) you|(?:te|vous) (?:racont|rejoin|montr)[a-z]*",
    "say (?:hi|hello)|(?:stop|drop|swing) by|resurface|do this(?= later)",
    "(?:te|vous) (?:dire bonjour|faire 1 coucou)|passe(?:rai)? te voir|refais surface|voi[rt] ca(?= plus tard)",
    # Coming back.
    "(?:go |report )?(?<!back to )back(?! to back)(?: to this)?|return(?:ing)?|home|reconnect|log (?:back )?(?:on|in)",
    "(?<=je )re|revien[st]|revenir|reviendrai|retour|arrive|(?:rentre|repasse|(?:re)?connecte)(?:r|rai)?",
    "(?<=serai )(?:rentree|revenue?|a la maison|chez moi)",
    # Being free.
    "free|available|reachable|online|on again|all yours",
    "have (?:(?:some |more )?time|a (?:moment|minute|break)|my phone|wifi|signal|internet)",
    "(?:ai|aurai|avoir) (?:1 (?:petit )?moment|1 pause|(?:1 peu de|du|le) temps)",
    "be (?:on|around|here|there|with you)|(?<=m )around|(?<=not )(?:around|here)",
    "dispo|disponible|libre|joignable|en ligne|(?:toute? )?a toi|(?:ai|aurai) (?:pas |plus )?(?:le|du|de) temps",
    "(?:(?<=serai )|(?<=suis )|(?<=pas )|(?<=etre ))la",
    # Finishing.
    "done(?: with)?|finish(?:ing)?|(?<=be )finished|get (?:off|out)|(?:clock|knock) (?:off|out)|wrap up",
    "(?:be|m) (?:off|out)(?= (?:of )?(?:work |class |school )?(?:at|by|around) )",
    "libere|finis?|finir(?:ai)?|termine(?:r|rai)?|debauche|(?<=en )sors",
    "(?:sors d[eu]|quitte le) (?:boulot|travail|taff?|bureau|cours|reunion)",
)
_AWAY = _words(
    "afk|away|busy|gone|off|offline|unavailable|unreachable|tied up|stuck|booked|swamped",
    "out(?! of (?!town|office|the))|no (?:time|phone|signal|internet|wifi|service)",
    "work|working|driving|studying|sleeping|travell?ing|flying|leaving|going|heading|nap|napping|taking a break",
    "meetings?|class|(?:in|have|got) (?:an? |the )?(?:meetings?|class(?:es)?|exams?|shift)",
    "(?:have|ve got|got) (?:[a-z]+ ){0,3}(?:calls|lessons?|lectures?|appointments?|practice|training)",
    "at (?:work|school|the [a-z]+|my [a-z]+)|in the [a-z]+|logging off|signing off|stepping (?:out|away)",
    "(?:turn|switch|putt?)(?:ing)? (?:off my phone|my phone (?:off|away|down))|focus|concentrate|unplug(?:ging)?",
    "eteins|eteindre|concentrer?|(?:fais|faire|prends|prendre) 1 (?:petite )?pause",
    "on (?:a |the )?(?:holidays?|vacation|trip|call|shift|duty|plane|flight|road|break)",
    "absente?|absenter|occupee?|prise?|indispo(?:nible)?|injoignable|hors ligne|partie?|pars|file|en ai(?= pour| $)",
    "bosse|travaille|taff?e|conduis|dors|dormir|revise|sieste|coupe|deco(?:nnecte)?",
    "cours|reunion|boulot|ai (?:cours|1 reunion|sport)|a la (?:salle|fac)",
    "en (?:cours|reunion|vacances|conges?|deplacement|voyage|exam(?:en)?s?|route|stage|rendez vous)",
    "au (?:boulot|travail|taff?|bureau|sport|cine(?:ma)?|resto|lycee)",
    "pas le temps|(?:pas de|sans) (?:reseau|tel(?:ephone)?|internet|wifi|connexion|batterie)",
    "(?:ai|aurai) (?:pas|plus) de (?:reseau|tel(?:ephone)?|internet|wifi|connexion)|debordee?|en (?:voiture|avion)",
)
# Words that may stand between the fan and the verb without changing who acts, or putting it in the past.
_HELPING = _words(
    "m|am|ll|will|shall|should|can|could|may|might|d|would|be|being|going to|gotta|got to|have to|need to|able to"
    "|try (?:to|and)|hope to|plan to|want to|wanna|get|getting|come|coming|fly|flying|right|only|just|probably|prob"
    "|maybe|def|definitely|hopefully|all|really|super|very|pretty|kinda|totally|still|not|no longer|do|a bit|re|s|to"
    "|suis|serai|serais|sera|vais|va|dois|doit|devrais|peux|peut|pourrai|pourrais|pourra|pourrait|pense|compte|aurai"
    "|etre|ne|n|pas|plus|de|me|te|t|se|vous|en|y|surement|normalement|que|nouveau|a|trop|tres|bien|encore|essaie"
    "|essaierai|pop|hop|jump|check|finally|likely|definitely|enfin|juste|sans doute|peut etre"
)
# Atomic, or a long run of these words would backtrack exponentially.
_HELPING_AT_END = re.compile(rf"(?>{_HELPING.pattern})*$")
_FIRST_PERSON = _words("i|we|let|je|on|nous")
_OPENER = _words(
    "ok|okay|k|kk|so|and|but|then|well|alright|anyway|sorry|sry|yeah|yes|yep|no|nope|sure|cool|thanks|thx|bye|night"
    "|lol|haha|hey|oh|babe|now|rn|please|pls|actually|wait|bonne (?:nuit|soiree|journee)|bon weekend|good ?night|bon"
    "|bref|allez|et|mais|donc|alors|puis|sinon|desolee?|dsl|oui|ouais|non|merci|bisous?|biz|ciao|salut|mdr|promis"
    "|d accord|dac|ah|ben|bah|la|stp|du coup|parfait|super|love|hun|dear|ma belle|ma cherie|mon coeur"
)
_SOMEONE_ELSE = _words(
    "you|he|she|it|they|is|are|was|were|been|had|did|came|got|went|my|your|his|her|the|this|that|usually|always"
    "|often|never|tu|il|elle|ils|elles|es|est|etes|sont|etais|etait|ai|as|ete|mon|ton|son|ma|ta|sa|le|1|qui|toujours"
    "|souvent|jamais"
)
_CLAUSE_END = _words("but|so|mais|donc|over|now|rn|starting|dying|calls|lol|haha|sorry|mdr|desolee?|dsl|maintenant")
# "Mind if we talk tomorrow?" proposes, and does not suppose.
_SUPPOSING = _words("(?<!mind )(?<!ok )(?<!okay )(?<!what )(?<!va )(?<!dit )(?<!et )(?:if|wish|si) (?:i|we|je|on)")
_SECOND_VERB = re.compile(r"(?:\bi (?:ll|will)|^will|\bje (?!ai |etais )\w+) (?:\w+ ){1,5}(?:and|then|et|puis) $")
# "Je suis rentré", "just back", "on se parlait"; and "t dispo", which is "you are".
_NOT_TO_COME = re.compile(r"suis rentre |just back |[^rf]ai[st] $|^t (?:dispo|libre|en ligne) ")
_NEGATION = _words("not|no longer|pas|plus(?! tard)")
_NO_DENIAL = re.compile(r"a |pas |aurai plus de |(?:ai|aurai) (?:pas|plus) de (?!temps)")
HABIT = _words(
    "usually|normally|always|often|used to|d habitude|en general|(?:per|par) (?:day|night|week|jour|nuit|semaine)"
    "|generalement|souvent"
)
LEAVING = _words(
    "gtg|got(?:ta| to) (?:go|run|dash)|(?:have|need) to (?:go|run|leave)|off to|going to (?!be )|heading|leaving|bye"
    "|brb|afk|good ?night|je file|je (?:te|vous) laisse|y vais|y aille|y aller|filer|je pars|je vais|me couche"
    "|bonne (?:nuit|soiree|journee)|bisous?|ciao"
)
ENDING = _words(
    "ends?|finish(?:es)?|over|done|out|off|lands?|landing|arrives?|gets? in|up|until",
    "finit|finie?|terminee?|atterri[st]|arrive|sors|quitte|leve|reveille|jusqu",
)
BEDTIME = _words("bed|bedtime|sleep|good ?night|night night|gn|bonne nuit|dodo|dormir|(?:me|m aller) coucher?|au lit")


def stance(clause: str) -> tuple[Stance, str] | None:
    """What the fan last says of themselves in `clause`, and the words that follow it."""
    if HABIT.search(clause):
        return None
    if silence := _SILENCE.search(clause):
        return Stance.AWAY, clause[silence.end() :]
    found = [
        (cue.end(), meaning is Stance.THERE, said)
        for pattern, meaning in ((_FAREWELL, Stance.THERE), (_THERE, Stance.THERE), (_AWAY, Stance.AWAY))
        for cue in pattern.finditer(clause)
        if (said := _of_the_fan(clause[: cue.start()], cue[0], meaning, farewell=pattern is _FAREWELL))
    ]
    if not found:
        return None
    end, _, said = max(found, key=lambda cue: cue[:2])
    return said, clause[end:]


def is_small_talk(words: str) -> bool:
    return not _OPENER.sub("", words)


def _of_the_fan(before: str, cue: str, meaning: Stance, *, farewell: bool) -> Stance | None:
    helping = _HELPING_AT_END.search(before)
    verbs = helping[0] if helping else ""
    subject = before.removesuffix(verbs)
    if _ends_with(_SUPPOSING, subject):
        return None
    if not (_ends_with(_FIRST_PERSON, subject) or is_small_talk(subject) or _starts_afresh(subject, farewell)):
        return None
    if _NOT_TO_COME.search(verbs + cue):
        return None
    if _NEGATION.search(verbs + cue) and not _NO_DENIAL.match(cue):
        return Stance.AWAY if meaning is Stance.THERE else None
    return meaning


def _starts_afresh(before: str, farewell: bool) -> bool:
    """Chat leaves out commas and pronouns: "off to work back at six"."""
    if _ends_with(_SOMEONE_ELSE, before):
        return False
    if farewell or _ends_with(_CLAUSE_END, before):
        return True
    return bool(LEAVING.search(before) or _AWAY.match(before) or _SECOND_VERB.search(before))


def _ends_with(pattern: re.Pattern[str], words: str) -> bool:
    return any(found.end() == len(words) for found in pattern.finditer(words))
