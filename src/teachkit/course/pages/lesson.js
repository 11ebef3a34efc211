// Puts the notebook's own player in place of each still. Without scripts, the stills stay.

async function inflate(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new DataView(await new Response(stream).arrayBuffer());
}

async function play(figure) {
  const { scene, buffer, controls } = JSON.parse(figure.querySelector("script").textContent);
  const state = { scene, buffer: await inflate(buffer), live: false };
  if (figure.closest("[data-cell]")) state.controls = controls; // Python is on its way
  figure.stopPlayer = player.render({ model: { get: (name) => state[name], on() {} }, el: figure });
  figure.querySelector(":scope > img").remove();
}

// What is folded away may be an answer, so only the teacher's copy prints it open.
addEventListener("beforeprint", () => {
  if (!document.querySelector("body > .edition")) return;
  const folded = document.querySelectorAll("details:not([open])");
  folded.forEach((each) => (each.open = true));
  addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
});

await Promise.all(Array.from(document.querySelectorAll("figure.scene"), play));
document.querySelector(":target")?.scrollIntoView(); // A player is not the same height as its still.
document.body.dataset.ready = "";
