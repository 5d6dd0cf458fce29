import { hideProgress, offerCancel, showProgress } from './ui/notices';

/** One thing that the player waits for. */
export interface Job {
  /** Shown over the progress bar. */
  label: string;
  /** While a job runs, another with the same topic is ignored, as when a button is pressed twice. */
  topic?: string;
  /** Whether it gets a Cancel button. */
  canCancel?: boolean;
  run(signal: AbortSignal): Promise<void>;
  /** Not called for a job that was cancelled or replaced. */
  onError(error: unknown): void;
}

/** Runs one job at a time behind the progress bar. A new one replaces the one before. */
export class Launcher {
  /** Settles when the last job has ended, in whatever way. */
  done: Promise<void> = Promise.resolve();
  private running: { topic?: string; controller: AbortController } | undefined;

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  start(job: Job): void {
    if (job.topic && job.topic === this.running?.topic) return;
    this.running?.controller.abort();
    const { controller } = (this.running = { topic: job.topic, controller: new AbortController() });
    showProgress(job.label);
    offerCancel(job.canCancel ?? false);
    this.done = job
      .run(controller.signal)
      .catch((error: unknown) => controller.signal.aborted || job.onError(error))
      .then(() => void (controller.signal.aborted || this.end()));
  }

  cancel(): void {
    this.running?.controller.abort();
    this.end();
  }

  private end(): void {
    this.running = undefined;
    hideProgress();
  }
}
