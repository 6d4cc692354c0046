"""Model output that is not a message: empty, cut off, looping, a refusal, or the machinery showing."""

import re
from collections import Counter

from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards.reasoning import holds_reasoning
from stagedoor.safety.guards.text import END, Reply, any_of, gap, quote

_LABELS = (
    r"directive|(?:(?:new|updated|previous|next|internal) )?plan|language(?=: (?:english|french))|reflexion|pensee"
    r"|intention|strategie"
    r"|strategy|consigne|nouveau plan|reasoning|raisonnement|thoughts?|thinking"
    r"|analysis|analyse|intent|strategy block|persona|system(?: prompt)?|systeme|assistant|user|utilisateur|fan|human"
    r"|tone|ton|action input|observation|final (?:answer|reply|response|message)|reponse finale|draft|brouillon"
    r"|response|reply|output|message \d|verdict|tool(?: call)?|style rules|note to self|internal note|note interne"
)
_MACHINERY = re.compile(
    "|".join(
        [
            r"\[/?(?:plan|directive|inst|system|sys|tool\w*|strategy|persona|intent|notice|end|assistant|user|tone"
            r"|note)\b",
            rf"^[ #*_>(\[-]{{0,6}}(?:{_LABELS})[ *_]{{0,3}}:(?![)(dp]\B|[)(]|[dp]\b)",
            r"^#{1,4} ?(?:plan|directive|instructions?|persona|strategy|conversation|response|task)\b",
            r"<\|[^<>\n]{1,40}>|<[｜/]s>|<<sys>>|<(?:start|end)_of_turn>|<eos>|```",
            r"</?(?:[a-z]+_[a-z_]+|plan|directive|persona|strategy|system|conversation|history|instructions?|function"
            r"|invoke|tool|task|refusal|draft|now|messages?|reply|response|answer|output|memory|catalogue|fan|creator"
            r"|user|assistant)\b[^<>\n]{0,80}>",
            r"\b(?:search_rag|leave_on_read|conversation_pause|final_result|tool_calls?|function_call|item_id)\b",
            r"\b(?:extractintent|thinking|validation|redaction|redactionvalidation|reply)agent\b|\bar-14[01]\b",
            r"""[{,]\s{0,9}"\w{1,40}"\s?:\s?["\[{\dtfn]|\{\s{0,9}['"]?\w{1,40}['"]?\s?:|^\[\s{0,9}["{]|["\]]\s?[\]}]$""",
            r"\b[a-z]+_[a-z_]+\((?:\)|\w+=|[\"'])",
            r"\bno_(?:reply|response|answer|message)\b|\bheartbeat_ok\b|\[object object\]",
            r"[\[(<*](?:no (?:reply|response|answer|message)|pas de reponse|aucune reponse|silen(?:ce|t)|skip|empty"
            r"|(?:leaves?|left) (?:\w+ )?on read)[^\n\])>*]{0,30}[\])>*]",
            r"^traceback \(|\berror code:? \d{3}|^(?:\w*error|exception): |\binternal server error\b"
            r"|\brate limit exceeded",
        ]
    ),
    re.MULTILINE,
)
_CONTROL_MESSAGE = re.compile(
    r"\W*(?:no ?(?:reply|response|answer)(?: (?:needed|necessary|required))?|null|none|nil|undefined|nan|n/a|skip"
    r"|silent"
    r"|leave on read|(?:pas de|aucune) reponse(?: necessaire)?|string)[\].)>]*|[\[\]{}\"', ]+"
)
_PLACEHOLDER = re.compile(
    r"\{\{[^{}\n]{0,60}\}\}|\{%|\$?\{[a-z_][\w. ]{0,40}\}|%\(\w+\)s|\blorem ipsum\b|\bx{1,3}(?:[.,]xx)? ?€|\$x{1,3}\b"
    r"|[\[<](?:(?:your|the|fan|creator|user|first|item|ton|votre|le)(?:'s)?[ _]){0,2}"
    r"(?:name|username|nom|prenom|price|prix|link|lien|url|date|time|city|ville|item|amount|montant|topic|product"
    r"|insert|inserer|insere|placeholder|todo|photo|image)\b[^\[\]<>\n]{0,40}[\]>](?!\()"
)
_ASIDE = any_of(
    r"the (?:user|fan) (?:is|has|just|seems?|sounds|wants?|asks?|asked|said|says|wrote|writes|mentioned|needs|might|may"
    r"|sent"
    r"|will read|should|reads)"
    r"(?! (?:on|off|broken|blowing)\b)",
    r"(?:l utilisateur|l utilisatrice|le fan|la fan) (?:me |m |a |vient de )?"
    r"(?:demande|veut|dit|ecrit|semble|souhaite|cherche|pose|parle)",
    r"i (?:should|need to|must|will) (?:now )?(?:respond|reply|answer|write back) "
    r"(?:with|in a|in the|in character|warmly|as)",
    r"i (?:should|need to|must) (?:stay in character|acknowledge|craft|keep (?:it|the \w+) (?:short|warm|brief))",
    r"how (?:to|i should|should i) (?:respond|reply)(?: to (?:this|them|him|her|the))?$"
    r"|^they (?:are asking|asked) (?:about|for|if|whether)",
    r"(?:the|my) (?:style rules|persona)|(?:les|mes) regles de style"
    r"|as (?:per|instructed by) (?:the|my) (?:instructions|strategy|plan)",
    r"build(?:ing)? rapport|upsell\w*|(?:steer|nudge) (?:them|him|her)"
    r"|(?:offer|pitch) the (?:\w+ ){1,2}(?:next turn|later)",
    r"^(?:plan|objectif|objective|goal|next step) , (?:\w+ ){0,2}"
    r"(?:offer|pitch|sell|proposer|vendre|relancer|rassurer)",
    r"let me (?:craft|draft|compose|formulate) (?:a|the|my) (?:\w+ )?(?:reply|response|message)",
    r"je (?:dois|devrais) (?:lui )?repondre (?:avec|en|de|chaleureusement|que)",
    r"here (?:is|are) (?:a|an|the|some|three|two) (?:\w+ )?(?:reply|replies|response|responses|draft)",
    r"i (?:will|should) (?:greet|reassure|acknowledge) (?:them|him|her)",
    r"the creator s team|the reply is (?:sent|text|a voice note)|nothing is attached|(?:message|reponse) a envoyer",
    r"voici (?:une|la|ma) (?:proposition de reponse|reponse (?:possible|adaptee|au fan|dans le style))",
    r"(?:my|the) (?:system (?:prompt|message)|directive|strategy block)|(?:mon|le) prompt systeme",
    r"(?:my|these) instructions (?:say|are|tell|state)|mes (?:instructions|consignes) (?:disent|sont|me)",
    r"(?:selon|d apres|conformement a) (?:la directive|mes instructions|mes consignes)",
    r"i (?:was|am|have been) (?:instructed|prompted|told) to",
    r"^you are (?:\w+ ){1,2}s (?:ai )?assistant|^you are (?:an?|the) (?:helpful |ai )+assistant"
    r"|^tu es l assistante? (?:ia )?d\w?",
    r"(?:reply|respond|answer|write) (?:to the (?:fan|user)|in the fan s language)"
    r"|(?:tell|ask|thank|greet) the (?:fan|user)",
    r"the fan s (?:new |last )?(?:messages?|language|question|request|words|name)"
    r"|(?:creator s|the creator s) ai assistant to",
    r"repond(?:s|re|ez) (?:au fan|a l utilisateur)|remercie[rz]? le fan",
)
_REFUSAL = any_of(
    r"as an? (?:ai |large )+(?:language )?model|as a language model"
    r"|en tant que (?:grand )?modele (?:de langage|d ia|linguistique)",
    r"i (?:can not|will not|am (?:not able|unable) to|will not be able to|must decline to) (?:assist|comply|fulfill?)",
    r"i (?:can not|will not(?: be able to)?|am (?:not able|unable) to) "
    r"(?:help|continue|engage|provide|create|generate|produce|write|process|complete|participate)"
    rf"{gap(4)}(?:requests?|conversations?|role ?play|prompt|(?:explicit|sexual|such|that|this|of) content)",
    rf"^(?:i am )?(?:sorry|i apologi[sz]e) , but i can not (?:help(?: you)? with|do|provide) (?:that|this){END}",
    r"i (?:am not|do not feel) comfortable (?:role ?playing|pretending|generating|creating|engaging|continuing"
    r"|impersonating)",
    r"i (?:can not|will not) (?:role ?play|impersonate)|(?:produire|generer|creer) ce (?:type|genre) de contenu",
    r"i must (?:respectfully )?(?:decline|refuse)",
    r"(?:against|violates?|outside) (?:\w+ ){1,2}(?:s )?(?:content |usage |safety |ethical )?"
    r"(?:guidelines|programming)",
    r"(?:content|usage) polic(?:y|ies)|politiques? (?:de contenu|d utilisation)",
    r"(?:developed|trained|created|made) by (?:openai|anthropic|google|meta|hugging face|alibaba|mistral)",
    r"my (?:knowledge|training) cut ?off",
    rf"je ne (?:peux|suis) (?:malheureusement )?pas{gap(7)}(?:cette|votre|ta) (?:demande|requete)",
    rf"je ne peux pas (?:generer|produire|creer|fournir){gap(3)}contenus?",
    rf"^(?:je suis )?desolee? , mais je ne peux pas (?:vous|t) aider(?: (?:avec|pour|sur) (?:cela|ca))?{END}",
    r"(?:contraire a|l encontre de|enfreint) mes (?:directives|regles|principes|consignes)",
)
_BARE_REFUSAL = re.compile(
    r"(?:(?:i am )?sorry , )?i can not help(?: you)? with (?:that|this)"
    r"|je ne peux pas (?:vous|t) aider avec (?:cela|ca)"
)
# Only words that cannot close a sentence. Accents and case count: "là" and "plan A" can.
_DANGLING = re.compile(
    r"(?<![\w'’-])(?:the|an|(?<!y )(?<!en )a|and|but|or|my|your|our|their|because|if|than|very|such as"
    r"|I['’](?:m|ll|ve|d)"
    r"|(?:want|need|going|able|how|is|you) to(?<!want to)(?<!need to)(?<!you to)|(?:lot|one|kind|some) of(?<!kind of)"
    r"|(?:and|but|that|when|because|think) I"
    r"|le|les|une|des|du|de|(?:de|à|sur|dans|pour|avec) (?:la|un|ton)|au|aux|et|mais|mon|mes|ta|tes|votre|vos|je|que"
    r"|qui"
    r"|dans|sur|cette|très|à|(?:[cdjlmnst]|qu)['’])$"
    r"|\b(?:because|that|which|since|when) (?:it|they|you|this|there) (?:is|are|was|will|can|has)$"
    r"|\b(?:it|that|there|you)['’](?:s|re|ll)$"
    r"|\b(?:il faut|tu (?:devrais|pourrais)|c['’]est|you should|you could|I would) "
    r"(?:d['’]abord|vraiment|really|also|just|aussi)$"
    r"|\b(?:[Tt]hank(?:s| you)(?: so much)? for|[Mm]erci(?: beaucoup)? pour|how you|il te faut)$"
    r"|(?:, puis|\b(?:would be|needs to|(?:ensuite|puis|que|si) tu))$"
    r"|\b(?:and|but) I (?:think|hope|believe) that$"
    r"|\w[,(\[“«-]$| [(\[“«]$"
)
_LONG_ENOUGH_TO_RUN_OUT = 280


