// The theme searches in a Worker, and a browser starts none for a page that is opened from disk.
// There, this runs the worker's script in a hidden frame instead. The file's name matters: without
// "iframe-worker" in it, the theme's offline plugin would fetch such a script from the network.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    #started;

    constructor(url) {
      super();
      const frame = document.createElement("iframe");
      frame.hidden = true;
      frame.srcdoc = `<script src="${new URL(url, location.href)}"></script>`;
      this.#started = new Promise((resolve) => {
        frame.onload = () => {
          const inside = frame.contentWindow;
          inside.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
          resolve(inside);
        };
      });
      document.body.append(frame);
    }

    async postMessage(data) {
      (await this.#started).dispatchEvent(new MessageEvent("message", { data }));
    }
  };
}
