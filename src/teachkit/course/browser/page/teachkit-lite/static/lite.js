// What JupyterLite lacks for a course: corrected lessons, work that lasts, and a way to stop Python.
(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const address = (path) => new URL(path, new URL(config.baseUrl, location.href)).href;
  let [offers, say] = [0];
  window.WORDS = config.teachkitWords;
  const notify = (app, message, ...actions) =>
    app.commands.execute("apputils:notify", { message, type: "info", options: { autoClose: false, actions } });

  // The files in one of JupyterLite's databases, each folder before what is in it.
  function filesIn(name) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.transaction.abort(); // there is none, so make none
      opening.onerror = (event) => (event.preventDefault(), resolve([]));
      opening.onsuccess = ({ target: { result: database } }) => {
        if (database.objectStoreNames.contains("files")) {
          const reading = database.transaction("files").objectStore("files").getAll();
          Object.assign(reading, { onsuccess: () => resolve(reading.result), onerror: () => reject(reading.error) });
        } else resolve([]);
        database.close();
      };
    });
  }

  // The first sites kept every course of a host in one database. Each course takes a copy, once.
  async function adoptSharedWork({ serviceManager: { contents } }) {
    const adopted = `keys-and-lights adopted ${config.baseUrl}`;
    if (localStorage.getItem(adopted)) return;
    const ours = (await filesIn(`JupyterLite Storage - ${config.baseUrl}`)).map(({ path }) => path);
    for (const file of await filesIn(config.teachkitSharedStorage)) {
      if (ours.includes(file.path)) continue;
      if (file.type !== "directory") await contents.save(file.path, file);
      else await contents.rename((await contents.newUntitled({ type: "directory" })).path, file.path);
    }
    localStorage.setItem(adopted, "yes");
  }

  // A saved notebook hides the site's own. Replace it if it is untouched, and otherwise offer to.
  async function bringCorrections(app, context) {
    const { compare, fetchUnstamped, merged } = await import(address("../live/notebook.js"));
    const { contents } = app.serviceManager;
    const { path } = context;
    const [, folder, name] = /^(.*?)([^/]*)$/.exec(path);
    if (!config.teachkitEditions.includes(folder)) return;
    const latest = async (file) => (await fetch(address(file), { cache: "no-cache" })).json();
    if (!(await latest(`api/contents/${folder}all.json`)).content.some((file) => file.path === path)) return;
    const [lesson, unstamped] = await Promise.all([latest(`files/${folder}${encodeURIComponent(name)}`), fetchUnstamped(), context.ready]);
    const work = () => compare(context.model.toJSON(), lesson, unstamped[name]);
    const save = (name, content) => contents.save(name, { type: "notebook", format: "json", content });
    const become = (content) => save(path, content).then(() => context.revert());

    async function update() {
      if (context.isDisposed || context.path !== path) return notify(app, say("Open {path} again to update it.", { path }));
      const taken = (await contents.get(folder, { content: true })).content.map((file) => file.path);
      const named = (number) => path.replace(/\.ipynb$/, `-before-update-${number}.ipynb`);
      let number = 1;
      while (taken.includes(named(number))) number++;
      await save(named(number), context.model.toJSON());
      await become(merged(lesson, work()));
      notify(app, say("Updated. The notebook as it was is {path}.", { path: named(number) }));
    }

    const { related, behind, untouched } = work();
    // A reader who has changed language finds their work from the other edition.
    for (const other of untouched ? config.teachkitEditions.filter((it) => it !== folder) : []) {
      const twin = await contents.get(other + name, { content: true }).catch(() => null);
      const theirs = twin && compare(twin.content, lesson, unstamped[name]);
      if (theirs?.related && theirs.edits.size + theirs.own.size && work().untouched) return become(merged(lesson, theirs));
    }
    if (!related || !behind) return;
    if (work().untouched) return become(lesson);
    const commandId = `teachkit:update-${++offers}`;
    const failed = ({ message: reason }) => notify(app, say("The update failed: {reason}", { reason }));
    app.commands.addCommand(commandId, { execute: () => update().catch(failed) });
    const offer = say("{path} has been corrected on the site. Updating keeps your answers and your own cells.", { path });
    notify(app, offer, { label: say("Update"), commandId });
  }

  // A browser cannot break into a running Python, so Interrupt does the one thing that stops it.
  function interruptByRestart(app, { sessionContext }) {
    sessionContext.kernelChanged.connect((_, { newValue: kernel }) => {
      if (kernel) kernel.interrupt = async () => kernel.status === "busy" && app.commands.execute("notebook:restart-kernel");
    });
  }

  // JupyterLite would give two notebooks of one name, such as a lesson's editions, one session.
  function keepSessionsApart({ serviceManager: { sessions } }) {
    const start = sessions.startNew.bind(sessions);
    sessions.startNew = (options, ...more) => start({ ...options, name: options.path }, ...more);
  }

  // JupyterLite opens no notebook until this has returned.
  async function activate(app) {
    ({ say } = await import(address("../live/say.js")));
    const failed = ({ message: reason }) => notify(app, say("Your earlier notebooks could not be copied: {reason}", { reason }));
    await adoptSharedWork(app).catch(failed);
    keepSessionsApart(app);
    let asked;
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        interruptByRestart(app, context);
        context.saveState.connect(() => void (asked ??= navigator.storage?.persist?.()));
        bringCorrections(app, context).catch(console.warn); // with no network, the saved one serves
      },
    });
  }

  const plugin = { id: "teachkit-lite:plugin", autoStart: true, activate };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["teachkit-lite"] = { init() {}, get: async () => () => plugin };
})();
