"""Train the intent classifier: `python -m training.train_intent [--misses]`."""

import random
import sys
from pathlib import Path

import numpy as np

from stagedoor.language import intent
from stagedoor.language.intent_cues import names_a_subject
from stagedoor.language.wording import fold
from training.fitting import Example, fingerprint, fit, read_examples

FOLDER = Path(__file__).parent / "intent"
OPENERS = {
    "en": ["hey", "hi!", "ok so", "btw", "lol", "omg", "good morning,", "hey Sam,", "haha", "anyway", "also"],
    "fr": ["coucou", "salut !", "dis", "au fait", "mdr", "bonjour,", "cc", "hello Léa,", "bon", "sinon", "du coup"],
}
EMOJI = "😍😊🙏😂🥺❤🔥👀😅😉"


def examples(language: str = "*") -> list[Example]:
    return read_examples(FOLDER.glob(f"{language}.txt"))


def variants(language: str) -> list[Example]:
    """Each example as someone else would type it, and amid small talk, so that neither style nor length is a cue."""
    chance = random.Random(0)
    written = examples(language)
    small_talk = [e.text for e in written if e.label == "text" and len(e.text) > 25 and not names_a_subject(e.text)]
    made = []
    for example in written:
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
    everything = written + variants("en") + variants("fr")
    head, unseen = fit(everything, fingerprint(written), intent.features)
    head.save(intent.WEIGHTS)
    guesses = np.array(head.labels)[unseen.argmax(axis=1)]
    right = guesses == [example.label for example in everything]
    print(f"{len(written)} examples. Cross-validated: {right[: len(written)].mean():.1%}, ", end="")
    print(f"{right[len(written) :].mean():.1%} on their variants.")
    if "--misses" in sys.argv:
        for row in np.flatnonzero(~right[: len(written)]):
            print(f"{written[row].label} read as {guesses[row]} {unseen[row].max():.0%}: {written[row].text}")


if __name__ == "__main__":
    main()
