// Times every input from inside the page, and notes every task over 50 ms.
window.probe = { inputs: [], longTasks: [] };

new PerformanceObserver((tasks) => {
  probe.longTasks.push(...tasks.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });

for (const type of ["keydown", "pointermove", "pointerup", "click"]) {
  let handling = null;
  const begin = (event) => {
    // Only inputs that move or mark cards: timing idle ones would flatter the percentiles.
    const onButton = event.target.closest("button") !== null;
    const counts = type === "keydown" || (type === "click" ? onButton : !onButton);
    handling =
      counts && (type !== "pointermove" || event.buttons) ? { start: performance.now() } : null;
    if (!handling) return;
    const input = handling;
    requestAnimationFrame(() => {
      const frame = performance.now();
      const painted = () => {
        const now = performance.now();
        const work = input.end - input.start + now - frame;
        probe.inputs.push({ type, work, delay: now - event.timeStamp });
      };
      // The first task after the frame's style, layout, paint and commit.
      scheduler.postTask(painted, { priority: "user-blocking" });
    });
  };
  addEventListener(type, begin, { capture: true });
  addEventListener(type, () => {
    if (!handling) return;
    // Left to itself, Chromium may restyle before the frame's first callback, and so out of sight.
    document.body.offsetWidth;
    handling.end = performance.now();
  });
}
