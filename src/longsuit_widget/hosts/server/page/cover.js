// Lifts the cover when the table appears. If it does not, loads the page again, or else says so.
{
  const SLOW_MS = 30_000;
  const STALLED_MS = 60_000;
  const MOST_RETRIES = 3;
  const cover = document.querySelector(".page-cover");
  // Unlike storage, the history's state cannot be blocked. Only a retry passes the count on.
  const retries = history.state?.retries ?? 0;
  if (retries > 0) history.replaceState(null, "");
  const watching = new AbortController();
  const { signal } = watching;

  const say = (state, message) => {
    cover.dataset.state = state;
    cover.querySelector("[role=status]").textContent = message;
  };
  const fail = () => {
    watching.abort();
    say("failed", "The table could not be set up. The terminal where longsuit runs may say why.");
  };
  const reload = async () => {
    // With the server gone, a reload would put the browser's error page in place of this one.
    const isUp = await fetch(location.href, { method: "HEAD" }).catch(() => false);
    if (!isUp || retries >= MOST_RETRIES) return false;
    history.replaceState({ retries: retries + 1 }, "");
    location.reload();
    return true;
  };
  const retry = async () => {
    watching.abort();
    if (!(await reload())) fail();
  };

  const look = () => {
    if (document.querySelector(".longsuit")) {
      watching.abort();
      cover.remove();
    } else if (document.querySelector("[data-cell-failed]")) {
      fail();
    } else if (document.querySelector("main")?.textContent.includes("Error displaying widget")) {
      retry();
    }
  };
  const changes = new MutationObserver(look);
  changes.observe(document.body, { childList: true, subtree: true });
  signal.addEventListener("abort", () => changes.disconnect());

  // A script that fails to load fires an error that does not bubble.
  const onError = ({ target }) => target instanceof HTMLScriptElement && retry();
  addEventListener("error", onError, { capture: true, signal });

  // If anywidget takes two seconds to start, it goes on to draw a table that hears nothing.
  const onRejection = ({ reason }) => /Failed to initialize model/.test(reason) && retry();
  addEventListener("unhandledrejection", onRejection, { signal });

  // A slow table may still come, so the watch goes on. Until the page has loaded, it is waiting its
  // turn for a kernel, and a reload would send it to the back.
  const slow = "This is taking longer than it should. Is longsuit still running?";
  setTimeout(() => signal.aborted || say("slow", slow), SLOW_MS);
  addEventListener("load", () => setTimeout(() => signal.aborted || reload(), STALLED_MS));
}
