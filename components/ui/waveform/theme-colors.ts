import { useSyncExternalStore } from "react";

function subscribeToTheme(notify: () => void): () => void {
  const mediaQuery = matchMedia("(prefers-color-scheme: dark)");
  const themeObserver = new MutationObserver(notify);
  mediaQuery.addEventListener("change", notify);
  themeObserver.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    mediaQuery.removeEventListener("change", notify);
    themeObserver.disconnect();
  };
}

const getThemeKey = () =>
  `${document.documentElement.dataset.theme} ${matchMedia("(prefers-color-scheme: dark)").matches}`;

/** Returns a key that changes with the color scheme, so that a canvas can be redrawn. */
export function useTheme(): string {
  return useSyncExternalStore(subscribeToTheme, getThemeKey, () => "");
}

/** Returns the computed value of `--color-${token}`, because a canvas cannot read CSS variables. */
export function resolveColor(token: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--color-${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
