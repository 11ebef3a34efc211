// Puts the notebook's own player in place of each still. Without scripts, the stills stay.

async function inflate(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream);
}

async function unpacked(base64) {
  const made = await (await inflate(base64)).json();
  return { ...made, buffer: player.bytesOf(made.buffer) };
}

async function play(figure) {
  const { scene, controls, starts, ...packed } = JSON.parse(figure.querySelector("script").textContent);
  const buffer = new DataView(await (await inflate(packed.buffer)).arrayBuffer());
  const shipped = await Promise.all(packed.nearby.map(unpacked));
  const sliders = controls?.filter(({ id }) => shipped.some((made) => made.id === id)) ?? [];
  shipped.push(...sliders.map(({ id, value }) => ({ id, value, start: starts[id], scene, buffer, controls })));
  const expected = Boolean(figure.closest("[data-cell]")); // Python is on its way
  const shown = expected ? controls : sliders.length ? sliders : null;
  figure.model = player.plainModel({ scene, buffer, controls: shown, starts, shipped, expected, live: false });
  figure.stopPlayer = player.render({ model: figure.model, el: figure });
  figure.querySelector(":scope > img").remove();
}

// What is folded away may be an answer, so only the teacher's copy prints it open.
addEventListener("beforeprint", () => {
  if (!document.querySelector("body > .edition")) return;
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((each) => (each.open = true));
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});

await Promise.all(Array.from(document.querySelectorAll("figure.scene:has(> script)"), play));
document.querySelector(":target")?.scrollIntoView(); // A player is not the same height as its still.
document.body.dataset.ready = "";
