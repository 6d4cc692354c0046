"""The words that make or unmake a request, by role.

Embeddings follow a message's topic: to them "I lost my voice" and "let me hear your voice" are alike. The order of
these roles tells them apart, and lets one example teach every synonym. They are features; no rule is built on them.
"""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby, pairwise

from stagedoor.language.classifier import Features
from stagedoor.language.wording import fold, words

_WORDS_BY_ROLE = {
    "PHOTO": "photo photos pic pics pix picture pictures piccy selfie selfies snap snaps snapshot image images img "
    "shot shots photograph foto fotos tof tofs cliche cliches portrait wallpaper 📸 📷 🤳",
    "VOICE": "voice vocal vocale vocaux vocales voc audio audios voix vn voicenote voicemail voicemessage memo "
    "recording enregistrement aloud loud spoken oral oralement accent mic micro 🎤 🎙 🔊 🎧",
    "HEAR": "hear hearing listen entendre entende ecouter sound",
    "SPEAK": "record enregistre enregistrer enregistres enregistrez whisper chuchote murmure sing chante chanter "
    "pronounce prononce prononcer speak",
    "SAY": "say tell read talk dis dire dites lis lire raconte raconter parle parler explain explique expliquer",
    "TYPE": "text texting type typing write writing written ecrit ecris ecrire texte taper",
    "SEE": "see seeing look peek glimpse view voir voie ressemble ressembles apercu",
    "SHOW": "show showing montre montrer montres montrez",
    "SEND": "send sending envoyais drop share give gimme leave shoot dm envoie envoi envoies envoyer envoyez envoye balance "
    "partage partager partages file donne donner laisse laisser",
    "MAKE": "make take do fais faire faites prends prendre",
    "BUY": "buy buying purchase order unlock subscribe pay paying join book checkout acheter achete achat commander "
    "commande debloquer debloque abonner abonne payer paye paie regler inscrire souscrire procurer reserver "
    "upgrade renew renouveler",
    "PRICE": "price prices pricing cost costs rate rates fee fees charge prix tarif tarifs coute coutent cout combien "
    "cb cmb discount promo reduction reduc",
    "SELL": "sell selling sale offer offers shop store vends vendez vend vendre vente proposes proposez offre offres "
    "boutique catalogue catalog menu",
    "PREMIUM": "premium exclusive exclusives exclusif exclusifs exclu exclus vip ppv paid payant payante payants "
    "payantes private prive privee prives privees locked custom personnalise personnalisee",
    "GOODS": "content contenu contenus pack packs bundle set program programme programs programmes plan ebook guide "
    "course formation subscription sub abonnement abo membership coaching album preset presets video videos merch",
    "MONEY": "€ $ £ euro euros dollars bucks balles stars etoiles money argent paypal card carte "
    "payment paiement invoice facture 💰 💳 💸",
    "WANT": "want wanna need wish id interested veux voudrais aimerais adorerais envie besoin souhaite souhaiterais "
    "interesse interessee jveux jaimerais kifferais",
    "CAN": "can could would will may possible mind peux peut pourrais pourrait pouvez pourriez puis moyen jpeux",
    "PLEASE": "please pls plz stp svp plait 🙏",
    "HAVE": "have got any as avez aurais auriez",
    "MORE": "another more other autre autres encore",
    "NOT": "no not dont never stop without cant wont didnt wasnt isnt havent pas jamais rien arrete arretez sans inutile aucun "
    "skip forget",
    "PAST": "sent took bought saw heard was were did already yesterday lost posted received listened subscribed "
    "ordered etait hier deja vu recu pris perdu entendu",
    "PRAISE": "nice great beautiful amazing lovely gorgeous loved awesome thanks thank thx merci belle belles jolie "
    "magnifique superbe adore sublime canon",
    "I": "i im ill ive je j jai",
    "ME": "me moi m us",
    "MY": "my mine our mon ma mes notre nos",
    "YOU": "you u ya yourself tu toi te t vous",
    "YOUR": "your ur yours ton ta tes votre vos",
    "THEY": "he she they his her their il elle ils elles son sa ses leur",
    "THAT": "that this those these ce cette ces cet",
    "HERE": "here heres voici voila tiens regarde",
    "HOW": "how where comment",
    "MUCH": "much",
    "ASK": "?",
    "RATHER": "just juste only instead rather plutot but mais",
}
_ROLES = {word: role for role, members in _WORDS_BY_ROLE.items() for word in members.split()}
_SUBJECTS = frozenset(
    {"PHOTO", "VOICE", "HEAR", "SPEAK", "SEE", "SHOW", "BUY", "PRICE", "SELL", "PREMIUM", "GOODS", "MONEY", "MUCH"}
)
_MISSPELT = ("photo", "picture", "selfie", "vocal", "voice", "audio", "envoie", "acheter", "combien", "programme")
_MISSPELT += ("purchase", "subscribe", "abonnement", "exclusive", "entendre", "premium")
_MEDIA = frozenset({"PHOTO", "VOICE"})
_REACH = 6
# Without its apostrophe, "t'entendre" would be an unknown word.
_GLUED = re.compile(r"\b([jmtd])((?:envo|entend|ecout|achet|abonn|enregistr|aimer|inscri|interess|veu|peu)\w*)")
_CLAUSE_END = re.compile(r"[,;.!?\n]+")


