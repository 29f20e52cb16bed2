"""Slow, obvious versions of the estimators and of an ARPA scorer. They share no code with lafz."""

from collections import Counter, defaultdict
from functools import cache

START, END, UNKNOWN = "<s>", "</s>", "<unk>"


class Textbook:
    """A history is a tuple of at most order - 1 words, which begins with START near a sentence's start."""

    def __init__(self, text, order):
        self.order = order
        self.after = defaultdict(Counter)
        for history, word in events(text, order):
            for start in range(len(history) + 1):
                self.after[history[start:]][word] += 1
        self.after = dict(self.after)
        self.words = [*self.after[()], UNKNOWN]
        self.katz_row = cache(self.katz_row)
        self.good_turing = cache(self.good_turing)

    def frequency(self, history, word):
        if not history:
            return (self.after[()][word] or 1) / (self.after[()].total() + 1)
        return self.after[history][word] / self.after[history].total()

    def laplace(self, history, word):
        seen = self.after.get(history, Counter())
        return (seen[word] + 1) / (seen.total() + len(self.words))

    def interpolation(self, history, word, weights):
        endings = [history[start:] for start in range(len(history) + 1)]
        seen = [(weights[-1 - len(ending)], ending) for ending in endings if ending in self.after]
        return sum(weight * self.frequency(ending, word) for weight, ending in seen) / sum(w for w, _ in seen)

    def stupid_backoff(self, history, word):
        if history not in self.after:
            return self.stupid_backoff(history[1:], word)
        return self.frequency(history, word) or 0.4 * self.stupid_backoff(history[1:], word)

    def backoff(self, history, word):
        return self.katz_row(history)[word]

    def katz_row(self, history):
        if not history:
            return {word: self.frequency((), word) for word in self.words}
        shorter = self.katz_row(history[1:])
        if history not in self.after:
            return shorter
        seen = self.after[history]
        kept = {word: self.good_turing(len(history))(count) for word, count in seen.items()}
        total = seen.total() + (kept == dict(seen))
        left = 1 - sum(kept.values()) / total
        unseen = sum(shorter[word] for word in self.words if word not in seen)
        return {
            word: kept[word] / total if word in seen else left * shorter[word] / unseen for word in self.words
        }

    def good_turing(self, length):
        n = Counter(count for h, seen in self.after.items() if len(h) == length for count in seen.values())
        for k in (5, 4, 3, 2):
            if all(n[r] for r in range(1, k + 2)) and (a := (k + 1) * n[k + 1] / n[1]) < 1:
                d = {r: ((r + 1) * n[r + 1] / n[r] / r - a) / (1 - a) for r in range(1, k + 1)}
                if all(0 < ratio < 1 for ratio in d.values()):
                    return lambda count, d=d: count * d.get(count, 1)
        return lambda count: count - 0.5


def events(text, order):
    for line in text.splitlines():
        tokens = [START, *line.split(), END]
        for end in range(1, len(tokens)):
            yield tuple(tokens[max(0, end - order + 1) : end]), tokens[end]


class Arpa:
    def __init__(self, text):
        self.probability, self.backoff, self.counts = {}, {}, []
        for line in text.split("\n"):
            if line.startswith("ngram "):
                self.counts.append(int(line.split("=")[1]))
            elif "\t" in line:
                probability, words, *backoff = line.split("\t")
                ngram = tuple(words.split(" "))
                self.probability[ngram] = 10 ** float(probability)
                self.backoff[ngram] = 10 ** float(*backoff)
        self.words = [ngram[0] for ngram in self.probability if len(ngram) == 1 and ngram != (START,)]

    def score(self, history, word):
        if (*history, word) in self.probability:
            return self.probability[*history, word]
        return self.backoff.get(history, 1) * self.score(history[1:], word)
