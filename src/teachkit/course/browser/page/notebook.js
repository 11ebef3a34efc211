// Tells a reader's work in a notebook from the lesson that they were given. See stamp.py.

import { say } from "./say.js";

const VERSION = 1;

export const textOf = (cell) => [cell.source].flat().join("");

// Code that was written in another edition must not bring that edition's language with it.
const LANGUAGE_CALL = /\bset_language\("\w+"\)/;
export const inLanguageOf = (given, text) => text.replace(LANGUAGE_CALL, (call) => LANGUAGE_CALL.exec(given)?.[0] ?? call);

// The CRC-32 of all that a reader can change in a cell.
function digest(cell) {
  const { slideshow, tags = [] } = cell.metadata;
  const text = [cell.cell_type, slideshow?.slide_type, ...tags, textOf(cell)].join("\n");
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

// The first sites stamped no notebook, so `unstamped.json` lists their lessons. It never changes.
export const fetchUnstamped = async () => (await fetch(new URL("unstamped.json", import.meta.url))).json();

// `unstamped` is that file's entry for this lesson, if it has one. Returns:
//   related    the notebook began as this lesson
//   behind     the lesson has changed since
//   untouched  the reader has changed no cell
//   edits      by the id of a lesson's cell, the reader's cell that takes its place
//   own        by the id of a lesson's cell, or "" for the top, the reader's cells that follow it
export function compare(theirs, lesson, unstamped = []) {
  const { version = VERSION, given = unstamped } = theirs.metadata.teachkit_site ?? {};
  if (version > VERSION) throw new Error(say("it comes from a later version of this site"));
  const wasGiven = (cell) => given.includes(digest(cell));
  const origins = originsOf(theirs, lesson);
  const [edits, own] = [new Map(), new Map()];
  let above = "";
  for (const cell of theirs.cells) {
    const origin = origins.get(cell);
    above = origin?.id ?? above;
    if (wasGiven(cell) && origin) continue;
    if (origin && digest(origin) === digest(cell)) continue;
    // An answer replaces its stub. Any other edit gives way to a correction, and goes below it.
    if (origin && (origin.metadata.exercise || wasGiven(origin))) edits.set(origin.id, cell);
    else if (textOf(cell).trim() && !isDropped(cell)) own.set(above, [...(own.get(above) ?? []), cell]);
  }
  function isDropped(cell) {
    return wasGiven(cell) && !lesson.cells.some((each) => digest(each) === digest(cell));
  }

  const [has, latest] = [theirs.cells.map(digest), lesson.cells.map(digest)];
  const lacks = (cell) => !cell.metadata.exercise && !has.includes(digest(cell));
  const behind = given.length ? `${given}` !== `${latest}` && `${has}` !== `${latest}` : lesson.cells.some(lacks);
  const untouched = `${has}` === `${given}`;
  return { related: origins.size > 0 || untouched, behind, untouched, edits, own };
}

// Some editors lose ids, and a pasted cell repeats another's text, so the surest sign goes first.
function originsOf(theirs, lesson) {
  const [origins, unclaimed] = [new Map(), new Set(lesson.cells)];
  for (const sign of [(cell) => cell.id, (cell) => cell.metadata.exercise, textOf]) {
    for (const cell of theirs.cells.filter((each) => sign(each) && !origins.has(each))) {
      const origin = [...unclaimed].find((each) => sign(each) === sign(cell));
      if (unclaimed.delete(origin)) origins.set(cell, origin);
    }
  }
  return origins;
}

export const newId = () => `own-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`;

// The lesson with the reader's work in it.
export function merged(lesson, { edits, own }) {
  const source = (cell) => inLanguageOf(lesson.cells.map(textOf).join("\n"), textOf(cell));
  const after = (id) =>
    (own.get(id) ?? []).map(({ metadata: { exercise, ...metadata }, ...cell }) => ({ ...cell, source: source(cell), metadata, id: newId() }));
  const inPlace = (cell) => {
    const edit = edits.get(cell.id);
    return edit ? { ...edit, id: cell.id, metadata: { ...cell.metadata, ...edit.metadata } } : cell;
  };
  return { ...lesson, cells: [...after(""), ...lesson.cells.flatMap((cell) => [inPlace(cell), ...after(cell.id)])] };
}