@lru_cache(maxsize=8_192)
def _role(word: str) -> str | None:
    if word in _ROLES or not 5 <= len(word) <= 12:
        return _ROLES.get(word)
    alike = [known for known in _MISSPELT if known[0] == word[0]]
    meant = [k for k in alike if sorted(k) == sorted(word)] or get_close_matches(word, alike, n=1, cutoff=0.85)
    return _ROLES[meant[0]] if meant else None


def _marked(text: str) -> list[str]:
    """The words, with roles in place of those that have one. "Voice note" is one role, and "don't" one negation."""
    plain = re.sub(r"n't\b", "nt", fold(text))
    marks = [_role(word[:20]) or word for word in words(_GLUED.sub(r"\1 \2", plain))]
    beside_voice = {at + step for at, mark in enumerate(marks) if mark == "VOICE" for step in (-1, 1)}
    kept = [mark for at, mark in enumerate(marks) if not (at in beside_voice and mark in ("note", "notes", "message"))]
    return [mark for mark, _ in groupby(kept)]


def names_a_subject(text: str) -> bool:
    """Whether the text speaks of anything that can be asked for."""
    return not _SUBJECTS.isdisjoint(_marked(text))


def cues(text: str) -> Features:
    marks = _marked(text)
    subjects = _SUBJECTS.intersection(marks)
    if not subjects:
        return [(0.5, {"no subject"})]
    # A photo and a voice note are asked for, and turned down, in the same words.
    either = ["MEDIA" if mark in _MEDIA else mark for mark in marks]
    patterns = _patterns(marks) | _patterns(either)
    if len(marks) <= 3:
        patterns |= {f"only {subject}" for subject in subjects}
    return [(0.3, subjects), (0.4, _stances(text)), (0.13, patterns)]


def _stances(text: str) -> set[str]:
    """Each subject, with whether a negation comes before it in its clause."""
    stances = set()
    for clause in _CLAUSE_END.split(text):
        marks = _marked(clause)
        for at, mark in enumerate(marks):
            if mark in _SUBJECTS:
                turns = [before for before in marks[max(0, at - _REACH) : at] if before in ("NOT", "RATHER")]
                stances.add(f"{turns[-1] if turns else 'plain'} > {mark}")
    return stances


def _patterns(marks: list[str]) -> set[str]:
    """What stands around each subject: its neighbours, and the roles within reach, singly and in pairs."""
    marks = ["^", *marks, "^"]
    patterns = set()
    for at, subject in enumerate(marks):
        if subject not in _SUBJECTS and subject != "MEDIA":
            continue
        before, after = marks[max(0, at - _REACH) : at], marks[at + 1 : at + _REACH]
        patterns |= {f"{before[-1]} {subject}", f"{subject} {after[0]}"}
        before, after = ([mark for mark in side if not mark.islower()] for side in (before, after))
        patterns |= {f"{role} .. {subject}" for role in before} | {f"{subject} .. {role}" for role in after}
        patterns |= {f"{a} {b} .. {subject}" for a, b in pairwise(before)}
        patterns |= {f"{subject} .. {a} {b}" for a, b in pairwise(after)}
        patterns |= {f"{role} {subject} {then}" for role in before[-1:] for then in after[:1]}
    return patterns
