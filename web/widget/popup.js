/** @import { Suggester } from "./suggester.js" */
import { place } from "./placement.js";

/*
 * The list and its options stay in the page's own tree, where the field's ARIA references can reach
 * them, and are styled from the list's shadow root. Important rules from a shadow tree beat
 * all of the page's rules, and match nothing of the page's, so styles leak neither way. Only custom
 * properties pass, and they are the theme. A strict style-src allows constructed style sheets.
 */
const STYLES = `
  :host, ::slotted(*) { all: unset; box-sizing: border-box; }
  :host::before, :host::after, ::slotted(*)::before, ::slotted(*)::after { content: none; }
  :host(lafz-list) {
    --paper: #fff; --ink: #1d2327; --line: #c9ccce; --accent: #0f6b63; --on-accent: #fff; --tint: #e1f0ed;
    all: initial; box-sizing: border-box; display: flex; flex-wrap: wrap; padding: 3px; overflow: hidden;
    border: 1px solid var(--lafz-border, var(--line)); border-radius: var(--lafz-radius, 10px);
    background: var(--lafz-background, var(--paper)); color: var(--lafz-color, var(--ink));
    font: var(--lafz-font, 16px/1.5 system-ui, "Noto Naskh Arabic", sans-serif);
    direction: ltr; user-select: none; -webkit-user-select: none;
  }
  :host([dir="rtl"]) { direction: rtl; }
  :host([data-floating]) {
    position: fixed; top: var(--lafz-y, 0); left: var(--lafz-x, 0); z-index: 2147483647;
    width: max-content; max-width: calc(100vw - 8px); box-shadow: var(--lafz-shadow, 0 4px 16px #0003);
  }
  :host([data-dark]) {
    --paper: #1c2225; --ink: #e9ecec; --line: #49545a; --accent: #6fd3c5; --on-accent: #06211e; --tint: #1d3a38;
  }
  :host([hidden]) { display: none; }
  :host(lafz-status) { position: fixed; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  ::slotted(*) {
    min-width: 44px; padding: 4px 10px; border-radius: calc(var(--lafz-radius, 10px) - 3px);
    text-align: center; white-space: nowrap; cursor: pointer; touch-action: manipulation;
  }
  ::slotted([data-tab]), ::slotted(:hover) { background: var(--lafz-tint, var(--tint)); }
  ::slotted([aria-selected="true"]) {
    outline: 2px solid transparent;
    background: var(--lafz-accent, var(--accent)); color: var(--lafz-accent-color, var(--on-accent));
  }
  @media (pointer: coarse) { ::slotted(*) { padding-block: 10px; } }
`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * Show a suggester's list while its field has the focus: floating, or inside `container`.
 * @param {Suggester} suggester
 * @param {HTMLElement} field
 * @param {Element | undefined} container
 * @param {AbortSignal} signal
 */
export function showInPopup(suggester, field, container, signal) {
  const { element: list, announcer } = suggester.list;
  isolate(list);
  isolate(announcer);
  list.toggleAttribute("data-floating", !container);
  let wordStart = 0;
  const reposition = () => {
    if (!container && !list.hidden) place(list, field, wordStart);
  };
  const mount = () => {
    const parent = container ?? floatingParent(field);
    if (list.parentNode !== parent) parent.append(list, announcer);
    list.toggleAttribute("data-dark", hasLightText(field));
    if (!container) raise(list);
  };
  suggester.isWanted = () => /** @type {Document} */ (field.getRootNode()).activeElement === field;
  suggester.onOffer = (offer) => {
    wordStart = offer?.wordStart ?? 0;
    reposition();
  };
  mount();
  field.addEventListener("focus", mount, { signal });
  for (const type of ["focus", "blur"]) field.addEventListener(type, () => suggester.refresh(), { signal });
  window.addEventListener("scroll", reposition, { signal, capture: true, passive: true });
  window.visualViewport?.addEventListener("resize", reposition, { signal });
  signal.addEventListener("abort", () => [list, announcer].forEach((element) => element.remove()));
}

/** @param {HTMLElement} element */
function isolate(element) {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES.replaceAll(";", " !important;"));
  }
  const root = element.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(document.createElement("slot"));
}

/** Outside a modal dialog everything is inert, and ARIA references do not leave a shadow tree.
 * @param {HTMLElement} field */
function floatingParent(field) {
  const root = field.getRootNode();
  const region = field.parentElement?.closest("dialog, [popover], [role=dialog], main");
  return region ?? (root instanceof ShadowRoot ? root : document.body);
}

/** In the top layer, no ancestor can clip, move or cover the list.
 * @param {HTMLElement} list */
function raise(list) {
  if (!list.showPopover || !list.isConnected) return;
  list.popover = "manual";
  list.togglePopover(false);
  list.showPopover();
}

/** The field's own colours say more about the page's theme than the system's setting does.
 * @param {HTMLElement} field */
function hasLightText(field) {
  const [red, green, blue] = (getComputedStyle(field).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 450;
}
