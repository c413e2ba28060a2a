// Shows a film to the page's hand tracker in place of the camera, one frame at a time and on the film's
// own clock. So the tracker sees the same frames however slow the machine is.
{
  const decode = createImageBitmap, send = fetch;
  let now = 1000, picture, taken, announce;
  performance.now = () => now;

  let begin;
  const watched = new Promise((resolve) => (begin = resolve));
  HTMLVideoElement.prototype.requestVideoFrameCallback = (callback) => begin((announce = callback));
  window.createImageBitmap = () => (taken(), decode(picture));

  /** Ends when the tracker takes the frame, by when the page has acted on the one before. */
  window.project = async (jpeg, millisLater) => {
    await watched;
    picture = new Blob([Uint8Array.from(atob(jpeg), (c) => c.charCodeAt(0))]);
    now += millisLater;
    await new Promise((resolve) => {
      taken = resolve;
      announce(now, { captureTime: now });
    });
  };

  window.sent = [];
  window.fetch = (url, request) => (sent.push(...(request?.body?.getAll?.("move") ?? [])), send(url, request));
}
