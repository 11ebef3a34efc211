// A page's work as a notebook file, and back.

import { compare, inLanguageOf, newId, textOf } from "./notebook.js";
import { say } from "./say.js";

const keyOf = (cell) => cell.metadata.exercise ?? cell.id;
const codeCell = (id, source) => {
  const metadata = { slideshow: { slide_type: "skip" } };
  return { cell_type: "code", id, metadata, source, outputs: [], execution_count: null };
};

// `cells` are the page's. `outputsOf(cell)` gives one's outputs, or nothing if the stored ones hold.
export function asNotebook(lesson, cells, widgets, outputsOf) {
  const filled = (stored, cell) => {
    const outputs = outputsOf(cell) ?? stored.outputs;
    const { link } = widgets[`${cell.key}/0`] ?? {};
    return [{ ...stored, source: cell.text, outputs }, ...(link ? [puzzleCell(cell.text, link)] : [])];
  };
  const written = lesson.cells.flatMap((stored) => {
    const at = cells.findIndex(({ key, own }) => !own && key === keyOf(stored));
    if (at < 0) return [stored];
    const next = cells.findIndex(({ own }, number) => number > at && !own);
    const own = cells.slice(at + 1, next < 0 ? undefined : next);
    const idOf = ({ key }) => (/^own-\w+$/.test(key) ? key : newId());
    return [...filled(stored, cells[at]), ...own.flatMap((cell) => filled(codeCell(idOf(cell), ""), cell))];
  });
  const teachkit_site = { ...lesson.metadata.teachkit_site, widgets };
  return { ...lesson, metadata: { ...lesson.metadata, teachkit_site }, cells: written };
}

// If the widget has a name, such as `editor`, the cells below get the reader's puzzle under it.
function puzzleCell(source, link) {
  const [, name] = /\n([A-Za-z_]\w*)\s*$/.exec(source) ?? [];
  const made = `from_link(${JSON.stringify(link)})`;
  const head = `# ${say("The puzzle above, as you left it.")}\nfrom teachkit.widgets import from_link\n\n`;
  return codeCell(newId().replace("own", "mine"), head + (name ? `${name} = ${made}\n${name}` : made));
}

// The work in a file, in the parts that `Work` keeps, and how many cells a page cannot show.
// `keys` are those of the lesson's cells that are on the page.
export function workIn(text, lesson, keys, unstamped) {
  let theirs;
  try {
    theirs = JSON.parse(text);
    theirs.metadata.teachkit_site;
    theirs.cells.forEach((cell) => cell.metadata.tags);
  } catch {
    throw new Error(say("it is not a notebook, or it was cut short"));
  }
  const { related, edits, own } = compare(theirs, lesson, unstamped);
  if (!related) throw new Error(say("it is not a notebook of this lesson"));
  const widgets = { ...theirs.metadata.teachkit_site?.widgets };
  const isPuzzle = (cell) => /^mine-/.test(cell.id) && Object.values(widgets).some(({ link }) => textOf(cell).includes(link));
  const [cells, added] = [{}, {}];
  let [above, left] = [keys[0], 0];
  const add = (cell) => {
    if (cell.cell_type !== "code") return void left++;
    if (isPuzzle(cell)) return;
    const key = /^own-\w+$/.test(cell.id) ? cell.id : `own-${cell.id ?? theirs.cells.indexOf(cell)}`.replaceAll(/(?<!^own)\W/g, "_");
    cells[key] = inLanguageOf(lesson.cells.map(textOf).join("\n"), textOf(cell));
    (added[above] ??= []).push(key);
  };
  own.get("")?.forEach(add);
  for (const stored of lesson.cells) {
    const [key, edit] = [keyOf(stored), edits.get(stored.id)];
    if (keys.includes(key)) above = key;
    if (edit && textOf(edit) !== textOf(stored)) {
      if (above === key && edit.cell_type === "code") cells[key] = textOf(edit);
      else add(edit);
    }
    own.get(stored.id)?.forEach(add);
  }
  return { cells, added, widgets, left };
}
