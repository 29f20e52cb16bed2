/** The types of lafz.js, which lies at the root of every built site. */

export interface Suggestion {
  /** In its usual spelling. An editor adds the capitals that the text calls for. */
  word: string;
  /** A probability. */
  score: number;
}

/** A file under the site's `models/` folder. */
export interface ModelFile {
  path: string;
  integrity?: string;
}

/** One model, as the site's index describes it. */
export interface ModelEntry {
  name: string;
  kind: string;
  title: string;
  language: string;
  direction: "ltr" | "rtl";
  credits: string[];
  /** Whether shards are fetched as text is typed, which the site's host can see. */
  onDemand: boolean;
}

/** Each row is a string of keys with spaces between them, the top row first. */
export interface KeyboardTable {
  rows?: string[];
  shift_rows?: string[];
  marks?: string[];
  beside_space?: string[];
  long_press?: Record<string, string>;
  qwerty?: string[];
  shift_qwerty?: string[];
  shift_space?: string;
}

/** The parts of a language's profile that an interface needs. */
export interface Profile {
  code: string;
  name: string;
  script: string;
  direction: "ltr" | "rtl";
  letters: string;
  keyboard: KeyboardTable;
  interface: Record<string, string>;
}

export interface Tokenizer {
  tokens(text: string): string[];
  /** What the end of `text` asks for: the words before it, and the unfinished word. */
  query(text: string): { history: string[]; prefix: string; atStart: boolean };
  wordAround(text: string, caret: number): { start: number; end: number };
}

export interface Spelling {
  /** The search key: no capitals, optional marks or variant letters. */
  fold(word: string): string;
  lower(text: string): string;
  upper(text: string): string;
}

/** The writer's own words, on this device only. */
export interface Personal {
  list(): Promise<{ word: string; count: number; added: boolean }[]>;
  blocked(): Promise<string[]>;
  add(word: string): Promise<void>;
  forget(word: string): Promise<void>;
  block(word: string): Promise<void>;
  unblock(word: string): Promise<void>;
  export(): Promise<string>;
  import(exported: string): Promise<void>;
  wipe(): Promise<void>;
  setPaused(paused: boolean): Promise<void>;
  isPaused(): Promise<boolean>;
}

export interface SuggestOptions {
  /** How many suggestions. Default 5. */
  k?: number;
  /** Words already shown for the word being typed, which then make room for others. */
  passed?: string[];
}

export interface Predictor {
  readonly entry: ModelEntry;
  readonly profile: Profile;
  readonly tokenizer: Tokenizer;
  readonly spelling: Spelling;
  readonly personal: Personal;
  /** Resolves when the whole model has arrived. */
  readonly complete: Promise<unknown>;
  /** The next word if `text` ends in a space, and else completions of its last word. Remembers nothing. */
  suggest(text: string, options?: SuggestOptions): Promise<Suggestion[]>;
  /** How `text` was read, and the longest history that the model has for it. */
  explain(text: string): Promise<{ tokens: string[]; prefix: string; history: string[] }>;
  /** Count the words of `text` as the writer's own. `after` is the text before it, as context only. */
  learn(text: string, options?: { after?: string }): Promise<void>;
}

/** All that `attach` needs is `suggest`, so a predictor can be wrapped or replaced. */
export type Suggesting = Pick<Predictor, "suggest"> & Partial<Predictor>;

export interface SiteOptions {
  /** The site's address. Default: the folder that holds lafz.js. */
  site?: string | URL;
  /** Read the model's files in some other way, as from a disk under Node. */
  fetchFile?: (file: ModelFile) => Promise<Uint8Array>;
}

export interface LoadOptions extends SiteOptions {
  /** A model's name. Default: the site's first. */
  model?: string;
  /** False gives the stored n-gram model alone. Default true. */
  aids?: boolean;
  /** False keeps personal words in memory only. Default true. */
  storage?: boolean;
}

export interface AttachOptions {
  /** How many suggestions, from 1 to 10. Default 5. */
  k?: number;
  /** Show the suggestions inside this element, instead of floating beside the caret. */
  container?: Element;
}

/** Call it, or its `detach`, to take the suggestions away. */
export type Detach = (() => void) & { detach(): void };

/** A fully loaded model, for `getCandidates`. */
export interface Model {
  readonly entry: ModelEntry;
}

export type Output = "marks" | "latin" | "tajik";

export interface Vocalizer {
  vocalize(text: string, options?: { to?: Output }): string;
  /** The same result in pieces. `choose` may fix the word at `start`..`end` to one of its readings' choices. */
  parts(
    text: string,
    options?: { to?: Output; choose?: (start: number, end: number) => object | undefined },
  ): { text: string; start?: number; end?: number; choice?: object }[];
  readings(
    word: string,
    options?: { to?: Output },
  ): { text: string; spoken: string; ezafe: boolean; choice: object }[];
}

/** Resolves as soon as the model's core can answer. */
export function load(options?: LoadOptions): Promise<Predictor>;
export function listModels(options?: SiteOptions): Promise<ModelEntry[]>;
/** Give a textarea, an input or a contenteditable element suggestions. */
export function attach(element: HTMLElement, predictor: Suggesting, options?: AttachOptions): Detach;
/** Resolves with every shard loaded. */
export function loadModel(site?: string | URL, options?: LoadOptions): Promise<Model>;
/** The likeliest words after `history`, at once. */
export function getCandidates(history: string[], model: Model, k?: number): string[];
export function loadVocalizer(options?: SiteOptions): Promise<Vocalizer>;
