// Shows the kernel's outputs, once the widgets' models have come.
//
// Voilà would show them at once. Its widget manager then looks for a model every 100 ms for two
// seconds, but not after its last pause, and one that comes during that pause is never found.
{
  const main = document.querySelector("main");
  const outputs = JSON.parse(document.querySelector("#outputs").textContent);

  const show = async ({ widgetManager: manager }) => {
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    for (const output of outputs) {
      const { rendermime } = manager;
      const renderer = rendermime.createRenderer(rendermime.preferredMimeType(output.data, "any"));
      renderer.constructor.attach(renderer, main); // Lumino's `Widget.attach`
      await renderer.renderModel(output);
    }
  };

  // Voilà sets this when it has started.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app });
      show(app).catch((error) => main.append(`Error displaying widget: ${error}`));
    },
  });
}
