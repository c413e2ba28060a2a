// One connection to another player's browser.
import { sleep } from "../dom.js";

/** How long addresses are gathered for, and how long a connection gets to come up, in milliseconds. */
const gatherTime = 3000, connectTime = 12000;

/** Each side sends one description, with all its addresses in it. */
export class Link {
  /** What arrives from the other side. */
  stream = new MediaStream();
  /** This side's description, until the server has it. */
  unsent = "";
  heard = false;
  worked = false;
  opened = performance.now();

  /**
   * @param {boolean} offers whether this side speaks first
   * @param {RTCIceServer[] | undefined} iceServers
   * @param {MediaStream} own
   */
  constructor(offers, iceServers, own) {
    this.offers = offers;
    this.own = own;
    this.connection = new RTCPeerConnection({ iceServers, bundlePolicy: "max-bundle" });
    this.connection.ontrack = ({ track }) => this.stream.addTrack(track);
    this.connection.onconnectionstatechange = () => (this.worked ||= this.connected);
  }

  get connected() {
    return this.connection.connectionState === "connected";
  }

  get failed() {
    return this.connection.connectionState === "failed" || !this.worked && performance.now() - this.opened > connectTime;
  }

  async open() {
    if (!this.offers) return;
    // There is a line for the voice from the start, so switching it on needs no new offer.
    for (const kind of ["video", "audio"]) this.connection.addTransceiver(kind);
    await this.describe();
  }

  /** @param {string} sdp */
  async hear(sdp) {
    this.heard = true;
    await this.connection.setRemoteDescription({ type: this.offers ? "answer" : "offer", sdp });
    if (!this.offers) await this.describe();
  }

  async describe() {
    const { connection } = this;
    for (const line of connection.getTransceivers()) line.direction = "sendrecv";
    await this.sendTracks();
    const gathered = new Promise((done) => (connection.onicecandidate = ({ candidate }) => candidate || done(undefined)));
    await connection.setLocalDescription();
    await Promise.race([gathered, sleep(gatherTime)]);
    this.unsent = connection.localDescription?.sdp ?? "";

    // A feed is drawn small, and the game needs the processor and the line more.
    const { sender } = connection.getTransceivers()[0], parameters = sender.getParameters();
    for (const encoding of parameters.encodings) Object.assign(encoding, { scaleResolutionDownBy: 2, maxFramerate: 15, maxBitrate: 300_000 });
    await sender.setParameters(parameters);
  }

  /** Sends what the player's own stream has now. */
  sendTracks() {
    return Promise.all(this.connection.getTransceivers().map(({ sender, receiver }) =>
      sender.replaceTrack(this.own.getTracks().find((track) => track.kind === receiver.track.kind) ?? null)));
  }
}
