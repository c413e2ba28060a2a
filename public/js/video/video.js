// Sharing pictures with the other players who share theirs. The server only says who they are.
import { byId, sleep } from "../dom.js";
import { borrowCamera, say, switchFor, Trouble } from "../media.js";
import { form, tableURL } from "../table/view.js";
import { removeFeed, showFeed, showOwnFeed } from "./feeds.js";
import { Link } from "./link.js";

/** @typedef {{id: string, peers: {id: string, seat: number, player: number, description?: string}[], servers?: RTCIceServer[]}} Roll */

const status = byId("video-status");
const url = tableURL + "/video";
/** @type {Record<number, string>} */
const refusals = { 403: "unseated", 404: "unseated", 409: "replaced", 423: "full" };

/** One spell of sharing. */
class Call {
  id = "";
  /** @type {Map<string, Link>} by the other side's id */
  links = new Map();
  voiceless = false;

  /**
   * @param {MediaStream} camera
   * @param {AbortSignal} signal
   */
  constructor(camera, signal) {
    this.own = new MediaStream(camera.getVideoTracks());
    this.signal = signal;
    showOwnFeed(this.own, Number(form.dataset.mine?.[0]), (button) => this.toggleVoice(button));
    signal.addEventListener("abort", () => {
      navigator.sendBeacon(url, new URLSearchParams({ id: this.id, stop: "on" }));
      this.keepOnly([]);
      this.silence();
      removeFeed(this.own);
    });
  }

  /** @param {string[]} ids */
  keepOnly(ids) {
    for (const [id, link] of this.links) {
      if (ids.includes(id)) continue;
      link.connection.close();
      removeFeed(link.stream);
      this.links.delete(id);
    }
  }

  /** @returns {Promise<Roll | undefined>} nothing while the server cannot be reached */
  async checkIn() {
    const links = [...this.links];
    // A new id has everyone connect afresh, which mends a link that a change of network has broken.
    const body = new URLSearchParams({ id: links.some(([, link]) => link.worked && link.failed) ? "" : this.id });
    const [to, sending] = links.find(([, link]) => link.unsent) ?? [];
    if (to && sending) Object.entries({ to, description: sending.unsent }).forEach(([name, value]) => body.set(name, value));
    for (const [id, link] of links) if (link.heard) body.append("have", id);

    const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    if (response && response.status in refusals) throw new Trouble(refusals[response.status]);
    if (!response?.ok) return;
    if (sending) sending.unsent = "";
    return response.json().catch(() => undefined);
  }

  /** @param {Roll} roll */
  follow({ id, peers, servers }) {
    this.keepOnly(id === this.id ? peers.map((peer) => peer.id) : []);
    this.id = id;
    // A step that fails leaves its link unconnected, which is then reported.
    const ignore = () => {};
    for (const peer of peers) {
      let link = this.links.get(peer.id);
      if (!link) {
        link = new Link(id < peer.id, servers, this.own);
        this.links.set(peer.id, link);
        link.open().catch(ignore);
      }
      if (peer.description && !link.heard) link.hear(peer.description).catch(ignore);
      if (link.worked) showFeed(link.stream, peer);
    }
  }

  async run() {
    for (;;) {
      const roll = await this.checkIn();
      if (this.signal.aborted) return void (roll && navigator.sendBeacon(url, new URLSearchParams({ id: roll.id, stop: "on" })));
      if (roll) this.follow(roll);
      const links = [...this.links.values()];
      say(status, this.voiceless ? "no-voice" : links.some((link) => link.failed) ? "unreachable" : links.length ? "" : "alone");
      await sleep(links.some((link) => !link.worked && !link.failed) ? 250 : 1000);
      if (this.signal.aborted) return;
    }
  }

  silence() {
    for (const track of this.own.getAudioTracks()) {
      track.stop();
      this.own.removeTrack(track);
    }
  }

  /** @param {HTMLElement} button */
  async toggleVoice(button) {
    const wanted = () => button.getAttribute("aria-pressed") === "true" && !this.signal.aborted;
    button.setAttribute("aria-pressed", String(!wanted()));
    const voice = wanted() ? await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => undefined) : undefined;
    this.voiceless = wanted() && !voice;
    this.silence();
    voice?.getTracks().forEach((track) => this.own.addTrack(track));
    if (!voice || !wanted()) {
      this.silence();
      button.setAttribute("aria-pressed", "false");
    }
    this.links.forEach((link) => link.sendTracks());
  }
}

export const toggle = switchFor(byId("share-video"), async (signal, fail) => {
  say(status, "asking");
  await new Call(await borrowCamera(signal, fail), signal).run();
}, (trouble) => say(status, trouble === "broken" ? "unreachable" : trouble));
