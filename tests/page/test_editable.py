import random
from pathlib import Path

from tests.support import open_blank

WEB = Path(__file__).parents[2] / "web"
MISPLACED = """async (markups) => {
  const { editableField } = await import("./widget/editable.js");
  const element = document.body.appendChild(document.createElement("div"));
  element.contentEditable = "true";
  const field = editableField(element);
  return markups.flatMap(([markup, expected]) => {
    element.innerHTML = markup;
    return [...Array(expected.length + 1).keys()].flatMap((offset) => {
      field.select(offset, offset);
      const { text, start } = field.read();
      return text === expected && start === offset ? [] : [{ markup, offset, text, start }];
    });
  });
}"""


def random_document(chance):
    """Markup in the shapes that browsers make of typed lines, and the text that it stands for."""
    lines = [chance.choices(["ab", " ", "سنڌ"], k=chance.randint(0, 3)) for _ in range(chance.randint(1, 4))]
    styled = ["".join(chance.choice(["{}", "<b>{}</b>"]).format(part) for part in line) for line in lines]
    if chance.random() < 0.5:
        markup = "<br>".join(styled) + ("" if styled[-1] else "<br>")
    else:
        markup = "".join(f"<div>{line or '<br>'}</div>" for line in styled)
    return markup, "\n".join(map("".join, lines))


def test_every_offset_in_random_markup_is_found_again(page, host):
    open_blank(page, host(WEB).url)
    chance = random.Random(3)
    assert page.evaluate(MISPLACED, [random_document(chance) for _ in range(200)]) == []
