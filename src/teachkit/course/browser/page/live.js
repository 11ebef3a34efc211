// Brings a page to life: a lesson, the index with its progress, or one puzzle from a link.

import { Python, keepForOffline } from "./python.js";
import { Widget } from "./widget.js";
import { Work } from "./work.js";

export { Lesson } from "./lesson.js";

export function showProgress() {
  for (const entry of document.querySelectorAll("[data-exercises]")) {
    const { done } = new Work(entry.dataset.page).read();
    const names = entry.dataset.exercises.split(" ").filter(Boolean);
    const passed = names.filter((name) => done[name] === "passed");
    entry.textContent = names.length ? `${passed.length} of ${names.length} exercises done` : "";
  }
}

export async function openLink(player) {
  const python = new Python((_, words) => widget.status(words), (_, reason) => (reason ? python.fail(reason) : location.reload()));
  const widget = new Widget(document.querySelector("figure"), player, python, (_, { link }) =>
    history.replaceState(null, "", link),
  );
  addEventListener("hashchange", () => location.reload());
  python.start();
  const { outputs, error } = await python.ask({ do: "open", link: location.hash });
  if (error) return python.tell(`Nothing to show: ${error}.`, "failed");
  widget.adopt(outputs[0]);
  python.tell("", "ready");
  keepForOffline();
}
