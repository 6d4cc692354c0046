"""Train the intent classifier: `python -m training.train_intent [--misses]`."""

import random
import sys
import tomllib
from pathlib import Path

import numpy as np

from stagedoor.language import intent
from stagedoor.language.intent_cues import cues, names_a_subject
from stagedoor.language.wording import fold
from training.fitting import Example, fingerprint, read_examples
from training.kernel_fitting import fit_kernel

FOLDER = Path(__file__).parent / "intent"
OPENERS = {
    "en": ["hey", "hi!", "ok so", "btw", "lol", "omg", "good morning,", "hey Sam,", "haha", "anyway", "also"],
    "fr": ["coucou", "salut !", "dis", "au fait", "mdr", "bonjour,", "cc", "hello Léa,", "bon", "sinon", "du coup"],
}
# Among messages that speak of a photo, a voice note or a purchase. `read_intent` corrects it for the others.
PRIOR = {"text": 0.43, "photo": 0.19, "paid": 0.19, "voice": 0.19}
EMOJI = "😍😊🙏😂🥺❤🔥👀😅😉"


def examples(language: str = "*") -> list[Example]:
    return read_examples(FOLDER.glob(f"{language}.txt"))


def framed(language: str) -> list[Example]:
    """Each frame of frames.toml, filled with a few of the things that fit it."""
    chance = random.Random(0)
    table = tomllib.loads((FOLDER / "frames.toml").read_text(encoding="utf-8"))[language]
    made = []
    for kind, other in (("photo", "voice"), ("voice", "photo")):
        labels = {"asks": kind, "shows" if kind == "photo" else "speaks": kind, "buys": "paid"}
        for part, label in (labels | dict.fromkeys(["mentions", "does_not_buy", "chats"], "text")).items():
            for frame in table[part]:
                for a, one, many in chance.sample(table[kind], 2 if label == kind or part == "mentions" else 1):
                    rest = {slot: chance.choice(table[slot]) for slot in ("goods", "own", "sight", "ware")}
                    rest["other"] = chance.choice(table[other])[1]
                    made.append(Example(frame.format(a=a, one=one, many=many, **rest), label, frame))
    return made


def sources() -> list[Example]:
    return examples() + framed("en") + framed("fr")


def variants(language: str) -> list[Example]:
    """Each example as someone else would type it, and amid small talk, so that neither style nor length is a cue."""
    chance = random.Random(0)
    written = examples(language)
    small_talk = [e.text for e in written if e.label == "text" and len(e.text) > 25 and not names_a_subject(e.text)]
    made = []
    for example in written + framed(language):
        text = example.text
        if text.islower():
            retyped = text[0].upper() + text[1:] + ("." if text[-1].isalpha() else "")
        else:
            retyped = fold(text).replace("'", chance.choice(["", " ", "'"])).rstrip(" .!?") or text
        dressed = f"{chance.choice(OPENERS[language])} {text} {chance.choice(['', chance.choice(EMOJI)])}".strip()
        around = chance.sample(small_talk, chance.choice([1, 1, 2]))
        around.insert(chance.choice([0, 1, len(around)]), text)
        buried = chance.choice([" ", ", ", ". "]).join(around)
        made += [example._replace(text=variant) for variant in (retyped, dressed, buried)]
    return made


def main() -> None:
    written = examples()
    everything = sources() + variants("en") + variants("fr")
    head, unseen = fit_kernel(everything, fingerprint(sources()), cues, PRIOR)
    head.save(intent.WEIGHTS)
    guesses = head.labels[unseen.argmax(axis=1)]
    right = guesses == [example.label for example in everything]
    print(f"{len(written)} examples. Cross-validated: {right[: len(written)].mean():.1%}, ", end="")
    print(f"{right[len(written) :].mean():.1%} on frames and variants.")
    if "--misses" in sys.argv:
        for row in np.flatnonzero(~right[: len(written)]):
            print(f"{written[row].label} read as {guesses[row]} {unseen[row].max():.0%}: {written[row].text}")


if __name__ == "__main__":
    main()
