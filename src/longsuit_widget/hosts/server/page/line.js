// Keeps a visitor's number in the line, and reloads when their turn has come.
{
  const PAUSE_MS = 3000;
  const status = document.querySelector("[role=status]");

  const say = (text) => {
    if (status.textContent !== text) status.textContent = text;
  };
  const show = (number) => say(number === "1" ? "You are next" : `You are number ${number} in line`);

  const ask = async () => {
    try {
      const { headers } = await fetch(location.href, { method: "HEAD", cache: "no-store" });
      if (!headers.has("Longsuit-Line")) return location.reload();
      show(headers.get("Longsuit-Line"));
    } catch {
      say("Waiting for the connection…");
    }
    setTimeout(ask, PAUSE_MS);
  };

  show(document.querySelector("[data-number]").dataset.number);
  setTimeout(ask, PAUSE_MS);
}
