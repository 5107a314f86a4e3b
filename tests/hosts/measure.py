"""What a page and a kernel hold once their garbage has been collected."""

from ast import literal_eval

# Only the table's timers: its script is the one that is loaded from a blob.
COUNT_TIMERS = """
const pending = (window.pendingTimers = new Set());
for (const [set, clear, once] of [
    ["setTimeout", "clearTimeout", true],
    ["setInterval", "clearInterval", false],
]) {
    const [start, stop] = [window[set], window[clear]];
    window[set] = (action, ...rest) => {
        if (!new Error().stack.includes("blob:")) return start(action, ...rest);
        const id = start(() => (once && pending.delete(id), action(...rest.slice(1))), rest[0]);
        pending.add(id);
        return id;
    };
    window[clear] = (id) => (pending.delete(id), stop(id));
}
"""

_KERNEL = """
import gc, threading, tracemalloc, comm

def held():
    gc.collect()
    return {
        "tables": sum(issubclass(type(each), Table) for each in gc.get_objects()),
        "comms": len(comm.get_comm_manager().comms),
        "threads": threading.active_count(),
        "bytes": tracemalloc.get_traced_memory()[0],
    }

if not tracemalloc.is_tracing():
    tracemalloc.start()
"""


def in_kernel(notebook):
    """The bytes are those that have been taken since the first call."""
    notebook.start(_KERNEL)
    return literal_eval(notebook.value("held()"))


def in_page(page):
    devtools = page.context.new_cdp_session(page)
    for _ in range(2):  # the first frees what holds the nodes, and the second the nodes
        devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    heap = devtools.send("Runtime.getHeapUsage")
    devtools.detach()
    return {
        "listeners": counters["jsEventListeners"],
        "nodes": counters["nodes"],
        "timers": page.evaluate("pendingTimers.size"),
        "style sheets": page.evaluate("document.styleSheets.length"),
        "fonts": page.evaluate("document.fonts.size"),
        # The text of a module is kept outside the heap.
        "bytes": heap["usedSize"] + heap["backingStorageSize"],
    }
