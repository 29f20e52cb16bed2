"""Short ways to read a corpus, and model-written sample text."""

from lafz.corpus import CorpusReader
from lafz.options import ModelOptions, Source

PROSE = [
    "The river rose in the night, and by morning the lower fields were under water. Nobody in the village "
    "had seen it so high. The old ferryman said that it would fall again before the week was out.",
    "We carried the grain up to the school, which stands on the only hill for miles. The children thought it "
    "a holiday. Their teacher, who had walked in from the town, made them count the sacks.",
    "On the third day the water began to leave. It left behind a fine brown mud, a great many frogs, and one "
    "boat that belonged to no one. That year the harvest was the best that anyone could remember.",
]
SINDHI = [
    "سنڌي ٻولي تمام پراڻي ٻولي آهي ۽ ان جو ادب به وڏو آهي. ڳوٺ جا ٻار روز صبح جو اسڪول وڃن ٿا. "
    "اتي اهي پڙهڻ ۽ لکڻ سکن ٿا ۽ شام جو پنهنجي گهر موٽي اچن ٿا.",
    "درياهه ۾ پاڻي وڌي ويو ته هاري پنهنجي ٻنين ڏانهن ويا. هن سال فصل سٺو ٿيو آهي ۽ سڀ ماڻهو خوش آهن. "
    "بازار ۾ انب ۽ کجور جام اچي ويا آهن ۽ اگهه به گهٽ آهي.",
]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def as_text(lines):
    return "".join(line + "\n" for line in lines)


def read(*locations, encoding=None, column=None, **options):
    """The pieces that the reader gives, and its report."""
    sources = tuple(Source(str(location), encoding=encoding, column=column) for location in locations)
    reader = CorpusReader(ModelOptions(sources, **options))
    return [piece for source in sources for piece in reader.read(source)], reader.report


def paragraphs(*locations, **options):
    pieces, _ = read(*locations, **options)
    return [line for line in b"".join(pieces).decode().split("\n") if line]


def notes(*locations, **options):
    return "\n".join(read(*locations, **options)[1].notes)
