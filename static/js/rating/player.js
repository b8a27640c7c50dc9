// Two video elements take turns, so that the next clip is loaded before she asks for it.
import { byId, element } from "../dom.js";
import { request } from "../http.js";
import { playedShare } from "../played.js";

const SLOW_RATE = 0.4;
const RETRY_MS = 3000;
const STALLED_MS = 20000; // without a byte; a request into a dead network may never fail
const NOTICES = {
  loading: "Loading the clip…",
  paused: "Tap Play to start the clip.",
  offline: "This clip cannot be loaded without a connection. It starts by itself when that is back.",
  closed: "The study is closed just now, so this clip cannot be shown. Your answers are kept.",
  withheld:
    "The researchers have taken this clip out for now. Rate the others first. " +
    "If it is then still missing and you have not rated it, tick “will not play”.",
  broken:
    "This clip does not play here. It is tried again by itself. " +
    "If it does not come, tick “will not play” above the questions.",
};
const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";

// Plays the clips and works the controls under them.
// Fires "change" when the clip on screen comes to be seen, or why it is not seen changes.
export class Player extends EventTarget {
  constructor() {
    super();
    this.videos = [this.makeVideo(), this.makeVideo()]; // the one on screen, then the spare
    this.frameSeconds = 1 / 25;
    this.isSeen = false;
    this.failure = null; // a key of NOTICES
    this.heardAt = 0; // when a video last showed a sign of life
    byId("play").addEventListener("click", () => this.togglePlay());
    byId("frame-back").addEventListener("click", () => this.step(-1));
    byId("frame-on").addEventListener("click", () => this.step(1));
    byId("scrub").addEventListener("input", ({ target }) => {
      this.video.currentTime = target.value * (this.video.duration || 0);
    });
    for (const id of ["slow", "loop"]) {
      byId(id).addEventListener("click", () => {
        byId(id).setAttribute("aria-pressed", !isPressed(id));
        this.applySwitches();
      });
    }
    addEventListener("online", () => this.retry());
    setInterval(() => this.retry(), RETRY_MS);
  }

  get video() {
    return this.videos[0];
  }

  get watchedShare() {
    return playedShare(this.video);
  }

  // Whether the fault may lie with the clip. Saying so takes her ratings of it out of the results.
  get mayBeBroken() {
    return !["offline", "closed"].includes(this.failure);
  }

  // Asks the server for the clip's first byte, to learn why it does not play.
  async findFailure() {
    const source = this.video.getAttribute("src");
    const { status, body } = await request(source, { headers: { Range: "bytes=0-0" }, timeoutMs: RETRY_MS });
    if (source !== this.video.getAttribute("src")) return;
    if (status === 0) this.failure = "offline";
    else if (body.code in NOTICES) this.failure = body.code;
    else this.failure = "broken";
    this.showState();
  }

  makeVideo() {
    const video = element("video", { muted: true, playsInline: true, preload: "auto", hidden: true });
    video.addEventListener("click", () => this.togglePlay());
    video.addEventListener("loadedmetadata", () => {
      video.classList.toggle("tall", video.videoWidth < 1.7 * video.videoHeight);
    });
    for (const name of ["loadstart", "progress", "timeupdate"]) {
      video.addEventListener(name, () => {
        this.heardAt = performance.now();
      });
    }
    for (const name of ["timeupdate", "play", "pause", "loadeddata", "error"]) {
      video.addEventListener(name, () => this.showState());
    }
    video.addEventListener("error", () => {
      if (video === this.video && video.isConnected) this.findFailure();
    });
    return byId("videos").appendChild(video);
  }

  // Plays this step's clip, and starts loading that of the `following` step.
  show(step, following) {
    this.video.pause();
    this.videos.reverse();
    const [shown, spare] = this.videos;
    if (shown.getAttribute("src") !== step.video || shown.error) shown.src = step.video;
    else if (shown.currentTime) shown.currentTime = 0;
    shown.hidden = false;
    spare.hidden = true;
    this.frameSeconds = 1 / step.frame_rate;
    this.isSeen = false;
    this.failure = null;
    this.heardAt = performance.now();
    this.applySwitches();
    this.play();
    this.showState();
    if (following) spare.src = following.video;
  }

  // Loads a clip again that has failed or stalled.
  retry() {
    const { error, paused, readyState, isConnected, currentTime } = this.video;
    const isWaitingForData = !paused && readyState < HTMLMediaElement.HAVE_FUTURE_DATA;
    const hasStalled = isWaitingForData && performance.now() - this.heardAt > STALLED_MS;
    if (!isConnected || !(error || hasStalled)) return;
    if (hasStalled) this.findFailure();
    this.isSeen = false;
    this.video.load();
    this.video.currentTime = currentTime;
    this.play();
  }

  play() {
    // A phone that is saving power refuses until she taps Play.
    this.video.play().catch(() => this.showState());
  }

  togglePlay() {
    if (this.video.error) this.retry();
    else if (this.video.paused) this.play();
    else this.video.pause();
  }

  step(frames) {
    this.video.pause();
    this.video.currentTime += frames * this.frameSeconds;
  }

  applySwitches() {
    this.video.loop = isPressed("loop");
    const rate = isPressed("slow") ? SLOW_RATE : 1;
    this.video.defaultPlaybackRate = rate;
    this.video.playbackRate = rate;
  }

  showState() {
    const { error, paused, readyState, currentTime, duration, isConnected } = this.video;
    if (!isConnected) return;
    this.isSeen = !error && (this.isSeen || readyState >= HTMLMediaElement.HAVE_CURRENT_DATA);
    if (this.isSeen) this.failure = null;
    const reason = this.failure ?? (paused && !error ? "paused" : "loading");
    const notice = this.isSeen ? "" : NOTICES[reason];
    if (byId("video-notice").textContent !== notice) {
      Object.assign(byId("video-notice"), { textContent: notice, hidden: !notice });
      this.dispatchEvent(new Event("change"));
    }
    byId("play").textContent = paused ? "Play" : "Pause";
    byId("scrub").value = currentTime / duration || 0;
  }
}
