import pytest

from tests.support import build_text

VERBS = "walk talk jump play work look cook paint start want call turn pull push clean open help".split()  # noqa: SIM905
ENGLISH = (
    "I saw the cat and the dog. The dog saw the car. I want to thank the teacher.\n"
    "You are welcome to the house, because the house is warm. We receive the letter.\n"
    "She lives in London and likes the long days, like us. They left the US for a little lake.\n"
    "I think that's fine, but he'll say it's hell. I ride the horse. I live in the house.\n"
    "I said shit. The test is in the text. He took a tent, a team, a term and a teapot.\n"
    + "".join(f"I {verb}, she {verb}s, they {verb}ed, we are {verb}ing.\n" for verb in VERBS)
    + "I climb and she climbs.\n"
)
SINDHI = "هو صبح جو گهر ويو. هن کي صحيح جواب مليو. اها ضرورت جي ڳالهه آهي. هو شهر ۾ رهي ٿو.\n"


@pytest.fixture(scope="session")
def english_site(tmp_path_factory):
    return build_text(tmp_path_factory.mktemp("english"), ENGLISH * 30, language="en", keep_repeats=True)


@pytest.fixture(scope="session")
def sindhi_site(tmp_path_factory):
    return build_text(tmp_path_factory.mktemp("sindhi"), SINDHI * 30, language="sd", keep_repeats=True)
