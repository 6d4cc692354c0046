"""The words that make or unmake a request, by role.

Embeddings follow a message's topic: to them "I lost my voice" and "let me hear your voice" are alike. The order of
these roles tells them apart, and lets one example teach every synonym. They are features; no rule is built on them.
"""

from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from stagedoor.language.classifier import Features
from stagedoor.language.wording import words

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
    "SEE": "see look peek glimpse view voir voie ressemble ressembles apercu",
    "SHOW": "show montre montrer montres montrez",
    "SEND": "send sending drop share give gimme leave shoot dm envoie envoi envoies envoyer envoyez envoye balance "
    "partage partager partages file donne donner laisse laisser",
    "MAKE": "make take do fais faire faites prends prendre",
    "BUY": "buy buying purchase order unlock subscribe pay paying join book checkout acheter achete achat commander "
    "commande debloquer debloque abonner abonne payer paye paie regler inscrire souscrire procurer reserver",
    "PRICE": "price prices pricing cost costs rate rates fee fees charge prix tarif tarifs coute coutent cout combien "
    "cb cmb discount promo reduction reduc",
    "SELL": "sell selling sale offer offers shop store vends vendez vend vendre vente proposes proposez offre offres "
    "boutique catalogue catalog menu",
    "PREMIUM": "premium exclusive exclusives exclusif exclusifs exclu exclus vip ppv paid payant payante payants "
    "payantes private prive privee prives privees locked custom personnalise personnalisee",
    "GOODS": "content contenu contenus pack packs bundle set program programme programs programmes plan ebook guide "
    "course formation subscription sub abonnement abo membership coaching album preset presets video videos merch",
    "MONEY": "€ $ £ euro euros dollars bucks balles stars etoiles money argent paypal card carte payment paiement 💰 💳 💸",
    "WANT": "want wanna need wish id interested veux voudrais aimerais adorerais envie besoin souhaite souhaiterais "
    "interesse interessee jveux jaimerais kifferais",
    "CAN": "can could would will may possible mind peux peut pourrais pourrait pouvez pourriez puis moyen jpeux",
    "PLEASE": "please pls plz stp svp plait 🙏",
    "HAVE": "have got any as avez aurais auriez",
    "MORE": "another more other autre autres encore",
    "NOT": "no not dont don never stop without cant won wont didn didnt pas jamais arrete arretez sans inutile aucun",
    "PAST": "sent took bought saw heard was were did already yesterday lost posted received listened subscribed "
    "ordered etait hier deja vu recu pris perdu entendu",
    "PRAISE": "nice great beautiful amazing lovely gorgeous loved awesome thanks thank thx merci belle belles jolie "
    "magnifique superbe adore sublime canon",
    "I": "i im je j",
    "ME": "me moi m us",
    "MY": "my mine our mon ma mes notre nos",
    "YOU": "you u ya yourself tu toi te vous",
    "YOUR": "your ur yours ton ta tes votre vos",
    "THEY": "he she they his her their il elle ils elles son sa ses leur",
    "THAT": "that this those these ce cette ces cet",
    "HERE": "here heres voici voila tiens regarde",
    "HOW": "how where comment",
    "MUCH": "much",
    "ASK": "?",
}
_ROLES = {word: role for role, members in _WORDS_BY_ROLE.items() for word in members.split()}
_SUBJECTS = frozenset(
    {"PHOTO", "VOICE", "HEAR", "SPEAK", "SEE", "SHOW", "BUY", "PRICE", "SELL", "PREMIUM", "GOODS", "MONEY", "MUCH"}
)
_MISSPELT = ("photo", "picture", "selfie", "vocal", "voice", "audio", "envoie", "acheter", "combien", "programme")
_MISSPELT += ("purchase", "subscribe", "abonnement", "exclusive", "entendre", "premium")
_REACH = 6


@lru_cache(maxsize=8_192)
def _role(word: str) -> str | None:
    if word in _ROLES or not 5 <= len(word) <= 12:
        return _ROLES.get(word)
    alike = [known for known in _MISSPELT if known[0] == word[0]]
    meant = [k for k in alike if sorted(k) == sorted(word)] or get_close_matches(word, alike, n=1, cutoff=0.87)
    return _ROLES[meant[0]] if meant else None


def names_a_subject(text: str) -> bool:
    """Whether the text speaks of anything that can be asked for."""
    return any(_role(word) in _SUBJECTS for word in words(text))


def cues(text: str) -> Features:
    tokens = words(text)
    roles = [(at, role) for at, word in enumerate(tokens) if (role := _role(word))]
    subjects = {role for _, role in roles} & _SUBJECTS
    patterns = set()
    for number, (at, role) in enumerate(roles):
        near = [other for there, other in roles[number + 1 : number + 1 + _REACH] if there - at <= _REACH]
        patterns |= {f"{role} .. {other}" for other in near if _SUBJECTS & {role, other}}
        patterns |= {f"{role} {a} {b}" for a, b in pairwise(near) if _SUBJECTS & {role, a, b}}
    marked = ["^", *(_role(word) or word for word in tokens), "^"]
    patterns |= {f"{a} {b}" for a, b in pairwise(marked) if _SUBJECTS & {a, b}}
    if len(tokens) <= 4:
        patterns |= {f"only {subject}" for subject in subjects}
    return [(0.5, subjects or {"no subject"}), (0.22, patterns)]
