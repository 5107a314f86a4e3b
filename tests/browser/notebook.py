"""Works a notebook that is open in JupyterLab."""

from driver import PATIENCE_MS, Driver
from servers import write_notebook

IMPORTS = "from longsuit_widget import Decision, Game, Match, Rules, Table, bots"


class Notebook:
    def __init__(self, page, server, name):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        write_notebook(server.folder / f"{name}.ipynb", [IMPORTS])
        page.goto(f"{server.url}lab/workspaces/{name}/tree/{name}.ipynb")
        self.wait_for_kernel()
        self.command("notebook:run-all-cells")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                window.panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
            [name, arguments],
        )

    def run(self, *cells):
        """Run these cells in place of the notebook's own."""
        self.page.evaluate(
            """(cells) => {
                const model = panel.content.model.sharedModel;
                const old = model.cells.length;
                const code = (source) => ({cell_type: "code", source, metadata: {trusted: true}});
                model.insertCells(old, cells.map(code));
                model.deleteCellRange(0, old);
            }""",
            list(cells),
        )
        self.page.locator(".longsuit").first.wait_for(state="detached")
        self.command("notebook:run-all-cells")

    def show(self, *cells):
        """The same, and give the first table."""
        self.run(*cells)
        table = Driver(self.page)
        table.button("Names").wait_for()
        table.root.scroll_into_view_if_needed()
        return table

    def restored_table(self):
        """The first table of a notebook that has just been opened.

        ipywidgets looks for a model for two seconds, and misses one that comes in the last tenth.
        Such an output is drawn again, which is no help if the model is really missing.
        """
        self.wait_for_kernel()
        table, missed = Driver(self.page), self.page.get_by_text("model not found")
        table.root.or_(missed).first.wait_for()
        if missed.count():
            self.page.evaluate(
                """() => {
                    const {outputs} = panel.content.widgets[0].model;
                    outputs.fromJSON(outputs.toJSON());
                }"""
            )
        return table

    def start(self, code):
        """Have the kernel run this, in no cell."""
        self.page.evaluate(
            "(code) => void panel.sessionContext.session.kernel.requestExecute({code})", code
        )

    def value(self, expression):
        """The `repr` of an expression in the kernel."""
        answer = self.page.evaluate(
            """async (value) => {
                const {kernel} = panel.sessionContext.session;
                const request = kernel.requestExecute({code: "", user_expressions: {value}});
                return (await request.done).content.user_expressions.value;
            }""",
            expression,
        )
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    def state(self):
        """All that a stray key could change."""
        return self.page.evaluate(
            """() => ({
                cells: panel.content.widgets
                    .map(({model}) => model.type + model.sharedModel.source),
                active: panel.content.activeCellIndex,
                mode: panel.content.mode,
            })"""
        )

    def restart_kernel(self):
        self.page.evaluate("() => panel.sessionContext.restartKernel()")
        self.wait_for_kernel()
        self.value(f"exec({IMPORTS!r})")
