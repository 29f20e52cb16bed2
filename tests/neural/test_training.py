import numpy as np
import pytest
import torch

from lafz.errors import LafzError
from lafz.neural import learner
from lafz.neural.fitting import Material, fit
from lafz.neural.holding import hold_out
from lafz.neural.lexicon import BLANK_ROW, RARE_CAPITALISED_ROW, RARE_ROW, Lexicon
from lafz.neural.mixing import tune_weight
from lafz.neural.passages import Passages
from lafz.neural.schedule import Schedule
from lafz.neural.shape import Shape, choose_shape
from lafz.neural.softmax import Sampler, losses
from lafz.options import ModelOptions, Source
from lafz.progress import silent
from lafz.text.encoding import encode_corpus
from lafz.text.profile import load_profile
from lafz.text.spelling import Spelling
from lafz.text.tokens import BREAK, BREAK_ID, UNKNOWN
from tests.support import generated_text, generated_words

SPELLING = Spelling(load_profile("en"))
TINY = Shape(units=32, width=16, rows=100)
HOURS = 600


def material(training, held_out, size=40):
    words = [UNKNOWN, BREAK, *generated_words(size)]
    return Material(np.array(training), np.array(held_out), words, np.ones(len(words), int), SPELLING)


def counting():
    sentence = [BREAK_ID, *range(2, 42)]
    return material(sentence * 26, sentence * 7)


@pytest.mark.parametrize("bfloat16", [False, True])
def test_it_learns_with_and_without_bfloat16(tmp_path, monkeypatch, bfloat16):
    monkeypatch.setattr(learner, "has_bfloat16", lambda _: bfloat16)
    assert fit(counting(), TINY, HOURS, tmp_path / "state.pt", silent).schedule.best_loss < 0.2


def test_an_interrupted_run_goes_on_from_its_checkpoint(tmp_path):
    def interrupt_halfway(stage, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(counting(), TINY, HOURS, tmp_path / "state.pt", interrupt_halfway)
    shares = []
    trained = fit(
        counting(), TINY, HOURS, tmp_path / "state.pt", lambda _, done, total: shares.append(done / total)
    )
    assert 0.45 < shares[0] < 0.55
    assert trained.schedule.best_loss < 0.2


def test_it_stops_early_on_text_that_can_only_be_memorised_and_keeps_its_best_weights(tmp_path):
    noise = np.random.default_rng(0).integers(1, 42, 2000)
    trained = fit(material(noise[:1100], noise[1100:]), TINY, HOURS, tmp_path / "state.pt", silent)
    last = torch.load(tmp_path / "state.pt")
    assert trained.schedule.passes < 12
    assert trained.schedule.best_loss < last["loss"]
    assert not torch.equal(trained.network.table, last["learner"]["network"]["table"])


def test_a_damaged_checkpoint_is_named(tmp_path):
    (tmp_path / "state.pt").write_bytes(b"PK\3\4 cut short")
    with pytest.raises(LafzError, match=r"state\.pt is damaged"):
        fit(counting(), TINY, HOURS, tmp_path / "state.pt", silent)


def test_the_learning_rate_reaches_zero_with_the_time():
    rates = [Schedule(100, seconds=seconds, steps=1000).rate for seconds in (10, 60, 100, 130)]
    assert rates == pytest.approx([1, 0.5, 0, 0])


@pytest.mark.parametrize(("size", "error"), [(3000, 1e-4), (500, 0.08)])
def test_the_sampled_softmax_estimates_the_whole_one(size, error):
    torch.manual_seed(0)
    log_prior = -torch.arange(1, 3001).log() + 10
    contexts, table, targets = torch.randn(200, 8), 0.2 * torch.randn(3000, 8), torch.randint(3000, (200,))
    targets[:3] = torch.tensor([0, 1, 2999])
    logits = contexts @ table.T + log_prior
    sample = Sampler(log_prior, size).draw()
    estimate = losses(contexts, targets, logits[range(200), targets], sample, table[sample.ids])
    exact = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
    assert (estimate - exact).abs().mean() < error


def test_a_word_takes_its_own_row_or_a_rare_one_and_its_longest_pieces():
    lexicon = Lexicon(pieces=["^wal", "^walk", "ng$", "g$", "king$"], words=["walking"])
    assert lexicon.rows(["walking", "Walrus", "dog"], SPELLING).tolist() == [
        [8, 4, 5, 7],
        [RARE_CAPITALISED_ROW, 3, BLANK_ROW, BLANK_ROW],
        [RARE_ROW, BLANK_ROW, 6, BLANK_ROW],
    ]


def test_each_sentence_is_either_held_out_or_kept(tmp_path):
    def sentences(*blocks):
        return [
            tuple(part)
            for ids in blocks
            for part in np.split(ids, np.flatnonzero(ids == BREAK_ID))
            if len(part) > 1
        ]

    (tmp_path / "corpus.txt").write_text(generated_text(30_000), "utf-8")
    corpus = encode_corpus(ModelOptions((Source(str(tmp_path / "corpus.txt")),)))
    rest, held_out = hold_out(corpus)
    assert len(held_out) > 2000
    assert sorted(sentences(held_out, *rest.texts[0].tokens)) == sorted(sentences(*corpus.texts[0].tokens))


def test_passages_begin_with_a_sentence_and_change_with_each_pass():
    ids = np.arange(20_000)
    ids[::10] = BREAK_ID
    passages = Passages(ids)
    first, later = passages.batch(0), passages.batch(passages.batches_a_pass)
    assert np.mean(first[0] == BREAK_ID) > 0.8
    assert np.array_equal(first, passages.batch(0))
    assert not np.array_equal(first, later)


def test_the_tuned_weight_is_the_share_of_words_that_only_the_network_foresees():
    neural = np.array([0.5, 0.5, 0.5, 1e-9])
    assert tune_weight(neural, 0.5 + 1e-9 - neural) == pytest.approx(0.75)


def test_less_room_text_or_time_each_make_the_network_smaller():
    full = choose_shape(1e9, 10**9, 1e4)
    assert full == Shape(units=640, width=192, rows=24_000)
    for limits in [(500_000, 10**9, 1e4), (1e9, 100_000, 1e4), (1e9, 10**9, 2)]:
        assert choose_shape(*limits).units < full.units
