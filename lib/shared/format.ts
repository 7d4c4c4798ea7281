/** A position or length as m:ss, or h:mm:ss from an hour on. */
export function formatClock(ms: number, { tenths = false } = {}): string {
  const totalSeconds = Math.floor(Math.max(0, ms) / 1000);
  const pad = (value: number) => String(value).padStart(2, "0");
  const hours = Math.floor(totalSeconds / 3600);
  const minutes = Math.floor(totalSeconds / 60) % 60;
  const clock = `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(totalSeconds % 60)}`;
  return tenths ? `${clock}.${Math.floor(Math.max(0, ms) / 100) % 10}` : clock;
}

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString("en-US");
}

export function formatMs(ms: number): string {
  return `${formatCount(ms)} ms`;
}

/** A length for a sentence: "640 ms", "3.2 s". */
export function formatDuration(ms: number): string {
  return Math.abs(ms) < 1000 ? formatMs(ms) : `${(ms / 1000).toFixed(1)} s`;
}

export function formatPercent(fraction: number, digits = 0): string {
  return `${(fraction * 100).toFixed(digits)}%`;
}

/** "1 call", "1,200 calls". */
export function formatPlural(count: number, singular: string, pluralForm = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : pluralForm}`;
}

/** "640 KB", "1.5 MB", "2 GB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.max(1, Math.floor(Math.log2(bytes) / 10)));
  return `${Number((bytes / 1024 ** power).toFixed(power > 1 ? 1 : 0)) || Math.sign(bytes)} ${"KMG"[power - 1]}B`;
}