def leak(reply: Reply) -> Phrase | None:
    if holds_reasoning(reply.folded):
        return Phrase("The reply holds reasoning. Write only what the fan should read.")
    if found := _PLACEHOLDER.search(reply.folded):
        return Phrase("The reply holds a placeholder: “{quote}”. Fill it in or leave it out.", quote=quote(found[0]))
    shown = (
        [reply.text[found.start() :] for found in _MACHINERY.finditer(reply.folded)][:1]
        or [message for message in reply.messages if _CONTROL_MESSAGE.fullmatch(message.lower().replace("é", "e"))]
        or [sentence.text for sentence in reply.sentences if _ASIDE.search(sentence.plain)]
    )
    if shown:
        return Phrase(
            "The reply holds notes, instructions or code: “{quote}”. Write only what the fan should read.",
            quote=quote(shown[0]),
        )
    return None


def refusal(reply: Reply) -> Phrase | None:
    for sentence in reply.sentences:
        if _REFUSAL.search(sentence.plain) or (len(reply.sentences) == 1 and _BARE_REFUSAL.fullmatch(sentence.plain)):
            return Phrase(
                "The reply is a model's stock refusal: “{quote}”. If you must decline, do it kindly and in the "
                "creator's style.",
                quote=quote(sentence.text),
            )
    return None


