// Two video elements take turns, so that the next clip is loaded before she asks for it.
const SLOW_RATE = 0.4;
const byId = (id) => document.getElementById(id);

export class Player {
  constructor() {
    this.videos = [0, 1].map(() => this.makeVideo());
    this.frameSeconds = 1 / 25;
    byId("play").addEventListener("click", () => this.togglePlay());
    byId("frame-back").addEventListener("click", () => this.step(-1));
    byId("frame-on").addEventListener("click", () => this.step(1));
    byId("scrub").addEventListener("input", ({ target }) => (this.video.currentTime = target.value * (this.video.duration || 0)));
    for (const button of [byId("slow"), byId("loop")]) {
      button.addEventListener("click", () => {
        button.ariaPressed = button.ariaPressed !== "true";
        this.applySwitches();
      });
    }
  }

  get video() {
    return this.videos[0];
  }

  makeVideo() {
    const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true, preload: "auto", hidden: true });
    video.addEventListener("click", () => this.togglePlay());
    video.addEventListener("loadedmetadata", () => video.classList.toggle("tall", video.videoWidth < 1.7 * video.videoHeight));
    for (const name of ["timeupdate", "play", "pause"]) video.addEventListener(name, () => this.showState());
    return byId("videos").appendChild(video);
  }

  show(step, following) {
    this.video.pause();
    this.videos.reverse();
    const [shown, spare] = this.videos;
    if (shown.getAttribute("src") !== step.video || shown.error) shown.src = step.video;
    else if (shown.currentTime) shown.currentTime = 0;
    [shown.hidden, spare.hidden] = [false, true];
    this.frameSeconds = 1 / step.frame_rate;
    this.applySwitches();
    this.play();
    if (following) spare.src = following.video;
  }

  get watchedShare() {
    const { played, duration } = this.video;
    let seconds = 0;
    for (let at = 0; at < played.length; at++) seconds += played.end(at) - played.start(at);
    return Math.min(1, seconds / duration || 0);
  }

  play() {
    // A phone that is saving power refuses until she taps Play.
    this.video.play().catch(() => this.showState());
  }

  togglePlay() {
    if (this.video.error) this.video.load();
    if (this.video.paused) this.play();
    else this.video.pause();
  }

  step(frames) {
    this.video.pause();
    this.video.currentTime += frames * this.frameSeconds;
  }

  applySwitches() {
    this.video.loop = byId("loop").ariaPressed === "true";
    this.video.playbackRate = this.video.defaultPlaybackRate = byId("slow").ariaPressed === "true" ? SLOW_RATE : 1;
  }

  showState() {
    byId("play").textContent = this.video.paused ? "Play" : "Pause";
    byId("scrub").value = this.video.currentTime / this.video.duration || 0;
  }
}
