/** What the exporter writes at the top of sw.js. Paths are relative to the site's root. */
declare const BUILD: {
  /** Also stamped on each page. */
  id: string;
  pages: string[];
  /** Each file's checksum, in the form that `fetch` verifies. */
  files: Record<string, string>;
  /** The files that are stored only once a page asks for them. */
  onDemand: string[];
};
