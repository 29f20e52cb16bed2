"""Seeded text in several scripts, full of what trips tokenisers."""

import random

from tests.support import generated_text, generated_words

ODDITIES = [
    *" \n\t\r.,!?…'’\"”“«»()-_@#$/:؟،۔।۾۽ـ",
    *"\u200c\u200d\u200e\u200b\xa0\xad\ufeff\u0301\u064f\u0650\u094d\u2028\x1f",
    *[
        "İ",
        "ß",
        "ẞ",
        "ΟΣ",
        "ς",
        "ﷲ",
        "ﻻ",
        "ﬁ",
        "½",
        "Ⅻ",
        "٣",
        "3.5",
        "2002ع",
        "😀",
        "👨‍👩‍👧",
        "𐐀𐐨",
        "𝐀",
        "中文",
    ],
    *[
        "Mr.",
        "U.S.",
        "I.",
        "...",
        ". ",
        "a@b.org",
        "@ali",
        "http://x.y/z?q=1",
        "www.a.pk",
        "t.co/x",
        "end.It",
    ],
    *["<s>", "</s>", "<unk>", "</script>", "__proto__", "constructor", "<sentence break>", "<a number>"],
]

ALPHABETS = {
    "en": [*"etaoinshrdl", "E", "T", "a'", "é", "ß"],
    "sd": [*"اينوهرڪکجسھیڄ", "هُ", "هِ", "ءِ"],
    "fa": [*"ایردنهومتكي", "ه\u200cه", "بَ"],
    "tr": [*"aeiıInİrlşçğ"],
    "hi": [*"कतबरनस", "कि", "ता", "क्\u200dष"],
    "el": [*"αοσςΣεινάΟ", "𐐨", "𐐀"],
}


def odd_corpus(language, length):
    chance = random.Random(language)
    words = generated_words(length // 12, ALPHABETS[language])
    words += [spelled for word in words[:40] for spelled in (word.upper(), word.title())]
    chance.shuffle(words)
    return with_oddities(generated_text(length, words=words), chance, 0.04)


def with_oddities(text, chance, rate):
    return " ".join(
        word + chance.choice(ODDITIES) if chance.random() < rate else word for word in text.split(" ")
    )


def odd_queries(corpus, count, seed=0):
    """Stretches of the corpus that end anywhere, some with oddities or changed case, and plain nonsense."""
    chance = random.Random(seed)
    queries = []
    for _ in range(count):
        end = chance.randrange(len(corpus))
        text = corpus[max(0, end - chance.choice([1, 3, 10, 30, 500])) : end]
        nonsense = "".join(chance.choices(ODDITIES, k=chance.randint(1, 6)))
        unspaced = text.replace(" ", "😀").replace("\n", "")
        spoiled = [text.upper(), text.title(), text + nonsense, nonsense + text, nonsense, unspaced]
        queries.append(chance.choice([text] * 5 + [with_oddities(text, chance, 0.4), *spoiled]))
    return queries
