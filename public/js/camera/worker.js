// The hand tracker, off the page's own thread so that keys never wait for it. This is the only
// file that knows the library.

/** @type {MediaPipeHands} */
let tracker;
/** @type {{x: number, y: number, z: number}[][]} */
let found = [];

const largeFiles = ["hands_solution_packed_assets.data", "hands_solution_simd_wasm_bin.wasm", "hand_landmark_lite.tflite"];

/**
 * Chromium's own cache keeps nothing from a site whose certificate it has warned of, so the files have one of theirs.
 * @param {string} folder its address changes with its files
 * @returns {Promise<Cache>}
 */
async function cacheFor(folder) {
  const name = "hands " + folder;
  for (const other of await caches.keys()) if (other.startsWith("hands ") && other !== name) caches.delete(other);
  return caches.open(name);
}

/**
 * The library reports no progress, so its large files are fetched for it.
 * @param {string} url
 * @param {Cache | undefined} cache
 * @returns {Promise<string>} the address of a copy in memory
 */
async function download(url, cache) {
  const kept = await cache?.match(url);
  const response = kept ?? await fetch(url, { cache: cache ? "no-store" : "default" });
  if (!response.ok) throw new Error(url);
  const counted = response.body?.pipeThrough(new TransformStream({
    transform(piece, onward) {
      postMessage({ loaded: piece.length });
      onward.enqueue(piece);
    },
  }));
  const file = await new Response(counted, { headers: response.headers }).blob();
  // On a full disk it is only fetched again.
  if (!kept) await cache?.put(url, new Response(file)).catch(() => {});
  return URL.createObjectURL(file);
}

/** @param {{folder: string, most: number}} setup */
async function load({ folder, most }) {
  // A private window may refuse to store anything.
  const cache = await cacheFor(folder).catch(() => undefined);
  const copies = await Promise.all(largeFiles.map((name) => download(folder + name, cache)));
  const locateFile = (/** @type {string} */ name) => copies[largeFiles.indexOf(name)] ?? folder + name;
  // The library logs its ordinary doings as warnings.
  console.warn = () => {};
  const run = importScripts.bind(self);
  run(folder + "hands.js");
  // In a worker it would look for its data in the wrong place, and run its model as a script.
  Object.assign(self, {
    createMediapipeSolutionsPackedAssets: { locateFile },
    importScripts: (/** @type {string[]} */ ...urls) => urls.filter((url) => !copies.includes(url)).forEach((url) => run(url)),
  });
  tracker = new Hands({ locateFile });
  // Without a graphics card, the CPU is seven times as fast as WebGL.
  tracker.setOptions({ maxNumHands: most, modelComplexity: 0, useCpuInference: true, minDetectionConfidence: 0.5, minTrackingConfidence: 0.5 });
  tracker.onResults((results) => {
    found = results.multiHandLandmarks ?? [];
    results.image.close();
  });
  await tracker.initialize();
  // It also forgets the WebGL context that it has made. These names are private, and fixed by the file's checksum.
  tracker.h.K = tracker.h.i.GL.currentContext.GLctx;
  postMessage({ hands: [] });
}

/** @param {ImageBitmap} image */
async function track(image) {
  await tracker.send({ image });
  image.close();
  postMessage({ hands: found });
}

onmessage = ({ data }) => (data instanceof ImageBitmap ? track(data) : load(data)).catch((error) => postMessage({ trouble: String(error) }));
