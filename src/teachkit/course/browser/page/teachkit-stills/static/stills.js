// JupyterLite has no server to tidy a notebook as it is saved, so this does it as one is opened.
// A widget from an earlier visit would read "Loading widget..." for ever, and a notebook that is
// not trusted shows a PNG but no SVG.
(() => {
  const VIEW = "application/vnd.jupyter.widget-view+json";

  async function asPicture(output) {
    const { [VIEW]: view, "text/html": html, ...data } = output.data;
    const [, source, width] = /^<img src="(data:image\/svg[^"]+)".* width="(\d+)"/.exec(html ?? "") ?? [];
    if (!source) return;
    const image = Object.assign(new Image(), { src: source });
    await image.decode();
    const scale = (1.5 * width) / image.width;
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: image.width * scale, height: image.height * scale });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    data["image/png"] = canvas.toDataURL().split(",")[1];
    return { ...output.toJSON(), data, metadata: { "image/png": { width: +width } } };
  }

  async function tidy({ context, content }) {
    await context.ready;
    for (const { model } of content.widgets) {
      for (let at = 0; at < (model.outputs?.length ?? 0); at++) {
        const output = model.outputs.get(at);
        const still = await asPicture(output);
        if (still && model.outputs.get(at) === output) model.outputs.set(at, still);
      }
    }
  }

  const activate = (app) =>
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void tidy(panel) });
  const plugin = { id: "teachkit-stills:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["teachkit-stills"] = { init() {}, get: async () => () => plugin };
})();
