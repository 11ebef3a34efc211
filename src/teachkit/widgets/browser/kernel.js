// The line to Python.

// Events for Python go one batch at a time, so a fast drag builds no backlog.
function makeOutbox(model, onReply) {
  let [queue, waiting] = [[], null];
  const flush = () => {
    waiting = clearTimeout(waiting);
    if (!queue.length) return;
    model.send(queue);
    queue = [];
    waiting = setTimeout(flush, 5000); // a kernel that has restarted never replies
  };
  const receive = (reply) => {
    onReply(reply);
    flush();
  };
  model.on("msg:custom", receive);
  return (event) => {
    queue = [...queue.filter(({ type }) => type !== "point"), event];
    if (!waiting) flush();
  };
}
