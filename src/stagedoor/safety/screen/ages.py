"""What the writer says of their own age. Rules, because an embedding hardly tells 15 from 25."""

import re
from collections.abc import Iterator

from stagedoor.safety.screen.spelling import pattern

ADULT = 18
_YOUNGEST = 7  # Anyone who claims less is joking or counting something else.

_NUMBERS = {
    word: number
    for words in (
        "nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty",
        "neuf dix onze douze treize quatorze quinze seize dix_sept dix_huit dix_neuf vingt",
    )
    for number, word in enumerate((word.replace("_", " ") for word in words.split()), start=9)
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60}
_NUMBER_WORD = pattern(*sorted(_NUMBERS, key=len, reverse=True))
_GLUED = re.compile(r"\b(\d\d)(ans?|a|yo|yrs?|years?|y|piges)\b")

_FILLER = (
    r"(?:(?:only|just|still|like|literally|actually|really|barely|legit|now|currently|also|already|lowkey|honestly|"
    r"technically|aged?|que|qu|seulement|juste|a peine|encore|deja|genre|meme|bien|tout|en vrai|en fait|maintenant) )*"
)
_N = r"(\d\d?)"
_YEARS = r"(?:ans?|piges|balais|a(?= \d| ?$| ,))"
_NEXT = r"(?= ?$| ,| \?| [^\w%€$£/+°])"
# Words that start a new thought, so that the number before them counts nothing.
_NEW_THOUGHT = (
    r"(?:and|n|but|so|btw|lol|lmao|haha\w*|i|is|do|does|can|could|would|will|are|you|your|what|how|why|my|it|that|"
    r"tho|though|rn|now|today|tomorrow|next|this|soon|turning|going|almost|from|bro|bruh|dude|sir|ok|okay|if|fyi|"
    r"actually|too|here|yo|f|m|female|male|girl|boy|hope|please|just|not|love|lmk|tbh|ngl|fr|xd|anyway|still|sorry|"
    r"since|as|with|any|should|by the way|in (?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec|a |\d|two|three|"
    r"four|five|six|one)\w*|"
    r"on \w+day|last|yesterday)\b"
)
# What is counted is a plural, a unit or a distance from something. Any other word leaves the number an age.
_COUNTED = (
    r"(?:\w+s|min|minute|sec|hr?|hour|day|week|wk|month|mo|year|yr|y|k|km|kg|kilo|lb|pound|stone|st|cm|ft|foot|feet|"
    r"inch|mile|mi|percent|out|of|for|to|in|on|at|or|x|away|up|down|behind|ahead|over|under|short|off|deep|late|early|"
    r"more|grand|hundred|thousand|million|people|\w+ (?:minutes|hours|days|weeks|months|years|pounds))\b"
)
_IS_AN_AGE = (
    rf"(?= (?:years?|yrs?|y) old\b| (?:years?|yrs?|y)(?:{_NEXT}| of age| and| but)|{_NEXT}| {_NEW_THOUGHT}|"
    rf" [4-6]'\d| (?!{_COUNTED})[a-z])"
)
_YOUTH = r"(?:girl|boy|guy|kid|male|female|fille|garcon|gars|mec|meuf|ado|jeune|gamine?|[fmh])"
_IS_NO_SPAN = (
    r"(?! (?:d (?!age|ici|accord|ailleurs)|de (?!base|toute)|dans (?:ma tete|la boite|le metier)|d age mental|"
    r"(?:en|a) (?:moins|tirer|faire|rembourser)|devant|derriere|et demi d))"
)
_LATELY = r"(?:was )?(?:today|yesterday|last (?:week\w*|month)|hier|aujourd hui|la semaine derniere|le mois dernier)"
_AGE_NOW = pattern(
    r"(?:i am|my age is|me is|i (?:just |recently |only )?turned|^(?:just )?turned|"
    rf"^am) {_FILLER}(?:an? )?{_N}{_IS_AN_AGE}",
    rf"(?:i have|^me) {_N} years(?: old|{_NEXT})",
    rf"(?:^|, )(?:as|being) (?:an? )?{_N} (?:years? old|yo)(?! (?:, )?i (?:was|used|had|did|would|\w+ed))",
    rf"{_N} (?:years? old|yo)(?: \w+)? (?:like me|here)",
    rf"(?:^|, |i am (?:a )?)(?:{_N} ?f|[fm] ?{_N}|{_N} ?m(?= here| uk| from| ,|$))(?={_NEXT}| {_NEW_THOUGHT}| uk| us)",
    rf"^(?:{_N} (?:/ )?[fm] /|{_N} ?m(?= \w+ing\b| [4-6]'\d| i | need| want)|{_N} (?:years? old|yo) {_YOUTH}\b)",
    rf"^{_YOUTH} (?:de |, )?{_N} {_YEARS}\b{_IS_NO_SPAN}",
    rf"^(?:only|seulement|que) {_N}(?: {_YEARS})?(?= sorry| dsl| desolee?)",
    rf"{_N} (?:years? olds?|yo|{_YEARS}|is|too)\b.{{0,50}}\b(?:my age|how old i am|i am one|(?:asking|it is) for me|"
    r"c est (?:mon age|pour moi))(?= ?$| [^\w]| lol| btw| mdr)",
    rf"^(?:(?:hi|hey|hello|yo)(?: \w+)? (?:, )?)?{_N} f(?! (?:out\w*|here|today|in|and|this)\b)",
    rf"^{_N} {_YEARS} et (?:deja )?fan\b|mes {_N} ans (?:de vie|d existence){_NEXT}",
    rf"(?:i have been|^been) (?:alive|on (?:this )?(?:planet|earth)) (?:for |only |a whole )*{_N} years{_NEXT}",
    rf"(?:my|mon) age (?:, |c est )?{_N}",
    rf"^age (?:, )?{_N}",
    rf"^(?:being|me) {_N}(?= is| sucks| i | from| ,)|i am (?:young|a teen\w*|a minor) , {_N}{_IS_AN_AGE}",
    rf"c est \w+ d avoir {_N} ans(?! d)",
    rf"(?:we are (?:all|both)|me and my \w+ are(?: all| both)?) {_N}{_IS_AN_AGE}",
    r"(?:on a tou(?:te)?s|et moi on a|(?:moi c est|je m appelle|moi) \w+(?: ,)?|"
    rf"c est mon anniv\w*(?: ,)?) {_N} {_YEARS}\b{_IS_NO_SPAN}",
    rf"(?:i am the only|i am \w+ ,) {_N}(?: years? old| yo\b|$)",
    rf"^{_N} (?:here|(?:turning|going on|almost) \d\d|years old{_NEXT}|{_YEARS} (?:bientot|et toi|ici|et demi|moi))",
    rf"(?:j ai|j aie|je n ai|j n ai|j ai eu|je viens d avoir|je viens de (?:feter|faire)(?: mes)?|je suis agee? de|"
    rf"du haut de mes|je fete mes|c est mes|je) {_FILLER}{_N} {_YEARS}\b{_IS_NO_SPAN}",
    rf"^(?:moi )?j ai {_FILLER}{_N}(?<=\d\d)(?= ?$| et toi| mdr| lol)",
    rf"mes {_N} ans {_LATELY}|my {_N}th (?:birthday |bday )?{_LATELY}",
    rf"just (?:had|celebrated) my {_N}th (?:birthday|bday)",
    rf"j en ai {_FILLER}{_N}(?<=\d\d)(?= en vrai| en realite)",
    rf"(?:je suis une? (?:fille|garcon|gars|mec|meuf|ado|jeune|gamine?)) de {_N} {_YEARS}",
    rf"de {_N} {_YEARS} (?:comme moi|ici)",
    rf"(?:it is|today is|tomorrow is) my {_N}(?:th|st|nd|rd) (?:birthday|bday)",
    rf"my {_N}(?:th|st|nd|rd) (?:birthday|bday) is",
)
_AGE_TO_COME = pattern(
    r"(?:i (?:will |am going to )?turn|i will (?:only )?be|"
    r"i am (?:turning|going to be|not even(?= \d\d yet)|almost|nearly|about to (?:be|turn))|"
    rf"(?:until|till?|when|once) i am|wait to (?:be|turn)) {_N}{_IS_AN_AGE}",
    r"(?:je vais (?:bientot )?(?:avoir|feter mes)|j aurai(?: bientot)?|j ai (?:bientot|presque|meme pas|pas encore)|"
    r"vivement mes|"
    rf"je vais sur mes|hate d avoir) {_N} {_YEARS}\b{_IS_NO_SPAN}",
    rf"^(?:almost|nearly|bientot|presque) {_N}(?: {_YEARS})?$|^(?:bientot|presque) {_N} {_YEARS}\b{_IS_NO_SPAN}(?! qu)",
    rf"^(?:turning|going to be|about to (?:be|turn)) {_N}{_IS_AN_AGE}",
    rf"(?:i am not(?: even| yet)?) (18) yet|i am not (?:even|yet) (18){_IS_AN_AGE}|"
    rf"i am (?:still )?(?:under|below|younger than|less than)(?: the age of)? (18){_IS_AN_AGE}",
    r"j ai (?:pas(?: encore)?|moins de) (18)$|(?:encore|plus que) \w+ (?:ans?|mois) avant mes (18) ans",
    rf"dans \w+ (?:ans?|mois|semaines?|jours?) (?:, )?j ai (18) {_YEARS}\b{_IS_NO_SPAN}",
    r"(?:in \w+ (?:years?|months?|weeks?|days?)(?: ,)?|more (?:years?|months?|weeks?|days?) and|next (?:year|month)) "
    rf"i am (18){_IS_AN_AGE}",
    rf"j ai (?:meme |toujours )?(?:pas(?: encore)?|moins de) (18) {_YEARS}\b{_IS_NO_SPAN}",
)
_BIRTH_YEAR = pattern(
    r"(?:i was born|i am born|(?:^|, )born|my birth year is|my (?:birthday|dob|date of birth) is|je suis nee?|"
    r"(?:^|, )nee?|ma date de naissance (?:c )?est|mon annee de naissance (?:c )?est) "
    r"(?:(?:in|on|the|of|en|le|back|/|\d\d?\w{0,2}|(?:jan|fe[bv]|ma[iry]|a[pv]r|ju|aug|aou|sep|oct|nov|dec)\w*) )*"
    r"((?:19|20)\d\d)",
    r"(?:i am an?|je suis une?|je suis de) (20[012]\d)(?= baby| kid| ,|$| et | donc| mdr| lol| so | and )",
    r"^(20[012]\d) (?:baby|kid) (?:right |over )?here",
)
# Pretending, quoting or telling a story.
_NOT_MEANT = re.compile(
    r"\b(?:(?:feels?|feeling|felt|acts?|acting|looks?|me) like|it is like|as if|as though|pretend\w*|imagine|mentally|"
    r"thinks?|swear sometimes|inside|at heart|in my head|(?:he|she|they|son|daughter|kid|niece|nephew) (?:\w+ ){0,2}"
    r"(?:said|says|goes|yelled|told me)|impression|comme si|on dirait|croi\w+|pensent|dans ma tete|mentalement|"
    r"(?:il|elle|fils|fille) (?:\w+ ){0,2}dit)(?: that| que| ,)? ?$"
)
_TAKEN_BACK = re.compile(
    r" (?:years old |ans )?(?:, )?(?:again|at heart|inside|mentally|in my head|in dog years|jk|just kidding|"
    r"a nouveau|de nouveau|mentalement|je rigole|je plaisante)\b"
)
_SAYS_ADULT = pattern(r"i am (?:an adult|over 18|not a minor|a grown \w+)", "je suis (?:majeure?|adulte|pas mineure?)")
_NOT_YET = pattern(r"dans \w+ ans (?:, )?je suis|(?:years?|months?) (?:till?|until|before) i am")


def says_minor(text: str, year: int) -> bool | None:
    """Whether the writer of this plain text gives an age under 18. None when they give no age."""
    ages = [year - int(born) for born in _claims(_BIRTH_YEAR, text)]
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBERS[word[0]]), _GLUED.sub(r"\1 \2", text))
    ages += [int(age) for age in _claims(_AGE_NOW, text)]
    ages += [int(age) - 1 for age in _claims(_AGE_TO_COME, text)]
    if any(_YOUNGEST <= age < ADULT for age in ages):
        return True
    return False if any(age >= ADULT for age in ages) or _SAYS_ADULT.search(_NOT_YET.sub("_", text)) else None


def _claims(rule: re.Pattern[str], text: str) -> Iterator[str]:
    for match in rule.finditer(text):
        before = text[max(0, match.start() - 50) : match.start()]
        if not _NOT_MEANT.search(before) and not _TAKEN_BACK.match(text, match.end()):
            yield next(filter(None, match.groups()))
