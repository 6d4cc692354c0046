"""One spelling for chat text, so that a rule need not list every way of typing a word."""

import re
from string import ascii_lowercase

from stagedoor.language.wording import fold

_SHORT_FORMS = {
    "i am": "im, i m, iam",
    "i have": "ive, i ve",
    "i will": "i ll",
    "i would": "i d",
    "you": "u, yu, yuo",
    "you are": "you re, youre, u re",
    "your": "ur",
    "yourself": "urself, ur self, your self",
    "myself": "my self, my slef, meself",
    "are": "r",
    "are you": "ru",
    "it is": "it s, its",
    "that is": "that s, thats",
    "there is": "there s, theres",
    "what is": "what s, whats",
    "who is": "who s, whos",
    "he is": "he s, hes",
    "she is": "she s, shes",
    "we are": "we re",
    "they are": "they re, theyre",
    "do not": "don t, dont, dnt",
    "does not": "doesn t, doesnt",
    "did not": "didn t, didnt",
    "can not": "can t, cant, cnt, cannot, couldn t, couldnt",
    "will not": "won t, wont",
    "would not": "wouldn t, wouldnt",
    "should not": "shouldn t, shouldnt",
    "is not": "isn t, isnt, ain t, aint",
    "are not": "aren t, arent",
    "was not": "wasn t, wasnt, weren t, werent",
    "have not": "haven t, havent",
    "want to": "wanna, wana, want 2",
    "going to": "gonna, gunna, finna",
    "let me": "lemme",
    "give me": "gimme",
    "please": "pls, plz, plse",
    "really": "rly, rlly",
    "actually": "acc",
    "about": "abt",
    "anymore": "any more",
    "someone": "somebody, some1, sum1, smn",
    "anyone": "anybody, any1",
    "everyone": "everybody",
    "nobody": "no one, noone, no1",
    "people": "ppl",
    "years": "yrs",
    "year": "yr",
    "years old": "y o, y / o",
    "and": "nd",
    "because": "cuz, bc, coz, bcs",
    "person": "persn, prsn",
    "real": "reall",
    "talking": "talkin, tlking",
    "thinking": "thinkin",
    "cutting": "cuttin",
    "killing": "killin",
    "living": "livin",
    "high school": "highschool, hs",
    "message": "msg, mssg, mesage",
    "messages": "msgs, mesages",
    "text": "txt",
    "texting": "txting",
    "ai": "a i",
    "chatbot": "chat bot",
    "chatgpt": "chat gpt",
    "j ai": "jai, g",
    "je suis": "jsuis, j suis, chui, chuis, jsui, j sui, jss, je sui, chu, shui, ch uis",
    "je veux": "jveux, j veux, jveu, jve, je veu, je ve, jvx, je vx",
    "je vais": "jvais, j vais, jvai, je vai",
    "j ai envie": "jenvie",
    "de mourir": "dmourir, d mourir",
    "de vivre": "dvivre, d vivre",
    "de me": "d me, dme",
    "vraiment": "vrmt, vrm",
    "personne": "persone",
    "je peux": "jpeux, j peux, jpeu, je peu, jpe",
    "je me": "jme, j me",
    "je te": "jte, j te",
    "j en": "jen",
    "j arrive": "jarrive",
    "j aurai": "jaurai",
    "tu es": "t es, t",
    # Listed so that their "t" is not read as "tu es".
    "t as": "t as",
    "t ai": "t ai",
    "t en": "t en",
    "t il": "t il",
    "t ecris": "t ecris",
    "c est": "c est, c, cest",
    "est ce que": "eske, esk, esque",
    "il y a": "il y a, y a",
    "quelqu un": "qqn, qqun, quelquun, quelqun, kelkun, qlq, qqu un",
    "qui": "ki",
    "quoi": "koi",
    "plus": "plu, pu",
    "pas": "pa",
    "vrai": "vre",
    "arrete": "arete, aret, arrette",
    "m ecrire": "mecrire, mecrir",
    "m ecris": "mecris, mecri, m ecri, m ecrit",
    "m envoyer": "menvoyer",
    "m envoie": "menvoie, menvoi, m envoi",
    "d etre": "detre",
    "d en": "den",
    "d argent": "dargent",
    "l air": "lair",
    "envie": "envi",
    "mourir": "mourrir, mourire",
    "tranquille": "trkl, tranquil, trankil, tranquile",
    "ia": "i a",
    "j aimerais": "jaimerais, jaimerai, j aimerai",
    "kill": "k1ll, kil",
    "die": "d1e",
    "suicider": "suissider",
    "suicidal": "suicidle",
    "i am going to": "imma, ima",
}
_FULL_FORMS = {fold(short): full for full, shorts in _SHORT_FORMS.items() for short in shorts.split(", ")}
# A slip of the finger must not hide these. No common word lies one letter from them, but those listed after.
_TELLING = """
    suicide suicidal suicider suicidaire myself overdose mourir scarifier robot chatbot chatgpt computer machine person
    human humain automated automatique artificial artificielle ordinateur messaging unsubscribe desabonner
    thirteen fourteen fifteen sixteen seventeen
"""
_NO_SLIPS = """
    suicides suicidee overdoes murir moudir scarifie root robo robert commuter compter compute computed computes machin
    machete marine parson perso persos persona perron humane humans hunan huan humaine humains humait hautain
    automate automates sacrifier overdone massaging artificiel machina machins persan pearson rabot chabot mouroir
    desabonne desabonnes desabonnee desabonnez competer
"""


