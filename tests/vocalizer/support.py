"""The demo's samples, and seeded Persian text that is as untidy as people's."""

import random
import re
from pathlib import Path

import lafz

DEMO = Path(__file__).parents[2] / "demo"
TAJIK, MARKED = DEMO / "tajik-everyday.txt", DEMO / "persian-everyday.txt"
OUTPUTS = ("marks", "latin", "tajik")
MARK = re.compile("[\u064b-\u0652\u0654\u0670]")

LETTERS = "آابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهیءئااوویییهه"
WORDS = MARK.sub("", MARKED.read_text("utf-8")).split("\n", 2)[2].replace(".", "").replace("،", "").split()
AFFIXES = ["ها", "های", "ی", "ای", "تر", "م", "شان", "را", "اند", "ست", "گی", "و", "می", "نمی", "ال"]
GAPS = [" "] * 8 + [
    "\u200c",
    "\u200c",
    "",
    "، ",
    ". ",
    "\n",
    "\r\n",
    "  ",
    " \u200c",
    " 12 ",
    " «",
    "» ",
    " word ",
]
ODDITIES = [*"َُِّْٰٕٓٔٗ", *"ًٌٍ", *"ـيكۀةأؤٹڙﻻﺑ۱😀\t\u200d\u200f\u2028\ufeff", "constructor", "<b>"]


def plain_words(count, seed):
    """Known words, known words with affixes, and made-up words."""
    chance = random.Random(seed)
    makers = [
        lambda: chance.choice(WORDS),
        lambda: chance.choice(WORDS) + chance.choice(["", "\u200c"]) + chance.choice(AFFIXES),
        lambda: "".join(chance.choices(LETTERS, k=chance.randint(1, 8))),
        lambda: chance.choice(AFFIXES),
    ]
    return [maker() for maker in chance.choices(makers, [5, 2, 2, 1], k=count)]


def plain_text(count, seed):
    chance = random.Random(seed)
    return "".join(word + chance.choice(GAPS) for word in plain_words(count, seed))


def untidy_text(count, seed):
    """With marks in any place, variant letters, and characters of every other kind."""
    chance = random.Random(seed)
    return "".join(
        character + "".join(chance.choices(ODDITIES, k=chance.choices([0, 1, 2], [20, 3, 1])[0]))
        for character in plain_text(count, seed)
    )


def build_from(folder, tajik, *, marked=None, lexicon=None):
    """`vocalize` of a vocalizer trained on these texts."""
    files = {}
    for name, text in {"tajik.txt": tajik, "marked.txt": marked, "lexicon.tsv": lexicon}.items():
        files[name] = [] if text is None else [folder / name]
        for path in files[name]:
            path.write_text(text, "utf-8")
    site = folder / "site"
    lafz.build_vocalizer(files["tajik.txt"], site, marked=files["marked.txt"], lexicons=files["lexicon.tsv"])
    return lafz.load_vocalizer(site).vocalize
