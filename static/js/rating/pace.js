// How long she spends on each clip, for the time left and for the researcher's "rushed" flag.
const LONGEST_COUNTED = 120; // seconds; longer on one clip is an interruption
const CLIPS_TO_LEARN = 3;

export class Pace {
  constructor({ steps, step_seconds, later_seconds }) {
    Object.assign(this, { steps, stepSeconds: step_seconds, laterSeconds: later_seconds, current: null, since: 0 });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.turnTo(this.current) : (this.since = performance.now())));
  }

  turnTo(step) {
    if (this.current) this.current.seconds = this.secondsOn(this.current);
    [this.current, this.since] = [step, performance.now()];
  }

  secondsOn(step) {
    return (step.seconds ?? 0) + (step === this.current ? (performance.now() - this.since) / 1000 : 0);
  }

  minutesLeft(done) {
    const spent = this.steps.filter((step, at) => done[at] && step.seconds).map((step) => Math.min(step.seconds, LONGEST_COUNTED));
    const typical = spent.length < CLIPS_TO_LEARN ? this.stepSeconds : spent.sort((a, b) => a - b)[spent.length >> 1];
    const left = done.filter((isDone) => !isDone).length;
    return Math.max(1, Math.round((left * typical + (this.laterSeconds * typical) / this.stepSeconds) / 60));
  }
}
