"""The table's script and style sheet, as a browser is sent them."""

import json
from hashlib import sha256
from pathlib import Path
from string import Template

from longsuit_widget.hosts import browsers

_STATIC = Path(__file__).parent / "static"

SCRIPT = (_STATIC / "table.js").read_text(encoding="utf-8")
STYLE = (_STATIC / "table.css").read_text(encoding="utf-8")

# anywidget imports each widget's module afresh, gives it two seconds to load, and a browser never
# frees it. So a table has this small one, which imports the script once for the whole page.
#
# JupyterLab keeps hold of a closed comm, and so of its model, which therefore sheds what is bulky.
# The values stay valid, for a view's last timers. Setting `_id` flushes the previous values.
LOADER = Template("""\
const load = (script) => import(URL.createObjectURL(new Blob([script], {type: "text/javascript"})));
const bare = {_script: "", _css: "", card_back: "crimson", background: "green", avatars: []};
export default {
  initialize({model, signal}) {
    signal.addEventListener("abort", () => {
      model.set(bare);
      model.set("_id", "");
    });
  },
  async render(view) {
    if (!$is_recent) return view.el.append($too_old);
    const name = Symbol.for("longsuit/$digest");
    const loading = (globalThis[name] ??= load(view.model.get("_script")));
    return (await loading).default.render(view);
  },
};
""").substitute(
    is_recent=browsers.IS_RECENT,
    too_old=json.dumps(browsers.TOO_OLD),
    digest=sha256(SCRIPT.encode()).hexdigest()[:16],
)