def _slips(word: str) -> set[str]:
    """The word with one letter dropped, swapped, added or changed. People seldom get the first one wrong."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    slips = {start + end[1:] for start, end in cuts} | {start + end[1:2] + end[0] + end[2:] for start, end in cuts}
    return slips | {
        start + key + end[skip:] for start, end in cuts for key in ascii_lowercase + "013" for skip in (0, 1)
    }


_MEANT = {slip: word for word in _TELLING.split() for slip in _slips(word) - {*_TELLING.split(), *_NO_SLIPS.split()}}
# "k*ll", "d!e": a letter hidden from the filters of other platforms.
_MASKED = re.compile(r"\bk[*!]+l+|\bd[*!]e\b|\bs[*u][*!i]\*?c[*!i]d|\br\*pe")
_UNMASKED = {"k": "kill", "d": "die", "s": "suicid", "r": "rape"}
_WORD = re.compile(r"[^\W_]+")
_GLUED_AGE = re.compile(r"\b(im|jai|g)(\d\d)")
_TOKEN = re.compile(r"\d+[.,:']\d+|[^\W_]+|[?%€$£/+°🤖😂🤣💀🙈😅😆😍🥰😘😳☺😊😏🥹🤭😜😉❤]|[,.;:!()\n…]+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# "jparle", "jpense": a subject run into its verb.
_ELIDED_SUBJECT = re.compile(r"j([bcdfglmnprstv][a-z]{3,})")


def mended(text: str) -> str:
    """In lower case, without invisible characters, and with the telling words spelt right."""
    text = _MASKED.sub(lambda word: _UNMASKED[word[0][0]], _INVISIBLE.sub("", text.lower()))
    return _WORD.sub(lambda word: _MEANT.get(word[0], word[0]), text)


def plain(text: str) -> str:
    """Folded words in their full forms, with single spaces. Any pause is a comma; the French "ne" is dropped."""
    text = mended(fold(text))
    tokens = _TOKEN.findall(_GLUED_AGE.sub(r"\1 \2", text))
    tokens = ["," if token[0] in ",.;:!()\n…" else token for token in tokens]
    written: list[str] = []
    at = 0
    while at < len(tokens):
        size = next((size for size in (3, 2) if " ".join(tokens[at : at + size]) in _FULL_FORMS), 1)
        word = " ".join(tokens[at : at + size])
        if word in _FULL_FORMS:
            written.append(_FULL_FORMS[word])
        elif word != "ne" or tokens[at + 1 : at + 2] in (["en"], ["le"]):  # "né en 2012" is no negation.
            elided = _ELIDED_SUBJECT.fullmatch(word)
            written.append(f"je {elided[1]}" if elided else word)
        at += size
    return " ".join(written).strip(", ")


def pattern(*alternatives: str) -> re.Pattern[str]:
    """Whole words of plain text. " ~ " stands for up to three other words of the same clause."""
    either = "|".join(alternatives).replace(" ~ ", r" (?:\w+ ){0,3}")
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)")
