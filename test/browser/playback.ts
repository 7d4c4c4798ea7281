import type { Page } from "@playwright/test";

/** Keeps track of the audio element that pages loaded after this make, since it is never put in the document. */
export function watchAudio(page: Page) {
  return page.addInitScript(() => {
    window.Audio = class extends Audio {
      constructor(src?: string) {
        super(src);
        const watched = { audio: this, seeks: 0, startedAtMs: 0 };
        window.watched = watched;
        this.addEventListener("seeked", () => watched.seeks++);
      }
      play() {
        window.watched.startedAtMs = this.currentTime * 1000;
        return super.play();
      }
    };
  });
}

export function getPlaybackState(page: Page) {
  return page.evaluate(() => {
    if (!window.watched) return undefined;
    const { audio, seeks, startedAtMs } = window.watched;
    const playing = !audio.paused && audio.currentTime * 1000 > startedAtMs;
    return { playing, timeMs: audio.currentTime * 1000, rate: audio.playbackRate, seeks, startedAtMs };
  });
}
