// A verdict belongs to the code that earned it, and is withdrawn when that code changes.

import { say } from "./say.js";

export class Verdicts {
  // Each check joins an exercise's cell, `answer`, to a cell that checks it.
  // `text` is the answer that the verdict on show was given for.
  constructor(cells, work) {
    this.work = work;
    this.checks = cells.flatMap((answer) =>
      cells
        .filter(({ source, code }) => code && answer.exercise && source.includes(`.${answer.exercise}.check`))
        .map((cell) => ({ answer, cell, text: answer.source })),
    );
    for (const { answer, cell } of this.checks) answer.then.push(cell.key);
  }

  // The exercises whose verdicts a run of this cell undoes.
  exercisesOf(cell) {
    return this.checks.filter((it) => it.cell === cell || it.answer === cell).map(({ answer }) => answer.exercise);
  }

  hasNothingToCheck(cell) {
    return this.checks.some(({ answer, cell: check }) => check === cell && answer !== cell && answer.failed);
  }

  // The cell has run and Python says `done`, or the cell was skipped.
  record(cell, done = {}) {
    for (const check of this.checks.filter((it) => it.cell === cell)) {
      Object.assign(check, { text: check.answer.ran, status: done[check.answer.exercise] });
      this.review(check.answer);
    }
  }

  // After any change to a cell's text.
  review(answer) {
    for (const check of this.checks.filter((it) => it.answer === answer)) {
      this.work.put("done", answer.exercise, check.text === answer.text ? check.status : undefined);
    }
    this.show();
  }

  // What was wrong stays on show, since the reader is mending it. A tick goes.
  show() {
    for (const { answer, cell, text, status } of this.checks) {
      const stale = text !== answer.text;
      cell.note.textContent = stale ? say("This answer has not been checked since it changed.") : "";
      cell.outputs.hidden = stale && !["wrong", "raised", "stopped"].includes(status);
    }
  }
}
