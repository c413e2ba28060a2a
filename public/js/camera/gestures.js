// From timed landmarks to what a hand did. Nothing here reads a clock, a camera or the page.
import { poseOf } from "./pose.js";

/**
 * @typedef {{x: number, y: number, z: number}} Landmark as shares of the picture
 * @typedef {import("./pose.js").Pose} Pose
 * @typedef {{kind: "slap" | "play" | "thumb", time: number, x: number, y: number}} Action
 */

// Times are in milliseconds, and distances are shares of the picture's height.
const swingTime = 300, swingFall = 1 / 3, thrustGrowth = 1.45;
/** A hand has come in once it has stopped coming down or nearer for this long. */
const settleTime = 120;
/** A quick hand blurs, and may be lost for this long without having left. */
const longestGap = 400;
/** A palm past this is on its way out. */
const edge = 0.93;
const drawBack = 0.12, shrink = 0.85;
const thumbTime = 500, fistTime = 100, openingTime = 600;

/** One player's hand, over time. */
class Hand {
  /** @type {Pose[]} the recent past, oldest first */
  past = [];
  /** @type {"entering" | "ready" | "swinging" | "spent"} */
  state = "entering";
  /** @type {Pose | undefined} where the swing became a slap, or since then, the furthest that it has gone */
  mark;
  shapeSince = 0;
  lastFist = -Infinity;
  thumbTold = false;

  /**
   * @param {Pose} pose
   * @returns {Action | undefined}
   */
  see(pose) {
    const before = this.past.at(-1);
    // A leap sideways is another hand.
    if (!before || pose.time - before.time > longestGap || Math.abs(pose.x - before.x) > 0.3) {
      Object.assign(this, new Hand(), { past: [pose], shapeSince: pose.time });
      return;
    }
    this.past.push(pose);
    while (this.past[1].time < pose.time - swingTime) this.past.shift();
    const sign = this.sign(pose, before);
    return this.swing(pose, before) ?? sign;
  }

  /**
   * The poses of the last while. The first is placed between two frames, so that a low frame rate shortens no swing.
   * @param {number} from
   */
  since(from) {
    const i = this.past.findIndex((pose) => pose.time >= from), a = this.past[i - 1], b = this.past[i];
    if (!a) return this.past;
    const share = (from - a.time) / (b.time - a.time);
    return [{ ...a, time: from, y: a.y + (b.y - a.y) * share, size: a.size + (b.size - a.size) * share }, ...this.past.slice(i)];
  }

  /**
   * @param {Pose} pose
   * @param {Pose} before
   * @returns {Action | undefined}
   */
  swing(pose, before) {
    const mark = this.mark ?? pose;
    switch (this.state) {
      case "entering": {
        const [start] = this.since(pose.time - settleTime);
        if (start.time <= pose.time - settleTime && pose.y - start.y < 0.04 && pose.size < 1.1 * start.size) this.become("ready", pose);
        return;
      }
      case "ready": {
        const recent = this.since(pose.time - swingTime), open = recent.filter((p) => p.shape === "open");
        const fell = recent.some((p) => pose.y - p.y >= swingFall) && open.length * 2 >= recent.length;
        const thrust = pose.shape === "open" && open.some((p) => pose.size >= thrustGrowth * p.size);
        if (fell || thrust) [this.state, this.mark] = ["swinging", pose];
        return fell || !thrust || pose.y > edge ? undefined : this.land(pose);
      }
      // Only by stopping does a slap differ from a hand that drops out of the picture.
      case "swinging":
        if (pose.y > edge) this.become("spent", pose);
        else if ((pose.y - before.y) / (pose.time - before.time) < swingFall / swingTime / 2) return this.land(pose);
        return;
      case "spent":
        if (pose.y < mark.y - drawBack || pose.size < mark.size * shrink) this.become("ready", pose);
        else this.mark = { ...pose, y: Math.max(pose.y, mark.y), size: Math.max(pose.size, mark.size) };
    }
  }

  /**
   * @param {"ready" | "spent"} state
   * @param {Pose} pose
   */
  become(state, pose) {
    [this.state, this.mark, this.past] = [state, pose, [pose]];
  }

  /**
   * @param {Pose} pose
   * @returns {Action} timed by the frame that made it a slap, and aimed where it landed
   */
  land(pose) {
    const { time } = this.mark ?? pose;
    this.become("spent", pose);
    return { kind: "slap", time, x: pose.x, y: pose.y };
  }

  /**
   * @param {Pose} pose
   * @param {Pose} before
   * @returns {Action | undefined}
   */
  sign({ shape, time, x, y }, before) {
    if (shape !== before.shape) [this.shapeSince, this.thumbTold] = [time, false];
    const held = time - this.shapeSince;
    if (shape === "fist" && held >= fistTime) this.lastFist = time;
    if (shape === "point" && held > 0 && time - this.lastFist <= openingTime) {
      this.lastFist = -Infinity;
      return { kind: "play", time, x, y };
    }
    if (shape === "thumb" && held >= thumbTime && !this.thumbTold) {
      this.thumbTold = true;
      return { kind: "thumb", time, x, y };
    }
  }
}

/**
 * Returns a function that reads frames in order. Each player has a strip of the picture, and x is then a share of that.
 * @param {number} players
 * @returns {(frame: import("./tracker.js").Frame) => {pose?: Pose, action?: Action}[]} by player
 */
export function gestureReader(players) {
  const hands = Array.from({ length: players }, () => new Hand());
  return ({ time, aspect, hands: found }) => {
    const poses = found.map((landmarks) => poseOf(landmarks, aspect, time));
    return hands.map((hand, player) => {
      const last = hand.past.at(-1)?.x ?? 0;
      const [pose] = poses.filter(({ x }) => Math.max(0, Math.min(players - 1, Math.floor(x * players))) === player)
        .sort((a, b) => Math.abs(a.x - last) - Math.abs(b.x - last));
      if (!pose) return {};
      const action = hand.see(pose);
      return { pose: { ...pose, x: pose.x * players - player }, action: action && { ...action, x: action.x * players - player } };
    });
  };
}
