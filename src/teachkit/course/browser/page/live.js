// Brings a page to life: a lesson, the index with its progress, or one puzzle from a link.

import { Python } from "./python.js";
import { say } from "./say.js";
import { Widget } from "./widget.js";
import { Work } from "./work.js";

export { Lesson } from "./lesson.js";

export function showProgress() {
  for (const entry of document.querySelectorAll("[data-exercises]")) {
    const { done } = new Work(entry.dataset.page).read();
    const names = entry.dataset.exercises.split(" ").filter(Boolean);
    const passed = names.filter((name) => done[name] === "passed");
    const places = { passed: passed.length, count: names.length };
    entry.textContent = names.length ? say("{passed} of {count} exercises done", places) : "";
  }
}

export async function openLink(player) {
  const python = new Python((_, words) => widget.status(words), (_, reason) => (reason ? python.fail(reason) : location.reload()));
  const widget = new Widget(document.querySelector("figure"), player, python, (_, { link }) =>
    history.replaceState(null, "", link),
  );
  addEventListener("hashchange", () => location.reload());
  for (const edition of document.querySelectorAll("a[hreflang]")) {
    edition.onpointerdown = edition.onclick = () => void (edition.hash = location.hash);
  }
  python.start();
  const { outputs, error } = await python.ask({ do: "open", link: location.hash, language: document.documentElement.lang });
  if (error) return python.tell(say("Nothing to show: {reason}.", { reason: error }), "failed");
  widget.adopt(outputs[0]);
  python.tell("", "ready");
  python.keepForOffline();
}
