/* The styles of what controls.js brings. They travel with it, to stay out of the page's first load. */

const KEYS = `
.keys { display: flex; justify-content: center; direction: ltr; }
/* The gaps between keys are transparent borders, so a touch between two keys still hits one. */
.key { position: relative; display: grid; flex: 0 1 calc(100% / var(--columns)); place-items: center; min-width: 0; height: var(--key-height); min-height: 0; padding: 0; border: solid transparent; border-width: 3px 1.5px; border-radius: 8px / 9.5px; outline-offset: -2px; background: var(--key) padding-box; font-size: 1.25rem; line-height: 1; white-space: nowrap; touch-action: none; }
.hinted .key[data-hint] { padding-top: .45rem; }
.hinted .key[data-hint]::after, .qwerty .key::before { position: absolute; color: var(--muted); font-size: .68rem; }
.hinted .key[data-hint]::after { content: attr(data-hint) / ""; top: .15rem; right: .15rem; }
.key[data-command] { flex-grow: 1; background-color: var(--command-key); font-size: .9rem; }
.key[data-command="space"] { flex-grow: 9; background-color: var(--key); color: var(--muted); }
.key.pressed { background-color: var(--tint); }
.key[aria-pressed="true"], .bubble .chosen { background-color: var(--accent); color: var(--on-accent); }
#keyboard[dir="rtl"] { font-family: var(--arabic-font); }
#keyboard[dir="rtl"] .key[data-command] svg { scale: -1 1; }
.key[data-locked] svg { fill: currentColor; }
.bubble { position: absolute; z-index: 3; display: flex; padding: .2rem; border: 1px solid var(--line); border-radius: .7rem; background: var(--key); box-shadow: 0 4px 16px #0004; font-size: 1.6rem; direction: ltr; pointer-events: none; }
.bubble span { display: grid; place-items: center; width: 2.4rem; height: 3rem; border-radius: .5rem; }
@media (hover: hover) { .key:hover:not([aria-pressed="true"]) { background-color: var(--tint); } }
@media (any-pointer: fine) {
  .qwerty .key[data-qwerty]::before { content: attr(data-qwerty) / ""; bottom: .25rem; left: .3rem; font-family: var(--font); }
}
@media (min-width: 44rem) and (min-height: 32rem) {
  .key { border-width: 3px; border-radius: 11px; font-size: 1.4rem; }
  .hinted .key[data-hint] { padding: 0; }
  .hinted .key[data-hint]::after { top: .3rem; right: .4rem; font-size: .85rem; }
}
`;

const PANELS = `
dialog { width: min(32rem, 100% - 1rem); max-width: none; max-height: calc(100dvh - 1rem); padding: .25rem 1.25rem 1.25rem; color: inherit; overscroll-behavior: contain; }
dialog::backdrop { background: #0008; }
dialog .top { padding: 0; }
dialog h2 { flex: 1; margin: 0; font-size: 1.2rem; }
dialog h3, #inspection h2 { margin: var(--above, 1rem) 0 .25rem; color: var(--muted); font-size: .875rem; font-weight: 600; }
dialog p { margin: .5rem 0; }
dialog ul { margin: 0; padding: 0; list-style: none; }
.row { display: flex; align-items: center; gap: .5rem; min-height: 3.5rem; border-bottom: 1px solid var(--line); }
.row > :first-child { flex: 1; min-width: 0; overflow-wrap: anywhere; }
.row [type="checkbox"] { width: 1.5rem; height: 1.5rem; }
.row select { min-width: 6.5rem; border: 0; background: var(--ground); }
form.row { flex-wrap: wrap; padding: .5rem 0; }
form.row > :first-child { min-width: 12rem; }
.row .quiet { padding: 0 .5rem; border: 0; color: var(--accent); }
.buttons { display: flex; flex-wrap: wrap; gap: .5rem; margin-top: 1rem; }
.danger { color: var(--danger); }
.word-lists { height: min(20rem, 40dvh); overflow: auto; outline: 0; }
[role="alert"]:empty { margin: 0; }
kbd { padding: 0 .35rem; border: 1px solid var(--line); border-radius: .3rem; font: .8rem var(--font); unicode-bidi: isolate; direction: ltr; }

#inspection { --above: .35rem; flex: 0 1 auto; order: -1; min-height: 5rem; max-height: 40dvh; padding: 0 1rem .5rem; overflow: auto; font-size: .875rem; outline-offset: -2px; }
.tokens { display: flex; flex-wrap: wrap; gap: .3rem; min-height: 1.5em; }
.tokens > * { padding: 0 .5rem; border: 1px solid var(--line); border-radius: .4rem; overflow-wrap: anywhere; }
.tokens .prefix { border-style: dashed; border-color: var(--accent); }
#history > * { border-color: transparent; background: var(--tint); }
#chart { width: 100%; border-spacing: 0 .15rem; }
#chart th { width: 1%; padding-inline-end: .75rem; font-weight: 400; text-align: start; white-space: nowrap; }
#chart td:last-child { width: 4.5rem; color: var(--muted); font-size: .875rem; font-variant-numeric: tabular-nums; text-align: end; }
#chart div { min-width: 2px; height: .6rem; border-radius: .3rem; background: var(--accent); forced-color-adjust: none; }

@media (min-width: 44rem) and (min-height: 32rem) {
  #inspection { --above: 1rem; font-size: 1rem; display: grid; grid-template-columns: 1fr 1fr; gap: 2rem; order: 0; max-height: none; padding: 0 1.5rem 1rem; border: 1px solid var(--line); border-radius: 1rem; background: var(--paper); }
}

.shortcuts { display: none; }
.shortcuts .row { min-height: 2.25rem; font-size: .875rem; }
@media (any-pointer: fine) { .shortcuts { display: block; } }
/* A dialog's own field brings up the system keyboard, and the two never show together. */
@media (pointer: coarse) { body:has(dialog) #keyboard { visibility: hidden; } }
`;

export function addControlStyles() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(KEYS + PANELS);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
