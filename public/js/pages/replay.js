// Stepping through a replay: buttons, the slider, the arrow keys and autoplay.
{
  const form = /** @type {HTMLFormElement | null} */ (document.getElementById("replay"));
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("slider"));
  const autoplay = document.getElementById("autoplay");
  const shown = () => document.getElementById("live").dataset;
  let loading = false;
  let playing = false;
  let timer = 0;

  /** @param {number} step */
  async function go(step) {
    clearTimeout(timer);
    slider.value = String(step);
    if (loading) return;
    loading = true;
    // The slider may move while a step loads; only where it ends up matters.
    for (let asked; asked !== slider.value; ) {
      asked = slider.value;
      await htmx.ajax("GET", form.getAttribute("action") + "?step=" + asked, { source: "#step", target: "#step", swap: "innerMorph" });
    }
    loading = false;
    history.replaceState(null, "", "?step=" + slider.value);
    if (slider.value === slider.max) play(false);
    if (playing) timer = setTimeout(() => go(slider.valueAsNumber + 1), Math.min(1200, Math.max(300, Number(shown().wait))));
  }

  /** @param {boolean} on */
  function play(on) {
    playing = on;
    autoplay.textContent = on ? "Pause" : "Play";
    clearTimeout(timer);
    if (on) go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
  }

  if (form) {
    slider.addEventListener("input", () => go(slider.valueAsNumber));
    autoplay.addEventListener("click", () => play(!playing));
    form.addEventListener("click", (event) => {
      const link = event.target.closest("[data-go]");
      if (!link) return;
      event.preventDefault();
      play(false);
      go(Number(link.dataset.go));
    });
    addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by || event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      play(false);
      go(slider.valueAsNumber + by);
    }, true);
  }
}
