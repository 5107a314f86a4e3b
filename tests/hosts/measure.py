"""What a page and a kernel still hold of their tables once garbage has been collected.

Only what is ours is counted. What JupyterLab and IPython keep of their own varies with timing.
"""

from ast import literal_eval

# Our script is the one that is loaded from a blob. Its pauses never end, so a timer that is not
# cleared is found however slow the machine is.
WATCH_PAGE = """() => {
    const isOurs = () => new Error().stack.split("\\n")[3]?.includes("blob:");
    const timers = new Set();
    window.watched = {timers, listeners: [], elements: [], models: [], scripts: 0};

    const {setTimeout, setInterval, clearTimeout} = window;
    const hold = (start) => (action, delay, ...rest) => {
        if (!delay || !isOurs()) return start(action, delay, ...rest);
        const id = start(action, 2 ** 30);
        timers.add(id);
        return id;
    };
    window.setTimeout = hold(setTimeout);
    window.setInterval = hold(setInterval);
    window.clearTimeout = window.clearInterval = (id) => (timers.delete(id), clearTimeout(id));

    const {addEventListener} = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (type, listener, options) {
        const target = this ?? window;
        const lasting = [Window, Document, MediaQueryList].some((kind) => target instanceof kind);
        if (lasting && isOurs()) watched.listeners.push(new WeakRef(listener));
        addEventListener.call(target, type, listener, options);
    };

    const {createElement} = document;
    document.createElement = (...parts) => {
        const element = createElement.apply(document, parts);
        if (isOurs()) watched.elements.push(new WeakRef(element));
        return element;
    };

    const {createObjectURL} = URL;
    URL.createObjectURL = (blob) => {
        if (blob.size > 10_000) watched.scripts++;
        return createObjectURL(blob);
    };
}"""

_WATCH_MODEL = """async () => {
    const type = "application/vnd.jupyter.widget-view+json";
    const {model_id} = panel.content.widgets[0].model.outputs.get(0).data[type];
    const manager = await panel.content.rendermime.createRenderer(type)._manager.promise;
    watched.models.push(await manager.get_model(model_id));
}"""

_PAGE = """() => {
    const {timers, listeners, elements, models, scripts} = watched;
    const closed = models.filter((model) => !model.comm);
    if (![listeners, elements, closed].every((seen) => seen.length)) return "nothing was watched";
    const count = (things, test) => [...things].filter(test).length;
    const isTables = (sheet) => sheet.textContent.includes(".ls-");
    const text = (model) => JSON.stringify([model.attributes, model.previousAttributes()]);
    return {
        "timers": timers.size,
        "listeners": count(listeners, (each) => each.deref()),
        "elements": elements.flatMap((each) => each.deref()?.localName ?? []),
        "bulky closed models": count(closed, (model) => text(model).length > 20_000),
        "scripts": scripts,
        "style sheets": count(document.querySelectorAll("style"), isTables),
        "fonts": count(document.fonts, (font) => font.family.includes("Long Suit")),
    };
}"""

_KERNEL = """
import collections, comm, gc, threading

def held():
    gc.collect()
    ours = lambda each: str(getattr(each, "__module__", "")).startswith("longsuit_widget")
    kinds = [kind for kind in map(type, gc.get_objects()) if ours(kind) or issubclass(kind, Table)]
    comms = comm.get_comm_manager().comms.values()
    return {
        **collections.Counter(kind.__name__ for kind in kinds),
        "comms": sum(each.target_name == "jupyter.widget" for each in comms),
        "threads": sum(ours(getattr(each, "_target", None)) for each in threading.enumerate()),
    }
"""


def in_kernel(notebook):
    """How many comms, threads, and objects of each of our classes."""
    notebook.start(_KERNEL)
    return literal_eval(notebook.value("str(held())")[1:-1])


def watch_model(page):
    """JupyterLab keeps the model of the first cell's table even when it has been closed."""
    page.evaluate(_WATCH_MODEL)


def in_page(page):
    page.request_gc()
    return page.evaluate(_PAGE)
