import numpy as np
import pytest

from stagedoor.language.classifier import BUCKETS, Head, hashed, ngrams
from training.fitting import read_examples


def test_a_saved_head_keeps_each_weight_in_its_bucket(tmp_path):
    wording = np.zeros((BUCKETS, 2), dtype=np.float32)
    wording[hashed(ngrams("soup"))[0]] = [0.5, -2]
    Head(("food", "animals"), np.eye(2), wording, np.array([1, 2]), "abc").save(tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    assert (head.labels, head.fingerprint, head.bias.tolist()) == (("food", "animals"), "abc", [1, 2])
    assert np.array_equal(head.wording, wording)
    assert np.array_equal(head.meaning, np.eye(2))


def test_accents_case_and_stretched_letters_change_no_feature():
    assert ngrams("Héééé ÇA va") == ngrams("he ca va")


def test_an_example_without_a_label_is_refused(tmp_path):
    (tmp_path / "en.txt").write_text("hello\n[text]\nhi\n")
    with pytest.raises(ValueError, match="before the first"):
        read_examples([tmp_path / "en.txt"])
