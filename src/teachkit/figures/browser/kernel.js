// The line to Python.

// Events for Python go one batch at a time, so a fast drag builds no backlog.
// An event's `answered`, if it has one, is called with the reply.
// While the model is not `live`, they wait.
class Outbox {
  constructor(model, onReply) {
    Object.assign(this, { model, queue: [], sent: [] });
    model.on("msg:custom", (reply) => {
      if (reply.ahead) return;
      this.sent.shift()?.forEach(({ answered }) => answered?.(reply));
      onReply(reply);
      this.flush();
    });
  }

  // Only the latest matters of where the mouse points, and of where one drag has taken a slider.
  // An event whose picture is on its way to the screen lets that frame go first.
  post(event, drawn = false) {
    this.queue = this.queue.filter(({ type }) => type !== "point");
    const replaced = event.gesture && event.gesture === this.queue.at(-1)?.gesture && this.queue.pop();
    this.queue.push({ answered: replaced?.answered, ...event });
    const send = () => this.waiting || this.flush();
    if (drawn) requestAnimationFrame(() => setTimeout(send));
    else send();
  }

  flush() {
    this.waiting = clearTimeout(this.waiting);
    if (!this.queue.length || !this.model.get("live")) return;
    const batch = this.queue.splice(0);
    this.sent.push(batch);
    this.model.send(batch.map(({ answered, ...event }) => event));
    this.waiting = setTimeout(() => this.flush(), 5000); // a kernel that has restarted never replies
  }

  clear() {
    Object.assign(this, { queue: [], sent: [], waiting: clearTimeout(this.waiting) });
  }

  // What the reader has done that Python has yet to answer.
  get actions() {
    return [...this.sent.flat(), ...this.queue].filter(({ type }) => type !== "point");
  }
}

// The model that anywidget hides behind its own. Only Jupyter has one.
const jupyterModel = async (model) => model.widget_manager?.get_model(model.get("comm_id"));

// anywidget gives a widget's script 2 s to load. If a busy machine takes longer, the script still
// runs and draws, but every message from Python is dropped from then on. So hand the messages
// straight to ipywidgets, and ask again for the state, in case some are lost already.
async function outliveTimeLimit(model) {
  const inner = await jupyterModel(model);
  if (!inner?.comm) return;
  try {
    await inner._handle_comm_msg({ content: { data: {} } }); // says nothing, unless it is too late
  } catch {
    const { _handle_comm_msg } = Object.getPrototypeOf(inner.constructor).prototype;
    inner.comm.on_msg(_handle_comm_msg.bind(inner));
    inner.comm.send({ method: "request_state" });
  }
}

const LOOK = 500; // milliseconds between looks at the kernel
const PATIENCE = 2500; // milliseconds without an answer, before the widget says that it is waiting
const TROUBLES = {
  gone:
    say("This widget's Python was restarted or shut down, so its controls do nothing.") + " " +
    say("To bring it back, choose Run ▸ Run All Cells (in slides: Esc, then F5)."),
  cut:
    say("The connection to Python is lost.") + " " +
    say("Check that JupyterLab is still running in its terminal, then choose Kernel ▸ Reconnect to Kernel."),
  loading: say("The picture will follow the controls when Python has loaded."),
  busy: say("Waiting for Python, which is busy with something else. Kernel ▸ Interrupt stops that."),
};

// Tells `onChange` which of the TROUBLES holds, or "". Not every way to lose a kernel has an event.
async function watchKernel(model, isOurs, onChange, signal) {
  const inner = await jupyterModel(model);
  if (!inner?.comm || signal.aborted) return;
  let [askedAt, pinged, told] = [null, null, ""];
  const trouble = () => {
    const { kernel } = model.widget_manager; // JupyterLab's; null once it is shut down
    if (!inner.comm_live || kernel === null || kernel?.hasComm?.(inner.model_id) === false) {
      return "gone";
    }
    if ((kernel?.connectionStatus ?? "connected") !== "connected") return "cut";
    return pinged && performance.now() - pinged > PATIENCE ? "busy" : "";
  };
  // A new scene is answer enough, so Python is asked only if a touch has brought none.
  const look = () => {
    if (askedAt && !pinged && performance.now() - askedAt > LOOK && !trouble()) {
      pinged = performance.now();
      model.set("ping", model.get("ping") + 1);
      model.save_changes();
    }
    if (told !== trouble()) onChange((told = trouble()));
  };
  const ask = ({ target }) => {
    if (!askedAt && isOurs(target) && !trouble()) askedAt = performance.now();
  };
  const heard = () => {
    [askedAt, pinged] = [null, null];
    look();
  };
  model.on("change:pong", heard);
  model.on("change:scene", heard);
  for (const name of ["pointerdown", "keydown"]) {
    document.addEventListener(name, ask, { capture: true, signal });
  }
  const timer = setInterval(look, LOOK);
  signal.addEventListener("abort", () => clearInterval(timer));
}
