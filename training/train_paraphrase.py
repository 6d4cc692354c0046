"""Fit the weights that tell a paraphrase from a message on the same topic: `python -m training.train_paraphrase`."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from stagedoor.language import paraphrase
from stagedoor.language.chat_speak import points
from stagedoor.language.embeddings import embed_now
from training.fitting import Example, fingerprint

PAIRS = Path(__file__).with_name("paraphrases.txt")


def pairs() -> list[Example]:
    """Each message, labelled + or -, with the saved example as its family."""
    found, saved = [], ""
    for line in PAIRS.read_text(encoding="utf-8").splitlines():
        if line.startswith(("+", "-")):
            found += [Example(message.strip(), line[0], saved) for message in line[1:].split("|")]
        elif line and not line.startswith("#"):
            saved = line
    return found


def main() -> None:
    rows = []
    for pair in pairs():
        texts = [points(pair.family)[0], points(pair.text)[0]]
        example, message = embed_now(texts)
        rows.append(paraphrase.evidence(*texts, float(example @ message)))
    inputs = np.array([list(row.values()) for row in rows], dtype=float)
    same = np.array([pair.label == "+" for pair in pairs()])
    model = LogisticRegression(C=30, fit_intercept=False, max_iter=1_000)
    families = [pair.family for pair in pairs()]
    chances = cross_val_predict(model, inputs, same, groups=families, cv=GroupKFold(5), method="predict_proba")[:, 1]
    for threshold in (0.5, 0.6, 0.7, 0.8):
        accepted = chances >= threshold
        print(f"From {threshold}: {accepted[same].mean():.0%} of paraphrases, {accepted[~same].mean():.0%} of others")
    weights = dict(zip(rows[0], model.fit(inputs, same).coef_[0].round(2).tolist(), strict=True))
    saved = {"fingerprint": fingerprint(pairs()), "weights": weights}
    paraphrase.WEIGHTS.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
