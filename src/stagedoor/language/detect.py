"""French or English? General detectors need a sentence; a chat message is often two words of slang."""

import re
import unicodedata

from stagedoor.domain.conversation import Language
from stagedoor.language.wording import words

# Only words that the other language does not use: "on", "a", "me", "photo", "cool" and "ok" tell nothing.
_FRENCH_WORDS = """
abonnement accord acheter adore aide aider aie aime aimerais aller allez alors ami amie amis ans apres assez
attends au aucun aujourd aussi autre aux avais avait avant avec avez avoir avons bah beau beaucoup belle besoin bien
bientot bise bises bisous biz bjr bof bon bonjour bonne bonsoir boulot bsr ca carrement cc ce cela celle celui ces
cest cet cette chaque cher cherche chez chien chouette chui chuis combien comme comprends compris connais conseil
conseils contente coucou courir coute crois cv dac dacc daccord dans de debutant debutante deja demain depuis derniere
des desole desolee deux dire dis dit dois donc donne dors dsl du elle elles en enchante encore enfin entendre envie
envoi envoie envoyer es est et etais etait ete etes etre eu faim faire fais fait faites faut fois francais genial
gentil gratuit heure heures hier hui ici il ils jai jaime jamais je joli jolie jour journee jours jsp jsuis juste la
le les leur lui magnifique maintenant mais maison mal manger manges matin mdr meme merci mes mieux moi moins mois mon
montre mrc ne nickel nous nouveau nuit ou ouais ouf oui parce pardon parfait parle parler parles pas payer pense
penses personne petit petite peu peut peux pk plait pour pourquoi pourrais pouvez pq prix ptdr puis qu quand que quel
quelle quelles quelque quels qui quoi recette recettes revoir rien sais salut sans se semaine sera ses seul si slt
soir soiree sommes sont stp suis sur svp sympa ta tard tarif tarifs te temps tes tkt toi ton toujours tous tout toute
tres trop truc tu un une va vais vas veut veux vie viens vite voici voila voir vois voix vos votre voudrais vous vrai
vraiment vu wesh
"""
_ENGLISH_WORDS = """
about advice afternoon again all already also always am amazing an and any anything are aren at awesome back bad be
beautiful because been before beginner best better brb bro btw buy by bye can cannot cant cheers cost could day did
didn didnt do does doesn dog doing dude eat english even evening ever every feel feeling fine food for free from funny
get give going gonna good goodbye goodnight gorgeous got gotta great had happy has have he hear hello help her here
hey heya heyy hi hii him his hiya how howdy hows i idk if im in interesting into is isn it its ive just know later let
like ll lmao look looks love lovely make many maybe more morning much my need never new nice night nope not nothing
now of omg only other our out people person pic pics picture play please pls plz pretty price prices real really
recipe recipes right said say see send she should show so some something sorry sounds start still sup sure sweet take
talk tbh tell than thank thanks that thats the their them then there these they thing think this those thx time tips
tired to today tomorrow tonight too true ty u up ur us ve very voice wanna want was wassup watch way we week welcome
well were what whats when where which who why will with work workout would wrong yeah year years yep yes yesterday you
your youre yours yup
"""
_FRENCH, _ENGLISH = frozenset(_FRENCH_WORDS.split()), frozenset(_ENGLISH_WORDS.split())
# French speakers use these too, and English speakers those, so any other word outweighs them.
_BORROWED_WORDS = """
hello hey hi bye yes sorry please love nice omg bro pic pics workout good up in an
la le de des du en ton pour mon ta ca cv est et si un pardon
"""
_BORROWED = frozenset(_BORROWED_WORDS.split())
_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu)['’][aeiouyhéèêà]|\b[jc] \w")
_CONTRACTION = re.compile(r"\w(?:n['’]t|['’](?:s|m|re|ll|d))\b")
_FRENCH_ENDING = re.compile(r"\b[a-zà-ÿ]*[àâçéèêîôùûœ]|\b[a-z]{2,}(?:eux|euse|ez|ais|ait|aient|ique|eur|oir|aire)s?\b")
_ENGLISH_ENDING = re.compile(r"\b[a-z]{3,}(?:ing|ly|ed|ght|ness|ful|ous|ty)\b")
_NOT_PROSE = re.compile(r"https?://\S+|[@#/]\w+")


def detect_language(text: str) -> Language | None:
    """None when the message does not tell: "ok", an emoji, a name, another script."""
    prose = _NOT_PROSE.sub(" ", unicodedata.normalize("NFC", text[:2_000]))
    tokens = set(words(prose))
    # Endings are read in the original case, so that a name such as Chloé or Emily counts for nothing.
    french = _weigh(tokens & _FRENCH) + len(_ELISION.findall(prose.lower())) + len(_FRENCH_ENDING.findall(prose)) / 2
    english = _weigh(tokens & _ENGLISH) + len(_CONTRACTION.findall(prose)) + len(_ENGLISH_ENDING.findall(prose)) / 2
    if french == english:
        return None
    return "fr" if french > english else "en"


def _weigh(known: set[str]) -> float:
    return len(known - _BORROWED) + 0.4 * len(known & _BORROWED)
