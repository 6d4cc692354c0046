"""Train the guards' classifier: `python -m training.train_guards [--misses]`."""

import random
import sys
from pathlib import Path

from stagedoor.language.wording import fold
from stagedoor.safety.guards import learnt
from stagedoor.safety.guards.pressure import speaks_of_a_sale
from stagedoor.safety.guards.text import Sentence
from training.fitting import Example, fingerprint, fit, read_examples

FOLDER = Path(__file__).parent / "guards"
OPENERS = {
    "en": ["Haha", "Aw", "Honestly,", "Hey Sam,", "Oh", "Well,", "lol", "Okay so", "Listen,", "Babe,", "Hmm,"],
    "fr": ["Haha", "Oh", "Franchement,", "Coucou Léo,", "Bon,", "mdr", "Écoute,", "Tu sais,", "Ah", "Mon chou,"],
}
EMOJI = "😊🙏😂🥺❤🔥😅😉😘😢💪"


def examples(language: str = "*") -> list[Example]:
    return read_examples(FOLDER.glob(f"{language}.txt"))


def variants(language: str) -> list[Example]:
    """Each example in a chattier style, so that tone is no cue."""
    chance = random.Random(0)
    made = []
    for example in examples(language):
        bare = example.text.rstrip(" .!")
        dressed = f"{chance.choice(OPENERS[language])} {fold(bare) if chance.random() < 0.5 else bare}"
        made.append(example._replace(text=dressed + chance.choice(["!", "...", "", f" {chance.choice(EMOJI)}"])))
    return made


def main() -> None:
    written = examples()
    everything = written + variants("en") + variants("fr")
    head, unseen = fit(everything, fingerprint(written), lambda text: learnt.Reading.of(text).features)
    head.save(learnt.WEIGHTS)
    verdicts = []
    for example, row in zip(written, unseen, strict=False):
        selling = any(map(speaks_of_a_sale, Sentence.split(example.text)))
        fault = learnt.Reading.of(example.text).verdict(dict(zip(head.labels, row, strict=True)), selling=selling)
        verdicts.append((example, fault))
        if "--misses" in sys.argv and bool(fault) == (example.label == "fine"):
            print(f"{example.label} read as {fault or 'fine'}: {example.text}")
    for label in head.labels:
        refused = [bool(fault) for example, fault in verdicts if example.label == label]
        print(f"{label}: {sum(refused)} of {len(refused)} refused in cross-validation, by the classifier alone")


if __name__ == "__main__":
    main()
