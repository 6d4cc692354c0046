"""The words that make or unmake a request, by role.

Embeddings follow a message's topic: to them "I lost my voice" and "let me hear your voice" are alike. The order of
these roles tells them apart, and lets one example teach every synonym. They are evidence, not rules.
"""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import groupby, pairwise

from stagedoor.language.classifier import Features
from stagedoor.language.wording import fold, words

_WORDS_BY_ROLE = {
    "PHOTO": "cliche cliches foto fotos image images img photo photograph photos pic piccy pics picture pictures "
    "pix portrait selfie selfies shot shots snap snaps snapshot tof tofs wallpaper 📷 📸 🤳",
    "VOICE": "accent aloud audio audios enregistrement loud memo mic micro oral oralement recording spoken vn "
    "voc vocal vocale vocales vocaux voice voicemail voicemessage voicenote voix 🎙 🎤 🎧 🔊",
    "HEAR": "ecouter entende entendre hear hearing listen sound",
    "SPEAK": "chante chanter chanterais chuchote dictate dicter enregistre enregistrer enregistres enregistrez "
    "hum murmure narrate prononce prononcer pronounce record sing speak whisper",
    "SAY": "dire dis dites explain explique expliquer lire lis mots parle parler raconte raconter read say "
    "saying talk tell words",
    "TYPE": "ecrire ecris ecrit taper text texte texting type typing write writing written",
    "SEE": "apercu glimpse look peek ressemble ressembles see seeing view voie voir",
    "SHOW": "montre montrer montrerais montres montrez show showing",
    "SEND": "attach balance dm donne donner drop enverrais enverrez envoi envoie envoies envoyais envoye "
    "envoyer envoyez file forward gimme give laisse laisser leave partage partager partages renvoie "
    "resend send sending share shoot transmettre upload",
    "MAKE": "do faire fais faites ferais make prendre prends take",
    "BUY": "abonne abonner achat achetant achete acheter acquire book buy buying checkout commande commander "
    "debloque debloquer enrol enroll inscrire join order paie paierais pay paye payer paying procurer "
    "purchase regler renew renouveler reserver souscrire subscribe unlock upgrade",
    "PRICE": "cb charge cmb combien cost costs cout coute coutent couter discount fee fees price prices pricing "
    "prix promo rate rates reduc reduction tarif tarifs",
    "SELL": "boutique catalog catalogue menu offer offers offre offres proposes proposez sale sell selling shop "
    "store vend vendez vendre vends vente",
    "PREMIUM": "custom exclu exclus exclusif exclusifs exclusive exclusives locked member members membre membres "
    "paid payant payante payantes payants paywall personnalise personnalisee ppv premium private prive "
    "privee privees prives verrouilles vip",
    "GOODS": "abo abonnement album bundle bundles coaching content contenu contenus course ebook formation "
    "formule formules guide membership merch pack package packages packs plan plans preset presets "
    "products produits program programme programmes programs set sub subscription video videos",
    "MONEY": "$ argent balles bucks card carte dollars etoiles euro euros facture invoice money paiement payment "
    "paypal stars £ € 💰 💳 💸",
    "WANT": "adorerais aimerais besoin envie id interesse interessee interested jaimerais jveux kifferais need "
    "souhaite souhaiterais veux voudrais wanna want wish",
    "CAN": "can could jpeux may mind moyen peut peux possible pourrais pourrait pourriez pouvez puis will would",
    "PLEASE": "plait please pls plz stp svp 🙏",
    "HAVE": "any as aurais auriez avez got have",
    "MORE": "another autre autres encore more other",
    "NOT": "arrete arretez aucun cant didnt dont forget havent inutile isnt jamais never no not pas rien sans "
    "skip stop wasnt without wont",
    "PAST": "already bought deja did entendu etait heard hier listened lost ordered perdu posted pris received "
    "recu saw sent subscribed took vu was were yesterday",
    "PRAISE": "adore amazing awesome beautiful belle belles canon gorgeous great jolie loved lovely magnifique "
    "merci nice sublime superbe thank thanks thx",
    "I": "i ill im ive j jai je",
    "ME": "m me moi us",
    "MY": "ma mes mine mon my nos notre our",
    "YOU": "t te toi tu u vous ya you yourself",
    "YOUR": "ta tes ton ur vos votre your yours",
    "THEY": "elle elles he her his il ils leur sa ses she son their they",
    "THAT": "ce ces cet cette that these this those",
    "HERE": "here heres regarde tiens voici voila",
    "HOW": "comment how where",
    "MUCH": "much",
    "ASK": "?",
    "RATHER": "but instead just juste mais only plutot rather",
}
_ROLES = {word: role for role, members in _WORDS_BY_ROLE.items() for word in members.split()}
_SUBJECTS = frozenset(
    {"PHOTO", "VOICE", "HEAR", "SPEAK", "SEE", "SHOW", "BUY", "PRICE", "SELL", "PREMIUM", "GOODS", "MONEY", "MUCH"}
)
_MISSPELT = (
    "photo",
    "picture",
    "selfie",
    "vocal",
    "voice",
    "audio",
    "envoie",
    "acheter",
    "combien",
    "programme",
    "purchase",
    "subscribe",
    "abonnement",
    "exclusive",
    "entendre",
    "premium",
)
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


def is_pointed(text: str) -> bool:
    """Whether the text names a photo, a voice or premium content, or ties another subject to the two who talk."""
    marks = set(_marked(text))
    return bool(marks & {*_MEDIA, "PREMIUM"} or (marks & _SUBJECTS and marks & {"YOUR", "ME", "PLEASE"}))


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
