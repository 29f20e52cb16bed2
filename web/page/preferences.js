import { readRecord, writeRecord } from "./storage.js";

export const preferences = {
  count: 5,
  textScale: 1,
  english: false,
  qwerty: false,
  /** Until the person chooses, it depends on the device and the script. @type {boolean | null} */
  onScreen: null,
  model: "",
};
Object.assign(preferences, readRecord("preferences"));

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  // Only the changes are written, so that another tab's choices stay.
  writeRecord("preferences", { ...readRecord("preferences"), ...changes });
}
