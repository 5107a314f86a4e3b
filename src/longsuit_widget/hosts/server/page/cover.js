// Lifts the cover when the table appears, and says so when it does not.
{
  const PATIENCE_MS = 30_000;
  const cover = document.querySelector(".page-cover");

  const say = (state, message) => {
    if (cover.dataset.state === "failed") return;
    cover.dataset.state = state;
    cover.querySelector("[role=status]").textContent = message;
  };
  const fail = () =>
    say("failed", "The table could not be set up. The terminal where longsuit runs may say why.");

  // A slow table may still come, so this only offers a way out, and the watch goes on.
  const patience = setTimeout(
    () => say("slow", "This is taking longer than it should. Is longsuit still running?"),
    PATIENCE_MS,
  );

  const watch = new MutationObserver(() => {
    if (document.querySelector(".longsuit")) {
      watch.disconnect();
      clearTimeout(patience);
      cover.remove();
    } else if (document.querySelector("[data-cell-failed]")) {
      fail();
    }
  });
  watch.observe(document.body, { childList: true, subtree: true });

  // A script that fails to load fires an error that does not bubble.
  addEventListener("error", (event) => event.target instanceof HTMLScriptElement && fail(), true);
}
