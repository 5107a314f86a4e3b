"""The table's script and style sheet, as a browser is sent them."""

from hashlib import sha256
from pathlib import Path

_STATIC = Path(__file__).parent / "static"

SCRIPT = (_STATIC / "table.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "table.css").read_text(encoding="utf-8")

# JupyterLab keeps hold of a closed comm, and so of its model, which is therefore emptied. The last
# name only pushes the one before it out of the model's record of its previous values.
_BULKY = ["_script", "_css", "card_back", "background", "avatars", "frame", "_review", "_id"]

# anywidget imports each widget's module afresh, and a browser never frees a module. So a table in
# a notebook has this small one, which imports the script once for the whole page.
LOADER = """\
const load = (script) => import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
export default {
  initialize({model, signal}) {
    signal.addEventListener("abort", () => {
      for (const name of BULKY) model.set(name, "");
    });
  },
  async render(view) {
    const loading = (globalThis[Symbol.for("longsuit/DIGEST")] ??= load(view.model.get("_script")));
    return (await loading).default.render(view);
  },
};
""".replace("DIGEST", sha256(SCRIPT.encode()).hexdigest()[:16]).replace("BULKY", str(_BULKY))
