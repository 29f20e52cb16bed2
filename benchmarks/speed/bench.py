"""The texts, sites and queries that the parts share, each made when first needed."""

import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lafz
from lafz.corpus import read_lines
from lafz.text.profile import load_profile
from lafz.text.spelling import Spelling
from lafz.text.tokens import BREAK, Tokenizer


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
    held_out: str


SINDHI = Corpus("sindhi/train", "sd", "sindhi/test")
ENGLISH = Corpus("english/train", "en", "english/test")
SMALL = Corpus("sindhi/treebank", "sd", "sindhi/flores")
UNTUNED = [
    Corpus("sindhi/more", "sd", "sindhi/flores"),
    Corpus("english/chat-train", "en", "english/chat-test"),
    Corpus("tajik/religious", "tg", "tajik/news"),
]


@dataclass(frozen=True)
class Bench:
    corpora: Path
    work: Path
    kenlm: str | None
    predictionary: Path | None

    def path(self, name: str, suffix: str) -> Path:
        return self.work / (name.replace("/", "-") + suffix)

    def text(self, name: str) -> Path:
        """Unpacked, so that no one is timed on decompression."""
        path = self.path(name, ".txt")
        if not path.exists():
            lines = read_lines(next(self.corpora.glob(f"{name}.txt*")))
            path.write_text("".join(line + "\n" for line in lines), "utf-8")
        return path

    def tokens(self, corpus: Corpus) -> Path:
        """Folded and tokenised, as the peers need their text."""
        path = self.path(corpus.name, ".tokens")
        if not path.exists():
            lines = (ready(corpus.language, line) for line in read_lines(self.text(corpus.name)))
            path.write_text("".join(line + "\n" for line in lines if line), "utf-8")
        return path

    def site(self, corpus: Corpus, engine: str = "js") -> Path:
        output = self.path(corpus.name, f".{engine}")
        return lafz.build(self.text(corpus.name), output, language=corpus.language, engine=engine).path

    def queries(self, corpus: Corpus, count: int) -> list[str]:
        """Whole paragraphs of held-out text as a typist meets them: each word after 0, 1 and 2 letters."""
        lines = [line for line in read_lines(self.text(corpus.held_out)) if line]
        random.Random(0).shuffle(lines)
        queries: list[str] = []
        for line in lines:
            starts = [0, *(at + 1 for at, character in enumerate(line) if character == " ")]
            queries += (
                line[:end] for end in sorted({start + typed for start in starts for typed in range(3)})
            )
            if len(queries) >= count:
                break
        return queries[:count]


def ready(language: str, text: str) -> str:
    return " ".join(filter(None, (_ready_chunk(language, chunk) for chunk in text.split())))


@cache
def _ready_chunk(language: str, chunk: str) -> str:
    tokenizer, spelling = _rules(language)
    tokens = (token for token in tokenizer.tokens(chunk) if token != BREAK)
    return " ".join(spelling.fold(token).replace(" ", "_") or token for token in tokens)


@cache
def _rules(language: str) -> tuple[Tokenizer, Spelling]:
    return Tokenizer(load_profile(language)), Spelling(load_profile(language))