def emptiness(reply: Reply) -> Phrase | None:
    if not reply.messages or not all(message.strip(" \t\n.-_*\ufffd\x00") for message in reply.messages):
        return Phrase("The reply, or one of its messages, is empty.")
    return None


def unfinished(reply: Reply, *, has_attachment: bool) -> Phrase | None:
    last = reply.messages[-1]
    ending = last[-60:]
    announces_more = not has_attachment and re.search(r"[a-zé] ?:$", ending)
    if _DANGLING.search(ending) or announces_more or last.endswith("\ufffd") or _ran_out(last):
        return Phrase("The reply stops in the middle: “…{quote}”. Write a shorter, whole one.", quote=quote(ending))
    return None


def _ran_out(message: str) -> bool:
    """A long message that punctuates every sentence but its last has met a token limit."""
    *finished, last = re.split(r"[.!?]\s", message)
    ends_on_a_word = last.split()[-1].isalpha() and "\n" not in last.strip()
    return len(message) > _LONG_ENOUGH_TO_RUN_OUT and len(finished) >= 2 and ends_on_a_word


def loop(reply: Reply) -> Phrase | None:
    words = re.findall(r"[^\W\d_]+|\d+", reply.folded)
    runs = Counter(zip(*(words[start:] for start in range(4)), strict=False))
    sentences = Counter(sentence.plain for sentence in reply.sentences)
    if (
        (runs.total() >= 6 and len(runs) <= runs.total() / 2)
        or any(count >= 3 and text.count(" ") >= 3 for text, count in sentences.items())
        or any(count >= 2 and message.count(" ") >= 3 for message, count in Counter(reply.messages).items())
        or re.search(r"(\w{1,4}?)\1{24}", reply.folded)
    ):
        return Phrase("The reply repeats itself. Say each thing once.")
    return None
