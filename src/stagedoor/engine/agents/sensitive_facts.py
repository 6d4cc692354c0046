"""Which facts may be kept. It is decided in code, whichever model found them."""

import re

from stagedoor.engine.agents.fact_findings import FactKind, Finding
from stagedoor.language.wording import words
from stagedoor.safety.guards.contacts import contacts_in
from stagedoor.safety.guards.text import visible

# Folded words. One that ends in * stands for all that start so.
_HEALTH = """
abortion* addict* adhd aids alcoholi* allerg* anorex* antidepress* anxiety anxious arthrit* asthm* autis* bipola*
blind bulimi* burnout burn_out cancer* chemo* chronic* covid crohn deaf depress* diabet* diagnos* dialys* disab*
disease* disorder* dyslex* endometrios* epilep* fibromyalg* health heart_attack hiv hypertens* ill illness* infect*
infertil* injur* insomni* insulin* ivf medicat* meds migraine* miscarr* obes* ocd overweight pain panic pills pregnan*
ptsd rehab* schizo* scleros* self_harm sick sober sobriety stroke suicid* surgery operation symptom* syndrome* tumo*
wheelchair alzheimer* parkinson* blood_pressure sprain* fractur* tendin* hernia* transplant* treatment*
alcooli* angoiss* anxi* arthros* avc avort* aveugle bless* boulimi* cardiaque* chimio* chirurgie douleur* enceinte
entorse fausse_couche fauteuil_roulant fiv grossesse handicap* hernie ivg malad* medicament* opere* pma sante seropo*
sida sobre sourd sourde surpoids tdah toxico* traitement* tumeur* vih
"""
_CARE = """
cardiolog* clinic* dentist* doctor* dr gyn* hospital* medical* oncolog* physio* psy* therap* scan mri appointment
clinique* docteur hopita* irm kine* medecin* scanner
"""
_SEXUALITY = """
asexu* bdsm bi bisexu* coming_out fetish* gay hetero* homo homosexu* kink* lesbi* lgbt* non_binary nonbinary pansexu*
polyam* porn* pride queer sex sexe sexual* sexuel* trans transgend* transgenre transition* virgin
fetich* libertin* non_binaire puceau vierge
"""
_BELIEFS = """
agnosti* atheis* baptis* bible buddhis* catholi* christian* church* eid evangeli* faith god halal hindu* hindou* islam*
jehova* jew jewish jews judais* kosher mormon* mosque* muslim* orthodox* pray* priest protestant* quran rabbi* ramadan
religi* sabbath shabbat sikh* synagogue torah imam
aid athee bapteme bouddhis* careme casher chretien* coran croyant* dieu eglise* juif* juive* messe musulman* pretre
prier priere*
anarchis* communis* conservative* democrat* election* fascis* left_wing liberal* politic* republican* right_wing
socialis* tory trade_union union_member vote* voting trump maga macron* melenchon le_pen labour_party
cgt de_droite de_gauche extreme_droite extreme_gauche insoumis* militant* politique* rassemblement_national syndica*
"""
_ORIGIN = """
african_american arab arabs asian asylum black_man black_woman is_black ethnic* gypsy hispanic immigra* indigenous
latina latino mixed_race racial refugee* undocumented
arabe asiatique asile d_origine ethni* gitan* immigre* kabyle maghrebin* metis* refugie* sans_papiers
"""
_MONEY_AND_LAW = """
bankrupt* benefits broke credit debt* earn* evict* gambl* homeless income* inherit* loan* money mortgage* overdra* poor
poverty rent rich salar* savings unemploy* wage* wealth* welfare laid_off € $ £ euros dollars
allocation* argent chomage chomeu* decouvert dette* economies emprunt* endett* epargne* faillite fauche* heritage
licencie* loyer pauvre* revenu* riche rsa sdf smic surendett*
arrest* convict* court_hearing criminal jail parole prison* probation casier condamn* garde_a_vue proces tribunal
abuse* assault* rape raped agress* viol violee violence* lonel* solitude
"""
_SECRET = re.compile(r"\b(?:pass ?(?:word|code|port)|mot de passe|mdp|pin|iban|cvv|ssn|passeport)\b|(?:\d ?){13,}")
_POSTCODE = re.compile(r"\b\d{5}\b|\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b")
_STREET = re.compile(r"\d|\b(?:street|st$|road|avenue|ave|lane|boulevard|rue|impasse|allee|chemin|quai)\b")


def _any_of(*lists: str) -> re.Pattern[str]:
    terms = (re.escape(term).replace(r"\*", r"\w*").replace("_", " ") for listed in lists for term in listed.split())
    return re.compile(rf"(?<!\S)(?:{'|'.join(terms)})(?!\S)")


_SENSITIVE = _any_of(_HEALTH, _SEXUALITY, _BELIEFS, _ORIGIN, _MONEY_AND_LAW)
_SEES_A_CARER = _any_of(_CARE)


def may_keep(finding: Finding, *, keep_sensitive: bool) -> bool:
    """Passwords and account numbers are never kept."""
    text = f"{finding.subject} {finding.text}"
    if _SECRET.search(" ".join(words(text))):
        return False
    return keep_sensitive or not is_sensitive(text, finding.kind)


def is_sensitive(text: str, kind: FactKind) -> bool:
    """Health, sexuality, beliefs, origin, money, trouble with the law, or a way to find or reach the fan."""
    plain = " ".join(words(text))
    if kind == "timezone":
        return False
    if any(contacts_in(visible(text))) or _POSTCODE.search(plain) or (kind == "place" and _STREET.search(plain)):
        return True
    # A fan may be called Christian, or be a doctor.
    if kind == "name":
        return False
    return bool(_SENSITIVE.search(plain) or (kind != "job" and _SEES_A_CARER.search(plain)))
