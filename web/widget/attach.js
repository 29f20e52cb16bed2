/**
 * Show suggestions under a text field.
 * @param {HTMLTextAreaElement} field
 * @param {{ suggest(text: string): Promise<{ word: string }[]> }} predictor
 * @returns {() => void} a function that detaches the suggestions
 */
export function attach(field, predictor) {
  const list = document.createElement("div");
  const update = async () => {
    const suggestions = await predictor.suggest(field.value.slice(0, field.selectionStart));
    list.replaceChildren(
      ...suggestions.map(({ word }) => Object.assign(document.createElement("div"), { role: "option", textContent: word })),
    );
  };
  list.role = "listbox";
  field.after(list);
  field.addEventListener("input", update);
  update();
  return () => {
    field.removeEventListener("input", update);
    list.remove();
  };
}
