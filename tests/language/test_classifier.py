import pytest

from stagedoor.language.classifier import Head, ngrams
from stagedoor.language.embeddings import embed_now
from training.fitting import Example, fit, read_examples


def test_a_head_that_was_fitted_saved_and_loaded_reads_new_text(tmp_path):
    things = {"food": "pasta soup bread cheese rice salad", "animals": "dogs cats horses birds foxes rabbits"}
    examples = [Example(f"I like {x}", label, x) for label, words in things.items() for x in words.split()]
    fit(examples, "abc")[0].save(tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    chances = head.probabilities(embed_now(["j'aime les loups"])[0], ngrams("j'aime les loups"))
    assert chances["animals"] > chances["food"]
    assert sum(chances.values()) == pytest.approx(1)
    assert head.fingerprint == "abc"


def test_accents_case_and_stretched_letters_change_no_feature():
    assert ngrams("Héééé ÇA va") == ngrams("he ca va")


def test_an_example_without_a_label_is_refused(tmp_path):
    (tmp_path / "en.txt").write_text("hello\n[text]\nhi\n")
    with pytest.raises(ValueError, match="before the first"):
        read_examples([tmp_path / "en.txt"])
