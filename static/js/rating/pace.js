// How long she spends on each clip, for the time left and for the researcher's "rushed" flag.
const LONGEST_COUNTED = 120; // seconds; longer on one clip is an interruption
const CLIPS_TO_LEARN = 3;

function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}

// Times the steps of a sheet. The clock stands still while the tab is hidden.
export class Pace {
  constructor({ steps, step_seconds, later_seconds }) {
    this.steps = steps;
    this.stepSeconds = step_seconds;
    this.laterSeconds = later_seconds;
    this.current = null;
    this.since = 0;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.turnTo(this.current);
      else this.since = performance.now();
    });
  }

  // Books the time so far to the current step, and starts timing this one.
  turnTo(step) {
    if (this.current) this.current.seconds = this.secondsOn(this.current);
    this.current = step;
    this.since = performance.now();
  }

  secondsOn(step) {
    const thisVisit = step === this.current ? (performance.now() - this.since) / 1000 : 0;
    return (step.seconds ?? 0) + thisVisit;
  }

  // Estimates the minutes left in the study. `done` says for each step whether it is finished.
  minutesLeft(done) {
    const spent = this.steps
      .filter((step, at) => done[at] && step.seconds)
      .map((step) => Math.min(step.seconds, LONGEST_COUNTED));
    const typical = spent.length < CLIPS_TO_LEARN ? this.stepSeconds : median(spent);
    const stepsLeft = done.filter((isDone) => !isDone).length;
    const laterAtHerPace = (this.laterSeconds * typical) / this.stepSeconds;
    return Math.max(1, Math.round((stepsLeft * typical + laterAtHerPace) / 60));
  }
}
